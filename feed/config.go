package feed

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Field is a part of a Row that a column can fill.
type Field string

// The fields.
const (
	FieldSKU       Field = "sku"
	FieldBrand     Field = "brand"
	FieldMPN       Field = "mpn"
	FieldGTIN      Field = "gtin"
	FieldTitle     Field = "title"
	FieldCost      Field = "cost"
	FieldList      Field = "list"
	FieldCore      Field = "core"
	FieldCurrency  Field = "currency"
	FieldPack      Field = "pack"
	FieldStock     Field = "stock"
	FieldCondition Field = "condition"
	FieldURL       Field = "url"
)

// Fields returns every field.
func Fields() []Field { return slices.Clone(fields[:]) }

// A Format is a kind of text file.
type Format string

// The formats. Delimited text with Config.Widths is read as fixed-width columns.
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

	// Columns override the usual header names. A value is a header, a position such as "#3"
	// (the first is "#1"), or "-" for no column. It is an error if the file lacks the column.
	Columns map[Field]string
	// Names are like Columns, but apply only to a file that has such a header.
	Names map[Field]string
	// KeepExtra passes unrecognised columns through in Row.Extra.
	KeepExtra bool

	// DecimalMark is '.' or ','. By default the prices in the first 1,000 rows tell.
	DecimalMark rune
	// Currency is that of prices which name none. The default is "USD".
	Currency string
	// StockWords are the supplier's own words for stock, in any case.
	StockWords map[string]Stock
	// RepairBarcodes puts codes that lost their leading zeros into Row.Repaired.
	RepairBarcodes bool

	// OnProblem is called for each bad cell and rejected row, as it is read.
	OnProblem func(Problem)
}

// Validate reports a setting that no file could satisfy. Readers call it too.
func (c Config) Validate() error {
	bad := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", ErrConfig, fmt.Sprintf(format, args...))
	}
	for _, columns := range []map[Field]string{c.Columns, c.Names} {
		for _, f := range slices.Sorted(maps.Keys(columns)) {
			if !slices.Contains(fields[:], f) {
				return bad("no field is called %q; the fields are %v", f, fields)
			}
		}
	}
	if _, err := c.decoder(); err != nil {
		return err
	}
	_, knownCurrency := currencyOf(cmp.Or(c.Currency, "USD"), "")
	switch {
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
