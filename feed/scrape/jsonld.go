package scrape

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

var (
	wrapping = regexp.MustCompile(`(//|/\*)?\s*(<!\[CDATA\[|\]\]>|<!--|-->)(\s*\*/)?`)
	// A string is matched whole, so that nothing inside it is taken for a comment or a last comma.
	slips           = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/|,\s*[}\]]|:\s*[,}]`)
	escapeOrControl = regexp.MustCompile(`(?s)\\.|[\x00-\x1f]`)
)

// mendJSON takes out what shops' templates put in, and a browser's own parser would refuse.
func mendJSON(text string) string {
	text = strings.TrimSpace(wrapping.ReplaceAllString(text, ""))
	if !strings.Contains(text, `"`) {
		text = html.UnescapeString(text)
	}
	for range 2 { // a comment may stand between a last comma and its bracket
		text = slips.ReplaceAllStringFunc(text, mendSlip)
	}
	return text
}

func mendSlip(s string) string {
	switch s[0] {
	case '/':
		return ""
	case ',':
		return s[1:]
	case ':': // a value that the template left out
		return ":null" + s[1:]
	}
	return escapeOrControl.ReplaceAllStringFunc(s, func(e string) string {
		switch {
		case len(e) == 1:
			return " "
		case strings.Contains(`"\/bfnrtu`, e[1:]):
			return e
		}
		return strings.TrimSpace(e[1:])
	})
}

func readJSONLD(doc *goquery.Document) *graph {
	g := &graph{byID: map[string]*node{}}
	for _, script := range doc.Find(`script[type*="ld+json" i]`).EachIter() {
		text := mendJSON(script.Text())
		for rest := text; rest != ""; {
			dec := json.NewDecoder(strings.NewReader(rest))
			dec.UseNumber()
			var value any
			if err := dec.Decode(&value); err != nil {
				if !errors.Is(err, io.EOF) && g.err == nil && strings.Contains(text, `"Product`) {
					g.err = fmt.Errorf("broken JSON-LD: %w", err)
				}
				break
			}
			g.roots = append(g.roots, g.fromJSON(value, 0)...)
			rest = strings.TrimLeft(rest[dec.InputOffset():], ",; \t\r\n")
		}
	}
	return g
}

func (g *graph) fromJSON(value any, depth int) []*node {
	if value == nil || !g.fits(depth) {
		return nil
	}
	switch v := value.(type) {
	case []any:
		var nodes []*node
		for _, item := range v {
			nodes = append(nodes, g.fromJSON(item, depth+1)...)
		}
		return nodes
	case map[string]any:
		n := newItem()
		for _, name := range slices.Sorted(maps.Keys(v)) {
			n.add(name, g.fromJSON(v[name], depth+1)...)
		}
		if id, ok := v["@id"].(string); ok {
			g.define(id, n)
		}
		return []*node{n}
	}
	return []*node{{text: strings.TrimSpace(fmt.Sprint(value))}}
}

// define keeps the fullest node of each id.
func (g *graph) define(id string, n *node) {
	if known := g.byID[id]; known == nil || len(n.props) > len(known.props) {
		g.byID[id] = n
	}
}
