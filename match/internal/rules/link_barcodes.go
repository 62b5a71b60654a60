package rules

import (
	"github.com/partmatch/partmatch/match/internal/group"
)

// Rows that share a barcode and a condition are one product. The link is as strong as the weaker
// of two suppliers' claims to that barcode.

func (c *component) linkByBarcode(carriers []carrier) {
	members := c.blankMembers(len(carriers))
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
			grade(joined, func(m member) Link { return m.evidence })
			c.doubtBarcodeOnly(joined)
		}
	}
	c.doubtThoseApart(members, Ambiguous)
}

// doubtBarcodeOnly: rows that a barcode has merged are also queued if two things speak against it,
// which a near price or a like title outweighed.
func (c *component) doubtBarcodeOnly(joined []member) {
	first := joined[0].Row
	for _, m := range joined[1:] {
		if pollOf(first, m.Row).count(Against) >= 2 {
			c.doubt(first, m.Row, BarcodeOnly)
		}
	}
}
