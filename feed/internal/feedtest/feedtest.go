// Package feedtest writes rows briefly, for the tests of the readers.
package feedtest

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// Terms gives a row's SKU and what it costs, such as "A1 24.00 EUR pack=12 stock=5". It leaves out what is not stated.
func Terms(row feed.Row) string {
	parts := []string{row.SKU, row.Cost.String()}
	add := func(name, value string) {
		if value != "" {
			parts = append(parts, name+"="+value)
		}
	}
	count := func(n int) string { return strings.TrimPrefix(fmt.Sprint(n), "0") }
	for _, b := range row.Breaks {
		add(fmt.Sprint(b.From), b.Cost.Amount())
	}
	add("list", row.List.Amount())
	add("core", row.Core.Amount())
	add("pack", count(row.Pack))
	add("unit", string(row.Unit))
	add("min", count(row.MinOrder))
	add("multiple", count(row.Multiple))
	add("stock", row.Stock.String())
	add("condition", string(row.Condition))
	add("caveats", row.Caveats.String())
	for _, r := range row.Relations {
		add(string(r.Kind), r.Number)
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// Escaped returns text as XML writes it, and whether XML can carry it at all.
func Escaped(text string) (written string, ok bool) {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text))
	return out.String(), !strings.Contains(out.String(), "\ufffd")
}
