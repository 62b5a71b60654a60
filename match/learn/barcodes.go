package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match"
)

// sharedBarcodes are the parts that barcodes show two brand names to share.
type sharedBarcodes struct{ Proposal }

func (m *market) noteSharedBarcode(shelves []*shelf, p *match.Product) {
	const mostShelves = 16 // more on one product would cost much, and add nothing
	shelves = shelves[:min(len(shelves), mostShelves)]
	for i, a := range shelves {
		for _, b := range shelves[:i] {
			if a.brand == b.brand {
				continue
			}
			pair := [2]*shelf{a, b}
			if b.brand < a.brand {
				pair = [2]*shelf{b, a}
			}
			if m.byBarcode[pair] == nil {
				m.byBarcode[pair] = new(sharedBarcodes)
			}
			m.byBarcode[pair].support(cmp.Or(p.MPN, p.Offers[0].SKU))
		}
	}
}

// barcodeLinks leaves out the few rows that a seller has filed under the wrong brand.
func (m *market) barcodeLinks() (links []*link) {
	for pair, shared := range m.byBarcode {
		a, b := pair[0].whole, pair[1].whole
		if shared.Support >= minShared && isFairShare(shared.Support, a, b) {
			links = append(links, &link{a: a, b: b, barcodes: shared})
		}
	}
	slices.SortFunc(links, func(x, y *link) int { return cmp.Or(cmp.Compare(x.a.id, y.a.id), cmp.Compare(x.b.id, y.b.id)) })
	return links
}

func (s *sharedBarcodes) proposal(l *link) Proposal {
	p := s.Proposal
	p.Evidence = fmt.Sprintf("%s and %s share %d barcodes, where none would by chance", l.a, l.b, p.Support)
	if p.Doubtful = l.doubt != ""; p.Doubtful {
		p.Evidence += "; but " + l.doubt
	}
	return p
}
