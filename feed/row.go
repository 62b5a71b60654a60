package feed

import (
	"cmp"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/gtin"
)

// A Row is one supplier's offer. Only Supplier and SKU are required; every other zero value
// means that the supplier did not say.
//
// The strings of a row from a Reader share a 64 KiB block with its neighbours.
// Clone them if you keep a few rows out of many.
type Row struct {
	Supplier string
	SKU      string // exactly as written: orders are placed with it
	// FormerSKU is the SKU that an earlier release gave this row, if that was another, and OlderSKU
	// a second such. Stored decisions, ids, backfills and stock files that use them still find the row.
	FormerSKU, OlderSKU string
	Brand               string
	MPN                 string // the manufacturer's part number, as written
	// SecondMPN is another number that the maker may use, such as a model name beside an order code.
	// It links only under a rule that says so.
	SecondMPN string
	Title     string

	GTINs    []gtin.GTIN // the supplier's own barcodes
	Repaired []gtin.GTIN // barcodes that are valid only with lost zeros put back
	Backfill Backfill    // a barcode from outside the feed

	Cost Money // for one pack
	List Money // for one pack
	Core Money // the refundable core charge, never part of Cost
	// QuotedPer is how many packs a catalog quotes its prices for, if it says. The prices here are for one already.
	QuotedPer int

	Pack      int  // units in a pack
	Unit      Unit // blank for pieces
	Stock     Stock
	Condition Condition
	URL       string

	MinOrder   int         // the fewest packs that can be ordered
	Multiple   int         // packs are ordered in multiples of this
	Breaks     []Break     // by rising quantity; Cost holds below the first
	Warehouses []Warehouse // where the stock is

	Relations    []Relation
	Discontinued bool // its maker no longer makes it; there may still be stock

	Caveats Caveats // of the Cost and the Breaks
	// StepsFromMinimum says that multiples are added to MinOrder, as in 5, 7, 9, and not counted from zero.
	StepsFromMinimum bool
	// PricesOnly marks a row of an update that says nothing but its prices. See [Row.Updated].
	PricesOnly bool
	// Update is set on each row of a file that lists only what has changed.
	Update *Update

	Line  int               // where the row starts in its file
	Extra map[string]string // unrecognised columns, with Config.KeepExtra
}

// An Update is what all the rows of a file of changes share. It keeps such rows from being taken
// for a whole catalog, wherever they are passed.
type Update struct {
	// Deleted has the SKUs that the file withdraws, once all its rows are read.
	Deleted []string
}

// NeedsBarcode reports whether the row has no barcode that could link it.
func (r *Row) NeedsBarcode() bool {
	return r.Backfill.GTIN.IsZero() && !slices.ContainsFunc(r.GTINs, gtin.GTIN.Identifies)
}

// FormerSKUs returns those of FormerSKU and OlderSKU that are not blank.
func (r *Row) FormerSKUs() []string {
	if r.FormerSKU == "" && r.OlderSKU == "" {
		return nil
	}
	return slices.DeleteFunc([]string{r.FormerSKU, r.OlderSKU}, func(sku string) bool { return sku == "" })
}

// Updated returns the row after an update; see [Update]. An updated item is replaced whole,
// and an update of prices replaces all its prices. What such files cannot say, the stock and a backfill, stays.
func (r Row) Updated(by Row) Row {
	if by.PricesOnly {
		return r.repriced(by)
	}
	by.Update = nil
	by.FormerSKU, by.Backfill = cmp.Or(by.FormerSKU, r.FormerSKU), cmp.Or(by.Backfill, r.Backfill)
	if by.Stock.Level == StockUnknown && r.Stock.InStock() {
		by.Stock, by.Warehouses = r.Stock, r.Warehouses
	}
	return by
}

func (r Row) repriced(by Row) Row {
	r.Cost, r.List, r.Core, r.Breaks, r.Caveats = by.Cost, by.List, by.Core, slices.Clone(by.Breaks), by.Caveats
	r.MinOrder, r.Line = max(r.MinOrder, by.MinOrder), by.Line
	if by.QuotedPer == 0 && r.QuotedPer > 1 { // the update cannot restate it
		r.scalePrices(1, float64(r.QuotedPer))
	}
	return r
}

// scalePrices multiplies the cost, the breaks and the list price.
func (r *Row) scalePrices(times, per float64) {
	r.scaleCosts(times, per)
	r.List = r.List.scaled(times, per)
}

func (r *Row) scaleCosts(times, per float64) {
	r.Cost = r.Cost.scaled(times, per)
	for i := range r.Breaks {
		r.Breaks[i].Cost = r.Breaks[i].Cost.scaled(times, per)
	}
}

// A Warehouse is one place's stock.
type Warehouse struct {
	Name  string `json:"name"`
	Stock Stock  `json:"stock"`
}

// A Backfill is a barcode taken from a product page.
type Backfill struct {
	GTIN gtin.GTIN
	URL  string // the page that gave it
}

// Rows adapts rows that you built yourself to the iterator that package match takes.
func Rows(rows ...Row) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, r := range rows {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// A Condition is the state a part is sold in. The zero value is "not stated".
type Condition string

// The conditions. Rebuilt and refurbished parts are Reman.
const (
	New   Condition = "new"
	Reman Condition = "reman"
	Used  Condition = "used"
)
