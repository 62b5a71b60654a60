package workbook

import (
	"errors"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
)

// readOrder gives the sink one sheet, and names the others that have anything in them. Sheets of one
// workbook are more often versions or views of an order than parts of it.
func readOrder(to *feed.Sink, cfg feed.Config, sheets []Sheet, names []string) error {
	var tried []orderSheet
	for _, sheet := range sheets {
		isNamed := slices.ContainsFunc(names, func(name string) bool { return isCalled(sheet, name) })
		if isNamed || len(names) == 0 && !sheet.Hidden {
			tried = append(tried, orderSheet{Sheet: sheet})
		}
	}
	if len(tried) == 0 {
		tried = []orderSheet{{Sheet: sheets[0]}}
	}
	for i := 0; i < len(tried) && len(tried) > 1; i++ {
		tried[i].try(cfg)
	}
	chosen := slices.MaxFunc(tried, func(a, b orderSheet) int { return slices.Compare(a.merit(), b.merit()) })
	for _, other := range tried {
		if other.Name != chosen.Name && other.rows > 0 && cfg.OnSkip != nil {
			cfg.OnSkip(feed.Skip{Sheet: other.Name, Reason: "another sheet than the order's"})
		}
	}
	to.StartSheet(chosen.Name)
	_, err := pour(to, chosen.Sheet)
	return err
}

// An orderSheet counts what the start of a sheet holds.
type orderSheet struct {
	Sheet
	rows int
	// named lines have a number, a SKU or a barcode under a header, and counted ones a quantity too.
	named, counted int
}

// enoughLines tell an order from a cover sheet. Of two sheets that have so many, the first is taken.
const enoughLines = 3

func (s *orderSheet) merit() []int {
	return []int{min(s.counted, enoughLines), min(s.named, enoughLines), min(s.rows, enoughLines)}
}

func (s *orderSheet) try(cfg feed.Config) {
	const mostRows = 200
	hasHeader := false
	cfg.OnProblem, cfg.OnSkip = nil, nil
	cfg.OnTable = func(t feed.Table) { hasHeader = len(t.Columns) > 0 }
	reader := feed.FromSource(func(to *feed.Sink) error {
		return s.Read(func(row *Row) bool {
			s.rows += min(len(row.Cells), 1)
			return to.Add(row.finish()) && s.rows < mostRows
		})
	}, cfg)
	for line, err := range reader.OrderLines() {
		switch {
		case hasHeader && errors.Is(err, cells.ErrQuantity): // it is the order still, and the error is for the buyer to see
			s.named, s.counted = enoughLines, enoughLines
		case hasHeader && line.Name() != "":
			s.named++
			s.counted += min(line.Quantity, 1)
		}
	}
}
