// Package relate says what replaces a part, and what other numbers stand for it.
//
// A relation is one supplier's claim. It never merges products, and no stock is counted through it.
package relate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A Link leads from a product to another number.
type Link struct {
	// Kind, Number and Brand are as seen from the product, whichever side made the claim.
	feed.Relation
	ClaimedBy match.Ref
	// Products are those that have the number. There may be none.
	Products []match.Product
}

// Relations are all that suppliers say of one product.
type Relations struct {
	Links []Link
	// DiscontinuedBy are the offers that call it discontinued.
	DiscontinuedBy []match.Ref
}

// Of returns what a product's own offers claim, and what other products' offers claim of it.
// Cross-references go one step: two parts that share a vehicle maker's number are not linked.
func Of(ctx context.Context, index match.Index, p match.Product) (r Relations, err error) {
	for i := range p.Offers {
		if o := &p.Offers[i]; o.Discontinued {
			r.DiscontinuedBy = append(r.DiscontinuedBy, match.RefOf(&o.Row))
		}
	}
	r.Links, err = linksOf(ctx, index, p, feed.FieldReplacedBy, feed.FieldReplaces, feed.FieldOE, feed.FieldEquivalent)
	return r, err
}

func linksOf(ctx context.Context, index match.Index, p match.Product, kinds ...feed.Field) ([]Link, error) {
	own, err := ownClaims(ctx, index, p, kinds)
	if err != nil {
		return nil, err
	}
	others, err := othersClaims(ctx, index, p, kinds)
	links := append(own, others...)
	slices.SortStableFunc(links, func(a, b Link) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) })
	return links, err
}

func isReplacement(kind feed.Field) bool {
	return kind == feed.FieldReplacedBy || kind == feed.FieldReplaces
}

func ownClaims(ctx context.Context, index match.Index, p match.Product, kinds []feed.Field) (links []Link, err error) {
	n := index.Normalizer()
	var lookups []match.Lookup
	var claims []claim
	for i := range p.Offers {
		for _, r := range p.Offers[i].Relations {
			if c := (claim{r, &p, &p.Offers[i]}); slices.Contains(kinds, r.Kind) {
				claims = append(claims, c)
				lookups = append(lookups, match.Lookup{Keys: c.keys(n), Limit: mostHolders})
			}
		}
	}
	found, err := productsFor(ctx, index, lookups)
	if err != nil {
		return nil, err
	}
	for i, c := range claims {
		named := slices.DeleteFunc(found[i], func(other match.Product) bool { return !c.names(n, &other) })
		isOwnNumber := len(named) > 0 && !slices.ContainsFunc(named, func(other match.Product) bool { return other.ID != p.ID })
		if !isOwnNumber {
			named = slices.DeleteFunc(named, func(other match.Product) bool { return other.ID == p.ID })
			links = append(links, Link{c.Relation, match.RefOf(&c.offer.Row), named})
		}
	}
	return links, nil
}

// mostHolders bounds the products that are read for one number.
const mostHolders = 200

// reverse gives what a claim of each kind means for the part that it names.
var reverse = map[feed.Field]feed.Field{
	feed.FieldReplacedBy: feed.FieldReplaces, feed.FieldReplaces: feed.FieldReplacedBy,
	feed.FieldOE: feed.FieldEquivalent, feed.FieldEquivalent: feed.FieldEquivalent,
}

func othersClaims(ctx context.Context, index match.Index, p match.Product, kinds []feed.Field) (links []Link, err error) {
	n := index.Normalizer()
	lookup := match.Lookup{Limit: mostHolders}
	for kind, seen := range reverse {
		for i := 0; i < len(p.Offers) && slices.Contains(kinds, seen); i++ {
			o := &p.Offers[i]
			for _, number := range []string{p.MPN, o.MPN, o.SKU} {
				lookup.Keys = append(lookup.Keys, keys.Relation(n, kind, number))
			}
		}
	}
	found, err := productsFor(ctx, index, []match.Lookup{lookup})
	if err != nil {
		return nil, err
	}
	for _, other := range found[0] {
		for i := range other.Offers {
			for _, r := range other.Offers[i].Relations {
				c := claim{r, &other, &other.Offers[i]}
				if other.ID == p.ID || !slices.Contains(kinds, reverse[r.Kind]) {
					continue
				}
				claimants, err := c.claimants(ctx, index, &p)
				if err != nil {
					return nil, err
				}
				if len(claimants) > 0 {
					seen := feed.Relation{Kind: reverse[r.Kind], Number: cmp.Or(other.MPN, c.offer.SKU), Brand: claimants[0].Brand}
					links = append(links, Link{seen, match.RefOf(&c.offer.Row), claimants})
				}
			}
		}
	}
	return links, nil
}

func productsFor(ctx context.Context, index match.Index, lookups []match.Lookup) ([][]match.Product, error) {
	if len(lookups) == 0 {
		return nil, nil
	}
	entries, err := index.Lookup(ctx, lookups...)
	products := make([][]match.Product, len(lookups))
	for i := 0; i < len(entries) && err == nil; i++ {
		if len(entries[i]) > 0 {
			products[i], err = index.ProductsOf(ctx, entries[i]...)
		}
	}
	return products, err
}

// A claim is a relation with the offer that gives it.
type claim struct {
	feed.Relation
	product *match.Product
	offer   *match.Offer
}

// number is without the supplier's line code.
func (c claim) number(n *normalize.Normalizer) string {
	rest, _ := n.For(c.offer.Supplier, c.offer.Brand).CutCode(normalize.Prefix, c.Number)
	return rest
}

func (c claim) keys(n *normalize.Normalizer) []string {
	return append(n.QueryKeys(c.number(n)), keys.SKU(c.Number))
}

// claimants returns the products that stand at the claim's own end, if its other end is p. A list of old and
// new numbers often names no brand. It is about p where p's maker has both numbers.
func (c claim) claimants(ctx context.Context, index match.Index, p *match.Product) ([]match.Product, error) {
	n := index.Normalizer()
	if c.names(n, p) {
		return []match.Product{*c.product}, nil
	}
	if !isReplacement(c.Kind) || c.Brand != "" || c.product.Brand != "" || p.Brand == "" {
		return nil, nil
	}
	if c.Brand = p.Brand; !c.names(n, p) {
		return nil, nil
	}
	c.Number = c.product.MPN
	found, err := productsFor(ctx, index, []match.Lookup{{Keys: c.keys(n), Limit: mostHolders}})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(found[0], func(other match.Product) bool { return other.Brand == "" || !c.names(n, &other) }), nil
}

// names reports whether the claim is about a product. A replacement is the same maker's, unless it
// says otherwise, and may be given by the supplier's own SKU.
func (c claim) names(n *normalize.Normalizer, other *match.Product) bool {
	brand := c.Brand
	if isReplacement(c.Kind) {
		brand = cmp.Or(brand, c.product.Brand)
	}
	if c.Kind == feed.FieldOE && brand == "" { // any maker's number might look like it
		return false
	}
	wanted := keys.Form(n, c.number(n))
	isIt := func(number string) bool {
		return wanted != "" && keys.Form(n, number) == wanted && rules.DecimalsOf(number) == rules.DecimalsOf(c.Number)
	}
	return slices.ContainsFunc(other.Offers, func(o match.Offer) bool {
		isOwn := o.Supplier == c.offer.Supplier
		hasNumber := isIt(other.MPN) || isIt(o.MPN)
		switch {
		case isReplacement(c.Kind) && (other.Condition != c.product.Condition):
			return false
		case isReplacement(c.Kind) && isOwn && strings.EqualFold(o.SKU, c.Number):
			return true
		case brand == "":
			return hasNumber && (isOwn || !isReplacement(c.Kind))
		}
		return hasNumber && (n.Brand(brand) == n.Brand(other.Brand) || n.Brand(brand) == n.Brand(o.Brand))
	})
}
