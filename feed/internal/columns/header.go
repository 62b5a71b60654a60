package columns

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

const (
	maxHeader = 400 // bytes; a longer cell is prose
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
	if len(text) > maxHeader {
		return header{text: text}
	}
	h := v.readWords(strings.TrimSuffix(text, ".value"), everywhere) // as JSON gives an amount that has a unit beside it
	// A note may follow a price's own words, as in "Net price (VAT +23%)".
	if at := strings.IndexByte(text, '('); at > 0 {
		if own := v.readWords(text[:at], everywhere); own.has(money) {
			h = own.withNote(v.readWords(text[at:], everywhere))
		}
	}
	h.text = text
	// "Price per" heads a count, but "Price per 100" and "Price per case" head a price.
	switch endsInPer := len(h.words) > 0 && v.lookup(h.words[len(h.words)-1]) == per; {
	case endsInPer && h.has(basis|price|cost):
		h.meaning = basis
	case h.has(basis) && (slices.Contains(h.words, "per") || len(h.numbers) > 0 || len(h.unknown) > 0 || h.has(each|pack|carton|item|part)):
		h.meaning = h.meaning&^basis | price | per
	}
	if h.has(not) && h.has(stock|available) {
		h.meaning |= soldOut
	}
	h.settleTax()
	h.settleUnit()
	return h
}

func (v *Vocabulary) readWords(text string, everywhere map[string]bool) header {
	h := header{text: text, words: split(text)}
	shortened, previous := wordsBeforeDots(text), ""
	for rest := h.words; len(rest) > 0; {
		m, length := v.phrase(rest)
		word := rest[0]
		number, err := strconv.Atoi(word)
		switch {
		case m != 0:
		case err == nil && number < 100 && previous == "fy": // a fiscal year
			h.numbers = append(h.numbers, 2000+number)
		case err == nil:
			h.numbers = append(h.numbers, number)
		case everywhere[word] || cells.IsCurrencyWord(word):
		default:
			var whole bool
			if m, whole = v.compound(word); m == 0 && v.starts != nil && slices.Contains(shortened, word) {
				m = v.starts()[word]
				whole = m != 0
			}
			if !whole {
				h.unknown = append(h.unknown, word)
			}
		}
		h.meaning |= m
		previous, rest = word, rest[length:]
	}
	return h
}

// wordsBeforeDots returns the "mag" of "Stan mag.", but not the "item" of a path such as "item.price".
func wordsBeforeDots(text string) (words []string) {
	for field := range strings.FieldsSeq(text) {
		if !strings.HasSuffix(field, ".") {
			continue
		}
		for part := range strings.SplitSeq(field, ".") {
			if all := split(part); len(all) > 0 {
				words = append(words, all[len(all)-1])
			}
		}
	}
	return words
}

// withNote adds to a price's header what a note can say of a price. The rest of the note is a remark.
func (h header) withNote(note header) header {
	h.meaning |= note.meaning & (money | tax | with | without | each | per | pack | carton | cents | priceBreak | old)
	h.words = append(h.words, note.words...)
	switch {
	case note.has(tax) && !note.has(with|without) && !strings.Contains(note.text, "+"):
		h.meaning |= with
	case note.has(percent) && !note.has(tax):
		h.meaning |= percent
	case !note.has(tax|with|without) && len(note.unknown) == 0 || note.year() > 0:
		h.numbers = append(h.numbers, note.numbers...)
		h.meaning |= note.meaning & (from | quantity)
	}
	return h
}

// year returns the latest year that the header names, or 0.
func (h header) year() (year int) {
	const earliest, latest = 2005, 2099 // 2000 is more often a quantity
	for _, n := range h.numbers {
		if n >= earliest && n <= latest {
			year = max(year, n)
		}
	}
	return year
}

// phrase finds the longest entry at the start of some words.
func (v *Vocabulary) phrase(words []string) (m meaning, length int) {
	for length = min(len(words), maxPhrase); length > 1; length-- {
		// The s of "Precio s/IVA" makes no plural.
		last := words[length-1]
		beginsNext := len(last) == 1 && length < len(words) && v.words[last+words[length]] != 0
		if m := v.words[strings.Join(words[:length], "")]; m != 0 && !beginsNext {
			return m, length
		}
	}
	return v.lookup(words[0]), 1
}

// settleTax turns "incl. VAT" into gross and "excl. VAT" into net, which leaves tax for the tax itself.
func (h *header) settleTax() {
	isPrice := h.has(price | cost | list | selling)
	switch {
	case h.has(without) && (h.has(tax) || isPrice && !h.has(discount)):
		h.meaning = h.meaning&^tax | net
	case h.has(with) && h.has(tax) && !h.has(net), h.has(with) && isPrice && !h.has(net|discount) && len(h.unknown) == 0:
		h.meaning = h.meaning&^tax | gross
	case h.has(tax) && isPrice && (strings.Contains(h.text, "+") || h.has(net)):
		h.meaning = h.meaning&^tax | net
	default:
		return
	}
	if h.has(percent) && !h.has(discount) { // the rate of the tax
		h.meaning &^= percent
		h.numbers = slices.DeleteFunc(h.numbers, func(n int) bool { return n < 100 })
	}
}

// unitAfter finds what follows a slash or "per", up to any further remark.
var unitAfter = regexp.MustCompile(`(?i)(?:/|(?:^|[^\pL])(?:per|pro|je|par|por|al|za|за))[ _]*([^()\[\],;€$£]+(?:,000)?)`)

// per reads "per 100", "/m" and "each". It is the zero Unit where the header does not say.
func (h header) per(units cells.Units) cells.Unit {
	spaced := strings.Join(h.words, " ") // for PricePer100
	for _, text := range []string{h.text, spaced} {
		found := unitAfter.FindStringSubmatch(text)
		if found == nil {
			continue
		}
		// The unit may have more words after it, as in "per 100 net".
		for words := strings.Fields(strings.ReplaceAll(found[1], "_", " ")); len(words) > 0; words = words[:len(words)-1] {
			unit, ok := units.Per(strings.Join(words, " "))
			isDate := text == h.text && strings.HasPrefix(found[0], "/") && unit.Count%10 != 0 && unit.Count > 1 && !unit.IsPack
			if ok && !isDate && (h.year() == 0 || unit.Count%50 == 0) {
				return unit
			}
		}
	}
	switch {
	case h.has(pack | carton):
		return cells.Unit{Measure: cells.Package, Count: 1, IsPack: true}
	case h.has(each):
		return cells.Unit{Count: 1}
	}
	return cells.Unit{}
}

// settleUnit keeps the kg of "Price per kg" from making the column one of weights.
func (h *header) settleUnit() {
	if !h.has(money) {
		return
	}
	if unit := h.per(cells.Units{}); unit.IsMeasured() || unit.Count > 1 {
		isUnit := func(word string) bool { _, ok := (cells.Units{}).Per(word); return ok }
		h.unknown = slices.DeleteFunc(h.unknown, isUnit)
		if unit.IsMeasured() {
			h.meaning &^= other
		}
	}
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

// CountFields counts the fields that a row's cells would name, to tell the header from other rows.
func (v *Vocabulary) CountFields(row []string) int {
	const longestName = 120 // bytes; a title may well speak of prices
	found := map[Field]bool{}
	for _, h := range v.readAll(row) {
		// SKU-1001 is a value, but EAN13 and Price 2 are headers.
		isValue := len(h.numbers) > 0 && !h.has(barcode|money|counts)
		if f, points := h.likeliest(); points >= fair && !isValue && len(h.text) <= longestName {
			found[f] = true
		}
	}
	return len(found)
}
