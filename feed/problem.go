package feed

import (
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// Errors that end a feed.
var (
	ErrConfig = errors.New("bad feed setting")
	ErrHeader = errors.New("no header row found")
	ErrColumn = errors.New("missing column")
	ErrLimit  = limits.Err
	// ErrFormat is a file of a kind that this reader does not read. It is an ErrHeader too.
	ErrFormat = errors.New("another format")
	// ErrWebPage is what a server sends in place of a feed when, for one, a login has lapsed. It is an ErrHeader too.
	ErrWebPage = errors.New("a web page, not a feed")
)

// Causes of a rejected row.
var (
	ErrQuote     = errors.New("a quote is left open or has text after it")
	ErrCellCount = errors.New("the number of cells differs from the header's (if only blank last cells are left off, set short_rows)")
	ErrEncoding  = errors.New("the text is not in the expected encoding (declare the file's own in the encoding setting, such as latin1)")
	ErrJSON      = errors.New("not one JSON object")
	ErrNoSKU     = errors.New("no SKU")
	ErrTooLong   = errors.New("over 256 bytes long")
)

// Causes of a bad cell, beside those of package gtin. A pack below one rejects the row,
// since its price would mislead.
var (
	ErrPrice           = errors.New("not a price")
	ErrAmbiguousNumber = errors.New("ambiguous number: nothing tells a decimal mark from a thousands mark (declare it in the decimal setting)")
	ErrCurrency        = errors.New("not a currency")
	ErrStock           = errors.New("unknown stock word (map it in the stock_words setting)")
	ErrPack            = errors.New("the pack is not a count of one or more")
	ErrCount           = errors.New("not a count")
	ErrDate            = errors.New("a date, where stock is expected")
	ErrDiscount        = errors.New("not a percentage from 0 to 100")
	ErrPattern         = errors.New("the field's pattern does not match")
	ErrCondition       = errors.New("unknown condition")
	ErrNUL             = errors.New("NUL byte removed")
	ErrTwinColumns     = errors.New("two columns of one name differ (pick one by position in the columns setting, such as #3)")
	ErrNotBarcodes     = errors.New("valid only by chance, in a column that holds no barcodes (to trust it, name it in the columns setting)")
)

// A Problem is a bad cell or a rejected row.
type Problem struct {
	Line     int
	Field    Field  // blank if the fault is in no one cell
	Text     string // the cell, or the whole of a rejected row
	Rejected bool   // the row was lost, not just a value
	Err      error  // the cause, for errors.Is
	Sheet    string // of a workbook that has several
	SKU      string // of a rejected row, as far as it can be told
}

func (p Problem) Error() string {
	what := string(p.Field)
	if p.Rejected {
		what = "row rejected"
		if p.Field != "" {
			what += " for its " + string(p.Field)
		}
	}
	text := fmt.Sprintf("line %d: %s: %v: %.80q", p.Line, what, p.Err, p.Text)
	if p.Sheet != "" {
		return fmt.Sprintf("sheet %q, %s", p.Sheet, text)
	}
	return text
}

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

// Stats count what a Reader has read. Read is always Accepted plus Rejected.
type Stats struct {
	Read, Accepted, Rejected int
	// Skipped rows are no offers, and are not in Read: titles, headings, totals and repeated headers.
	Skipped int
	// Folded rows gave a price break or a warehouse to an earlier row's offer, and are not in Read.
	Folded int
	// Rejects and BadCells count problems by their cause.
	Rejects, BadCells map[error]int
	// StockWords counts the first 100 different stock words that were not understood.
	StockWords map[string]int
}
