package report

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// WriteReview writes a queue as [match.Catalog.GroupByCause] gives it, as CSV with a blank
// decision column. Once that is filled in, [match.ReadDecisions] reads the file.
func WriteReview(w io.Writer, c *match.Catalog, causes []match.Cause, single []match.Candidate) error {
	const scoreDecimals = 3
	table := feed.NewTableWriter(w, "supplier_a", "sku_a", "supplier_b", "sku_b", "reason", "score", "brand_a", "brand_b",
		"mpn_a", "mpn_b", "title_a", "title_b", "cost_a", "cost_b", "cause", "rule", "pair", "decision")
	for _, cause := range append(slices.Clip(causes), match.Cause{Pairs: single}) {
		var rules []string
		for _, r := range cause.Rules {
			rules = append(rules, r.CSV())
		}
		for _, pair := range cause.Pairs {
			a, _, _ := c.Offer(pair.A)
			b, _, _ := c.Offer(pair.B)
			table.Write(a.Supplier, a.SKU, b.Supplier, b.SKU, string(pair.Reason), strconv.FormatFloat(pair.Score, 'f', scoreDecimals, 64),
				a.Brand, b.Brand, a.MPN, b.MPN, a.Title, b.Title, a.Cost.String(), b.Cost.String(),
				cause.Question, strings.Join(rules, "\n"), pair.ID, "")
		}
	}
	return table.Flush()
}

// WriteChanges writes merges and splits as CSV, with a record for each of their Others.
func WriteChanges(w io.Writer, changes []match.Change) error {
	table := feed.NewTableWriter(w, "change", "product", "other")
	for _, c := range changes {
		kind := "merge"
		if c.Split {
			kind = "split"
		}
		for _, other := range c.Others {
			table.Write(kind, c.ID, other)
		}
	}
	return table.Flush()
}
