package match

import (
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A keyMaker spells the keys under which an [Index] finds a row. It is for one goroutine.
type keyMaker struct {
	normalizer *normalize.Normalizer
	general    normalize.Scope
	key        []byte
	offer      feed.Row

	brandKeys map[brandName][]string
}

// A brandName is a brand as it was written, and its key after aliases.
type brandName struct{ written, key string }

func newKeyMaker(n *normalize.Normalizer) *keyMaker {
	return &keyMaker{normalizer: n, general: n.For("", ""), brandKeys: map[brandName][]string{}}
}

// all returns the keys of a product, sorted.
func (m *keyMaker) all(rows []batch.Matched) (all []string) {
	for i := range rows {
		m.each(&rows[i], func(key []byte) { all = append(all, string(key)) })
	}
	if len(rows) > usualOffers { // whose keys mostly repeat
		slices.Sort(all)
		all = slices.Clone(slices.Compact(all))
	}
	for _, key := range all {
		all = keys.AppendStarts(all, key)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// each gives a row's keys but for the starts of its numbers, some more than once. It reuses the key's memory.
func (m *keyMaker) each(row *batch.Matched, add func(key []byte)) {
	addText := func(key string) {
		m.key = append(m.key[:0], key...)
		add(m.key)
	}
	row.Unpack(&m.offer)
	for code := range rules.Barcodes(&m.offer) {
		if !code.IsPlaceholder() {
			m.key = keys.AppendBarcode(m.key[:0], code)
			add(m.key)
		}
	}
	m.eachNumber(row, addText)
	m.key = keys.AppendSKU(m.key[:0], m.offer.SKU)
	add(m.key)
	for _, key := range m.keysOfBrand(row.Identity()) {
		addText(key)
	}
	m.key = keys.EachWordKey(m.key, m.offer.Title, add)
	for _, r := range m.offer.Relations {
		if isNumber := keys.Form(m.normalizer, r.Number) != ""; isNumber {
			addText(keys.Relation(m.normalizer, r.Kind, r.Number))
		}
	}
}

// eachNumber allows for a query that knows no brand or supplier, and so may come with or without their prefixes.
func (m *keyMaker) eachNumber(row *batch.Matched, add func(key string)) {
	var last string
	addKeys := func(scope normalize.Scope, number string) {
		isReman := row.Condition == rules.Reman
		if isReman && !row.LetterCounts {
			_, marker := scope.AppendForm(nil, number, normalize.IgnoreMarks)
			isReman = marker.Letter == 0
		}
		for _, key := range scope.IndexKeys(number, isReman) {
			add(key)
			last = key
		}
	}
	number := row.Cell().Number
	addKeys(row.Identity().Scope, number)
	for text := range waysToAsk(row, number) {
		addKeys(m.general, text)
	}
	// And as keys.Written has it, with its zeros and its prefix, so that its start is found as it is written.
	if m.key = keys.AppendLettersAndDigits(m.key[:0], number); string(m.key) != last && keys.IsNumber(m.key) {
		add(string(m.key))
	}
}

// waysToAsk yields the texts that a person may take for a row's number. One is the cell as the
// default table reads it, so that no learned rule makes a number harder to find.
func waysToAsk(row *batch.Matched, number string) iter.Seq[string] {
	return func(yield func(string) bool) {
		withoutCode, _ := row.Identity().Scope.CutCode(normalize.Prefix, number)
		ways := [...]string{row.MPN(), number, withoutCode, rules.CellLessLabel(row.MPN()), row.MPN()}
		if number != row.MPN() || withoutCode != number {
			ways[len(ways)-1] = rules.CellByDefault(row.Brand, row.MPN())
		}
		for i, text := range ways {
			if !slices.Contains(ways[:i], text) && !yield(text) {
				return
			}
		}
	}
}

func (m *keyMaker) keysOfBrand(identity rules.Identity) []string {
	name := brandName{identity.Brand, identity.Scope.Brand()}
	all, isKnown := m.brandKeys[name]
	if !isKnown && identity.HasName() {
		all = keys.AppendWords([]string{keys.Brand(name.key), keys.Brand(normalize.Brand(name.written))}, name.written)
		m.brandKeys[name] = all
	}
	return all
}
