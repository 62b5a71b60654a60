package audit

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/because"
)

// A merge is two suppliers' offers in one product. They last until the next is yielded.
type merge struct{ a, b *match.Offer }

// mostPartners bounds the work on a product of very many offers: each is paired with so many others.
const mostPartners = 64

// productsOf yields each product with its index, until ctx ends. It reuses the product.
func productsOf(ctx context.Context, catalog *match.Catalog) iter.Seq2[int, *match.Product] {
	return func(yield func(int, *match.Product) bool) {
		var p match.Product
		for i := 0; i < catalog.Len() && ctx.Err() == nil; i++ {
			catalog.Load(i, &p)
			if !yield(i, &p) {
				return
			}
		}
	}
}

func mergesOf(ctx context.Context, catalog *match.Catalog) iter.Seq[merge] {
	return func(yield func(merge) bool) {
		for _, p := range productsOf(ctx, catalog) {
			for i := range p.Offers {
				for j := max(i-mostPartners, 0); j < i; j++ {
					a, b := &p.Offers[j], &p.Offers[i]
					if b.Supplier < a.Supplier {
						a, b = b, a
					}
					if a.Supplier != b.Supplier && !yield(merge{a, b}) {
						return
					}
				}
			}
		}
	}
}

func (m merge) refs() (a, b match.Ref) { return match.RefOf(&m.a.Row), match.RefOf(&m.b.Row) }

func (m merge) id() string {
	a, b := m.refs()
	return match.Decision{A: a, B: b}.PairID()
}

// reason is that of the offer with the weaker link, on which the merge depends.
func (m merge) reason() match.Reason {
	if because.IsWeaker(m.b.Reason, m.a.Reason) {
		return m.b.Reason
	}
	return m.a.Reason
}
