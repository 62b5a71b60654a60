package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

const (
	minCode, maxCode = 2, 4
	minCodeHits      = 5
)

// A code is how some of one supplier's numbers start. Rows that state a brand are kept apart,
// since a code on them can only name that brand.
type code struct{ supplier, brand, text string }

type landing struct {
	code
	rows []*offer
	hits map[string][]*offer // by the brand landed on
	best int
}

// lineCodes finds codes whose rows, less the code, keep landing on one brand's numbers elsewhere.
func (d *data) lineCodes() (proposals []Proposal) {
	byCode := map[code][]*offer{}
	for i := range d.offers {
		o := &d.offers[i]
		for n := minCode; n <= maxCode && n+2 <= len(o.number) && !o.coded; n++ {
			if c := (code{o.supplier, o.brand, o.number[:n]}); canBeCode(o, c.text) {
				byCode[c] = append(byCode[c], o)
			}
		}
	}
	var landings []landing
	for c, rows := range byCode {
		if len(rows) >= minCodeHits {
			if l := d.land(c, rows); l.best >= minCodeHits {
				landings = append(landings, l)
			}
		}
	}
	slices.SortFunc(landings, func(a, b landing) int {
		return cmp.Or(b.best-a.best, slices.Compare([]string{a.supplier, a.text, a.brand}, []string{b.supplier, b.text, b.brand}))
	})
	explained := map[*offer]bool{}
	for _, l := range landings {
		proposals = append(proposals, d.brandsOf(l, explained)...)
	}
	return proposals
}

// canBeCode wants a letter in a code, or else a separator after it.
func canBeCode(o *offer, text string) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') }) {
		return false
	}
	rest, written := strings.CutPrefix(o.mpn, text)
	return strings.Trim(text, "0123456789") != "" || written && strings.IndexAny(rest, "-_ .:") == 0
}

func (d *data) land(c code, rows []*offer) landing {
	l := landing{code: c, rows: rows, hits: map[string][]*offer{}}
	var brands []string
	for _, o := range rows {
		if o.brand != "" && d.has(o.number, o.brand, o.supplier) { // others write it the same way
			continue
		}
		brands = brands[:0]
		for other := range d.with(strings.TrimLeft(o.number[len(c.text):], "/#+,")) {
			if other.supplier != o.supplier && other.brand != "" && (o.brand == "" || o.brand == other.brand) && !barcodesDiffer(o, other) {
				brands = addOnce(brands, other.brand)
			}
		}
		for _, brand := range brands {
			l.hits[brand] = append(l.hits[brand], o)
			l.best = max(l.best, len(l.hits[brand]))
		}
	}
	return l
}

// brandsOf returns a rule for each brand that a code names. A row speaks for one rule only.
func (d *data) brandsOf(l landing, explained map[*offer]bool) (proposals []Proposal) {
	rests := make([]string, len(l.rows))
	for i, o := range l.rows {
		rests[i] = strings.TrimLeft(o.number[len(l.text):], "/#+,")
	}
	brands := slices.SortedFunc(maps.Keys(l.hits), func(a, b string) int { return cmp.Or(len(l.hits[b])-len(l.hits[a]), cmp.Compare(a, b)) })
	used, covers := map[*offer]bool{}, false
	for _, brand := range brands {
		hits := slices.DeleteFunc(l.hits[brand], func(o *offer) bool { return explained[o] || used[o] })
		if len(hits) < minCodeHits || !beatsChance(len(hits), len(l.rows)-len(used), chance(rests, func(n string) bool { return d.has(n, brand, l.supplier) })) {
			continue
		}
		// A further brand must be a real part of the code, or have much of its range under it.
		coversBrand := 2*len(hits) >= d.sizes[brand]
		if len(proposals) > 0 && !coversBrand && 10*len(hits) < len(l.rows) {
			continue
		}
		p := Proposal{Rule: normalize.Rule{Kind: normalize.Prefix, Text: l.text, Brand: d.nameOf(brand), Supplier: l.supplier}}
		for _, o := range hits {
			used[o] = true
			p.support(func() string { return o.mpn })
		}
		proposals, covers = append(proposals, p), covers || coversBrand && l.brand == ""
	}
	if 2*len(used) < len(l.rows) && !covers {
		return nil
	}
	for _, o := range l.rows {
		explained[o] = true
	}
	return proposals
}
