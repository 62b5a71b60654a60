package feed

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/normalize"
)

// A Format is a kind of text file.
type Format string

// The formats. Delimited text with Config.Widths is read as fixed-width columns.
// JSONLines also reads a JSON document that holds an array of objects.
const (
	Delimited Format = "delimited"
	JSONLines Format = "jsonl"
)

// A Config describes one supplier's dialect. The zero value suits most files.
type Config struct {
	// Supplier goes into every row. For Open, the default is the file's name without extensions.
	Supplier string
	// Brand is the brand of rows that state none.
	Brand string

	// Format is Delimited by default; Open also goes by the file's extension.
	Format Format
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
	// Currency is that of prices which name none. The default is "USD".
	Currency string
	// StockWords are the supplier's own words for stock, in any case.
	StockWords map[string]Stock
	// Normalizer, if given, adds its reman words to those that a condition cell may have.
	Normalizer *normalize.Normalizer
	// RepairBarcodes puts codes that lost their leading zeros into Row.Repaired.
	RepairBarcodes bool

	// OnProblem is called for each bad cell and rejected row, as it is read.
	OnProblem func(Problem)
}

// A BreakColumn is a column of prices for a quantity or more.
type BreakColumn struct {
	Price      string // a header or a position
	From       int    // the quantity, or else
	FromColumn string // the column that holds it
}

const defaultCurrency, maxImpliedDecimals = "USD", 6

// Validate reports a setting that no file could satisfy. Readers call it too.
func (c Config) Validate() error {
	bad := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", ErrConfig, fmt.Sprintf(format, args...))
	}
	for _, byField := range []map[Field]string{c.Columns, c.Names, c.Patterns} {
		for _, f := range slices.Sorted(maps.Keys(byField)) {
			if !slices.Contains(fields[:], f) {
				return bad("no field is called %q; the fields are %v", f, fields)
			}
		}
	}
	if _, err := c.decoder(); err != nil {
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
	_, knownCurrency := currencyOf(cmp.Or(c.Currency, defaultCurrency), "")
	switch {
	case c.ImpliedDecimals < 0 || c.ImpliedDecimals > maxImpliedDecimals:
		return bad("implied decimals go from 0 to %d", maxImpliedDecimals)
	case c.PricePer < 0:
		return bad("prices cannot be per %d units", c.PricePer)
	case slices.ContainsFunc(c.Breaks, func(b BreakColumn) bool { return b.Price == "" || b.From > 0 == (b.FromColumn != "") }):
		return bad("a break needs a price column, and either a quantity or the column that holds it")
	case c.Format != "" && c.Format != Delimited && c.Format != JSONLines:
		return bad("format %q is not %s or %s", c.Format, Delimited, JSONLines)
	case c.Delimiter < 0 || c.Delimiter > '~' || strings.ContainsRune("\"\r\n", c.Delimiter):
		return bad("%q cannot be the delimiter", c.Delimiter)
	case c.DecimalMark != 0 && c.DecimalMark != '.' && c.DecimalMark != ',':
		return bad("the decimal mark is '.' or ',', not %q", c.DecimalMark)
	case !knownCurrency:
		return bad("currency %q is not an ISO 4217 code", c.Currency)
	case slices.ContainsFunc(c.Widths, func(w int) bool { return w < 1 }):
		return bad("column widths start at 1")
	case c.NoHeader && len(c.Columns) == 0:
		return bad(`a file with no header needs columns by position, such as sku = "#1"`)
	}
	return nil
}
