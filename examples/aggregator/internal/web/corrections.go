package web

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
)

func offerName(offer match.Ref) string { return offer.Supplier + "'s " + offer.SKU }

func productAddress(id string) string { return "/products/" + url.PathEscape(id) }

func (s *Site) decide(r *http.Request, v url.Values) (o outcome, err error) {
	a, b := pairIn(v)
	both := offerName(a) + " and " + offerName(b)
	switch v.Get("decision") {
	case "same":
		o.Text = both + " are the same part."
		o.Step, err = s.Desk.Decide(r.Context(), a, b, true, v.Get("seen"))
	case "different":
		o.Text = both + " are different parts."
		o.Step, err = s.Desk.Decide(r.Context(), a, b, false, v.Get("seen"))
	case "undo":
		o.Text = "The decision on " + both + " is undone."
		err = s.DB.Catalog.UndoPair(r.Context(), a, b)
	default:
		err = fmt.Errorf("%w: decision is same, different or undo", errRequest)
	}
	return o, err
}

func (s *Site) takeOut(r *http.Request, v url.Values) (o outcome, err error) {
	id, offer := r.PathValue("id"), match.Ref{Supplier: v.Get("supplier"), SKU: v.Get("sku")}
	o = outcome{Text: offerName(offer) + " was taken out, and the other offers stay together.", Next: productAddress(id), awaitsMatch: true}
	o.Step, err = s.Desk.TakeOut(r.Context(), id, offer, v.Get("seen"))
	return o, err
}

func (s *Site) join(r *http.Request, v url.Values) (o outcome, err error) {
	id := r.PathValue("id")
	o = outcome{Text: "The two products are one now.", Next: productAddress(id), awaitsMatch: true}
	o.Step, err = s.Desk.Join(r.Context(), id, v.Get("other"), v.Get("seen"))
	return o, err
}

func (s *Site) undo(r *http.Request, _ url.Values) (outcome, error) {
	step, err := idIn(r, "step")
	if err != nil {
		return outcome{}, err
	}
	return outcome{Text: "That decision is undone.", Next: cameFrom(r), awaitsMatch: true}, s.Desk.Undo(r.Context(), step)
}

// joinPage sets a product beside each of those that a search finds.
type joinPage struct {
	Product match.Product
	Query   string
	Cards   []card
	// OfOtherCondition counts the products that are left out, since they can never be joined.
	OfOtherCondition int
}

func (s *Site) joinPage(r *http.Request) (page joinPage, err error) {
	const mostHits = 10
	ctx := r.Context()
	own, err := s.findProduct(ctx, r.PathValue("id"))
	if err != nil {
		return page, err
	}
	page.Product = own.Product
	if page.Query, err = queryIn(r); err != nil {
		return page, err
	}
	found, _, err := s.find(ctx, page.Query, search.Options{Reman: true, Limit: mostHits})
	if err != nil {
		return page, err
	}
	products := []match.Product{own.Product}
	for _, hit := range found.Hits {
		switch {
		case hit.Condition != own.Condition:
			page.OfOtherCondition++
		case hit.ID != own.ID:
			products = append(products, hit.Product)
		}
	}
	versions, err := s.DB.Catalog.Versions(ctx, products...)
	byFirstOffer := func(p match.Product) side { return side{p, match.RefOf(&p.Offers[0].Row)} }
	for _, other := range products[1:] {
		c, _ := newCard(byFirstOffer(own.Product), byFirstOffer(other), versions) // each offer is in its product
		c.Reason = partName(other.Brand, other.MPN)
		page.Cards = append(page.Cards, c)
	}
	return page, err
}

type decisionsPage struct {
	Query string
	Steps []review.Step
	// Older is the value of before for the next page, if there is one.
	Older int64
}

// decisionsPage finds steps by their offers' words, or by any query that finds their products.
func (s *Site) decisionsPage(r *http.Request) (page decisionsPage, err error) {
	const stepsPerPage = 25
	if page.Query, err = queryIn(r); err != nil {
		return page, err
	}
	before, err := countIn(r, "before")
	if err != nil {
		return page, err
	}
	found, _, err := s.find(r.Context(), page.Query, search.Options{Reman: true, ExactOnly: true})
	if err != nil {
		return page, err
	}
	filter := postgres.StepFilter{Text: page.Query, Before: int64(before), Limit: stepsPerPage + 1}
	for _, hit := range found.Hits {
		filter.Offers = append(filter.Offers, hit.Refs()...)
	}
	if page.Steps, err = s.Desk.Steps(r.Context(), filter); len(page.Steps) > stepsPerPage {
		page.Steps = page.Steps[:stepsPerPage]
		page.Older = page.Steps[stepsPerPage-1].ID
	}
	return page, err
}
