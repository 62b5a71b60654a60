package feed

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/formatname"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/normalize"
)

// A Config describes one supplier's dialect. The zero value suits most files.
type Config struct {
	// Supplier goes into every row.
	Supplier string
	// Brand is the brand of rows that state none.
	Brand string

	// Format overrides what the file's first bytes say. It is "delimited", which with Widths is read as
	// fixed-width columns, or "jsonl", which also reads a JSON document that holds an array of objects.
	Format string
	// Encoding, such as "latin1" or "windows-1251", applies where the file has no byte-order
	// mark. The default is UTF-8.
	Encoding string
	// Delimiter is one ASCII character. By default the header tells which of , ; tab and | it is.
	Delimiter rune
	// Widths are the lengths, in characters, of fixed-width columns.
	Widths []int
	// NoHeader says that the first row is data. Columns must then give positions.
	NoHeader bool
	// ShortRows accepts rows with fewer cells than the header, as if the last ones were blank.
	ShortRows bool

	// Columns override what is recognised. A value is a header, a position such as "#3"
	// (the first is "#1"), or "-" for no column. It is an error if the file lacks the column.
	Columns map[Field]string
	// Names are like Columns, but apply only to a file that has such a header.
	Names map[Field]string
	// Warehouses are columns that each hold one place's stock. Without a stock column, their sum is the stock.
	Warehouses []string
	// Breaks are columns of prices that hold from a quantity up.
	Breaks []BreakColumn
	// Patterns take part of a field's cell: the first group of a regular expression, or else its whole match.
	Patterns map[Field]string
	// Words add to the words that columns are recognised by. Each has one or more meanings, such as
	// "cost" or "maker + code", and a final * stands for any ending. docs/feeds.md lists the meanings.
	Words map[string]string
	// Only has, for some headers or positions, the value that a row must have there. Other rows are skipped.
	Only map[string]string
	// KeepExtra passes unrecognised columns through in Row.Extra.
	KeepExtra bool

	// DecimalMark is '.' or ','. By default the prices in the first 1,000 rows tell.
	DecimalMark rune
	// ImpliedDecimals is how many of the digits of a price without a decimal mark come after it.
	ImpliedDecimals int
	// PricePer is how many units each price is for, where no column or header says.
	PricePer int
	// Date chooses among prices that hold for a time. The default is now.
	Date time.Time
	// Currency is that of prices which name none. Without it, their currency is unknown.
	Currency string
	// TaxRate is the percentage of tax, such as 19, to take off every price that is not stated to be net.
	TaxRate float64
	// Units are the supplier's own words for units of measure, each with a usual one, such as "box of 50".
	Units map[string]string
	// StockWords are the supplier's own words for stock, in any case.
	StockWords map[string]Stock
	// Normalizer, if given, adds its reman words to those that a condition cell may have.
	Normalizer *normalize.Normalizer
	// RepairBarcodes puts codes that lost their leading zeros into Row.Repaired.
	RepairBarcodes bool

	// OnProblem is called for each bad cell and rejected row, as it is read.
	OnProblem func(Problem)
	// OnSkip is called for each line that is no offer, but for blank ones.
	OnSkip func(Skip)
	// OnTable is called with the plan of each table, before its first row. That of an order with no header has no columns.
	OnTable func(Table)
}

// A BreakColumn is a column of prices for a quantity or more.
type BreakColumn struct {
	Price      string `toml:"price"`                 // a header or a position
	From       int    `toml:"from,omitzero"`         // the quantity, or else
	FromColumn string `toml:"from_column,omitempty"` // the column that holds it
}

const maxImpliedDecimals = 6

// Validate reports a setting that no file could satisfy. Readers call it too.
func (c Config) Validate() error {
	bad := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", ErrConfig, fmt.Sprintf(format, args...))
	}
	for _, byField := range []map[Field]string{c.Columns, c.Names, c.Patterns} {
		for _, f := range slices.Sorted(maps.Keys(byField)) {
			if _, ok := columns.FieldNamed(string(f)); !ok {
				return bad("no field is called %q; the fields are %v", f, Fields())
			}
		}
	}
	if _, err := text.Decoder(c.Encoding); err != nil {
		return err
	}
	for field, pattern := range c.Patterns {
		if _, err := regexp.Compile(pattern); err != nil {
			return bad("the pattern for %s: %v", field, err)
		}
	}
	if _, err := columns.NewVocabulary(c.Words); err != nil {
		return bad("words: %v", err)
	}
	for word, unit := range c.Units {
		if _, ok := (cells.Units{}).Per(unit); !ok {
			return bad(`units: %q, for %q, is not a unit such as "each", "pair", "box of 10", "thousand" or "metre"`, unit, word)
		}
	}
	switch {
	case c.TaxRate != 0 && !(c.TaxRate >= 1 && c.TaxRate <= 100):
		return bad("the tax rate is a percentage from 1 to 100, such as 19, not %v", c.TaxRate)
	case c.ImpliedDecimals < 0 || c.ImpliedDecimals > maxImpliedDecimals:
		return bad("implied decimals go from 0 to %d", maxImpliedDecimals)
	case c.PricePer < 0:
		return bad("prices cannot be per %d units", c.PricePer)
	case slices.ContainsFunc(c.Breaks, func(b BreakColumn) bool { return b.Price == "" || b.From > 0 == (b.FromColumn != "") }):
		return bad("a break needs a price column, and either a quantity or the column that holds it")
	case c.Format != "" && c.Format != formatname.Delimited && c.Format != formatname.JSONLines:
		return bad("format %q is not %s or %s", c.Format, formatname.Delimited, formatname.JSONLines)
	case c.Delimiter < 0 || c.Delimiter > '~' || strings.ContainsRune("\"\r\n", c.Delimiter):
		return bad("%q cannot be the delimiter", c.Delimiter)
	case c.DecimalMark != 0 && c.DecimalMark != '.' && c.DecimalMark != ',':
		return bad("the decimal mark is '.' or ',', not %q", c.DecimalMark)
	case c.Currency != "" && !cells.IsCurrency(c.Currency):
		return bad("currency %q is not an ISO 4217 code", c.Currency)
	case slices.ContainsFunc(c.Widths, func(w int) bool { return w < 1 }):
		return bad("column widths start at 1")
	case c.NoHeader && len(c.Columns) == 0:
		return bad(`a file with no header needs columns by position, such as sku = "#1"`)
	}
	return nil
}

func (c *Config) dialect() text.Dialect {
	return text.Dialect{Kind: text.Kind(c.Format), Encoding: c.Encoding, Delimiter: c.Delimiter, Widths: c.Widths, NoHeader: c.NoHeader}
}

// settings returns what a valid Config says of columns.
func (c *Config) settings() *columns.Settings {
	s := &columns.Settings{
		Columns: byField(c.Columns), Names: byField(c.Names), Warehouses: c.Warehouses, Only: c.Only,
		NoHeader: c.NoHeader, ShortRows: c.ShortRows, DecimalMark: byte(c.DecimalMark), Date: c.Date,
		StockWords: cells.StockWords{}, Units: map[string]cells.Unit{},
	}
	s.Words, _ = columns.NewVocabulary(c.Words)
	for _, b := range c.Breaks {
		s.Breaks = append(s.Breaks, columns.BreakSetting(b))
	}
	for word, stock := range c.StockWords {
		s.StockWords[cells.StockKey(word)] = cells.Stock{Level: cells.Level(stock.Level), Count: stock.Count}
	}
	for word, unit := range c.Units {
		s.Units[cells.Fold(word)], _ = cells.Units{}.Per(unit)
	}
	return s
}

// settingsFor is settings for a feed or for an order. Each has fields that the other lacks.
func (c *Config) settingsFor(isOrder bool) (s *columns.Settings, err error) {
	s = c.settings()
	for _, f := range slices.Sorted(maps.Keys(s.Columns)) {
		if isOrder && !slices.Contains(columns.OrderFields, f) {
			return nil, fmt.Errorf("%w: an order has no field %q; its fields are %v", ErrConfig, f, columns.OrderFields)
		} else if !isOrder && f >= columns.FieldCount {
			return nil, fmt.Errorf("%w: only an order has the field %q; a feed's are %v", ErrConfig, f, Fields())
		}
	}
	if isOrder {
		s.IsOrder, s.ShortRows = true, true
		s.Words, err = columns.NewOrderVocabulary(c.Words)
	}
	return s, err
}

func byField(settings map[Field]string) map[columns.Field]string {
	all := map[columns.Field]string{}
	for name, value := range settings {
		f, _ := columns.FieldNamed(string(name))
		all[f] = value
	}
	return all
}
