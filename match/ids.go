package match

import (
	"cmp"
	"context"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// RefOf returns the name of a row's offer.
func RefOf(row *feed.Row) Ref { return Ref{row.Supplier, row.SKU} }

func (r Ref) hash() uint64 { return ids.Offer(r.Supplier, r.SKU) }

func (c *Catalog) defaultID(product int) uint64 { return c.batch.Row(c.rowsOf(product)[0]).Hash() }

// codeOf returns a product's id as a number.
func (c *Catalog) codeOf(product int) uint64 {
	if c.kept == nil {
		return c.defaultID(product)
	}
	return c.kept[product]
}

func (c *Catalog) idOf(product int) string { return c.names.Text(c.codeOf(product)) }

// A Part is a brand and a number as one supplier wrote them. Ids and decisions hold on to it when that offer is gone.
type Part struct {
	Brand, MPN string
	Condition  feed.Condition
}

// PartOf returns the part of one of the product's offers.
func (p *Product) PartOf(o *Offer) Part {
	return Part{cmp.Or(o.Brand, o.Inferred.Brand), cmp.Or(o.MPN, o.Inferred.MPN), p.Condition}
}

func partOf(row batch.Matched) Part {
	inferred := inferredOf(&row)
	return Part{cmp.Or(row.Brand, inferred.Brand), cmp.Or(row.MPN(), inferred.MPN), row.Condition.Name()}
}

// partHash is 0 for a part that nothing tells from others.
func partHash(r *rules.Rules, supplier string, part Part) uint64 {
	if part.MPN == "" {
		return 0
	}
	read := r.PartAsWritten(supplier, part.Brand, part.MPN)
	if !read.IsKnown() {
		return 0
	}
	return ids.Hash(read.Number, ids.Hash(read.Brand, ids.Hash(string(cmp.Or(part.Condition, feed.New)), 0)))
}

// An Assignment says which product an offer was in. With no SKU it speaks of the id itself: it
// names the id's part, and keeps the id from being given to another.
type Assignment struct {
	Ref
	Product string // an ID
	// Part lets the id follow its part through renamed and recycled SKUs. It may be blank.
	Part Part
	// Successor is, for an id that was merged away, the id that took its offers in.
	Successor string
	// Tier is the product's, and Pack the offer's inferred one, as an [Engine] last matched them.
	// They tell what a listing of a delisted offer may sell. A ledger file does not have them.
	Tier Tier
	Pack int
}

// Assignments yields the given ones, for [Catalog.KeepIDs].
func Assignments(all ...Assignment) iter.Seq2[Assignment, error] {
	return func(yield func(Assignment, error) bool) {
		for _, a := range all {
			if !yield(a, nil) {
				return
			}
		}
	}
}

// A Change is a merge or a split since an earlier result.
type Change struct {
	// Split is false if the earlier products Others were merged into ID,
	// and true if offers of the earlier product ID are now in Others.
	Split  bool
	ID     string
	Others []string
}

// KeepIDs gives products the ids that they had in an earlier result, and reports the merges and
// splits. An id stays with its part, by brand and number, or else with most of its offers, and is
// never reused for another. Give it the last [Catalog.Ledger] to remember more than one result.
// To preview a rule change, call it with the present result.
// Call it before the Catalog is shared between goroutines.
func (c *Catalog) KeepIDs(ctx context.Context, previous iter.Seq2[Assignment, error]) ([]Change, error) {
	return c.keepIDs(ctx, previous, nil)
}

// keepIDs also keeps clear of the ids that are taken outside this catalog.
func (c *Catalog) keepIDs(ctx context.Context, previous iter.Seq2[Assignment, error], takenAmong func([]uint64) ([]uint64, error)) ([]Change, error) {
	c.kept, c.names, c.past = nil, ids.Names{}, past{ids: map[uint64]*Assignment{}}
	c.ended, c.places = lazy[map[string]Assignment]{}, lazy[map[string]int]{}
	traces, err := c.readTraces(ctx, previous)
	if err != nil {
		return nil, err
	}
	keeper := ids.Keeper{
		IDs: make([]uint64, c.Len()), Overlaps: ids.Sum(traces), PartsOf: c.partHashes,
		TakenAmong: takenAmong,
	}
	for product := range keeper.IDs {
		keeper.IDs[product] = c.defaultID(product)
	}
	if err := keeper.Keep(); err != nil {
		return nil, err
	}
	c.kept = keeper.IDs
	c.past.merged = keeper.Heirs()

	var changes []Change
	for _, found := range ids.Changes(c.kept, keeper.Overlaps) {
		change := Change{Split: found.Split, ID: c.names.Text(found.ID)}
		for _, other := range found.Others {
			change.Others = append(change.Others, c.names.Text(other))
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (c *Catalog) partHashes(product uint32) (hashes []uint64) {
	for _, i := range c.rowsOf(int(product)) {
		row := c.batch.Matched(i)
		hashes = append(hashes, partHash(c.rules, row.Supplier, partOf(row)))
	}
	return hashes
}

func (c *Catalog) readTraces(ctx context.Context, previous iter.Seq2[Assignment, error]) (traces []ids.Trace, err error) {
	next := uint32(0) // sorted input needs no search
	var last Assignment
	var part, id uint64
	traces = make([]ids.Trace, 0, c.batch.Len()+c.Len()) // as many as there are if little has changed
	for a, err := range previous {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if a.Product == "" {
			continue
		}
		if a.Supplier != last.Supplier || a.Part != last.Part { // an id's part is mostly that of its first offer too
			part = partHash(c.rules, a.Supplier, a.Part)
		}
		if a.Product != last.Product {
			id = c.names.Read(a.Product)
		}
		last = a
		trace := ids.Trace{ID: id, Part: part, Product: ids.Gone, Kind: traceKind(a, id)}
		if a.SKU == "" {
			c.past.ids[id] = new(a.clone())
			traces = append(traces, trace)
			continue
		}
		switch row, found := c.findFrom(next, a.Ref); {
		case !found:
			c.past.offers = append(c.past.offers, a.clone())
		case c.isRecycled(a, row):
			c.past.recycled = append(c.past.recycled, a.clone())
		default:
			trace.Product = c.batch.Products.Of(row)
			next = row + 1
		}
		traces = append(traces, trace)
	}
	return traces, nil
}

func traceKind(a Assignment, id uint64) ids.TraceKind {
	switch {
	case a.SKU == "" && a.Successor != "":
		return ids.OfRetiredID
	case a.SKU == "":
		return ids.OfID
	case a.hash() == id:
		return ids.OfFounder
	}
	return ids.OfOffer
}

func (c *Catalog) isRecycled(a Assignment, row uint32) bool {
	now := partOf(c.batch.Matched(row))
	if a.Part.MPN == "" || a.Part.MPN == now.MPN {
		return false
	}
	return c.rules.PartAsWritten(a.Supplier, a.Part.Brand, a.Part.MPN).IsOther(c.rules.PartAsWritten(a.Supplier, now.Brand, now.MPN))
}

func (c *Catalog) findFrom(guess uint32, ref Ref) (row uint32, found bool) {
	if int(guess) < c.batch.Len() && c.refOf(guess) == ref {
		return guess, true
	}
	return c.find(ref)
}
