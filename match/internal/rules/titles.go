package rules

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// A title may have the row's number: a word with a digit that is distinctive, and no size, year or
// capacity. What follows "for", "fits" or "replaces" is another part's, unless the title says that
// the goods are original. So is any number of goods that call themselves compatible.

// A Span is a piece of the start of a title. The zero value is none.
type Span struct{ From, To uint8 }

// Of returns the piece.
func (s Span) Of(title string) string { return title[s.From:s.To] }

const (
	// maxTitle is how much of a title is read. A Span can point into that.
	maxTitle    = 250
	maxMentions = 4
)

func (r *Row) readTitle() {
	if !hasDigit(r.title) || r.says(saysCopy) != 0 {
		return
	}
	others := len(r.mentions)
	own := ownWords(r.title)
	words := own
	if r.says(saysOriginal) != 0 {
		words = wordsOf(r.title)
	}
	for _, word := range words {
		text := word.Of(r.title)
		if !hasDigit(text) {
			continue
		}
		r.addWord(word, !slices.Contains(own, word))
		if number, _, hasOption := strings.Cut(text, "#"); hasOption { // as in CF283A#B19
			r.addWord(Span{word.From, word.From + uint8(len(number))}, true)
		}
	}
	// A title with many numbers lists other parts.
	if len(r.mentions)-others > maxMentions {
		r.mentions = slices.DeleteFunc(r.mentions, func(m mention) bool { return m.isWeak })
	}
	if len(r.mentions)-others > maxMentions {
		r.mentions = r.mentions[:others]
	}
	for _, m := range r.mentions {
		if !r.isNumbered() && m.place == rowplace.InTitle && !m.isWeak { // sellers put the fullest last
			r.NumberFrom, r.InTitle = rowplace.InTitle, m.word
		}
	}
}

func (r *Row) addWord(word Span, isWeak bool) {
	least := distinctiveInBrand
	if isWeak {
		least = distinctiveAlone
	}
	text := word.Of(r.title)
	if key := numberIn(r.Scope, text); Distinctiveness(key) >= least && !isMeasure(text) {
		r.addMention(mention{key: key, place: rowplace.InTitle, word: word, isWeak: isWeak})
	}
}

// NumbersIn yields every word of a title that has a digit, as a number at the coarsest step.
func NumbersIn(scope normalize.Scope, title string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !mayHaveDigit(title) {
			return
		}
		for _, word := range wordsOf(title) {
			if text := word.Of(title); strings.ContainsFunc(text, unicode.IsDigit) && !yield(numberIn(scope, text)) {
				return
			}
		}
	}
}

func numberIn(scope normalize.Scope, text string) string {
	form, marker := scope.AppendForm(make([]byte, 0, usualNumber), scope.ReadCell(text).Number, normalize.IgnoreMarks)
	if marker.Letter != 0 {
		form = append(form, marker.Letter)
	}
	return string(form)
}

// ownWords returns the words of a title that speak of its own part.
func ownWords(title string) (own []Span) {
	words := wordsOf(title)
	for i, word := range words {
		if namesAnother(word.Of(title)) {
			// As in "Case for phones - 8227-WB", a last word that is set apart is the part's own again.
			last := words[len(words)-1]
			if i < len(words)-2 && strings.HasSuffix(strings.TrimSpace(title[:last.From]), " -") {
				own = append(own, last)
			}
			return own
		}
		if !strings.HasPrefix(strings.ToLower(word.Of(title)), "w/") {
			own = append(own, word)
		}
	}
	return own
}

func namesAnother(word string) bool {
	word = strings.ToLower(word)
	switch word {
	case "for", "fits", "fit", "replaces", "replacing", "supersedes", "compatible", "equivalent", "suits", "oe",
		"für", "ersetzt", "passend", "pour", "remplace", "para", "sustituye", "sostituisce", "voor", "vervangt",
		"zastępuje", "для", "аналог":
		return true
	}
	return strings.HasPrefix(word, "f/") && len(word) > 2 && !isDigit(word[2])
}

func wordsOf(title string) (words []Span) {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:()[]|"`, r) }
	isEdge := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	at := 0
	for field := range strings.FieldsFuncSeq(title, isBreak) {
		word := strings.TrimFunc(field, isEdge)
		from := at + strings.Index(title[at:], word)
		at = from + len(word)
		if at > maxTitle {
			break
		}
		if word != "" {
			words = append(words, Span{uint8(from), uint8(at)})
		}
	}
	return words
}

const (
	figure = `\d{1,5}(?:\.\d+)?`
	units  = `mm|cm|in|inch|ft|oz|lbs?|kg|ml|cc|qt|gal|[kmgt]b|[kmg]bps|[kmg]?hz|k?w|k?v|vac|vdc|va|m?ah|rpm|psi|hp|nm|btu|dpi|mp|p|i|pk|pcs?|ct|pt`
)

var measure = regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
	figure + `(?:[-/x×]` + figure + `)*-?(?:` + units + `)`, // 500GB, 55-200mm
	`\d{1,3}(?:\.\d+)?-?[malgkx]?`,                          // 5.0L
	`\d\d?(?:st|nd|rd|th)`, `\d+-(?:way|pin|bit|ply|cup|ton|amp)`, `(?:usb|ddr|cat|sata|rj|pc)-?\d(?:\.\d|\d|e)?`,
	figure + `(?:[x×]` + figure + `)+[a-z]*`,     // 1920x1080
	figure + `(?:[-/]` + figure + `)*-[a-z]{4,}`, // 24-port
	`(?:19|20)\d\d(?:[-/](?:19|20)?\d\d)?`,       // 2005-2010
	`\d{1,4}(?:/\d{1,4})+[a-z]*`,                 // 10/100/1000
	`\d+-in-\d+`, `f/[\d.]+(?:-[\d.]+)?[a-z]?`, `802\.11.*`, `\d{3}/\d\d-?z?r\d\d`, `\d+w-?\d\d`,
}, "|") + `)$`)

func isMeasure(word string) bool { return mayBeMeasure(word) && measure.MatchString(word) }
