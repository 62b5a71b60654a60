package quote

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/purchase"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/match/search"
)

// A pricing is one call of Price. It never holds all the offers of a long order at once:
// products are read a handful at a time, and only the offers worth buying are kept.
type pricing struct {
	Options
	index    *countingIndex
	wishes   []*wish
	parts    map[partKey]*part
	planner  purchase.Planner
	accounts accounts
	// lots counts the offers that are bought from.
	lots int
	// hasDropped says that some offers were not kept.
	hasDropped bool
}

func newPricing(index match.Index, order []Line, opts Options) *pricing {
	opts.Times = max(opts.Times, 1)
	p := &pricing{
		Options: opts, index: &countingIndex{Index: index, entries: map[string]match.Entry{}}, parts: map[partKey]*part{},
		planner:  purchase.Planner{Split: opts.Split},
		accounts: accounts{given: opts.Terms, rates: opts.Rates, places: map[accountKey]int{}, conversions: map[string]conversion{}},
	}
	for place, line := range order {
		p.wishes = append(p.wishes, &wish{PricedLine: PricedLine{Line: line, Place: place}})
	}
	return p
}

// A wish is a line while it is priced. Until a part fills it, its PricedLine says why none has.
type wish struct {
	PricedLine
	// options are the parts that may fill it and have not been tried, in order.
	options []option
	// trying is the one that it waits for, or that fills it.
	trying option
	// replaced is the part whose replacement comes after the options, and steps counts the replacements so far.
	replaced *part
	steps    int
	// first and lately are parts that it has passed. To meet either again is to go in a circle.
	first, lately *part
}

// An option is a part that may fill a line. That of an alternate which was not found has only a why.
type option struct {
	*part
	foundBy search.Reason
	// status is Priced, Alternate or Replaced. why says what made it one of the last two.
	status Status
	why    string
}

// A partKey names a product or, where its offers differ by a decimal point, some of them.
type partKey struct {
	id       string
	decimals rules.Decimals
	isSome   bool
}

// A part is what lines are counted together for.
type part struct {
	key     partKey
	product *match.Product // with no offers
	size    int            // the offers that it had

	// wishes are the lines that it fills, and offers those that were kept. Both are in the order of the plan's.
	wishes []*wish
	offers []match.Offer
	plan   purchase.Part
	// waiting are the lines that have come to it since it was planned.
	waiting []*wish
	// room is all the units that its offers have, once they have been read.
	room int
	// next is nil until a line has needed it.
	next *succession
}

// partOf returns the part of a product that a number names.
//
// Matching lets a seller drop a dot, so a product may have both SMF3.3 and SMF33. Unless
// barcodes or a person have joined those, only the offers that are written as asked are bought.
func (p *pricing) partOf(product *match.Product, number string) *part {
	key := partKey{id: product.ID, decimals: rules.DecimalsOf(number), isSome: true}
	isVouchedFor := product.Tier >= match.Verified || slices.ContainsFunc(product.Offers, func(o match.Offer) bool { return o.Reason == because.DecidedSame })
	count := 0
	for i := range product.Offers {
		if key.has(&product.Offers[i]) {
			count++
		}
	}
	switch {
	case count == 0:
		return p.partOf(product, numberOf(&product.Offers[0]))
	case isVouchedFor || count == len(product.Offers):
		key = partKey{id: product.ID}
	}
	if p.parts[key] == nil {
		if !key.isSome {
			number = product.MPN
		}
		key.id = strings.Clone(key.id) // which, like its names, may share the memory of all its offers
		p.parts[key] = &part{key: key, size: len(product.Offers), product: &match.Product{
			ID: key.id, Tier: product.Tier, Condition: product.Condition,
			Brand: strings.Clone(product.Brand), MPN: strings.Clone(number), Title: strings.Clone(product.Title),
		}}
	}
	return p.parts[key]
}

func numberOf(o *match.Offer) string { return cmp.Or(o.Inferred.MPN, o.MPN) }

func (k partKey) has(o *match.Offer) bool {
	return !k.isSome || rules.DecimalsOf(numberOf(o)) == k.decimals
}

func nameOf(p *match.Product) string {
	return strings.TrimSpace(p.Brand + " " + cmp.Or(p.MPN, p.Title))
}

// A countingIndex bounds the work of an order. It also remembers entries, by which a product is quickest to read again.
type countingIndex struct {
	match.Index
	entries map[string]match.Entry
	offers  int
}

func (x *countingIndex) Lookup(ctx context.Context, lookups ...match.Lookup) ([][]match.Entry, error) {
	found, err := x.Index.Lookup(ctx, lookups...)
	for _, entries := range found {
		for _, e := range entries {
			e.Keys = nil
			x.entries[e.ID] = e
		}
	}
	return found, err
}

func (x *countingIndex) ProductsOf(ctx context.Context, entries ...match.Entry) ([]match.Product, error) {
	products, err := x.Index.ProductsOf(ctx, entries...)
	for i := range products {
		x.offers += len(products[i].Offers)
	}
	if x.offers > maxOffers {
		return nil, pastLimit("pricing it takes over %d offers; part it into smaller orders", maxOffers)
	}
	return products, cmp.Or(err, ctx.Err())
}
