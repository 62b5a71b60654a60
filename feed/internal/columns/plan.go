// Package columns judges a table as a whole. From its header and first rows it makes a [Plan], in which
// every column has an outcome and a reason.
//
// What a header's words say stands, unless most of the values contradict it. Columns explain each other, and
// only what is left is guessed. Stock is read only from words that mean "can be shipped now".
package columns

import (
	"fmt"
	"time"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// A Plan says how a table is read. Columns are counted from 0.
type Plan struct {
	Columns []Column
	// Fields has the columns of each field, best first.
	Fields [AllFields][]int
	// Warehouses each hold one place's stock. AreTotalled says that the stock column is their sum.
	Warehouses  []int
	AreTotalled bool
	Breaks      []PriceBreak
	Twins       []Twin
	// Only has the value that a row must have in some columns.
	Only map[int]string
	// Candidates are the columns that a person might choose for a field, likeliest first.
	Candidates [FieldCount][]int
	Doubts     []Doubt

	// Marks, Units and IsAmerican are the table's habits.
	Marks      cells.Marks
	Units      cells.Units
	IsAmerican bool
	// Sign is the currency that the table as a whole states, if any.
	Sign string
	// LastDay is the last on which its prices hold, in ISO 8601, if its title says.
	LastDay string
	// IsOwnFormat says that a source has named the columns after the fields, whether or not its format has them.
	IsOwnFormat bool
	// Shop is set for the export of a shop system.
	Shop *Shop
	// IsOrderForm says that few rows of an order have a quantity, so that the others are not wanted.
	IsOrderForm bool
	// Former has the columns from which earlier releases made SKUs, where those may be others. The latest is first.
	Former []Key

	settings *Settings
	given    [AllFields]bool
	shape    shape
}

// An Outcome is what becomes of a column.
type Outcome int

// The outcomes.
const (
	Unread Outcome = iota
	Read
	Rival // it is not read, but may be the right column for some field
)

// A Column is one column of a Plan.
type Column struct {
	// Name is its header. Label is that or, where it is blank or repeated, its position, such as "#3".
	Name, Label string
	Samples     []string
	Outcome     Outcome
	// Fields are what it is read as or, of a rival, the one that it might be.
	Fields []Field
	Reason string
	Terms
}

// Terms are what a column's header, or all its values together, say of each value.
type Terms struct {
	// These are about prices. Sign is the header's currency, and UsualSign that of most of the cells.
	Sign, UsualSign string
	Tax             Tax
	InCents         bool
	Per             cells.Unit

	// InPieces and InPacks say what a quantity counts.
	InPieces, InPacks bool
	// IsOnHand marks stock from which nothing committed has been taken off.
	IsOnHand bool
	// IsFlag says that 1 means yes. TellsStock says that a no, under "Out of stock", means in stock.
	IsFlag, TellsStock bool
	// IsEnd marks the date on which something ends.
	IsEnd bool
	// IsRemark marks free text, in which only a few phrases count.
	IsRemark bool

	LacksCheckDigit, HoldsNoBarcodes bool
}

// A Tax says whether a price includes tax.
type Tax int

// What is known of tax.
const (
	TaxUnstated Tax = iota
	Net
	Gross
)

// A PriceBreak is a column of prices from a quantity up. That is From, or else in FromColumn.
type PriceBreak struct{ Column, From, FromColumn int }

// A Twin is a second column with the header of a field's first.
type Twin struct {
	Field         Field
	First, Second int
}

// A Doubt is something about the columns that a person should know. Rivals are doubts too.
type Doubt struct {
	Kind    DoubtKind
	Field   Field
	Columns []int
}

// A DoubtKind says what a Doubt is about.
type DoubtKind int

// The kinds of doubt.
const (
	SparseKey     DoubtKind = iota // the column is named like a SKU, but too often blank
	SharedNumber                   // the column is taken for both the SKU and the maker's number
	Guessed                        // only its values say what the column is
	Summed                         // the columns are taken for warehouses
	Disagreeing                    // the columns both give the stock, and mostly differ
	AboveList                      // the cost is mostly above the list price
	Repeated                       // many rows share a SKU, and the columns tell them apart
	NoBarcodes                     // the column is named like a barcode, and holds something else
	NoCheckDigits                  // the column's barcodes lack their last digit
	RomanM                         // the unit M is taken for a thousand, and could be the metre
)

// Settings are what the user has said.
type Settings struct {
	Words *Vocabulary
	// IsOrder says that the table lists what is wanted, and not what is offered.
	IsOrder bool
	// Columns and Names are those of feed.Config.
	Columns, Names map[Field]string
	Warehouses     []string
	Breaks         []BreakSetting
	Only           map[string]string
	NoHeader       bool
	ShortRows      bool
	DecimalMark    byte
	StockWords     cells.StockWords
	Units          map[string]cells.Unit
	Date           time.Time
}

// A BreakSetting is a feed.BreakColumn.
type BreakSetting struct {
	Price      string
	From       int
	FromColumn string
}

// First returns a field's best column, or -1.
func (p *Plan) First(f Field) int {
	if len(p.Fields[f]) == 0 {
		return -1
	}
	return p.Fields[f][0]
}

// Has reports whether any column is read as one of some fields.
func (p *Plan) Has(fields ...Field) bool {
	for _, f := range fields {
		if len(p.Fields[f]) > 0 {
			return true
		}
	}
	return false
}

// Rivals returns the columns that may be the right one for a field.
func (p *Plan) Rivals(f Field) (found []int) {
	for i, c := range p.Columns {
		if c.Outcome == Rival && c.Fields[0] == f {
			found = append(found, i)
		}
	}
	return found
}

// Labels names columns for people and for the settings.
func (p *Plan) Labels(columns []int) (labels []string) {
	for _, c := range columns {
		labels = append(labels, p.Columns[c].Label)
	}
	return labels
}

func position(column int) string { return fmt.Sprint("#", column+1) }
