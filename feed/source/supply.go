package source

import (
	"context"
	"errors"
	"iter"

	"github.com/partmatch/partmatch/feed"
)

// Options are for [Supplier.Open].
type Options struct {
	// Backfills give barcodes to the rows that have none.
	Backfills Backfills
	// OnProblem and OnStockProblem get the bad cells and rejected rows of the feed and of its stock file.
	OnProblem, OnStockProblem func(feed.Problem)
}

// A Supply is all that one supplier sends.
type Supply struct {
	Feed *Feed
	// StockFile has been read into Stock. Both are nil if the supplier has no stock file.
	StockFile *Feed
	Stock     *feed.StockUpdate

	backfills Backfills
}

// Open opens the supplier's file, or prepares its crawl, and reads its stock file.
func (s Supplier) Open(ctx context.Context, name string, opts Options) (supply *Supply, err error) {
	supply = &Supply{backfills: opts.Backfills}
	if s.Scrape != nil {
		supply.Feed, err = Crawl(ctx, name, s, opts.OnProblem)
	} else {
		supply.Feed, err = Open(name, s.File, s.Dialect, opts.OnProblem)
	}
	if err != nil {
		return nil, err
	}
	if s.Stock.File == "" {
		return supply, nil
	}
	if supply.StockFile, err = Open(name, s.Stock.File, s.StockDialect(), opts.OnStockProblem); err == nil {
		supply.Stock, err = supply.StockFile.ReadStock(!s.Stock.ChangesOnly)
		err = errors.Join(err, supply.StockFile.Close())
	}
	if err != nil {
		return nil, errors.Join(err, supply.Close())
	}
	return supply, nil
}

// Rows yields the feed's rows, with backfills and the stock file applied. They can be read once.
func (s *Supply) Rows() iter.Seq2[feed.Row, error] {
	rows := s.backfills.Apply(s.Feed.Rows())
	if s.Stock != nil {
		return s.Stock.Apply(rows)
	}
	return rows
}

// Close closes the feed.
func (s *Supply) Close() error { return s.Feed.Close() }
