package feed

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A StockUpdate is a stock-only file, which updates an earlier feed by SKU.
type StockUpdate struct {
	stock      map[string]Stock
	warehouses map[string][]Warehouse
	former     map[string]string // the SKU for each FormerSKU
	byCase     map[string]string // the SKU for each upper-case form, or "" if several share it
	complete   bool
	unknown    int
}

// ReadStock reads a stock-only file into memory. If it is complete, a SKU that it lacks is out
// of stock; otherwise it holds changes only, and a rejected row makes its SKU's stock unknown.
// Of a repeated SKU, the lowest stock counts.
func ReadStock(r *Reader, complete bool) (*StockUpdate, error) {
	r.isStockFile = true
	u := &StockUpdate{stock: map[string]Stock{}, warehouses: map[string][]Warehouse{}, former: map[string]string{}, complete: complete}
	report := r.cfg.OnProblem
	r.cfg.OnProblem = func(p Problem) {
		if p.Rejected && p.SKU != "" && !complete { // it may have been a zero
			u.stock[strings.Clone(p.SKU)] = Stock{}
		}
		if report != nil {
			report(p)
		}
	}
	for row, err := range r.Rows() {
		if err != nil {
			return nil, err
		}
		if old, repeated := u.stock[row.SKU]; repeated && row.Stock.Compare(old) >= 0 {
			continue
		}
		sku := strings.Clone(row.SKU)
		u.stock[sku] = row.Stock
		if row.Warehouses != nil {
			u.warehouses[sku] = row.Warehouses
		}
		for _, former := range row.FormerSKUs() {
			u.former[strings.Clone(former)] = sku
		}
	}
	if read := r.Columns(); read[FieldStock]+read[FieldAvailability]+read[FieldOutOfStock] == "" {
		return nil, fmt.Errorf("%w: a stock file needs a stock column; name it in the columns setting", ErrColumn)
	}
	return u, nil
}

// All yields each SKU of the file with its stock, in no particular order.
func (u *StockUpdate) All() iter.Seq2[string, Stock] { return maps.All(u.stock) }

// Rows yields what All does, as rows that also have their warehouses and former SKUs.
func (u *StockUpdate) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		formerOf := make(map[string][2]string, len(u.former))
		for _, former := range slices.Sorted(maps.Keys(u.former)) {
			sku := u.former[former]
			formerOf[sku] = [2]string{former, formerOf[sku][0]}
		}
		for sku, stock := range u.stock {
			former := formerOf[sku]
			if !yield(Row{SKU: sku, FormerSKU: former[0], OlderSKU: former[1], Stock: stock, Warehouses: u.warehouses[sku]}) {
				return
			}
		}
	}
}

// Apply yields the rows with their stock updated. A SKU that the two files write in different
// case counts if just one row fits it, so such rows are yielded last, once that is known.
func (u *StockUpdate) Apply(rows iter.Seq2[Row, error]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		unseen := maps.Clone(u.stock)
		var waiting []Row
		claims := map[string]string{} // for a SKU of the stock file, the feed's SKU that fits it, or "" for several
		for row, err := range rows {
			sku, found := u.find(&row)
			if !found && err == nil {
				if other := u.inOtherCase(row.SKU); other != "" {
					noteOnly(claims, other, row.SKU)
					waiting = append(waiting, row)
					continue
				}
			}
			u.update(&row, sku, found)
			delete(unseen, sku)
			if !yield(row, err) || err != nil {
				return
			}
		}
		exactlyUnseen := maps.Clone(unseen)
		for _, row := range waiting {
			sku := u.inOtherCase(row.SKU)
			_, isFree := exactlyUnseen[sku]
			fits := isFree && claims[sku] != ""
			if u.update(&row, sku, fits); fits {
				delete(unseen, sku)
			}
			if !yield(row, nil) {
				return
			}
		}
		u.unknown = len(unseen)
	}
}

// find returns the stock file's name for a row.
func (u *StockUpdate) find(row *Row) (sku string, found bool) {
	for _, sku := range [...]string{row.SKU, row.FormerSKU, row.OlderSKU, u.former[row.SKU], u.former[row.FormerSKU]} {
		if _, found := u.stock[sku]; found {
			return sku, true
		}
	}
	return "", false
}

func (u *StockUpdate) inOtherCase(sku string) string {
	if u.byCase == nil {
		u.byCase = map[string]string{}
		for own := range u.stock {
			noteOnly(u.byCase, strings.ToUpper(own), own)
		}
	}
	return u.byCase[strings.ToUpper(sku)]
}

// noteOnly keeps a key's value for as long as it is the only one.
func noteOnly(values map[string]string, key, value string) {
	if known, ok := values[key]; ok && known != value {
		value = ""
	}
	values[key] = value
}

func (u *StockUpdate) update(row *Row, sku string, found bool) {
	if found {
		row.Stock, row.Warehouses = u.stock[sku], u.warehouses[sku]
	} else if u.complete {
		row.Stock, row.Warehouses = StockOf(0), nil
	}
}

// Unknown returns how many SKUs of the stock file were in no row, once Apply's rows are read.
func (u *StockUpdate) Unknown() int { return u.unknown }
