package secret

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
)

// ErrEchoed is the cause of a row or a cell that is left out.
var ErrEchoed = errors.New("it holds a password or a key")

// ScreenRows keeps credentials out of offers without altering what any offer is. A link, a list of warehouses or
// an extra cell that holds one is left out. A row that holds one in what names it is rejected. onProblem is told of both.
func (v *Values) ScreenRows(rows iter.Seq2[feed.Row, error], onProblem func(feed.Problem)) iter.Seq2[feed.Row, error] {
	if len(v.credentials) == 0 {
		return rows
	}
	return func(yield func(feed.Row, error) bool) {
		for row, err := range rows {
			problem := feed.Problem{Line: row.Line, Err: ErrEchoed, Text: Withheld}
			if problem.Rejected = err == nil && v.isInNames(&row); problem.Rejected {
				onProblem(problem)
				continue
			}
			for _, problem.Field = range v.dropCells(&row) {
				onProblem(problem)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func (v *Values) isInNames(r *feed.Row) bool {
	isInRelation := func(relation feed.Relation) bool { return v.isInCell(relation.Number) || v.isInCell(relation.Brand) }
	names := [...]string{r.SKU, r.FormerSKU, r.OlderSKU, r.Brand, r.MPN, r.SecondMPN, r.Title}
	return slices.ContainsFunc(names[:], v.isInCell) || slices.ContainsFunc(r.Relations, isInRelation)
}

func (v *Values) dropCells(r *feed.Row) (dropped []feed.Field) {
	if v.isInCell(r.URL) || v.isInCell(r.Backfill.URL) {
		r.URL, r.Backfill.URL, dropped = "", "", append(dropped, "url")
	}
	if slices.ContainsFunc(r.Warehouses, func(w feed.Warehouse) bool { return v.isInCell(w.Name) }) {
		r.Warehouses, dropped = nil, append(dropped, "warehouse")
	}
	extras := len(r.Extra)
	if maps.DeleteFunc(r.Extra, func(name, text string) bool { return v.isInCell(name) || v.isInCell(text) }); len(r.Extra) < extras {
		dropped = append(dropped, "extra")
	}
	return dropped
}
