package cells

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Price is an amount as it was written. The zero value is "no price".
type Price struct {
	Micros   int64
	IsStated bool
	// Sign is its currency's sign or code, and Per what follows a slash or "per", as in "$24.00/DZ".
	Sign, Per string
	// HasMark says that it has a decimal or a thousands mark.
	HasMark bool
}

// Price reads a price as people write it: "$1,355.90", "1.355,90 €", "1 355,9". It is rounded to six decimals.
func (m *Marks) Price(s string) (Price, error) {
	amount := strings.TrimPrefix(s, "$")
	if micros, mark := plainPrice(amount); mark != 0 && (m.Declared == 0 || m.Declared == mark) {
		m.Saw(mark)
		return Price{Micros: micros, IsStated: true, Sign: s[:len(s)-len(amount)], HasMark: true}, nil
	}
	return m.anyPrice(s)
}

func (m *Marks) anyPrice(s string) (Price, error) {
	s, per := cutPer(s)
	s, m = m.writeOut(s)
	number, sign, ok := cutNumber(noCents.Replace(s))
	switch {
	case !ok && IsNoPrice(s):
		return Price{}, nil
	case !ok, sign != "" && !IsCurrency(sign):
		return Price{}, ErrPrice
	}
	micros, err := m.micros(number)
	if err != nil {
		return Price{}, err
	}
	return Price{Micros: micros, IsStated: true, Sign: sign, Per: per, HasMark: strings.ContainsAny(number, ".,")}, nil
}

// noCents takes the dash off "12,-", and the star off a price with a footnote.
var noCents = strings.NewReplacer(",-", "", ".-", "", "*", "")

// plainPrice is a short cut for the usual forms, 12.50 and 12,50. The mark is 0 for any other.
func plainPrice(s string) (micros int64, mark byte) {
	const microsPerCent = Million / 100
	at := len(s) - len(".00")
	if at < 1 || s[at] != '.' && s[at] != ',' {
		return 0, 0
	}
	whole, isWhole := PlainCount(s[:at])
	cents, isCents := PlainCount(s[at+1:])
	if !isWhole || !isCents {
		return 0, 0
	}
	return int64(whole)*Million + int64(cents)*microsPerCent, s[at]
}

// HasCents is true of 12.50 and 12,50.
func HasCents(s string) bool {
	_, mark := plainPrice(s)
	return mark != 0
}

var perWords = []string{"/", " per ", " pro ", " je ", " par ", " por ", " za ", " за "}

// PerIn returns the Per of a price, whether or not the rest can be read.
func PerIn(price string) string {
	_, per := cutPer(price)
	return per
}

func cutPer(s string) (price, per string) {
	if strings.IndexByte(s, '/') < 0 && strings.IndexByte(s, ' ') < 0 {
		return s, ""
	}
	for _, word := range perWords {
		if before, after, ok := strings.Cut(s, word); ok && HasDigit(before) {
			price, per = strings.TrimSpace(before), strings.TrimSpace(after)
			break
		}
	}
	if price, ok := cutEach(s); ok && per == "" {
		return price, "each"
	}
	if per == "" {
		return s, ""
	}
	// 10/12 is a date or two prices, but 18.50/100 is a price.
	isQuote := strings.ContainsFunc(per, unicode.IsLetter) || slices.Contains([]string{"100", "1000", "1,000", "1.000"}, per)
	if _, ok := (Units{}).Per(per); !ok || !isQuote {
		return s, ""
	}
	return price, per
}

// cutEach takes the word off "12.50 ea".
func cutEach(s string) (price string, ok bool) {
	price, word, _ := strings.Cut(s, " ")
	word = strings.TrimSuffix(word, ".")
	return price, HasDigit(price) && (strings.EqualFold(word, "ea") || strings.EqualFold(word, "each"))
}

var (
	noPriceWords = words(`call, poa, por, na, n/a, tbd, tba, quote, rfq, null, nan, none, nla, a.A., p.o.a., n.c., o.a., Н/Д`)
	// askWords say "ask us" in a phrase of any length.
	askWords = regexp.MustCompile(`request|application|^(please)?(call|contact|ask)|quote|[ei]nquir|anfrage|demande|devis|consult|` +
		`richiesta|aanvraag|zapytani|dotaz|запрос|запит|договір|договор|уточн|звонит|liênhệ`)
)

// IsNoPrice is true of what sellers write where they give no price.
func IsNoPrice(s string) bool {
	word := Fold(s)
	return word == "" || noPriceWords[word] || !HasDigit(word) && askWords.MatchString(word)
}

// ShownSign returns the currency in the text that a workbook shows for a number, or "".
func ShownSign(shown string) string {
	if _, sign, _ := cutNumber(narrow(shown)); IsCurrency(sign) {
		return sign
	}
	return ""
}
