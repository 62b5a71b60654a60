package cells

import (
	"regexp"
	"strings"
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
	if micros, ok := plainPrice(s); ok && m.Declared != ',' {
		m.SawPoint()
		return Price{Micros: micros, IsStated: true, HasMark: true}, nil
	}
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

// plainPrice reads the usual form, such as 12.50.
func plainPrice(s string) (micros int64, ok bool) {
	const microsPerCent = Million / 100
	point := len(s) - len(".00")
	if point < 1 || s[point] != '.' {
		return 0, false
	}
	whole, isWhole := PlainCount(s[:point])
	cents, isCents := PlainCount(s[point+1:])
	return int64(whole)*Million + int64(cents)*microsPerCent, isWhole && isCents
}

// HasCents is true of 12.50 and 12,50.
func HasCents(s string) bool {
	_, ok := plainPrice(strings.Replace(s, ",", ".", 1))
	return ok
}

var pricePer = regexp.MustCompile(`(?i)^(.*\d.*?)(?:/|\s(?:per|pro|je|par|por|za|за)\s)(.+)$`)

// PerIn returns the Per of a price, whether or not the rest can be read.
func PerIn(price string) string {
	_, per := cutPer(price)
	return per
}

func cutPer(s string) (price, per string) {
	if !strings.ContainsAny(s, "/ ") {
		return s, ""
	}
	found := pricePer.FindStringSubmatch(s)
	if found == nil {
		return s, ""
	}
	// 10/12 is a date or two prices, but 18.50/100 is a price.
	count, isCount := PlainCount(strings.TrimSpace(found[2]))
	if _, ok := (Units{}).Per(found[2]); !ok || isCount && count != 100 && count != 1000 {
		return s, ""
	}
	return strings.TrimSpace(found[1]), strings.TrimSpace(found[2])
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
