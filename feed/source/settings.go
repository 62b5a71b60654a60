package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/formatname"
	"github.com/partmatch/partmatch/feed/scrape"
	"github.com/partmatch/partmatch/normalize"
)

// A Supplier is one supplier's settings.
type Supplier struct {
	File string `toml:"file"`
	Dialect
	Stock    StockFile     `toml:"stock"`
	Scrape   *Scrape       `toml:"scrape"`
	Backfill *BackfillSite `toml:"backfill"`

	// These are the supplier's feed.OrderTerms.
	Freight         Amount `toml:"freight"`
	FreeFreightFrom Amount `toml:"free_freight_from"`
	MinOrderValue   Amount `toml:"min_order_value"`
}

// An Amount is money as a config file has it: a number, or text such as "9.50 EUR".
type Amount string

// UnmarshalText lets a TOML file give a number as well as text.
func (a *Amount) UnmarshalText(text []byte) error {
	*a = Amount(text)
	return nil
}

// OrderTerms reads the supplier's freight and minimum.
func (s Supplier) OrderTerms() (terms feed.OrderTerms, err error) {
	read := func(key string, amount Amount) feed.Money {
		money, errAmount := feed.ParseMoney(string(amount), 0, strings.ToUpper(s.Currency))
		if errAmount != nil || money.Micros < 0 || amount != "" && !cells.HasDigit(string(amount)) {
			err = cmp.Or(err, fmt.Errorf(`%w: %s is an amount such as 9.5 or "9.50 EUR", not %.40q`, feed.ErrConfig, key, amount))
		}
		return money
	}
	terms.Freight = read("freight", s.Freight)
	terms.FreeFreightFrom = read("free_freight_from", s.FreeFreightFrom)
	terms.MinOrderValue = read("min_order_value", s.MinOrderValue)
	return terms, err
}

// A Dialect says how to read one file. The zero value suits most files. Fields with no comment are those of feed.Config.
type Dialect struct {
	// Normalizer is that of feed.Config. No file sets it here.
	Normalizer *normalize.Normalizer `toml:"-"`
	// OnSkip and OnTable are those of feed.Config too.
	OnSkip  func(feed.Skip)  `toml:"-"`
	OnTable func(feed.Table) `toml:"-"`
	// Format overrides what the file's first bytes say: delimited, json, jsonl, xlsx, xls, pies, bmecat or xml.
	Format   string `toml:"format,omitempty"`
	Encoding string `toml:"encoding,omitempty"`
	// Delimiter is one character, or "tab".
	Delimiter string `toml:"delimiter,omitempty"`
	Widths    []int  `toml:"widths,omitempty"`
	NoHeader  bool   `toml:"no_header,omitempty"`
	ShortRows bool   `toml:"short_rows,omitempty"`
	// Sheet and Sheets name those of a workbook, Record is that of xmlfeed.Options, and CostTypes are for PIES and BMEcat.
	Sheet     string   `toml:"sheet,omitempty"`
	Sheets    []string `toml:"sheets,omitempty"`
	Record    string   `toml:"record,omitempty"`
	CostTypes []string `toml:"cost_types,omitempty"`

	Columns    map[feed.Field]string `toml:"columns,omitempty"`
	Names      map[feed.Field]string `toml:"-"`
	Warehouses []string              `toml:"warehouses,omitempty"`
	Breaks     []feed.BreakColumn    `toml:"breaks,omitempty"`
	Patterns   map[feed.Field]string `toml:"patterns,omitempty"`
	Words      map[string]string     `toml:"words,omitempty"`
	Only       map[string]string     `toml:"only,omitempty"`
	KeepExtra  bool                  `toml:"keep_extra,omitempty"`

	Brand           string                `toml:"brand,omitempty"`
	DecimalMark     string                `toml:"decimal,omitempty"`
	ImpliedDecimals int                   `toml:"implied_decimals,omitzero"`
	PricePer        int                   `toml:"price_per,omitzero"`
	Currency        string                `toml:"currency,omitempty"`
	TaxRate         float64               `toml:"tax_rate,omitzero"`
	Units           map[string]string     `toml:"units,omitempty"`
	StockWords      map[string]feed.Stock `toml:"stock_words,omitempty"`
	RepairBarcodes  bool                  `toml:"repair_barcodes,omitempty"`
}

// A StockFile describes a stock-only file.
type StockFile struct {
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

// A BackfillSite says where a supplier's product pages are.
type BackfillSite struct {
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
	if _, err := s.config(); err != nil {
		return err
	}
	if _, err := s.OrderTerms(); err != nil {
		return err
	}
	if _, err := s.StockDialect().config(); err != nil {
		return fmt.Errorf("stock: %w", err)
	}
	return nil
}

// StockDialect is the stock file's dialect, with the supplier's language where it states none.
func (s Supplier) StockDialect() Dialect {
	d := s.Stock.Dialect
	d.Encoding, d.DecimalMark, d.Brand = cmp.Or(d.Encoding, s.Encoding), cmp.Or(d.DecimalMark, s.DecimalMark), cmp.Or(d.Brand, s.Brand)
	if d.StockWords == nil {
		d.StockWords = s.StockWords
	}
	if d.Words == nil {
		d.Words = s.Words
	}
	return d
}

var formats = []string{
	formatname.Delimited, formatname.JSONLines, formatname.JSON, formatname.XLSX, formatname.XLS, formatname.PIES, formatname.BMEcat, formatname.XML,
}

// config translates the dialect for package feed, but for its format.
func (d Dialect) config() (feed.Config, error) {
	if d.Delimiter == "tab" || d.Delimiter == `\t` {
		d.Delimiter = "\t"
	}
	cfg := feed.Config{
		Brand: d.Brand, Encoding: d.Encoding, Widths: d.Widths, NoHeader: d.NoHeader, ShortRows: d.ShortRows,
		Columns: d.Columns, Names: d.Names, KeepExtra: d.KeepExtra, Currency: d.Currency, StockWords: d.StockWords,
		RepairBarcodes: d.RepairBarcodes, Warehouses: d.Warehouses, Patterns: d.Patterns, Words: d.Words,
		ImpliedDecimals: d.ImpliedDecimals, PricePer: d.PricePer, Normalizer: d.Normalizer,
		Breaks: d.Breaks, Only: d.Only, TaxRate: d.TaxRate, Units: d.Units, OnSkip: d.OnSkip, OnTable: d.OnTable,
	}
	if d.Format != "" && !slices.Contains(formats, d.Format) {
		return cfg, fmt.Errorf("%w: format %q is not one of %v", feed.ErrConfig, d.Format, formats)
	}
	if utf8.RuneCountInString(d.Delimiter) > 1 || utf8.RuneCountInString(d.DecimalMark) > 1 {
		return cfg, fmt.Errorf("%w: the delimiter and the decimal mark are one character each", feed.ErrConfig)
	}
	for _, r := range d.Delimiter {
		cfg.Delimiter = r
	}
	for _, r := range d.DecimalMark {
		cfg.DecimalMark = r
	}
	return cfg, cfg.Validate()
}

func (s Site) options() scrape.Options {
	return scrape.Options{Selectors: s.Selectors, Hosts: s.Hosts, UserAgent: s.UserAgent, Delay: s.Delay.Duration, MaxPageBytes: s.MaxPageBytes}
}

func (s Scrape) options() scrape.Options {
	o := s.Site.options()
	o.Sitemaps, o.URLs, o.Listings, o.Contains = s.Sitemaps, s.URLs, s.Listings, s.Contains
	o.ProductLinks, o.NextLink, o.MaxPages = s.ProductLinks, s.NextLink, s.MaxPages
	return o
}
