package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/gtin"
)

// sharedBarcodes are the parts that barcodes show two brand names to share.
type sharedBarcodes struct{ Proposal }

// barcodeLinks leaves out the few rows that a seller has filed under the wrong brand.
func barcodeLinks(byShelves map[[2]*shelf]*sharedBarcodes) (links []*link) {
	for pair, shared := range byShelves {
		a, b := pair[0].whole, pair[1].whole
		if shared.Support >= minShared && isFairShare(shared.Support, a, b) {
			links = append(links, &link{a: a, b: b, barcodes: shared})
		}
	}
	slices.SortFunc(links, func(x, y *link) int { return cmp.Or(cmp.Compare(x.a.id, y.a.id), cmp.Compare(x.b.id, y.b.id)) })
	return links
}

// shareBarcodes sets each row beside the first that has its barcode at another seller. The largest
// seller comes last, so that its barcodes need not be remembered.
func (m *market) shareBarcodes() map[[2]*shelf]*sharedBarcodes {
	type carrier struct {
		shelf *shelf
		taken *shelf // the last that it was set beside, so that a reused barcode counts once
	}
	firsts := map[gtin.GTIN]carrier{}
	shared := map[[2]*shelf]*sharedBarcodes{}
	bySize := m.sellersBySize()
	for i, s := range bySize {
		for _, own := range s.shelves {
			for at := range own.rows {
				r := &own.rows[at]
				if r.barcode.IsZero() || own.brand == "" {
					continue
				}
				first, isKnown := firsts[r.barcode]
				if !isKnown && i < len(bySize)-1 {
					firsts[r.barcode] = carrier{shelf: own}
				}
				if !isKnown || first.shelf.seller == s || first.shelf.brand == own.brand || first.taken == own {
					continue
				}
				firsts[r.barcode] = carrier{first.shelf, own}
				pair := [2]*shelf{first.shelf, own}
				if shared[pair] == nil {
					shared[pair] = new(sharedBarcodes)
				}
				shared[pair].support(r.text)
			}
		}
	}
	return shared
}

func (s *sharedBarcodes) proposal(l *link) Proposal {
	p := s.Proposal
	p.Evidence = fmt.Sprintf("%s and %s share %d barcodes, where none would by chance", l.a, l.b, p.Support)
	p.doubt(l.doubt)
	return p
}
