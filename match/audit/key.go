package audit

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// An answerKey is what barcodes say of pairs of offers.
type answerKey struct {
	offers map[match.Ref]label
	// isShared is true if some pair is known to be the same, and apart is Barcodes.Apart.
	isShared bool
	apart    int
}

type label struct {
	codes   []gtin.GTIN
	product int // in the match that saw them
}

type answer uint8

const (
	unknown answer = iota
	same
	different
)

// answer is unknown where barcodes and the match that saw them disagree, since then neither is sure.
func (k answerKey) answer(a, b match.Ref) answer {
	x, y := k.offers[a], k.offers[b]
	sharesCode := slices.ContainsFunc(x.codes, func(code gtin.GTIN) bool { return slices.Contains(y.codes, code) })
	switch {
	case len(x.codes) == 0 || len(y.codes) == 0 || sharesCode != (x.product == y.product):
		return unknown
	case sharesCode:
		return same
	}
	return different
}

type carrier struct {
	match.Ref
	product int
}

// readAnswerKey leaves out the barcodes that are junk, repaired or a case's, and those that one supplier has on two products.
func readAnswerKey(ctx context.Context, catalog *match.Catalog) answerKey {
	carriers := map[gtin.GTIN][]carrier{}
	for product, p := range productsOf(ctx, catalog) {
		for i := range p.Offers {
			for _, code := range unitCodes(&p.Offers[i]) {
				carriers[code] = append(carriers[code], carrier{match.RefOf(&p.Offers[i].Row), product})
			}
		}
	}
	key := answerKey{offers: map[match.Ref]label{}}
	for code, all := range carriers {
		if isReused(all) {
			continue
		}
		for i, c := range all {
			key.offers[c.Ref] = label{append(key.offers[c.Ref].codes, code), c.product}
			for _, earlier := range all[max(i-mostPartners, 0):i] {
				if earlier.product != c.product {
					key.apart++
				} else if earlier.Supplier != c.Supplier {
					key.isShared = true
				}
			}
		}
	}
	return key
}

func unitCodes(o *match.Offer) (codes []gtin.GTIN) {
	for _, code := range append(slices.Clip(o.GTINs), o.Backfill.GTIN) {
		if code.Identifies() && !code.IsCase() && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	return codes
}

func isReused(carriers []carrier) bool {
	if len(carriers) == 1 {
		return false
	}
	products := map[string]int{}
	for _, c := range carriers {
		if product, isKnown := products[c.Supplier]; isKnown && product != c.product {
			return true
		}
		products[c.Supplier] = c.product
	}
	return false
}
