package feed

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A Row is one supplier's offer. Only Supplier and SKU are required; every other zero value
// means that the supplier did not say.
//
// The strings of a row from a Reader share a 64 KiB block with its neighbours.
// Clone them if you keep a few rows out of many.
type Row struct {
	Supplier string
	SKU      string // exactly as written: orders are placed with it
	// FormerSKU is the SKU that version 1 gave this row, if that was another. Stored decisions,
	// ids, backfills and stock files that use it still find the row.
	FormerSKU string
	Brand     string
	MPN       string // the manufacturer's part number, as written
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

	Pack      int // units in a pack
	Stock     Stock
	Condition Condition
	URL       string

	MinOrder   int         // the fewest packs that can be ordered
	Multiple   int         // packs are ordered in multiples of this
	Breaks     []Break     // by rising quantity; Cost holds below the first
	Warehouses []Warehouse // where the stock is

	Relations    []Relation
	Discontinued bool // its maker no longer makes it; there may still be stock

	Line  int               // where the row starts in its file
	Extra map[string]string // unrecognised columns, with Config.KeepExtra
}

// Updated returns the row after an update: what the update leaves out stays. See [Reader.Update].
func (r Row) Updated(by Row) Row {
	by.Brand, by.MPN, by.Title, by.URL = cmp.Or(by.Brand, r.Brand), cmp.Or(by.MPN, r.MPN), cmp.Or(by.Title, r.Title), cmp.Or(by.URL, r.URL)
	by.SecondMPN = cmp.Or(by.SecondMPN, r.SecondMPN)
	by.List, by.Core, by.Condition = cmp.Or(by.List, r.List), cmp.Or(by.Core, r.Core), cmp.Or(by.Condition, r.Condition)
	by.Pack, by.MinOrder, by.Multiple = cmp.Or(by.Pack, r.Pack), cmp.Or(by.MinOrder, r.MinOrder), cmp.Or(by.Multiple, r.Multiple)
	by.FormerSKU, by.Backfill = cmp.Or(by.FormerSKU, r.FormerSKU), cmp.Or(by.Backfill, r.Backfill)
	if by.Cost.IsZero() {
		by.Cost, by.Breaks = r.Cost, r.Breaks
	}
	if by.Stock.Level == StockUnknown {
		by.Stock, by.Warehouses = r.Stock, r.Warehouses
	}
	if len(by.GTINs)+len(by.Repaired) == 0 {
		by.GTINs, by.Repaired = r.GTINs, r.Repaired
	}
	by.Discontinued = by.Discontinued || r.Discontinued
	if by.Relations == nil {
		by.Relations = r.Relations
	}
	if by.Extra == nil {
		by.Extra = r.Extra
	}
	return by
}

// A Break is what one pack costs in an order of From packs or more.
type Break struct {
	From int
	Cost Money
}

// A Warehouse is one place's stock.
type Warehouse struct {
	Name  string
	Stock Stock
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

// parseCondition adds, to the words that say "remanufactured" anywhere, those that do so only in such a cell.
func parseCondition(s string, rules normalize.Scope) (Condition, error) {
	word := foldName(s)
	switch word {
	case "", "na":
		return "", nil
	case "new", "n", "brandnew", "newcondition", "newinbox", "neu", "neuf", "nuevo", "nuovo", "nieuw", "nowy", "новый", "новий":
		return New, nil
	case "r", "rem", "ref", "rfb", "exchange", "renewed":
		return Reman, nil
	case "u", "use", "likenew", "openbox", "salvage", "gebraucht", "damaged", "damagedcondition", "occasion", "usado", "usato",
		"gebruikt", "używany", "бу", "бв":
		return Used, nil
	}
	isShortOrJoined := func(start string) bool { // as in Remanuf. and SellerRefurbished
		return strings.HasPrefix(word, start) || strings.HasSuffix(word, start) || strings.Contains(word, start+"ished")
	}
	if rules.SaysReman(s) || slices.ContainsFunc([]string{"reman", "refurb", "rebuilt"}, isShortOrJoined) {
		return Reman, nil
	}
	if strings.HasPrefix(word, "used") {
		return Used, nil
	}
	return "", ErrCondition
}
