package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A Doubt is a pair of rows that the rules want a person to look at.
type Doubt struct {
	A, B int // places, the lower first
	Kind DoubtKind
}

// A DoubtKind says why.
type DoubtKind uint8

// The kinds of doubt.
const (
	Ambiguous     DoubtKind = iota // a row could be more than one part
	LettersDiffer                  // one is remanufactured by X, and the other by R
	BarcodeOnly                    // they were merged, and little but the barcode agrees
	Contradiction                  // they share a barcode or a number, and the rest shows two things
)

func (c *component) doubt(a, b *Row, kind DoubtKind) {
	c.Doubts = append(c.Doubts, Doubt{min(a.Place, b.Place), max(a.Place, b.Place), kind})
}

// doubtThoseApart asks about each two of the products that members are in. Among many products
// it asks once for each, to keep the queue in line with the rows.
func (c *component) doubtThoseApart(members []member, kind DoubtKind) {
	const few = 8
	if group.AllSame(members, member.product) {
		return
	}
	members = slices.Clone(members)
	slices.SortFunc(members, inRowOrder)
	products := slices.Collect(byProduct(members))
	for i, one := range products {
		others := products[i+1:]
		if len(products) > few {
			opposite := (i + len(products)/2) % len(products)
			others = products[opposite : opposite+1]
		}
		for _, other := range others {
			c.doubtTwo(one, other, kind)
		}
	}
}

// doubtTwo picks a row from each of two products, of different suppliers if it can.
func (c *component) doubtTwo(one, other []member, kind DoubtKind) {
	a, b := one[0], other[len(other)-1]
	if a.Seller == b.Seller {
		a = one[len(one)-1]
	}
	if a.letter != 0 && b.letter != 0 && a.letter != b.letter {
		kind = LettersDiffer
	}
	c.doubt(a.Row, b.Row, kind)
}
