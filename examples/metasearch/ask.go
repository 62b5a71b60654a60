package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A source answers GET URL?q=NUMBER with a JSON array of results.
type source struct {
	name string
	url  url.URL
}

func parseSource(text string) (source, error) {
	name, address, _ := strings.Cut(text, "=")
	parsed, err := url.Parse(address)
	if err != nil || name == "" || parsed.Host == "" {
		return source{}, errors.New("write it as NAME=URL")
	}
	return source{name, *parsed}, nil
}

// A result is one offer, as a source gives it. It comes back from the merge as the offer's Payload.
type result struct {
	Source                    string `json:"-"`
	SKU, Brand, Number, Title string
	Price, Stock              string
	Delivery                  string // which partmatch knows nothing of
}

// row leaves a price or stock that cannot be read unknown.
func (r result) row() feed.Row {
	row := feed.Row{Supplier: r.Source, SKU: r.SKU, Brand: r.Brand, MPN: r.Number, Title: r.Title}
	row.Cost, _ = feed.ParseMoney(r.Price, '.', "")
	row.Stock, _ = feed.ParseStock(r.Stock)
	return row
}

// askAll asks every source in its likeliest spellings, all at once. It returns what came before
// ctx ended, and an error for each source whose answer may not be whole.
func askAll(ctx context.Context, sources []source, request match.Request) (results []result, troubles []error) {
	const mostSpellings = 3
	found, errs := make([][mostSpellings][]result, len(sources)), make([][mostSpellings + 1]error, len(sources))
	var asking sync.WaitGroup
	for i, s := range sources {
		spellings, isWhole := request.Normalizer.Spellings(s.name, request.Brand, request.Query)
		if !isWhole {
			errs[i][mostSpellings] = errors.New("may have it under a code for its brand, and none is known")
		}
		for j, spelling := range spellings[:min(len(spellings), mostSpellings)] {
			asking.Go(func() { found[i][j], errs[i][j] = s.ask(ctx, spelling) })
		}
	}
	asking.Wait()
	for i, s := range sources {
		results = append(results, slices.Concat(found[i][:]...)...)
		if err := cmp.Or(errs[i][:]...); err != nil {
			troubles = append(troubles, fmt.Errorf("%s %w", s.name, err))
		}
	}
	return results, troubles
}

func (s source) ask(ctx context.Context, number string) ([]result, error) {
	results, err := s.get(ctx, number)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("was too slow")
	}
	if withURL, has := errors.AsType[*url.Error](err); has {
		err = withURL.Err // since the URL may have a key in it
	}
	if err != nil {
		return nil, fmt.Errorf("failed: %w", err)
	}
	for i := range results {
		results[i].Source = s.name
	}
	return results, nil
}

func (s source) get(ctx context.Context, number string) (results []result, err error) {
	const longestAnswer = 1 << 20
	parameters := s.url.Query()
	parameters.Set("q", number)
	s.url.RawQuery = parameters.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	err = json.NewDecoder(http.MaxBytesReader(nil, response.Body, longestAnswer)).Decode(&results)
	return results, err
}
