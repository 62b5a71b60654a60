package feed

import (
	"fmt"
	"iter"
	"strings"
)

// StockRows is Rows for a stock-only file, which updates an earlier feed by SKU; see package intake.
// Where it has changes only, a rejected row is yielded with unknown stock, since it may have been a zero.
func (r *Reader) StockRows(changesOnly bool) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		r.isStockFile = true
		var rejected []string
		report := r.cfg.OnProblem
		r.cfg.OnProblem = func(p Problem) {
			if p.Rejected && p.SKU != "" && changesOnly {
				rejected = append(rejected, strings.Clone(p.SKU))
			}
			if report != nil {
				report(p)
			}
		}
		for row, err := range r.Rows() {
			if !yield(row, err) || err != nil {
				return
			}
		}
		if read := r.Columns(); read[FieldStock]+read["availability"]+read["out_of_stock"] == "" {
			yield(Row{}, fmt.Errorf("%w: a stock file needs a stock column; name it in the columns setting", ErrColumn))
			return
		}
		for _, sku := range rejected {
			if !yield(Row{SKU: sku}, nil) {
				return
			}
		}
	}
}
