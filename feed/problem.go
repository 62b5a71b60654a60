package feed

import (
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// Errors that end a feed.
var (
	ErrConfig = text.ErrConfig
	ErrHeader = text.ErrHeader
	ErrColumn = columns.ErrColumn
	ErrLimit  = limits.Err
	// ErrFormat is a file of a kind that this reader does not read. It is an ErrHeader too.
	ErrFormat = text.ErrFormat
	// ErrWebPage is what a server sends in place of a feed when, for one, a login has lapsed. It is an ErrHeader too.
	ErrWebPage = text.ErrWebPage
)

// Causes of a rejected row.
var (
	ErrQuote         = text.ErrQuote
	ErrCellCount     = errors.New("the number of cells differs from the header's (if only blank last cells are left off, set short_rows)")
	ErrEncoding      = text.ErrEncoding
	ErrJSON          = text.ErrJSON
	ErrServerMessage = errors.New("an error message from the supplier's server, so the file may be incomplete")
	ErrNoSKU         = errors.New("no SKU")
	ErrTooLong       = errors.New("over 256 bytes long")
)

// Causes of a bad cell, beside those of package gtin. A pack below one rejects the row,
// since its price would mislead.
var (
	ErrPrice           = cells.ErrPrice
	ErrAmbiguousNumber = cells.ErrAmbiguousNumber
	ErrCurrency        = errors.New("not a currency")
	ErrStock           = cells.ErrStock
	ErrPack            = errors.New("the pack is not a count of one or more")
	ErrCount           = cells.ErrCount
	ErrDate            = cells.ErrDate
	ErrDiscount        = cells.ErrDiscount
	ErrUnit            = errors.New("unknown unit of measure (map it in the units setting)")
	ErrValidity        = errors.New("not a date")
	ErrPattern         = errors.New("the field's pattern does not match")
	ErrCondition       = cells.ErrCondition
	ErrNUL             = errors.New("NUL byte removed")
	ErrTwinColumns     = errors.New("two columns of one name differ (pick one by position in the columns setting, such as #3)")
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
	message := fmt.Sprintf("line %d: %s: %v: %.80q", p.Line, what, p.Err, p.Text)
	if p.Sheet != "" {
		return fmt.Sprintf("sheet %q, %s", p.Sheet, message)
	}
	return message
}

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

// A Skip is a line that is no offer.
type Skip struct {
	Line   int
	Sheet  string // of a workbook that has several
	Reason SkipReason
	Text   string
}

// A SkipReason says what a skipped line is.
type SkipReason string

// The reasons.
const (
	SkipTitle     SkipReason = "above the header"
	SkipHeader    SkipReason = "the header again"
	SkipUnits     SkipReason = "a rule or a row of units"
	SkipHeading   SkipReason = "a heading"
	SkipTotal     SkipReason = "a total"
	SkipImage     SkipReason = "a further image of a shop's product"
	SkipWithdrawn SkipReason = "in a list of withdrawn offers"
	SkipSheet     SkipReason = "another sheet than the order's" // it has no Line
	SkipUnwanted  SkipReason = "left out by the only setting"
)

// Stats count what a Reader has read. Read is always Accepted plus Rejected.
type Stats struct {
	Read, Accepted, Rejected int
	// Skipped rows are no offers, and are not in Read: titles, headings, totals and repeated headers. Config.OnSkip gets each.
	Skipped int
	// Folded rows gave a price break or a warehouse to an earlier row's offer, and are not in Read.
	Folded int
	// Rejects and BadCells count problems by their cause.
	Rejects, BadCells map[error]int
	// StockWords counts the first 100 different stock words that were not understood.
	StockWords map[string]int
}
