package rules

import (
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
)

// Rows that share a barcode and a condition are one product. The link is as strong as the weaker
// of two suppliers' claims to that barcode.

func (c *component) linkByBarcode(carriers []carrier) {
	members := make([]member, len(carriers))
	for i, each := range carriers {
		members[i] = member{Row: each.Row, evidence: each.origin}
		if each.looseChain {
			members[i].form = each.barcodeSet()
		}
	}
	sortByForm(members)
	for alike := range group.Runs(members, agree) {
		c.join(alike, onBarcode)
		for joined := range byProduct(alike) {
			gradeBarcodeLinks(joined)
			c.doubtBarcodeOnly(joined)
		}
	}
	c.doubtThoseApart(members)
}

func gradeBarcodeLinks(joined []member) {
	var own, ownOrBackfilled, all sellers
	for _, m := range joined {
		all.add(m.Seller)
		if m.evidence != ByRepairedBarcode {
			ownOrBackfilled.add(m.Seller)
		}
		if m.evidence == ByOwnBarcode {
			own.add(m.Seller)
		}
	}
	for _, m := range joined {
		switch {
		case own.hasOtherThan(m.Seller):
			m.linkBy(m.evidence)
		case ownOrBackfilled.hasOtherThan(m.Seller):
			m.linkBy(weaker(m.evidence, ByBackfilledBarcode))
		case all.hasOtherThan(m.Seller):
			m.linkBy(ByRepairedBarcode)
		}
	}
}

// doubtBarcodeOnly: rows that share a barcode are also queued if they agree on neither brand nor
// number, or on neither number nor title, as a kit and its filter do.
func (c *component) doubtBarcodeOnly(joined []member) {
	first := joined[0].Row
	for _, m := range joined[1:] {
		if agreeOnNothing(first, m.Row) || lookLikeTwoParts(first, m.Row) {
			c.doubt(first, m.Row, BarcodeOnly)
		}
	}
}

// agreeOnNothing needs an actual difference: a row with only a barcode contradicts no one.
func agreeOnNothing(a, b *Row) bool {
	bothNumbered := a.isNumbered() && b.isNumbered()
	if bothNumbered && familyOf(a.core) == familyOf(b.core) {
		return false
	}
	if a.Scope.Brand() != "" && b.Scope.Brand() != "" {
		return a.Scope.Brand() != b.Scope.Brand()
	}
	return bothNumbered
}

func lookLikeTwoParts(a, b *Row) bool {
	x, y := familyOf(a.core), familyOf(b.core)
	numbersAreUnlike := !strings.Contains(x, y) && !strings.Contains(y, x)
	return numbersAreUnlike && a.title != "" && b.title != "" && !strings.EqualFold(a.title, b.title)
}
