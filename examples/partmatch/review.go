package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/output"
	"github.com/partmatch/partmatch/match"
)

func writeReview(ctx context.Context, w, log io.Writer, catalog *match.Catalog) error {
	queue, err := catalog.Review(ctx)
	if err != nil {
		return err
	}
	causes, single := catalog.GroupByCause(queue)
	csv := output.NewCSV(w, "supplier_a", "sku_a", "supplier_b", "sku_b", "reason", "score", "brand_a", "brand_b",
		"mpn_a", "mpn_b", "title_a", "title_b", "cost_a", "cost_b", "cause", "rule", "pair", "decision")
	var questions []string
	for _, cause := range append(causes, match.Cause{Pairs: single}) {
		var rules []string
		for _, r := range cause.Rules {
			rules = append(rules, r.CSV())
		}
		for _, pair := range cause.Pairs {
			a, _, _ := catalog.Offer(pair.A)
			b, _, _ := catalog.Offer(pair.B)
			csv.Write(a.Supplier, a.SKU, b.Supplier, b.SKU, string(pair.Reason), strconv.FormatFloat(pair.Score, 'f', 3, 64),
				a.Brand, b.Brand, a.MPN, b.MPN, a.Title, b.Title, a.Cost.String(), b.Cost.String(),
				cause.Question, strings.Join(rules, "\n"), pair.ID, "")
		}
		questions = append(questions, fmt.Sprintf("%d pairs: %s", len(cause.Pairs), cause.Question))
	}
	fmt.Fprintf(log, "%d pairs to review\n", len(queue))
	if len(causes) > 0 {
		fmt.Fprintf(log, "%d of them come down to %d questions; where the answer is yes, add the rule column to your -rules file\n", len(queue)-len(single), len(causes))
		listSome(log, questions[:len(causes)], "")
	}
	return csv.Flush()
}
