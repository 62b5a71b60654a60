package cli

import (
	"io"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

// ReadOrder is quote.ReadOrder with remarks on how the order was read, which it gives even with an error.
func ReadOrder(r io.Reader, name string, dialect source.Dialect) (order []quote.Line, remarks []string, err error) {
	var tables []feed.Table
	var skips []feed.Skip
	dialect.OnTable = func(t feed.Table) { tables = append(tables, t) }
	dialect.OnSkip = func(s feed.Skip) { skips = append(skips, s) }
	order, err = quote.ReadOrder(r, name, dialect)
	return order, report.OrderRemarks(tables, skips), err
}
