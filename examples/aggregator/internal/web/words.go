package web

import (
	"cmp"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// helpers put values into words for the templates.
var helpers = template.FuncMap{
	"age":      status.Age,
	"since":    status.Since,
	"count":    cli.Count,
	"name":     partName,
	"sentence": sentence,
	"moment":   func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 MST") },
	"evidence": func(t match.Tier) string {
		return map[match.Tier]string{
			match.Exact:    "the suppliers' own barcodes agree",
			match.Verified: "barcodes agree, and one comes from a product page",
			match.Probable: "not every link is confirmed by barcodes",
			match.None:     "one supplier, no cross-match",
		}[t]
	},
	"relation": func(kind feed.Field) string {
		return map[feed.Field]string{
			feed.FieldReplacedBy: "Replaced by",
			feed.FieldReplaces:   "Replaces",
			feed.FieldOE:         "Vehicle maker's number",
			feed.FieldEquivalent: "Equivalent",
		}[kind]
	},
}

// partName never passes anything off as a number.
func partName(brand, mpn string) string {
	return strings.TrimSpace(brand + " " + cmp.Or(mpn, "(no part number)"))
}

// sentence turns the text of an error into one.
func sentence(text string) string {
	text = strings.TrimPrefix(text, errRequest.Error()+": ")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
