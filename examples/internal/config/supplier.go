package config

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/scrape"
)

// The formats beside those of package feed.
const (
	XLSX = "xlsx"
	PIES = "pies"
)

// A Supplier is one supplier's settings.
type Supplier struct {
	File string `toml:"file"`
	Dialect
	Stock    Stock     `toml:"stock"`
	Scrape   *Scrape   `toml:"scrape"`
	Backfill *Backfill `toml:"backfill"`
}

// A Dialect says how to read one file.
type Dialect struct {
	Format         string                `toml:"format"`
	Encoding       string                `toml:"encoding"`
	Delimiter      string                `toml:"delimiter"`
	Widths         []int                 `toml:"widths"`
	NoHeader       bool                  `toml:"no_header"`
	ShortRows      bool                  `toml:"short_rows"`
	Sheet          string                `toml:"sheet"`
	CostTypes      []string              `toml:"cost_types"`
	Columns        map[feed.Field]string `toml:"columns"`
	Names          map[feed.Field]string `toml:"-"`
	KeepExtra      bool                  `toml:"keep_extra"`
	Brand          string                `toml:"brand"`
	Decimal        string                `toml:"decimal"`
	Currency       string                `toml:"currency"`
	StockWords     map[string]feed.Stock `toml:"stock_words"`
	RepairBarcodes bool                  `toml:"repair_barcodes"`
}

// Stock describes a stock-only file.
type Stock struct {
	File string `toml:"file"`
	Dialect
	ChangesOnly bool `toml:"changes_only"`
}

// Site says how to fetch and read a supplier's pages.
type Site struct {
	Selectors    map[feed.Field]string `toml:"selectors"`
	Hosts        []string              `toml:"hosts"`
	UserAgent    string                `toml:"user_agent"`
	Delay        Duration              `toml:"delay"`
	MaxPageBytes int64                 `toml:"max_page_bytes"`
}

// Scrape describes a supplier that has pages and no feed.
type Scrape struct {
	Site
	Sitemaps     []string `toml:"sitemaps"`
	URLs         []string `toml:"urls"`
	Listings     []string `toml:"listings"`
	Contains     string   `toml:"contains"`
	ProductLinks string   `toml:"product_links"`
	NextLink     string   `toml:"next_link"`
	MaxPages     int      `toml:"max_pages"`
}

// Backfill says where a supplier's product pages are.
type Backfill struct {
	Site
	URL string `toml:"url"`
}

// A Duration must have a unit: a bare number would be nanoseconds.
type Duration struct{ time.Duration }

// UnmarshalText reads text such as "90s" or "1h30m".
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration < 0 {
		return fmt.Errorf(`%q is not a length of time such as "500ms", "15m" or "24h"`, text)
	}
	return nil
}

// Validate reports a setting that no file could satisfy.
func (s Supplier) Validate() error {
	if s.File != "" && s.Scrape != nil {
		return errors.New("give a file or a scrape table, not both")
	}
	if _, err := s.Config(); err != nil {
		return err
	}
	if _, err := s.StockDialect().Config(); err != nil {
		return fmt.Errorf("stock: %w", err)
	}
	return nil
}

// StockDialect is the stock file's dialect, with the supplier's language where it states none.
func (s Supplier) StockDialect() Dialect {
	d := s.Stock.Dialect
	d.Encoding, d.Decimal, d.Brand = cmp.Or(d.Encoding, s.Encoding), cmp.Or(d.Decimal, s.Decimal), cmp.Or(d.Brand, s.Brand)
	if d.StockWords == nil {
		d.StockWords = s.StockWords
	}
	return d
}

// Config translates the dialect for package feed.
func (d Dialect) Config() (feed.Config, error) {
	if d.Delimiter == "tab" || d.Delimiter == `\t` {
		d.Delimiter = "\t"
	}
	cfg := feed.Config{
		Brand: d.Brand, Encoding: d.Encoding, Widths: d.Widths, NoHeader: d.NoHeader, ShortRows: d.ShortRows,
		Columns: d.Columns, Names: d.Names, KeepExtra: d.KeepExtra, Currency: d.Currency, StockWords: d.StockWords,
		RepairBarcodes: d.RepairBarcodes,
	}
	switch d.Format {
	case XLSX, PIES, "":
	case string(feed.Delimited), string(feed.JSONLines):
		cfg.Format = feed.Format(d.Format)
	default:
		return cfg, fmt.Errorf("%w: format %q is not delimited, jsonl, xlsx or pies", feed.ErrConfig, d.Format)
	}
	if utf8.RuneCountInString(d.Delimiter) > 1 || utf8.RuneCountInString(d.Decimal) > 1 {
		return cfg, fmt.Errorf("%w: the delimiter and the decimal mark are one character each", feed.ErrConfig)
	}
	for _, r := range d.Delimiter {
		cfg.Delimiter = r
	}
	for _, r := range d.Decimal {
		cfg.DecimalMark = r
	}
	return cfg, cfg.Validate()
}

// Options translates the settings for package scrape.
func (s Site) Options() scrape.Options {
	return scrape.Options{Selectors: s.Selectors, Hosts: s.Hosts, UserAgent: s.UserAgent, Delay: s.Delay.Duration, MaxPageBytes: s.MaxPageBytes}
}

// Options translates the settings for package scrape.
func (s Scrape) Options() scrape.Options {
	o := s.Site.Options()
	o.Sitemaps, o.URLs, o.Listings, o.Contains = s.Sitemaps, s.URLs, s.Listings, s.Contains
	o.ProductLinks, o.NextLink, o.MaxPages = s.ProductLinks, s.NextLink, s.MaxPages
	return o
}

// HasFileOrScrape is false for settings that wait for a feed to be named elsewhere.
func (s Supplier) HasFileOrScrape() bool { return s.File != "" || s.Scrape != nil }
