package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/normalize"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/relate"
	"github.com/partmatch/partmatch/match/report"
)

type product struct {
	report.Product
	Offers []offer `json:"offers"`
	// These are given only for a product by itself.
	Links []link `json:"relations,omitempty"`
	Chain string `json:"replacements,omitzero"`
	// Seen is set only on the product's own page, which shows all of each offer and can take it out.
	Seen string `json:"-"`
}

type offer struct {
	report.Offer
	postgres.Sale
	RoundCost, RoundGain feed.Money   `json:"-"`
	Origin               *runs.Origin `json:"-"`
	// LineCode is the start of the number, where a rule takes that for the supplier's code for a maker.
	LineCode string `json:"-"`
}

// productOf puts the best offer first. Stock that is stale or paused makes no offer the best.
func productOf(p *postgres.Product) product {
	trusted := p.OnSale()
	out := product{Product: report.ProductOf(&trusted)}
	margins := trusted.Margins()
	best := 0
	for i, reported := range out.Product.Offers {
		stated := &p.Offers[i]
		ref := match.RefOf(&stated.Row)
		o := offer{Offer: reported, Sale: p.Stock[ref], RoundCost: stated.UnitCost.Rounded(), RoundGain: margins[i].Rounded()}
		o.Stock = stated.Stock
		at := len(out.Offers)
		if o.Best {
			at = best
			best++
		}
		out.Offers = slices.Insert(out.Offers, at, o)
	}
	return out
}

// findProduct leads an id that was merged away on to its successor.
func (s *Site) findProduct(ctx context.Context, id string) (*postgres.Product, error) {
	p, err := s.DB.Catalog.Product(ctx, id)
	if !errors.Is(err, postgres.ErrNotFound) {
		return p, err
	}
	successor, errSuccessor := s.DB.Catalog.Successor(ctx, id)
	if errSuccessor != nil || successor == id {
		return nil, cmp.Or(errSuccessor, err)
	}
	return s.DB.Catalog.Product(ctx, successor)
}

func (s *Site) product(r *http.Request) (product, error) {
	p, err := s.findProduct(r.Context(), r.PathValue("id"))
	if err != nil {
		return product{}, err
	}
	return s.withDetails(r.Context(), p)
}

// A link is the JSON form of a relate.Link.
type link struct {
	feed.Relation
	Supplier string   `json:"claimed_by"`
	Products []string `json:"products,omitempty"`
	// Found are the same products, for the page.
	Found []match.Product `json:"-"`
}

func (s *Site) withDetails(ctx context.Context, p *postgres.Product) (product, error) {
	out := productOf(p)
	index, err := s.DB.Catalog.Index(ctx)
	if err != nil {
		return out, err
	}
	for i, o := range out.Offers {
		if rest, makers := index.Normalizer().For(o.Supplier, o.Brand).CutCode(normalize.Prefix, o.MPN); len(makers) > 0 {
			out.Offers[i].LineCode = strings.TrimSuffix(o.MPN, rest)
		}
	}
	relations, err := relate.Of(ctx, index, p.Product)
	if err != nil || len(relations.Links) == 0 {
		return out, err
	}
	for _, l := range relations.Links {
		shown := link{Relation: l.Relation, Supplier: l.ClaimedBy.Supplier, Found: l.Products}
		for _, other := range l.Products {
			shown.Products = append(shown.Products, other.ID)
		}
		out.Links = append(out.Links, shown)
	}
	chain, err := relate.Follow(ctx, index, p.Product)
	out.Chain = chain.String()
	return out, err
}

type productPage struct {
	Product product
	// WasMerged says that the address has the id of a product that this one took in.
	WasMerged bool
	Listings  []store.Item
	Steps     []review.Step
}

func (s *Site) productPage(w http.ResponseWriter, r *http.Request) {
	ctx, id := r.Context(), r.PathValue("id")
	p, err := s.findProduct(ctx, id)
	if errors.Is(err, postgres.ErrNotFound) {
		s.endedPage(w, r, id)
		return
	}
	var page productPage
	if err == nil {
		page, err = s.allAbout(ctx, p)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	page.WasMerged = p.ID != id
	show(s, w, r, http.StatusOK, "product", page)
}

func (s *Site) allAbout(ctx context.Context, p *postgres.Product) (page productPage, err error) {
	const mostSteps = 20
	var errListings, errSteps error
	page.Product, err = s.withDetails(ctx, p)
	page.Listings, errListings = s.DB.Items(ctx, p.ID)
	page.Steps, errSteps = s.Desk.Steps(ctx, postgres.StepFilter{Offers: p.Refs(), Limit: mostSteps})
	versions, errVersions := s.DB.Catalog.Versions(ctx, p.Product)
	page.Product.Seen = versions.Of(p.Product)
	origins, errOrigins := s.Runs.Origins(ctx, p)
	for i, o := range page.Product.Offers {
		page.Product.Offers[i].Origin = origins[o.Run]
	}
	return page, errors.Join(err, errListings, errSteps, errVersions, errOrigins)
}

func (s *Site) endedPage(w http.ResponseWriter, r *http.Request, id string) {
	ended, err := s.ended(r.Context(), id)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	show(s, w, r, http.StatusGone, "ended", ended)
}

// An endedProduct is one that no supplier lists any more.
type endedProduct struct {
	Brand, MPN string
	At         *time.Time
	// Offers are those that were in it last, and have not moved to another.
	Offers []postgres.Offer
}

func (s *Site) ended(ctx context.Context, id string) (e endedProduct, err error) {
	h, err := s.DB.Catalog.History(ctx, id)
	if err != nil {
		return e, err
	}
	last := h.Delisted
	for _, o := range h.Offers { // which have gone since the last match
		last = append(last, match.Assignment{Ref: match.RefOf(&o.Row), Part: o.Part()})
	}
	var refs []match.Ref
	for _, a := range last {
		refs = append(refs, a.Ref)
	}
	offers, err := s.DB.Catalog.Offers(ctx, refs...)
	e = endedProduct{Brand: h.Part.Brand, MPN: h.Part.MPN, At: h.EndedAt}
	for _, a := range last {
		o := offers[a.Ref]
		if !a.Part.IsStill(&o.Row) {
			o.Title = "which names another part now"
		}
		e.Offers, e.Brand, e.MPN = append(e.Offers, o), cmp.Or(e.Brand, a.Part.Brand), cmp.Or(e.MPN, a.Part.MPN)
	}
	return e, err
}
