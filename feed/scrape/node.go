package scrape

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
)

const maxDepth, maxNodes = 64, 200_000

// A node is schema.org data from JSON-LD, microdata or RDFa: an item with properties, or text.
// Names of properties and types are in lower case, as pages spell them every way.
type node struct {
	text  string
	props map[string][]*node
}

func newItem() *node { return &node{props: map[string][]*node{}} }

func (n *node) add(name string, values ...*node) {
	name = strings.ToLower(term(name))
	n.props[name] = append(n.props[name], values...)
}

// term takes the vocabulary off "https://schema.org/InStock" or "schema:Product".
func term(s string) string {
	s = strings.TrimRight(strings.TrimSpace(s), "/")
	return s[strings.LastIndexAny(s, "/:#")+1:]
}

func (n *node) is(types ...string) bool {
	return slices.ContainsFunc(n.props["@type"], func(t *node) bool { return slices.Contains(types, strings.ToLower(term(t.text))) })
}

// graph is the data that a page gives in one syntax.
type graph struct {
	roots []*node
	byID  map[string]*node // with the properties of every node that has the id
	size  int
	today time.Time
	err   error // the first block that could not be read, and may have held a product
}

func (g *graph) fits(depth int) bool {
	if g.size++; depth > maxDepth || g.size > maxNodes {
		g.err = fmt.Errorf("%w: the page's data is nested over %d deep, or has over %d values", feed.ErrLimit, maxDepth, maxNodes)
		return false
	}
	return true
}

// get returns a property's values, with references followed.
func (g *graph) get(n *node, name string) []*node {
	values := slices.Clone(n.props[name])
	for i, v := range values {
		id, own := v.props["@id"], len(v.props)
		if v.props["@type"] != nil {
			own--
		}
		if own == 1 && len(id) == 1 && g.byID[id[0].text] != nil {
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
