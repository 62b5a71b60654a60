package rules

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/group"
)

// A row can carry several barcodes, so rows can form a chain: A shares a code with B, and B another
// with C. A chain is tight if, for any two of its rows, some one row carries a code of each.
// In a loose chain, only rows with the very same codes link.

func markLooseChains(rows []*Row, shared [][]carrier) {
	if !slices.ContainsFunc(rows, func(r *Row) bool { return len(r.barcodes) > 1 }) {
		return
	}
	chains := group.NewForest(len(rows))
	for _, carriers := range shared {
		// A row of another condition will not be in the product, so it bridges nothing.
		for alike := range group.By(carriers, func(c carrier) Condition { return c.Condition }) {
			for _, each := range alike {
				chains.Unite(uint32(alike[0].Place), uint32(each.Place))
			}
		}
	}
	for chain := range group.By(rows, func(r *Row) uint32 { return chains.Root(uint32(r.Place)) }) {
		if len(chain) > 2 && !isTight(chain) {
			for _, row := range chain {
				row.looseChain = true
			}
		}
	}
}

// barcodeSet is equal for rows with the very same codes.
func (r *Row) barcodeSet() string {
	var codes []uint64
	for _, b := range r.barcodes {
		codes = append(codes, b.code.Uint64())
	}
	slices.Sort(codes)
	return fmt.Sprint(codes)
}

func isTight(chain []*Row) bool {
	var kinds []*Row // one row for each set of codes
	for same := range group.By(chain, (*Row).barcodeSet) {
		kinds = append(kinds, same[0])
	}
	if len(kinds) > maxKinds {
		return false
	}
	meets := make([]kindSet, len(kinds))
	for i, a := range kinds {
		for j, b := range kinds {
			if shareBarcode(a, b) {
				meets[i].add(j)
			}
		}
	}
	for _, a := range meets {
		for _, b := range meets {
			if !a.overlaps(b) {
				return false
			}
		}
	}
	return true
}

func shareBarcode(a, b *Row) bool {
	return slices.ContainsFunc(a.barcodes, func(own barcode) bool { return b.carries(own.code) })
}

func (r *Row) carries(code gtin.GTIN) bool {
	return slices.ContainsFunc(r.barcodes, func(b barcode) bool { return b.code == code })
}
