package scrape

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/partmatch/partmatch/feed"
)

const maxDepth, maxNodes = 64, 200_000

// A node is schema.org data from JSON-LD or microdata: an item with properties, or text.
type node struct {
	text  string
	props map[string][]*node
}

// term takes the vocabulary off "https://schema.org/InStock" or "schema:Product".
func term(s string) string { return s[strings.LastIndexAny(s, "/:")+1:] }

func (n *node) is(types ...string) bool {
	return slices.ContainsFunc(n.props["@type"], func(t *node) bool { return slices.Contains(types, term(t.text)) })
}

// graph is the data of one page.
type graph struct {
	roots []*node
	byID  map[string]*node
	size  int
	err   error // the first block that could not be read
}

func (g *graph) fits(depth int) bool {
	if g.size++; depth > maxDepth || g.size > maxNodes {
		g.err = fmt.Errorf("%w: the page's data is nested over %d deep, or has over %d values", feed.ErrLimit, maxDepth, maxNodes)
		return false
	}
	return true
}

func readGraph(doc *goquery.Document) *graph {
	g := &graph{byID: map[string]*node{}}
	for _, script := range doc.Find(`script[type*="ld+json" i]`).EachIter() {
		// Shops put raw line breaks into strings, where a space means the same.
		dec := json.NewDecoder(strings.NewReader(strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(script.Text())))
		dec.UseNumber()
		var value any
		if err := dec.Decode(&value); err != nil {
			g.err = fmt.Errorf("broken JSON-LD: %w", err)
			continue
		}
		g.roots = append(g.roots, g.fromJSON(value, 0)...)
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
		n := &node{props: map[string][]*node{}}
		for name, item := range v {
			n.props[term(name)] = g.fromJSON(item, depth+1)
		}
		if id, ok := v["@id"].(string); ok && len(v) > 1 {
			g.byID[id] = n
		}
		return []*node{n}
	}
	return []*node{{text: strings.TrimSpace(fmt.Sprint(value))}}
}

func (g *graph) addMicrodata(doc *goquery.Document) {
	byID := map[string]*goquery.Selection{}
	for _, s := range doc.Find("[id]").EachIter() {
		byID[s.AttrOr("id", "")] = s
	}
	for _, s := range doc.Find("[itemscope]:not([itemprop])").EachIter() {
		g.roots = append(g.roots, g.fromItem(s, byID, 0))
	}
}

func (g *graph) fromItem(item *goquery.Selection, byID map[string]*goquery.Selection, depth int) *node {
	n := &node{props: map[string][]*node{}}
	for _, t := range strings.Fields(item.AttrOr("itemtype", "")) {
		n.props["@type"] = append(n.props["@type"], &node{text: t})
	}
	var visit func(_ int, s *goquery.Selection)
	visit = func(_ int, s *goquery.Selection) {
		if !g.fits(depth) {
			return
		}
		_, scoped := s.Attr("itemscope")
		if names := strings.Fields(s.AttrOr("itemprop", "")); len(names) > 0 {
			value := &node{}
			if scoped {
				value = g.fromItem(s, byID, depth+1)
			} else {
				value.text = valueOf(s)
			}
			for _, name := range names {
				n.props[term(name)] = append(n.props[term(name)], value)
			}
		}
		if !scoped {
			s.Children().Each(visit)
		}
	}
	item.Children().Each(visit)
	for _, id := range strings.Fields(item.AttrOr("itemref", "")) {
		if s := byID[id]; s != nil {
			visit(0, s)
		}
	}
	return n
}

func valueOf(s *goquery.Selection) string {
	if content, ok := s.Attr("content"); ok {
		return strings.TrimSpace(content)
	}
	attribute := map[string]string{"a": "href", "link": "href", "data": "value", "meter": "value"}[goquery.NodeName(s)]
	if prop := s.AttrOr("itemprop", ""); prop == "brand" || prop == "name" {
		attribute = "" // a linked name still means the name
	}
	return strings.Join(strings.Fields(s.AttrOr(attribute, s.Text())), " ")
}

// get returns a property's values, with references followed.
func (g *graph) get(n *node, name string) []*node {
	values := slices.Clone(n.props[name])
	for i, v := range values {
		if id := v.props["@id"]; len(v.props) == 1 && len(id) == 1 && g.byID[id[0].text] != nil {
			values[i] = g.byID[id[0].text]
		}
	}
	return values
}

// text returns the first text that a property has in any of the nodes.
func (g *graph) text(name string, nodes ...*node) string {
	for _, n := range nodes {
		for _, v := range g.get(n, name) {
			for _, inner := range slices.Concat([]*node{v}, v.props["@value"], v.props["name"], v.props["value"], v.props["@id"]) {
				if inner.text != "" {
					return inner.text
				}
			}
		}
	}
	return ""
}
