package source

import (
	"context"
	"errors"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
)

// Options are for [Supplier.Open].
type Options struct {
	// OnProblem and OnStockProblem get the bad cells and rejected rows of the feed and of its stock file.
	OnProblem, OnStockProblem func(feed.Problem)
}

// A Supply is all that one supplier sends.
type Supply struct {
	Feed *Feed
	// StockFile has been read already. It is nil if the supplier has none.
	StockFile *Feed
	// UnknownStock counts the SKUs of the stock file that no row has, once the rows are read.
	UnknownStock int

	stock *intake.File
}

// Open opens the supplier's file, or prepares its crawl, and reads its stock file.
func (s Supplier) Open(ctx context.Context, name string, opts Options) (supply *Supply, err error) {
	supply = new(Supply)
	if s.Scrape != nil {
		supply.Feed, err = crawl(ctx, name, s, opts.OnProblem)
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
		supply.stock, err = supply.StockFile.Intake(intake.About{Source: stock.StockFile, ChangesOnly: s.Stock.ChangesOnly})
		err = errors.Join(err, supply.StockFile.Close())
	}
	if err != nil {
		return nil, errors.Join(err, supply.Close())
	}
	return supply, nil
}

// Rows yields the feed's rows, with the stock file applied. They can be read once.
func (s *Supply) Rows() iter.Seq2[feed.Row, error] {
	rows := s.Feed.Rows()
	if s.stock != nil {
		return s.stock.Overlay(rows, &s.UnknownStock)
	}
	return rows
}

// Close closes the feed.
func (s *Supply) Close() error { return s.Feed.Close() }
