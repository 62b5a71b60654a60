package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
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
	return resolve(ctx, catalogFinder{c}, c.getLinker(), row)
}

func (c *Catalog) getLinker() *Linker {
	return c.linker.get(func() *Linker { return NewLinker(c.opts) })
}

// resolve matches a row with its component.
func resolve(ctx context.Context, f finder, linker *Linker, row feed.Row) (Resolution, error) {
	row.SKU = cmp.Or(row.SKU, anySKU)
	if err := row.Tidy(); err != nil {
		return Resolution{}, err
	}
	w := newWalk(f, linker, 1)
	if err := w.followRow(ctx, &row); err != nil {
		return Resolution{}, err
	}
	records := map[Ref]*record{}
	for _, v := range w.reached {
		for i := range v.rows {
			records[refOfRow(&v.rows[i])] = &v.record
		}
	}
	present := func(ref Ref) (Product, bool) {
		if r := records[ref]; r != nil {
			return linker.productOf(r), true
		}
		return Product{}, false
	}
	trial, err := linker.Match(ctx, slices.AppendSeq([]feed.Row{row}, stayingRows(w.reached)), w.junk...)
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

// followRow also reaches the rows with its number under other brands, unless there are many.
func (w *walk) followRow(ctx context.Context, row *feed.Row) error {
	own := w.linker.ownKeys(row)
	holders, err := w.holders(ctx, []LinkKey{RefOf(row).linkKey(), own.likeness}, crowded+1)
	if err != nil {
		return err
	}
	if listed, at := findRow(RefOf(row), holders[0]); listed != nil {
		listed.leave(at)
	}
	node := w.start(w.linker.withPartners(own))
	if alike := holders[1]; len(alike) <= crowded {
		w.reach(node, alike)
	}
	return w.follow(ctx)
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
