package columns

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A meaning is a set of the things that words stand for. words.txt has the words.
type meaning uint64

const (
	code meaning = 1 << iota
	sku
	item
	part
	article
	reference
	mpn
	model
	maker
	brand
	vendor
	own
	barcode
	name
	description
	short
	long
	condition
	url
	price
	cost
	list
	net
	gross
	tax
	with
	without
	sale
	floor
	core
	currency
	discount
	percent
	each
	per
	basis
	priceBreak
	from
	quantity
	stock
	available
	warehouse
	place
	total
	pack
	carton
	multiple
	minimum
	order
	selling
	cents
	valid
	until
	measure
	incoming
	committed
	soldOut
	offSale
	not
	old
	other
	filler
	designator
	alternate
)

// meaningNames are in the order of the constants.
var meaningNames = strings.Fields(`code sku item part article reference mpn model maker brand vendor own barcode name
	description short long condition url price cost list net gross tax with without sale floor core currency discount percent
	each per basis break from quantity stock available warehouse place total pack case multiple minimum order
	selling cents valid until measure incoming committed soldout offsale not old other filler designator alternate`)

func (m meaning) has(some meaning) bool { return m&some != 0 }

func (m meaning) String() string {
	var names []string
	for i, word := range meaningNames {
		if (m &^ filler).has(1 << i) {
			names = append(names, word)
		}
	}
	return strings.Join(names, " + ")
}

func parseMeaning(text string) (m meaning, err error) {
	for _, word := range strings.Fields(strings.ReplaceAll(strings.ToLower(text), "+", " ")) {
		// The names of fields are meanings too.
		if same, ok := map[string]string{"gtin": "barcode", "title": "name", "min_order": "minimum", "unit": "measure"}[word]; ok {
			word = same
		}
		i := slices.Index(meaningNames, word)
		if i < 0 {
			return 0, fmt.Errorf("%q is not one of %s", word, strings.Join(meaningNames, ", "))
		}
		m |= 1 << i
	}
	return m, nil
}

//go:embed words.txt
var wordTable string

// A Vocabulary gives words their meanings.
type Vocabulary struct {
	words, stems map[string]meaning
	// released lacks the words that were added after release b0eda32, and american those that America does not use.
	released, american *Vocabulary
	// starts gives the abbreviations of the standard words, which few files need. The released vocabulary has none.
	starts func() map[string]meaning
}

func newVocabulary() *Vocabulary {
	return &Vocabulary{words: map[string]meaning{}, stems: map[string]meaning{}}
}

var standard = sync.OnceValue(func() *Vocabulary {
	v := newVocabulary()
	v.released, v.american = newVocabulary(), newVocabulary()
	for line := range strings.Lines(wordTable) {
		label, entries, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		m, _ := parseMeaning(label) // a test checks the table
		american, others, _ := strings.Cut(entries, "|")
		v.add(american+","+others, m)
		v.american.add(american, m)
		if !strings.HasPrefix(label, "+") {
			v.released.add(american+","+others, m)
		}
	}
	v.starts = sync.OnceValue(v.abbreviations)
	return v
})

func (v *Vocabulary) add(entries string, m meaning) {
	for entry := range strings.SplitSeq(entries, ",") {
		if table, key := v.placeOf(entry); key != "" {
			table[key] |= m
		}
	}
}

func (v *Vocabulary) placeOf(entry string) (table map[string]meaning, key string) {
	key = strings.Join(split(entry), "")
	if strings.HasSuffix(strings.TrimSpace(entry), "*") {
		return v.stems, key
	}
	return v.words, key
}

// NewVocabulary adds a user's words, each with its meanings, to the standard ones.
func NewVocabulary(extra map[string]string) (*Vocabulary, error) {
	if len(extra) == 0 {
		return standard(), nil
	}
	v := standard().clone()
	v.released, v.american = standard().released.clone(), standard().american.clone()
	for _, entry := range slices.Sorted(maps.Keys(extra)) {
		m, err := parseMeaning(extra[entry])
		if err != nil {
			return nil, fmt.Errorf("the meaning of %q: %w", entry, err)
		}
		for _, each := range []*Vocabulary{v, v.released, v.american} {
			table, key := each.placeOf(entry)
			table[key] = m
		}
	}
	return v, nil
}

//go:embed order_words.txt
var orderWordTable string

// NewOrderVocabulary is NewVocabulary for the header of an order.
func NewOrderVocabulary(extra map[string]string) (*Vocabulary, error) {
	words := map[string]string{}
	for line := range strings.Lines(orderWordTable) {
		label, entries, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for entry := range strings.SplitSeq(strings.ReplaceAll(entries, "|", ","), ",") {
			words[strings.TrimSpace(entry)] = label
		}
	}
	maps.Copy(words, extra)
	return NewVocabulary(words)
}

func (v *Vocabulary) clone() *Vocabulary {
	return &Vocabulary{words: maps.Clone(v.words), stems: maps.Clone(v.stems), starts: v.starts}
}

// spellOut replaces the signs that are words, and the letters that have no plain form to fall back on.
var spellOut = strings.NewReplacer("#", " no ", "№", " no ", "°", "o ", "º", "o ", "%", " percent ", "@ ", " from ",
	"ł", "l", "Ł", "L", "ß", "ss", "ı", "i")

// split parts a header into folded words and numbers: at punctuation, and where the case changes.
func split(header string) (words []string) {
	header = spellOut.Replace(header)
	letters := slices.DeleteFunc([]rune(norm.NFKD.String(header)), func(r rune) bool { return unicode.Is(unicode.Mn, r) })
	start := 0
	for i := 0; i <= len(letters); i++ {
		isGap := i == len(letters) || !unicode.IsLetter(letters[i]) && !unicode.IsDigit(letters[i])
		if i > start && (isGap || startsWord(letters, i)) {
			words = append(words, strings.ToLower(string(letters[start:i])))
			start = i
		}
		if isGap {
			start = i + 1
		}
	}
	return words
}

func startsWord(letters []rune, i int) bool {
	before, r := letters[i-1], letters[i]
	lowerFollows := i+2 < len(letters) && unicode.IsLower(letters[i+1]) && unicode.IsLower(letters[i+2]) // but not a plural, as in EANs
	return unicode.IsDigit(before) != unicode.IsDigit(r) || unicode.IsUpper(r) && (unicode.IsLower(before) || lowerFollows)
}

// lookup knows a whole word, or one that starts with a stem.
func (v *Vocabulary) lookup(word string) meaning {
	const longestEnding = 10 // in bytes
	if m, ok := v.words[word]; ok {
		return m
	}
	for end := len(word); end > 0 && end >= len(word)-longestEnding; end-- {
		if m, ok := v.stems[word[:end]]; ok {
			return m
		}
	}
	return 0
}

// abbreviations has each start of a word, with what all the words mean that start so, if they agree.
func (v *Vocabulary) abbreviations() map[string]meaning {
	const fewestLetters = 3
	starts := map[string]meaning{}
	for _, table := range []map[string]meaning{v.words, v.stems} {
		for word, m := range table {
			letters := 0
			for end := range word {
				if earlier, isKnown := starts[word[:end]]; isKnown && earlier != m {
					starts[word[:end]] = 0
				} else if letters >= fewestLetters {
					starts[word[:end]] = m
				}
				letters++
			}
		}
	}
	return starts
}

// compound reads a word such as Lagerbestand or vendorcode. Where only its last part is known,
// that counts, and whole is false.
func (v *Vocabulary) compound(word string) (m meaning, whole bool) {
	const minHead = 5
	if m := v.parts(word, 0); m != 0 {
		return m, true
	}
	for at := 1; at+minHead <= len(word); at++ {
		if m := v.words[word[at:]]; m.has(price | stock | quantity | code | aside) {
			return m, false
		}
	}
	return 0, false
}

func (v *Vocabulary) parts(word string, depth int) meaning {
	const maxParts = 4
	for end := len(word); end >= 2 && depth < maxParts; end-- {
		first, rest := v.words[word[:end]], word[end:]
		// Of words of two letters, only a few are ever run together with others.
		if first == 0 || end == 2 && !first.has(code|cost|list|part) || first == filler && end < 4 {
			continue
		}
		if rest == "" {
			return first
		}
		for _, next := range []string{rest, strings.TrimPrefix(rest, "s")} { // as in Einkauf-s-preis
			if more := v.parts(next, depth+1); more != 0 {
				return first | more
			}
		}
	}
	return 0
}
