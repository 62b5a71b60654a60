package columns

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxHeader = 120 // bytes; a longer cell is prose
	maxPhrase = 4   // words
)

// A header is what the words of a column's name say.
type header struct {
	meaning
	text    string
	words   []string
	unknown []string
	numbers []int
}

// read leaves out words that say nothing because most headers of the file have them.
func (v *Vocabulary) read(text string, everywhere map[string]bool) header {
	h := header{text: text}
	if len(text) > maxHeader {
		return h
	}
	h.words = split(text)
	for rest := h.words; len(rest) > 0; {
		m, length := v.phrase(rest)
		word := rest[0]
		number, err := strconv.Atoi(word)
		switch {
		case m != 0:
		case err == nil:
			h.numbers = append(h.numbers, number)
		case everywhere[word] || isCurrencyWord(word):
		default:
			var whole bool
			if m, whole = v.compound(word); !whole {
				h.unknown = append(h.unknown, word)
			}
		}
		h.meaning |= m
		rest = rest[length:]
	}
	// "Price per" heads a count, but "Price per 100" and "Price per case" head a price.
	if h.has(basis) && (len(h.numbers) > 0 || len(h.unknown) > 0 || h.has(each|pack|carton|item|part)) {
		h.meaning = h.meaning&^basis | price | per
	}
	h.settleTax()
	return h
}

// phrase finds the longest entry at the start of some words.
func (v *Vocabulary) phrase(words []string) (m meaning, length int) {
	for length = min(len(words), maxPhrase); length > 1; length-- {
		if m := v.words[strings.Join(words[:length], "")]; m != 0 {
			return m, length
		}
	}
	return v.lookup(words[0]), 1
}

// settleTax turns "incl. VAT" into gross and "excl. VAT" into net, which leaves tax for the tax itself.
func (h *header) settleTax() {
	switch {
	case h.has(without) && h.has(tax|price|cost|list):
		h.meaning = h.meaning&^tax | net
	case h.has(with) && h.has(tax|price|cost|list), h.has(tax) && h.has(price) && strings.Contains(h.text, "+"):
		h.meaning = h.meaning&^tax | gross
		if !h.has(with) { // "price + VAT"
			h.meaning = h.meaning&^gross | net
		}
	}
}

func isCurrencyWord(word string) bool {
	return slices.Contains([]string{"usd", "eur", "euro", "gbp", "cad", "aud", "chf", "pln", "zl", "czk", "sek", "nok", "dkk",
		"rub", "uah", "kzt", "byn", "mxn", "cny", "jpy", "руб", "грн", "гривня", "тенге"}, word)
}

// readAll reads a file's headers together.
func (v *Vocabulary) readAll(texts []string) []header {
	const minHeaders = 3
	counts, everywhere := map[string]int{}, map[string]bool{}
	for _, text := range texts {
		if len(text) <= maxHeader {
			words := split(text)
			slices.Sort(words)
			for _, word := range slices.Compact(words) {
				counts[word]++
			}
		}
	}
	for word, n := range counts {
		everywhere[word] = n >= minHeaders && 2*n > len(texts)
	}
	headers := make([]header, len(texts))
	for i, text := range texts {
		headers[i] = v.read(text, everywhere)
	}
	return headers
}

// Roles counts the roles that a row's cells would have as headers, to tell the header from other rows.
func (v *Vocabulary) Roles(cells []string) int {
	found := map[Role]bool{}
	for _, h := range v.readAll(cells) {
		// SKU-1001 is a value, but EAN13 and Price 2 are headers.
		isValue := len(h.numbers) > 0 && !h.has(barcode|money|counts)
		if role, points := h.likeliest(); points >= fair && !isValue {
			found[role] = true
		}
	}
	return len(found)
}

var perCount = regexp.MustCompile(`(?i)(?:/|(?:^|[^\pL])(?:per|pro|je|par|por|za|за))[ _]*(10{1,3})(?:\D|$)`)

// unitsPriced reads "per 100" and "each". It is 0 where the header does not say.
func (h header) unitsPriced() int {
	if found := perCount.FindStringSubmatch(h.text); found != nil {
		n, _ := strconv.Atoi(found[1])
		return n
	}
	if h.has(each) && !h.has(pack|carton) {
		return 1
	}
	return 0
}
