package report

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// The decision stays last, since people add it to the end of a line.
var reviewColumns = []column{
	{"supplier_a", textKind}, {"sku_a", textKind}, {"supplier_b", textKind}, {"sku_b", textKind}, {"reason", proseKind}, {"score", numberKind},
	{"brand_a", textKind}, {"brand_b", textKind}, {"mpn_a", textKind}, {"mpn_b", textKind}, {"title_a", proseKind}, {"title_b", proseKind},
	{"cost_a", numberKind}, {"cost_b", numberKind}, {"cause", textKind}, {"rule", textKind}, {"pair", textKind}, {"decision", textKind},
}

// Review returns a queue, as [match.Catalog.GroupByCause] gives it, with a blank decision column.
// Once that is filled in, [ReadDecisions] reads the file.
func Review(c *match.Catalog, causes []match.Cause, single []match.Candidate) Table {
	return Table{Name: "review", columns: reviewColumns, Rows: func(add func(...string)) error {
		addPairs(add, c, causes, single)
		return nil
	}}
}

func addPairs(add func(...string), c *match.Catalog, causes []match.Cause, single []match.Candidate) {
	type question struct{ text, rules string }
	var pairs []match.Candidate
	var questions []*question // of each pair
	for _, cause := range append(slices.Clip(causes), match.Cause{Pairs: single}) {
		var rules []string
		for _, r := range cause.Rules {
			rules = append(rules, r.CSV())
		}
		pairs = append(pairs, cause.Pairs...)
		questions = append(questions, slices.Repeat([]*question{{cause.Question, strings.Join(rules, "\n")}}, len(cause.Pairs))...)
	}
	// Most of the time goes to finding the offers, so that is done on every core.
	recordsOf := func(from, to int) (records [][]string) {
		for i := from; i < to; i++ {
			records = append(records, reviewCells(c, pairs[i], questions[i].text, questions[i].rules))
		}
		return records
	}
	for records := range parallel.Stream(len(pairs), recordsOf) {
		for _, cells := range records {
			add(cells...)
		}
	}
}

func reviewCells(c *match.Catalog, pair match.Candidate, question, rules string) []string {
	const scoreDecimals = 3
	a, _, _ := c.Offer(pair.A)
	b, _, _ := c.Offer(pair.B)
	return []string{
		a.Supplier, a.SKU, b.Supplier, b.SKU, string(pair.Reason), strconv.FormatFloat(pair.Score, 'f', scoreDecimals, 64),
		a.Brand, b.Brand, a.MPN, b.MPN, a.Title, b.Title, a.Cost.String(), b.Cost.String(), question, rules, pair.ID, "",
	}
}

// WriteDecisions writes decisions as CSV, which [match.ReadDecisions] reads. It has the columns of a review file, and then the parts.
func WriteDecisions(w io.Writer, decisions []match.Decision) error {
	table := csvcell.NewWriter(w, append(Table{columns: reviewColumns}.Header(), "part_a", "part_b")...)
	for _, d := range decisions {
		table.Write(decisionCells(d)...)
	}
	return table.Flush()
}

func decisionCells(d match.Decision) []string {
	verdict := "different"
	if d.Same {
		verdict = "same"
	} else if d.Out {
		verdict = "out"
	}
	return []string{
		d.A.Supplier, d.A.SKU, d.B.Supplier, d.B.SKU, "", "", d.PartA.Brand, d.PartB.Brand, d.PartA.MPN, d.PartB.MPN,
		d.PartA.Title, d.PartB.Title, "", "", "", "", d.PairID(), verdict, partCell(d.PartA), partCell(d.PartB),
	}
}

// partCell is JSON, which a spreadsheet leaves alone.
func partCell(p match.Part) string {
	if p == (match.Part{}) {
		return ""
	}
	text, _ := json.Marshal(p) // its fields cannot fail
	return string(text)
}

// WriteChanges writes merges and splits as CSV, with a record for each of their Others.
func WriteChanges(w io.Writer, changes []match.Change) error {
	table := csvcell.NewWriter(w, "change", "product", "other")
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
