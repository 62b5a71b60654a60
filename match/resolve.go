package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
)

// A Resolution says which product a row is.
type Resolution struct {
	// Product is the one that the row would join, as it is now. It is nil if the row would stand alone.
	Product *Product
	// Tier and Reason are those of the link by which the row would join.
	Tier   Tier
	Reason Reason
	// Possibilities are other products that the row may be, best first: those that share its barcode
	// or its number, and that it would be queued with or would merge into Product.
	Possibilities []Possibility
}

// A Possibility is a product that a row may be.
type Possibility struct {
	Product Product
	Reason  Reason
	Score   float64 // as in a Candidate, and 1 for a product that the row would merge
}

// Resolve says what would become of a row if it were added, and changes nothing. The row needs no
// SKU; with a listed one, it stands in for that offer. The first call builds an index.
func (c *Catalog) Resolve(ctx context.Context, row feed.Row) (Resolution, error) {
	row.SKU = cmp.Or(row.SKU, anySKU)
	index := c.linkIndex.get(c.buildLinkIndex)
	offers := store[uint32]{
		linker:    c.getLinker(),
		holders:   func(key LinkKey) []uint32 { return index.Find(uint32(key)) },
		keysOf:    c.keysOf,
		unpack:    func(i uint32, out *feed.Row) { c.batch.Row(i).Unpack(out) },
		isLeaving: func(i uint32) bool { return c.refOf(i) == RefOf(&row) },
	}
	return resolve(ctx, offers, row, func(ref Ref) (p Product, ok bool) {
		listed, ok := c.batch.Find(ref.Supplier, ref.SKU)
		if ok {
			c.Load(c.productOf(listed), &p)
		}
		return p, ok
	})
}

func (c *Catalog) getLinker() *Linker {
	return c.linker.get(func() *Linker { return NewLinker(c.opts) })
}

func (c *Catalog) keysOf(i uint32) ownKeys {
	var row feed.Row
	c.batch.Row(i).Unpack(&row)
	return c.getLinker().ownKeys(&row)
}

func (c *Catalog) buildLinkIndex() partition.Index {
	return partition.NewIndex(parallel.Stretches(c.batch.Len(), func(from, to int) (entries []partition.Entry) {
		for i := uint32(from); i < uint32(to); i++ {
			for _, key := range c.keysOf(i).all() {
				entries = append(entries, partition.Entry{Key: uint32(key), Row: i})
			}
		}
		return entries
	}))
}

// resolve matches a row with its component. present returns the product that an offer is in now.
func resolve[T comparable](ctx context.Context, offers store[T], row feed.Row, present func(Ref) (Product, bool)) (Resolution, error) {
	own := offers.linker.ownKeys(&row)
	keys := offers.linker.withPartners(own)
	if len(offers.holders(own.likeness)) <= crowdedKey {
		keys = append(keys, own.likeness)
	}
	reached, junk := offers.follow(keys)
	component := []feed.Row{row}
	for other := range offers.rows(slices.DeleteFunc(reached, offers.isLeaving)) {
		component = append(component, other)
	}
	trial, err := offers.linker.Match(ctx, component, junk...)
	if err != nil {
		return Resolution{}, err
	}
	queue, err := trial.Review(ctx)
	if err != nil {
		return Resolution{}, err
	}
	offer, product, _ := trial.Offer(RefOf(&row))
	r := Resolution{Tier: offer.Link, Reason: offer.Reason}
	for _, p := range trial.presentProducts(product, RefOf(&row), present) {
		r.add(Possibility{p, offer.Reason, 1})
	}
	if len(r.Possibilities) > 0 {
		r.Product, r.Possibilities = &r.Possibilities[0].Product, r.Possibilities[1:]
	}
	for _, pair := range queue {
		if other, ok := trial.partnerOf(product, pair); ok {
			p, _ := present(other)
			r.add(Possibility{p, pair.Reason, pair.Score})
		}
	}
	return r, nil
}

// add leaves out a product that is there already.
func (r *Resolution) add(p Possibility) {
	isSame := func(other Possibility) bool { return other.Product.ID == p.Product.ID }
	isJoined := r.Product != nil && r.Product.ID == p.Product.ID
	if !isJoined && !slices.ContainsFunc(r.Possibilities, isSame) {
		r.Possibilities = append(r.Possibilities, p)
	}
}

// presentProducts returns the products that the other offers of a trial's product are in now,
// largest first. An offer that is alone, and would stay so, is its own product.
func (c *Catalog) presentProducts(product int, asked Ref, present func(Ref) (Product, bool)) (products []Product) {
	rows := c.rowsOf(product)
	if own, listed := present(asked); listed && len(own.Offers) == 1 && len(rows) == 1 {
		return []Product{own}
	}
	seen := map[Ref]bool{asked: true}
	for _, row := range rows {
		if seen[c.refOf(row)] {
			continue
		}
		p, _ := present(c.refOf(row))
		products = append(products, p)
		for i := range p.Offers {
			seen[RefOf(&p.Offers[i].Row)] = true
		}
	}
	slices.SortStableFunc(products, func(a, b Product) int { return cmp.Compare(len(b.Offers), len(a.Offers)) })
	return products
}

// partnerOf returns the other offer of a pair that has just one in a product.
func (c *Catalog) partnerOf(product int, pair Candidate) (Ref, bool) {
	a, _ := c.find(pair.A)
	b, _ := c.find(pair.B)
	hasA, hasB := c.productOf(a) == product, c.productOf(b) == product
	if hasA {
		return pair.B, !hasB
	}
	return pair.A, hasB
}
