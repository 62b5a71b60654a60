package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/output"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// readPrevious reads what the match command wrote, as CSV or JSON Lines.
func readPrevious(r io.Reader) iter.Seq2[match.Assignment, error] {
	in := bufio.NewReader(r)
	if first, _ := in.Peek(1); string(first) == "{" {
		return readPreviousJSON(json.NewDecoder(in))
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

func readPreviousJSON(lines *json.Decoder) iter.Seq2[match.Assignment, error] {
	return func(yield func(match.Assignment, error) bool) {
		for line := 1; lines.More(); line++ {
			var p struct {
				Product string
				Offers  []match.Ref
			}
			if err := lines.Decode(&p); err != nil || p.Product == "" {
				yield(match.Assignment{}, fmt.Errorf("line %d: not a product as the match command writes it", line))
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

func writeChanges(w io.Writer, changes []match.Change) error {
	csv := output.NewCSV(w, "change", "product", "other")
	for _, c := range changes {
		for _, other := range c.Others {
			csv.Write(map[bool]string{false: "merge", true: "split"}[c.Split], c.ID, other)
		}
	}
	return csv.Flush()
}

func summarizeChanges(w io.Writer, changes []match.Change) {
	splits := 0
	var lines []string
	for _, c := range changes {
		line := "merge: %[2]s into %[1]s"
		if c.Split {
			splits, line = splits+1, "split: %[2]s from %[1]s"
		}
		lines = append(lines, fmt.Sprintf(line, c.ID, strings.Join(c.Others, ", ")))
	}
	fmt.Fprintf(w, "since the previous result: %d merges, %d splits\n", len(changes)-splits, splits)
	listSome(w, lines, "; -changes FILE lists them all")
}
