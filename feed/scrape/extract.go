package scrape

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/partmatch/partmatch/feed"
)

// extract returns a record for each offer on a page, the page's own product first.
func extract(doc *goquery.Document, selectors map[feed.Field]string, today time.Time) ([]feed.Record, error) {
	if len(selectors) > 0 {
		return selected(doc, selectors)
	}
	heading := strings.ToLower(strings.Join(strings.Fields(doc.Find("h1, title").Text()), " "))
	var offers []offer
	var failure error
	for _, read := range []func() *graph{
		func() *graph { return readJSONLD(doc) },
		func() *graph { return readMarkup(doc, microdata) },
		func() *graph { return readMarkup(doc, rdfa) },
	} {
		g := read()
		g.today = today
		if errors.Is(g.err, feed.ErrLimit) && len(offers) == 0 {
			return nil, g.err
		}
		failure = cmp.Or(failure, g.err)
		offers = combine(offers, ownFirst(g.offers(), heading))
	}
	offers = combine(offers, readOpenGraph(doc))
	if len(offers) == 0 {
		return nil, cmp.Or(failure, errNoProduct)
	}
	return records(offers, doc.Url), nil
}

// ownFirst puts the offers that the page's heading names before those that it only shows.
func ownFirst(offers []offer, heading string) []offer {
	rank := func(o offer) (rank int) {
		title := strings.ToLower(o.cells[feed.FieldTitle])
		if title != "" && !strings.Contains(heading, title) {
			rank += 2
		}
		if !o.isPriced() {
			rank++
		}
		return rank
	}
	if slices.ContainsFunc(offers, func(o offer) bool { return o.cells[feed.FieldTitle] != "" && rank(o) < 2 }) {
		slices.SortStableFunc(offers, func(a, b offer) int { return rank(a) - rank(b) })
	}
	return offers
}

// combine completes what one syntax says with what the next says of the same products.
func combine(offers, more []offer) []offer {
	const most = 1000 // bounds the comparisons
	if len(offers) == 0 || len(more) == 0 {
		return append(offers, more...)
	}
	if len(offers) == 1 && offers[0].name() == "" && !offers[0].isPriced() {
		more[0].complete(offers[0])
		return more
	}
	for i := range offers[:min(len(offers), most)] {
		o := &offers[i]
		at := slices.IndexFunc(more[:min(len(more), most)], func(other offer) bool { return other.name() != "" && other.name() == o.name() })
		switch {
		case at >= 0:
			o.complete(more[at])
		case i == 0 && len(more) == 1 && len(offers) == 1 && (o.name() == "" || more[0].name() == ""):
			o.complete(more[0])
		case i == 0 && !o.isPriced() && (len(more) == 1 || more[0].cells[feed.FieldTitle] == o.cells[feed.FieldTitle]):
			o.setPrice(more[0].cells[feed.FieldCost], more[0].cells["currency"])
		}
	}
	return offers
}

// records names each offer, and leaves out those that only repeat another or have nothing to go by.
func records(offers []offer, page *url.URL) (all []feed.Record) {
	first := map[string]offer{}
	for i, o := range offers {
		name := o.name()
		if name == "" && i > 0 && (!o.isPriced() || o.ownURL == "" && o.cells[feed.FieldTitle] != offers[0].cells[feed.FieldTitle]) {
			continue
		}
		if name == "" && i == 0 && len(offers) == 1 {
			o.ownURL = ""
		}
		name = cmp.Or(name, nameByURL(page, o.ownURL))
		o.cells[feed.FieldSKU], o.cells["url"] = name, page.String()
		earlier, isRepeat := first[name]
		switch condition := o.cells["condition"]; {
		case !isRepeat:
			first[name] = o
		case !o.isPriced() || maps.Equal(earlier.cells, o.cells):
			continue
		case condition != earlier.cells["condition"] && condition != "": // else one would be dropped for the other
			o.cells[feed.FieldSKU] += " " + strings.ToLower(strings.TrimSuffix(condition, "Condition"))
		}
		all = append(all, o.record())
	}
	return all
}

func cutAttribute(s string) (selector, attribute string) {
	if at := strings.LastIndexByte(s, '@'); at >= 0 && !strings.ContainsAny(s[at:], `]"'`) {
		return s[:at], s[at+1:]
	}
	return s, ""
}

func selected(doc *goquery.Document, selectors map[feed.Field]string) ([]feed.Record, error) {
	o := offer{cells: cells{"url": doc.Url.String()}}
	for field, s := range selectors {
		selector, attribute := cutAttribute(s)
		found := doc.Find(selector).First()
		text := found.Text()
		if attribute != "" {
			text = found.AttrOr(attribute, "")
		}
		o.cells[field] = strings.Join(strings.Fields(text), " ")
	}
	if o.cells[feed.FieldSKU] = o.name(); o.name() == "" {
		return nil, errNoProduct
	}
	return []feed.Record{o.cells.record()}, nil
}
