package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// ReadAssignments reads a result in either format, for [match.Catalog.KeepIDs].
func ReadAssignments(r io.Reader) iter.Seq2[match.Assignment, error] {
	in := bufio.NewReader(r)
	if first, _ := in.Peek(1); string(first) == "{" {
		return readJSONAssignments(json.NewDecoder(in))
	}
	return func(yield func(match.Assignment, error) bool) {
		for rec, err := range feed.ReadTable(in, []string{"supplier", "sku", "product"}, nil) {
			var a match.Assignment
			if err == nil {
				a.Supplier, a.SKU, a.Product = rec.Cells[0], rec.Cells[1], rec.Cells[2]
			}
			if !yield(a, err) {
				return
			}
		}
	}
}

func readJSONAssignments(lines *json.Decoder) iter.Seq2[match.Assignment, error] {
	return func(yield func(match.Assignment, error) bool) {
		for line := 1; lines.More(); line++ {
			var p struct {
				Product string
				Offers  []match.Ref
			}
			if err := lines.Decode(&p); err != nil || p.Product == "" {
				yield(match.Assignment{}, fmt.Errorf("line %d: not a product of an earlier result", line))
				return
			}
			for _, ref := range p.Offers {
				if !yield(match.Assignment{Ref: ref, Product: p.Product}, nil) {
					return
				}
			}
		}
	}
}
