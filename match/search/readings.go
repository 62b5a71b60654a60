package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/normalize"
)

// A reading is one thing that a query may mean.
type reading struct {
	reason  Reason
	keys    []string
	all     bool
	accepts func(match.Entry) bool // nil for all that the keys find
}

// A split is a query as a number, and perhaps a brand before or after it.
type split struct{ brand, number string }

func splitsOf(n *normalize.Normalizer, query string) []split {
	const mostBrandWords = 4
	words := strings.Fields(strings.ReplaceAll(query, ", ", " "))
	splits := []split{{number: query}}
	add := func(brand, number []string) {
		s := split{strings.Join(brand, " "), strings.Join(number, " ")}
		if strings.ContainsFunc(s.brand, unicode.IsLetter) {
			splits = append(splits, s)
		}
	}
	for count := 1; count < len(words) && count <= mostBrandWords; count++ {
		add(words[:count], words[count:])
		add(words[len(words)-count:], words[:len(words)-count])
	}
	for _, s := range splits {
		if number := n.For("", "").ReadCell(s.number).Number; number != s.number { // as after P/N
			splits = append(splits, split{s.brand, number})
		}
	}
	return splits
}

// hasBrand takes the whole brand, an alias, its start or its words.
func (s split) hasBrand(n *normalize.Normalizer, e match.Entry) bool {
	const shortestStart = 3
	if s.brand == "" {
		return true
	}
	typed := normalize.Brand(s.brand)
	namesBrand := slices.ContainsFunc(e.Keys, func(key string) bool {
		brand, isBrand := strings.CutPrefix(key, keys.BrandKind)
		isStart := min(len(typed), len(brand)) >= shortestStart && strings.HasPrefix(brand, typed)
		return isBrand && (brand == typed || brand == n.Brand(s.brand) || isStart)
	})
	words := keys.AppendWords(nil, s.brand)
	return namesBrand || !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(e.Keys, word) })
}

func exactReadings(n *normalize.Normalizer, query string) (readings []reading) {
	for _, s := range splitsOf(n, query) {
		reason := Number
		if s.brand != "" {
			reason = BrandAndNumber
		}
		readings = append(readings, reading{reason: reason, keys: n.QueryKeys(s.number), accepts: func(e match.Entry) bool { return s.hasBrand(n, e) }})
	}
	if code, _, err := gtin.Repair(query); err == nil {
		readings = append(readings, reading{reason: Barcode, keys: []string{string(keys.AppendBarcode(nil, code))}})
	}
	if keys.SKU(query) != keys.SKU("") {
		readings = append(readings, reading{reason: SKU, keys: []string{keys.SKU(query)}})
	}
	return readings
}

func looseReadings(n *normalize.Normalizer, query string) (readings []reading) {
	if latin := onLatinLayout(query); latin != query {
		for _, r := range exactReadings(n, latin) {
			r.reason = OtherLayout
			readings = append(readings, r)
		}
	}
	splits := splitsOf(n, query)
	for _, relation := range []struct {
		kind   feed.Field
		reason Reason
	}{{feed.FieldReplaces, ReplacesIt}, {feed.FieldReplacedBy, ReplacedByIt}, {feed.FieldOE, OENumber}, {feed.FieldEquivalent, Equivalent}} {
		r := reading{reason: relation.reason}
		for _, s := range splits {
			if strings.ContainsFunc(s.number, unicode.IsDigit) && !strings.ContainsFunc(s.brand, unicode.IsDigit) {
				r.keys = append(r.keys, keys.Relation(n, relation.kind, s.number))
			}
		}
		readings = append(readings, r)
	}
	for _, s := range splits {
		form := keys.Form(n, s.number)
		if key, ok := keys.Start(form); ok {
			readings = append(readings, reading{reason: Start, keys: []string{key}, accepts: func(e match.Entry) bool {
				return s.hasBrand(n, e) && slices.ContainsFunc(e.Keys, func(key string) bool { return strings.HasPrefix(key, form) })
			}})
		}
	}
	return append(readings, reading{reason: Words, keys: keys.AppendWords(nil, query), all: true})
}

// onLatinLayout returns what the same keys give on a US keyboard.
func onLatinLayout(text string) string {
	cyrillic, latin := []rune("йцукенгшщзхъфывапролджэячсмитьбюіїє"), []rune(`qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'`)
	return strings.Map(func(r rune) rune {
		if at := slices.Index(cyrillic, unicode.ToLower(r)); at >= 0 {
			return latin[at]
		}
		return r
	}, text)
}

func nearReadings(n *normalize.Normalizer, query string) (readings []reading) {
	const shortest, longest = 4, 30
	for _, s := range splitsOf(n, query) {
		if form := keys.Form(n, s.number); len(form) >= shortest && len(form) <= longest && strings.ContainsFunc(form, unicode.IsDigit) {
			readings = append(readings, reading{reason: Near, keys: oneSlipFrom(form), accepts: func(e match.Entry) bool { return s.hasBrand(n, e) }})
		}
	}
	return readings
}

// oneSlipFrom returns the numbers with one character more, less or different, or two swapped.
func oneSlipFrom(number string) (near []string) {
	chars := []rune(number)
	for i := range len(chars) + 1 {
		head, tail := string(chars[:i]), chars[i:]
		for _, c := range "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
			near = append(near, head+string(c)+string(tail))
			if len(tail) > 0 {
				near = append(near, head+string(c)+string(tail[1:]))
			}
		}
		if len(tail) > 0 {
			near = append(near, head+string(tail[1:]))
		}
		if len(tail) > 1 {
			near = append(near, head+string(tail[1])+string(tail[0])+string(tail[2:]))
		}
	}
	return near
}
