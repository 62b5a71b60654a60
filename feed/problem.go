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
	// ErrWebPage is what a server sends in place of a feed when, for one, a login has lapsed. It is an ErrHeader too.
	ErrWebPage = text.ErrWebPage
)

// Causes of a [Problem] that a program may act on. For the others, go by its Field and Rejected.
var (
	ErrEncoding = text.ErrEncoding

	ErrPrice = cells.ErrPrice
	// ErrAmbiguousNumber is one such as 1,299, where nothing tells the decimal mark.
	ErrAmbiguousNumber = cells.ErrAmbiguousNumber
	ErrStock           = cells.ErrStock
)

var (
	errCellCount     = errors.New("the number of cells differs from the header's (if only blank last cells are left off, set short_rows)")
	errServerMessage = errors.New("an error message from the supplier's server, so the file may be incomplete")
	errNoSKU         = errors.New("no SKU")
	errTooLong       = errors.New("over 256 bytes long")
	errCurrency      = errors.New("not a currency")
	// errPack rejects the row, since its price would mislead.
	errPack        = errors.New("the pack is not a count of one or more")
	errUnit        = errors.New("unknown unit of measure (map it in the units setting)")
	errValidity    = errors.New("not a date")
	errPattern     = errors.New("the field's pattern does not match")
	errNUL         = errors.New("NUL byte removed")
	errTwinColumns = errors.New("two columns of one name differ (pick one by position in the columns setting, such as #3)")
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

// A Skip is a line that is no offer or, with no Line, a sheet that is not the order's.
type Skip struct {
	Line   int
	Sheet  string // of a workbook that has several
	Reason string // what it is, for a person to read
	Text   string
}

const (
	skipTitle     = "above the header"
	skipHeader    = "the header again"
	skipUnits     = "a rule or a row of units"
	skipHeading   = "a heading"
	skipTotal     = "a total"
	skipImage     = "a further image of a shop's product"
	skipWithdrawn = "in a list of withdrawn offers"
	skipUnwanted  = "left out by the only setting"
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
	// Update is set, once the rows are read, if the file lists only what has changed, as PIES and BMEcat files may.
	// Offers that it leaves out then stand, but for those that it deletes.
	Update *Update
}
