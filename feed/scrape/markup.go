package scrape

import (
	"cmp"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// A syntax names the attributes with which HTML marks items.
type syntax struct{ scope, kind, property string }

var (
	microdata = syntax{"itemscope", "itemtype", "itemprop"}
	rdfa      = syntax{"typeof", "typeof", "property"}
)

type markupReader struct {
	syntax
	*graph
	elements map[string]*goquery.Selection // by id
}

// readMarkup reads microdata or RDFa. The whole page is an item too, for properties that are in no other.
func readMarkup(doc *goquery.Document, s syntax) *graph {
	r := markupReader{s, &graph{}, map[string]*goquery.Selection{}}
	if doc.Find("["+s.scope+"], ["+s.property+"]").Length() == 0 {
		return r.graph
	}
	for _, element := range doc.Find("[id]").EachIter() {
		r.elements[element.AttrOr("id", "")] = element
	}
	r.roots = []*node{r.readItem(doc.Selection, 0)}
	return r.graph
}

// unnamed holds the items inside another that no property ties to it.
const unnamed = "@inside"

func (r markupReader) readItem(item *goquery.Selection, depth int) *node {
	n := newItem()
	for _, t := range strings.Fields(item.AttrOr(r.kind, "")) {
		n.add("@type", &node{text: t})
	}
	var visit func(_ int, s *goquery.Selection)
	visit = func(_ int, s *goquery.Selection) {
		if !r.fits(depth) {
			return
		}
		_, isScope := s.Attr(r.scope)
		_, isTyped := s.Attr(r.kind)
		names := strings.Fields(s.AttrOr(r.property, ""))
		var value *node
		switch {
		case isScope || isTyped && len(names) == 0:
			value = r.readItem(s, depth+1)
			if len(names) == 0 {
				names = []string{unnamed}
			}
		case len(names) > 0:
			value = &node{text: valueOf(s, term(names[0]))}
		}
		for _, name := range names {
			if !strings.HasPrefix(name, "og:") && !strings.HasPrefix(name, "product:") {
				n.add(name, value)
			}
		}
		if value == nil || value.props == nil {
			s.Children().Each(visit)
		}
	}
	item.Children().Each(visit)
	for _, id := range strings.Fields(item.AttrOr("itemref", "")) {
		if s := r.elements[id]; s != nil {
			visit(0, s)
		}
	}
	return n
}

func valueOf(s *goquery.Selection, property string) string {
	const longest = 2000
	value := strings.TrimSpace(s.AttrOr("content", ""))
	// A linked name or price still means the name or the price.
	if value == "" && (property != "brand" && property != "name" && property != "price" || goquery.NodeName(s) != "a") {
		value = cmp.Or(s.AttrOr("href", ""), s.AttrOr("value", ""), s.AttrOr("resource", ""))
	}
	if value == "" {
		value = strings.Join(strings.Fields(s.Text()), " ")
	}
	return strings.ToValidUTF8(value[:min(len(value), longest)], "")
}
