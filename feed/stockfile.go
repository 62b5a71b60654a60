package feed

import (
	"fmt"
	"iter"
	"maps"
	"strings"
)

// A StockUpdate is a stock-only file, which updates an earlier feed by SKU.
type StockUpdate struct {
	stock    map[string]Stock
	complete bool
	unknown  int
}

// ReadStock reads a stock-only file into memory. If it is complete, a SKU that it lacks is out
// of stock; otherwise it holds changes only. Of a repeated SKU, the lowest stock counts.
func ReadStock(r *Reader, complete bool) (*StockUpdate, error) {
	u := &StockUpdate{stock: map[string]Stock{}, complete: complete}
	for row, err := range r.Rows() {
		if err != nil {
			return nil, err
		}
		if old, repeated := u.stock[row.SKU]; !repeated || row.Stock.Compare(old) < 0 {
			u.stock[strings.Clone(row.SKU)] = row.Stock
		}
	}
	if _, ok := r.Columns()[FieldStock]; !ok {
		return nil, fmt.Errorf("%w: a stock file needs a stock column; name it in the columns setting", ErrColumn)
	}
	return u, nil
}

// All yields each SKU of the file with its stock, in no particular order.
func (u *StockUpdate) All() iter.Seq2[string, Stock] { return maps.All(u.stock) }

// Apply yields the rows with their stock updated.
func (u *StockUpdate) Apply(rows iter.Seq2[Row, error]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		unseen := maps.Clone(u.stock)
		for row, err := range rows {
			if stock, ok := u.stock[row.SKU]; ok {
				row.Stock = stock
				delete(unseen, row.SKU)
			} else if u.complete {
				row.Stock = StockOf(0)
			}
			if !yield(row, err) {
				return
			}
		}
		u.unknown = len(unseen)
	}
}

// Unknown returns how many SKUs of the stock file were in no row, once Apply's rows are read.
func (u *StockUpdate) Unknown() int { return u.unknown }
