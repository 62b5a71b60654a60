package web

import (
	"slices"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A card sets two offers side by side, above all the others of their products.
type card struct {
	ID, Reason string
	A, B       shownOffer
	Others     []shownOffer
	// Unshown counts the others of a product too large to list.
	Unshown int
	Seen    string
}

// A shownOffer is marked where it differs from the other side.
type shownOffer struct {
	match.Offer
	Marked           marked
	Product          string
	ProductCondition feed.Condition
}

// IsMerged reports whether the two offers are one product already.
func (c card) IsMerged() bool { return c.A.Product == c.B.Product }

// Size counts the offers of both products.
func (c card) Size() int { return 2 + len(c.Others) + c.Unshown }

// A side is one of a card's two offers, in its product.
type side struct {
	product match.Product
	offer   match.Ref
}

func (s side) find() (match.Offer, bool) {
	at := slices.IndexFunc(s.product.Offers, func(o match.Offer) bool { return match.RefOf(&o.Row) == s.offer })
	if at < 0 {
		return match.Offer{}, false
	}
	return s.product.Offers[at], true
}

func (s side) show(o, against match.Offer) shownOffer {
	return shownOffer{o, differences(o.Row, against.Row), s.product.ID, s.product.Condition}
}

// newCard fails if an offer has left its product.
func newCard(a, b side, versions postgres.Versions) (c card, ok bool) {
	offerA, okA := a.find()
	offerB, okB := b.find()
	if !okA || !okB {
		return c, false
	}
	c = card{ID: (match.Decision{A: a.offer, B: b.offer}).PairID(), A: a.show(offerA, offerB), B: b.show(offerB, offerA), Seen: versions.Of(a.product, b.product)}
	c.addOthers(a, offerB)
	if !c.IsMerged() {
		c.addOthers(b, offerA)
	}
	return c, true
}

func (c *card) addOthers(s side, against match.Offer) {
	const mostOthers = 40
	for _, o := range s.product.Offers {
		ref := match.RefOf(&o.Row)
		switch {
		case ref == match.RefOf(&c.A.Row) || ref == match.RefOf(&c.B.Row):
		case len(c.Others) == mostOthers:
			c.Unshown++
		default:
			c.Others = append(c.Others, s.show(o, against))
		}
	}
}
