package feed

import (
	"errors"
	"fmt"
)

// Errors that end a feed.
var (
	ErrConfig = errors.New("bad feed setting")
	ErrHeader = errors.New("no header row found")
	ErrColumn = errors.New("missing column")
	ErrLimit  = errors.New("past a limit")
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
}

func (p Problem) Error() string {
	what := string(p.Field)
	if p.Rejected {
		what = "row rejected"
		if p.Field != "" {
			what += " for its " + string(p.Field)
		}
	}
	return fmt.Sprintf("line %d: %s: %v: %.80q", p.Line, what, p.Err, p.Text)
}

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

// Stats count what a Reader has read. Read is always Accepted plus Rejected.
type Stats struct {
	Read, Accepted, Rejected int
	// Skipped rows are no offers, and are not in Read: titles, totals and repeated headers.
	Skipped int
	// Rejects and BadCells count problems by their cause.
	Rejects, BadCells map[error]int
	// StockWords counts the first 100 different stock words that were not understood.
	StockWords map[string]int
}
