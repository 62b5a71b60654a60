package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A title may remark that its goods are not the part whose number they carry: "compatible toner",
// "used", "refill kit", "clip only".

// remarks is a set of them.
type remarks uint8

const (
	saysCopy     remarks = 1 << iota // another maker's copy of the part
	saysUsed                         // second-hand
	saysDerived                      // a refill, an empty one, an alternative
	saysPiece                        // a kit that has the part, or a piece of it
	saysOriginal                     // the maker's own

	otherGoods = saysCopy | saysUsed // these alone show another thing
)

// remarkWords are in small letters. A final * stands for any ending.
var remarkWords = map[remarks]string{
	saysCopy: "compatible compatibles compatibile compatibili compatibel* compatível kompatibel kompatible* " + //nolint:misspell // Italian
		"kompatybiln* zamiennik совместимы* совместима* сумісни* сумісна",
	saysUsed: "used gebraucht* gebruikt* usado usato używan*",
	saysDerived: "refill* empty aftermarket replica imitation generic alternativ* clone nachfüll* leer leere* recharge vide vacío vuoto " +
		"navul* pusty заправ* пуст* аналог*",
	saysPiece: "only kit clip clips bracket cover screw screws bolt bolts gasket seal hardware holder sample manual " +
		"accessory spare nur halter schraube dichtung",
	saysOriginal: "original* genuine origineel oryginal* оригинал* оригінал*",
}

// These words beside "compatible" or "used" change what it means.
var (
	prepositions = strings.Fields("with w for to in on as by at mit für zu avec pour con com para per met voor z ze do с со для з")
	consumables  = strings.Fields("toner toners ink inks cartridge cartridges drum ribbon tape label labels battery lamp filter replacement")
	denials      = strings.Fields("not non never be been when is are if widely commonly")
)

func (r *Row) says(wanted remarks) remarks {
	if !r.remarksKnown {
		r.remarks = r.readRemarks()
		r.remarksKnown = true
	}
	return r.remarks & wanted
}

// goods is says(otherGoods).
func (r *Row) goods() remarks {
	if !r.remarksKnown && !mayTellOfOtherGoods(r.title) {
		return 0
	}
	return r.says(otherGoods)
}

func (r *Row) readRemarks() (found remarks) {
	for start := 0; start < len(r.title); {
		end := endOfWord(r.title, start)
		remark := remarkOf(r.title[start:end])
		before, after := r.title[:start], r.title[end:]
		switch remark {
		case saysCopy:
			remark = r.readCompatible(before, after)
		case saysUsed:
			if isOneOf(prepositions, FirstWord(after)) || isOneOf(denials, lastWord(before)) {
				remark = 0
			}
		}
		found |= remark
		start = end + 1
	}
	return found
}

// readCompatible tells "HP CF283A compatible toner" from "Fox shock, compatible with Jeep JK".
// Where it cannot tell, as in "iPod compatible dock", it gives the weaker saysDerived.
func (r *Row) readCompatible(before, after string) remarks {
	previous, next := lastWord(before), FirstWord(after)
	if isOneOf(prepositions, next) {
		if r.isNamedIn(after) && !r.isNamedIn(before) || previous == "" {
			return saysCopy
		}
		return 0
	}
	isSetApart := previous == "" || strings.HasSuffix(before, "(") || next == "" && !strings.HasSuffix(before, previous+" ")
	if isSetApart || r.isNamedIn(previous) || r.isNamedIn(next) || isOneOf(consumables, previous) || isOneOf(consumables, next) {
		return saysCopy
	}
	return saysDerived
}

// isNamedIn reports whether a text has the row's brand or number as a word.
func (r *Row) isNamedIn(text string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word Span) bool {
		isBrand := r.HasName() && strings.EqualFold(word.Of(text), FirstWord(r.Brand))
		isNumber := r.isNumbered() && familyOf(numberIn(r.Scope, word.Of(text))) == familyOf(r.core)
		return isBrand || isNumber
	})
}

func isOneOf(words []string, word string) bool { return slices.Contains(words, strings.ToLower(word)) }

func lastWord(text string) string {
	text = strings.TrimRightFunc(text, isPunctuation)
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return !isPunctuation(r) })):]
}

// endOfWord returns where the letters that start at i end.
func endOfWord(text string, i int) int {
	for i < len(text) {
		if isLetter(text[i] &^ smallBit) {
			i++
			continue
		}
		if text[i] < utf8.RuneSelf {
			break
		}
		char, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsLetter(char) {
			break
		}
		i += size
	}
	return i
}

// smallBit is what a small ASCII letter has and its capital lacks.
const smallBit = 'a' - 'A'
