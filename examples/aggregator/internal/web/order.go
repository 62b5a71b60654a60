package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

// mostPricedAtOnce keeps a burst of long orders from taking all the memory. Others wait their turn.
const mostPricedAtOnce = 2

// quote takes the order as the request's body.
func (s *Site) quote(r *http.Request, _ compare.Rates) (*tables, error) {
	settings := r.URL.Query()
	var reading []string
	order, err := readOrder(r.Body, "order", settings.Get("sheet"), &reading)
	if err != nil {
		return nil, err
	}
	priced, err := s.price(r.Context(), order, settings)
	if err != nil {
		return nil, err
	}
	t, err := tablesOf(priced, settings.Get("supplier"))
	if err == nil {
		t.reading = reading
	}
	return t, err
}

// readOrder adds remarks on how it was read to reading.
func readOrder(file io.Reader, name, sheet string, reading *[]string) ([]quote.Line, error) {
	order, remarks, err := cli.ReadOrder(file, name, source.Dialect{Sheet: sheet})
	*reading = append(*reading, remarks...)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errRequest, err)
	}
	return order, nil
}

// tablesOf gives one supplier's purchase order or, for no supplier, the whole priced order.
func tablesOf(priced quote.Quote, supplier string) (*tables, error) {
	if supplier == "" {
		lines, totals := report.Quote(priced)
		return &tables{all: []report.Table{lines, totals}}, nil
	}
	for name, order := range report.PurchaseOrders(priced) {
		if name == supplier {
			return &tables{all: []report.Table{order}, name: supplier}, nil
		}
	}
	return nil, fmt.Errorf("an order to send to %.50q was %w", supplier, postgres.ErrNotFound)
}

func (s *Site) price(ctx context.Context, order []quote.Line, settings url.Values) (quote.Quote, error) {
	opts, err := s.quoteOptions(settings)
	if err != nil {
		return quote.Quote{}, err
	}
	select {
	case s.pricing <- struct{}{}:
		defer func() { <-s.pricing }()
	case <-ctx.Done():
		return quote.Quote{}, ctx.Err()
	}
	index, err := s.DB.Catalog.Index(ctx)
	if err != nil {
		return quote.Quote{}, err
	}
	priced, err := quote.Price(ctx, index, order, opts)
	if errors.Is(err, quote.ErrOrder) || errors.Is(err, compare.ErrRate) {
		err = fmt.Errorf("%w: %w", errRequest, err)
	}
	return priced, err
}

func (s *Site) quoteOptions(settings url.Values) (opts quote.Options, err error) {
	opts.Reman, opts.Split = settings.Get("reman") == "1", settings.Get("split") == "1"
	opts.Settled, opts.Terms = picksIn(settings), map[string]feed.OrderTerms{}
	if opts.Times, err = strconv.Atoi(cmp.Or(strings.TrimSpace(settings.Get("times")), "1")); err != nil || opts.Times < 1 {
		return opts, fmt.Errorf("%w: times is a whole number of builds, from 1 up", errRequest)
	}
	for name, supplier := range s.Suppliers {
		if opts.Terms[name], err = supplier.OrderTerms(); err != nil {
			return opts, err
		}
	}
	opts.Rates, err = ratesOf(settings)
	return opts, err
}

// picksIn reads each "pick=PLACE:PRODUCT". A later one for a line overrules an earlier, and one with no product undoes it.
func picksIn(settings url.Values) map[int]string {
	picks := map[int]string{}
	for _, pick := range settings["pick"] {
		before, product, _ := strings.Cut(pick, ":")
		if place, err := strconv.Atoi(before); err == nil && product != "" {
			picks[place] = product
		} else if err == nil {
			delete(picks, place)
		}
	}
	return picks
}
