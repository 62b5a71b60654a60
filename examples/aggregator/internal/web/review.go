package web

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"

	"github.com/partmatch/partmatch/match"
)

const (
	pairsPerPage     = 25
	firstSuggestions = 5
)

type queue struct {
	*review.Queue
	// Next is the value of skip for the next page, if there is one.
	Next int `json:"next,omitzero"`
	from review.Place
}

func (s *Site) review(r *http.Request) (q queue, err error) {
	if q.from.Skip, err = countIn(r, "skip"); err != nil {
		return q, err
	}
	q.from.A, q.from.B = pairIn(r.URL.Query())
	if q.from.Score, err = strconv.ParseFloat(cmp.Or(r.FormValue("score"), "0"), 64); err != nil {
		return q, fmt.Errorf("%w: score is a number", errRequest)
	}
	if q.Queue, err = s.Desk.Review(r.Context(), q.from, pairsPerPage); err == nil && q.HasMore {
		q.Next = q.from.Skip + pairsPerPage
	}
	return q, err
}

type reviewPage struct {
	queue
	Suggested review.Suggested
	Cards     []card
}

// IsFirst reports whether this is the start of the queue, which the suggested rules come before.
func (p reviewPage) IsFirst() bool { return p.from == review.Place{} }

// Last is the pair after which the next page starts.
func (p reviewPage) Last() review.Pair { return p.Pairs[len(p.Pairs)-1] }

// Disobeyed counts the decisions that the last match could not obey.
func (p reviewPage) Disobeyed() (count int) {
	for _, d := range p.Decisions {
		if d.Problem != "" {
			count++
		}
	}
	return count
}

func (s *Site) reviewPage(r *http.Request) (page reviewPage, err error) {
	if page.queue, err = s.review(r); err != nil {
		return page, err
	}
	suggestions := firstSuggestions
	if r.FormValue("rules") == "all" {
		suggestions = math.MaxInt32
	}
	if page.Suggested, err = s.Desk.Suggestions(r.Context(), suggestions); err != nil {
		return page, err
	}
	page.Cards, err = s.cardsOf(r.Context(), page.Pairs)
	return page, err
}

func (s *Site) cardsOf(ctx context.Context, pairs []review.Pair) (cards []card, err error) {
	var ids []string
	for _, pair := range pairs {
		ids = append(ids, pair.ProductA, pair.ProductB)
	}
	stored, err := s.DB.Catalog.Products(ctx, ids...)
	if err != nil {
		return nil, err
	}
	products := map[string]match.Product{}
	for _, p := range stored {
		products[p.ID] = p.Product
	}
	versions, err := s.DB.Catalog.Versions(ctx, slices.Collect(maps.Values(products))...)
	for _, pair := range pairs {
		a := side{products[pair.ProductA], match.Ref{Supplier: pair.A.Supplier, SKU: pair.A.SKU}}
		b := side{products[pair.ProductB], match.Ref{Supplier: pair.B.Supplier, SKU: pair.B.SKU}}
		if c, ok := newCard(a, b, versions); ok {
			c.Reason = pair.Reason
			cards = append(cards, c)
		}
	}
	return cards, err
}
