package feed

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Money is an exact amount of a currency. The zero value is "unknown", not a price of zero.
type Money struct {
	Micros   int64  // millionths of the currency's unit
	Currency string // an ISO 4217 code
}

const (
	microsPerUnit  = 1_000_000
	maxWholeDigits = 12
)

// IsZero reports whether the amount is unknown.
func (m Money) IsZero() bool { return m.Micros == 0 && m.Currency == "" }

// Amount returns the number alone, with two to six decimals, or "" if it is unknown.
func (m Money) Amount() string { return string(m.AppendAmount(nil)) }

// Rounded returns the amount for a person to read: to two decimals or, below one, to three significant digits.
// A unit cost may have six decimals. Calculate with the amount as it is.
func (m Money) Rounded() Money {
	const threeDigits = 100
	size := max(m.Micros, -m.Micros)
	step := int64(microsPerUnit / 100)
	for step > 1 && size/step < threeDigits {
		step /= 10
	}
	rounded := (size + step/2) / step * step
	if m.Micros < 0 {
		rounded = -rounded
	}
	return Money{Micros: rounded, Currency: m.Currency}
}

// AppendAmount appends what Amount returns.
func (m Money) AppendAmount(dst []byte) []byte {
	if m.IsZero() {
		return dst
	}
	micros := uint64(m.Micros)
	if m.Micros < 0 {
		dst, micros = append(dst, '-'), -micros
	}
	dst = appendCount(dst, micros/microsPerUnit)
	fraction := uint32(micros % microsPerUnit)
	cents := fraction / 10000 * 2
	dst = append(dst, '.', digitPairs[cents], digitPairs[cents+1])
	for fraction %= 10000; fraction > 0; fraction = fraction % 1000 * 10 {
		dst = append(dst, byte('0'+fraction/1000))
	}
	return dst
}

const digitPairs = "00010203040506070809101112131415161718192021222324252627282930313233343536373839" +
	"40414243444546474849505152535455565758596061626364656667686970717273747576777879" +
	"8081828384858687888990919293949596979899"

// appendCount is strconv.AppendUint, quicker on the small numbers that are usual.
func appendCount(dst []byte, n uint64) []byte {
	switch {
	case n < 10:
		return append(dst, byte('0'+n))
	case n < 100:
		return append(dst, digitPairs[2*n], digitPairs[2*n+1])
	case n < 1000:
		last := uint32(n) % 100 * 2
		return append(dst, byte('0'+uint32(n)/100), digitPairs[last], digitPairs[last+1])
	}
	return strconv.AppendUint(dst, n, 10)
}

// String returns the amount and its currency, such as "1355.90 EUR", or "" if it is unknown.
func (m Money) String() string { return strings.TrimSpace(m.Amount() + " " + m.Currency) }

// ParseMoney reads a price as people write it: "$1,355.90", "1.355,90 €", "1 355,9".
// The amount is in the given currency unless the text names another, and is rounded to six
// decimals. decimalMark is '.', ',' or 0 for unknown, in which case "1,299" fails with
// [ErrAmbiguousNumber]. Blank, "Call" and "POA" give the zero Money and no error.
func ParseMoney(s string, decimalMark rune, currency string) (Money, error) {
	marks := decimalMarks{declared: byte(decimalMark)}
	return marks.money(strings.TrimSpace(s), currency)
}

// decimalMarks is what is known of how a file writes numbers.
type decimalMarks struct {
	declared     byte
	point, comma bool // seen as the decimal mark
}

func (d *decimalMarks) mark() byte {
	switch {
	case d.declared != 0 || d.point == d.comma:
		return d.declared
	case d.point:
		return '.'
	}
	return ','
}

func (d *decimalMarks) money(s, currency string) (Money, error) {
	if s == "" {
		return Money{}, nil
	}
	if micros, ok := d.plainPrice(s); ok {
		return Money{micros, currency}, nil
	}
	return d.anyPrice(s, currency)
}

// plainPrice reads the usual form, such as 12.50.
func (d *decimalMarks) plainPrice(s string) (int64, bool) {
	n := len(s)
	if n < 4 || n > maxWholeDigits || s[n-3] != '.' || d.declared == ',' {
		return 0, false
	}
	whole, ok := plainCount(s[:n-3])
	tens, cents := s[n-2]-'0', s[n-1]-'0'
	if !ok || tens > 9 || cents > 9 {
		return 0, false
	}
	d.point = true
	return int64(whole)*microsPerUnit + int64(tens*10+cents)*10000, true
}

// plainCount reads one to nine digits.
func plainCount(s string) (n int, ok bool) {
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int(digit)
	}
	return n, len(s) > 0 && len(s) <= 9
}

// exponentForm is how databases export numbers. Without a sign, 12E5 is more likely a part number.
var exponentForm = regexp.MustCompile(`^\d([.,]\d+)?[eE][-+]\d{1,3}$`)

// narrow turns full-width digits and signs into the usual ones.
func narrow(s string) string {
	const fullWidthLead = 0xef // their first byte in UTF-8
	if strings.IndexByte(s, fullWidthLead) < 0 {
		return s
	}
	return width.Fold.String(s)
}

func (d *decimalMarks) anyPrice(s, currency string) (Money, error) {
	s = narrow(s)
	if strings.ContainsAny(s, "eE") && exponentForm.MatchString(s) {
		plain := decimalMarks{declared: '.'}
		return plain.money(machineNumber(strings.Replace(s, ",", ".", 1)), currency)
	}
	number, sign, ok := cutNumber(strings.ReplaceAll(strings.ReplaceAll(s, ",-", ""), ".-", ""))
	if !ok {
		if isNoPrice(s) {
			return Money{}, nil
		}
		return Money{}, ErrPrice
	}
	if sign != "" {
		if currency, ok = currencyOf(sign, currency); !ok {
			return Money{}, ErrPrice
		}
	}
	micros, err := d.micros(number)
	if err != nil {
		return Money{}, err
	}
	return Money{micros, currency}, nil
}

// isNoPrice is true of what sellers write where they give no price.
func isNoPrice(s string) bool {
	switch foldName(s) {
	case "", "call", "callforprice", "poa", "por", "na", "tbd", "tba", "quote", "onrequest", "null", "none", "aufanfrage",
		"surdemande", "consultar", "arichiesta", "opaanvraag", "nazapytanie", "позапросу", "договорная", "зазапитом":
		return true
	}
	return false
}

// cutNumber splits text into its number and whatever stands around it.
func cutNumber(s string) (number, around string, ok bool) {
	first, last := strings.IndexAny(s, "0123456789"), strings.LastIndexAny(s, "0123456789")
	if first < 0 {
		return "", "", false
	}
	before := s[:first]
	if bare := strings.TrimRight(before, ".,"); len(bare) == first-1 && strings.TrimRightFunc(bare, unicode.IsLetter) == bare {
		first-- // .99, but not Fr.99
	}
	return s[first : last+1], strings.TrimSpace(s[:first]) + strings.TrimSpace(s[last+1:]), true
}

// micros reads digits with decimal and thousands marks, and learns which mark the file uses.
func (d *decimalMarks) micros(number string) (int64, error) {
	mark, err := d.markIn(number)
	if err != nil {
		return 0, err
	}
	whole, fraction, _ := strings.Cut(number, string(mark))
	groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,'’", r) || unicode.IsSpace(r) })
	for i, g := range groups {
		// Groups of two are India's.
		if len(groups) > 1 && (len(g) > 3 || i > 0 && len(g) < 2 || i == len(groups)-1 && len(g) != 3 || i == 0 && g[0] == '0') {
			return 0, ErrPrice
		}
	}
	digits := strings.TrimLeft(strings.Join(groups, ""), "0")
	if len(digits) > maxWholeDigits || strings.Trim(digits+fraction, "0123456789") != "" {
		return 0, ErrPrice
	}
	fraction += "0000000"
	micros, _ := strconv.ParseInt(digits+fraction[:6], 10, 64) // digits, and short enough
	if fraction[6] >= '5' {
		micros++
	}
	if strings.ContainsAny(number, ".,") {
		d.point, d.comma = d.point || mark == '.', d.comma || mark == ','
	}
	return micros, nil
}

// markIn decides which of '.' and ',' is the decimal mark in a number.
func (d *decimalMarks) markIn(number string) (byte, error) {
	at := strings.LastIndexAny(number, ".,")
	switch {
	case d.declared != 0:
		return d.declared, nil
	case at < 0:
		return '.', nil
	case strings.IndexByte(number, number[at]) < at:
		return '.' + ',' - number[at], nil // repeated, so it parts thousands
	case len(number)-at != 4 || at == 0 || at > 3 || number[0] == '0':
		return number[at], nil
	case d.mark() == 0:
		return 0, ErrAmbiguousNumber
	}
	return d.mark(), nil
}

// count reads a quantity such as 12, 12.0 or 1,200. A fraction is dropped.
func (d *decimalMarks) count(number string) (int, error) {
	marks := *d // counts teach nothing about prices
	micros, err := marks.micros(number)
	if err == ErrAmbiguousNumber && !strings.HasSuffix(number, "000") { //nolint:errorlint // never wrapped
		// Only as thousands is 1,200 a whole number.
		micros, err = marks.micros(number[:len(number)-4] + number[len(number)-3:])
	}
	return int(min(micros/microsPerUnit, maxCount)), err
}

const maxCount = 1_000_000_000

// machineNumber reads a number that a workbook or JSON stored as one, without an exponent.
func machineNumber(s string) string {
	if strings.ContainsAny(s, "eE") {
		if f, err := strconv.ParseFloat(s, 64); err == nil {
			return strconv.FormatFloat(f, 'f', -1, 64)
		}
	}
	return s
}
