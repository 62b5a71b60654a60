package quote

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/search"
	"github.com/partmatch/partmatch/normalize"
)

var (
	countBefore = regexp.MustCompile(`^([1-9]\d{0,3}) +(.*\d.*)$`)
	countAfter  = regexp.MustCompile(`^(.*\d.*?) +([1-9]\d{0,3})$`)
)

// readingsOf returns what a line may mean. With no stated quantity, a count at either end may be
// one, or part of the number, as in "BF 1018 1". Only the catalog can tell.
func readingsOf(line Line) []Line {
	if line.Quantity > 0 {
		return []Line{line}
	}
	readings := []Line{{line.Number, line.Query, 1}}
	add := func(query, count string) {
		quantity, _ := strconv.Atoi(count)
		readings = append(readings, Line{line.Number, strings.Trim(query, " -"), quantity})
	}
	if found := countBefore.FindStringSubmatch(line.Query); found != nil {
		add(found[2], found[1])
	}
	if found := countAfter.FindStringSubmatch(line.Query); found != nil {
		add(found[1], found[2])
	}
	return readings
}

// identify finds the one product that a line names, or says why there is none.
func identify(ctx context.Context, index match.Index, line Line, opts Options) (PricedLine, error) {
	readings := readingsOf(line)
	l := PricedLine{Line: readings[0], Status: Unknown}
	var meanings []PricedLine
	for _, reading := range readings {
		result, err := search.Find(ctx, index, reading.Query, search.Options{Reman: true, ExactOnly: true})
		if err != nil {
			return l, err
		}
		wanted := wantedAmong(index.Normalizer(), result.Hits, reading.Query, opts)
		for i := range wanted {
			meanings = append(meanings, PricedLine{Line: reading, Status: Priced, Product: &wanted[i].Product})
		}
		if len(wanted) == 0 && len(result.Hits) > 0 {
			l.note("only a %s part has that number, and it was not asked for", conditionName(result.Hits[0].Condition))
		}
	}
	switch {
	case len(meanings) == 1:
		return meanings[0], nil
	case len(meanings) > 1:
		return ambiguous(l.Line, meanings), nil
	case len(l.Notes) > 0:
		return l, nil
	}
	return successorOfUnlisted(ctx, index, l, readings)
}

func conditionName(c feed.Condition) string {
	if c == feed.Reman {
		return "remanufactured"
	}
	return string(c)
}

// wantedAmong returns the new parts, or else the others if they were asked for.
func wantedAmong(n *normalize.Normalizer, hits []search.Hit, query string, opts Options) []search.Hit {
	isNew := func(h search.Hit) bool { return h.Condition == feed.New }
	if slices.ContainsFunc(hits, isNew) {
		return slices.DeleteFunc(hits, func(h search.Hit) bool { return !isNew(h) })
	}
	hasMarker := slices.ContainsFunc(strings.Fields(query), func(word string) bool { return n.Number(word).Reman() })
	asked := opts.Reman || hasMarker || n.Number(query).Reman() || n.For("", "").SaysReman(query)
	return slices.DeleteFunc(slices.Clone(hits), func(h search.Hit) bool {
		isNamed := h.Reason == search.SKU || h.Reason == search.Barcode
		return !isNamed && (!asked || h.Condition != feed.Reman)
	})
}

func ambiguous(line Line, meanings []PricedLine) PricedLine {
	const mostNamed = 5
	l := PricedLine{Line: line, Status: Ambiguous}
	for _, m := range meanings[:min(len(meanings), mostNamed)] {
		o := m.Product.Offers[0]
		l.note("could be %d of %s (%s %s)", m.Quantity, nameOf(m.Product), o.Supplier, o.SKU)
	}
	return l
}

// successorOfUnlisted is for an old number that nobody lists any more, but that a newer part says it replaces.
func successorOfUnlisted(ctx context.Context, index match.Index, l PricedLine, readings []Line) (PricedLine, error) {
	n := index.Normalizer()
	var meanings []PricedLine
	for _, reading := range readings {
		var lookup match.Lookup
		for _, number := range endsOf(reading.Query) {
			lookup.Keys = append(lookup.Keys, keys.Relation(n, feed.FieldReplaces, number))
		}
		entries, err := index.Lookup(ctx, lookup)
		if err != nil {
			return l, err
		}
		products, err := index.ProductsOf(ctx, entries[0]...)
		if err != nil {
			return l, err
		}
		for i := range products {
			if claimant, ok := replacesQuery(n, &products[i], reading.Query); ok {
				m := PricedLine{Line: reading, Status: Replaced, Product: &products[i]}
				m.note("%s says that %s replaces it", claimant, nameOf(m.Product))
				meanings = append(meanings, m)
			}
		}
	}
	switch len(meanings) {
	case 0:
		l.note("no supplier lists it")
		return l, nil
	case 1:
		return meanings[0], nil
	}
	return ambiguous(l.Line, meanings), nil
}

// endsOf returns a query with any number of words off either end, which may be a brand.
func endsOf(query string) (ends []string) {
	words := strings.Fields(query)
	for i := range words {
		ends = append(ends, strings.Join(words[i:], " "), strings.Join(words[:i+1], " "))
	}
	return ends
}

func replacesQuery(n *normalize.Normalizer, p *match.Product, query string) (claimant string, ok bool) {
	query = strings.Join(strings.Fields(query), " ")
	for _, o := range p.Offers {
		for _, r := range o.Relations {
			names := func(number string) bool {
				brand := strings.TrimSuffix(strings.TrimPrefix(query, number), number)
				return keys.Form(n, number) == keys.Form(n, r.Number) && strings.HasPrefix(n.Brand(p.Brand), n.Brand(brand))
			}
			isOwnMaker := r.Brand == "" || n.Brand(r.Brand) == n.Brand(p.Brand)
			if r.Kind == feed.FieldReplaces && isOwnMaker && p.Condition == feed.New && slices.ContainsFunc(endsOf(query), names) {
				return o.Supplier, true
			}
		}
	}
	return "", false
}
