package cells

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	// Million is how many micros there are in a unit.
	Million = 1_000_000
	// MaxCount bounds every count.
	MaxCount       = 1_000_000_000
	maxWholeDigits = 12
)

// Marks are what is known of how a file writes numbers. Reading a price teaches them which mark the file uses.
type Marks struct {
	// Declared is '.', ',' or 0.
	Declared     byte
	point, comma bool // seen as the decimal mark
}

// Decimal returns the decimal mark, or 0 if it is not known.
func (m *Marks) Decimal() byte {
	switch {
	case m.Declared != 0 || m.point == m.comma:
		return m.Declared
	case m.point:
		return '.'
	}
	return ','
}

// Saw notes a price's decimal mark.
func (m *Marks) Saw(mark byte) { m.point, m.comma = m.point || mark == '.', m.comma || mark == ',' }

// PlainCount reads one to nine digits.
func PlainCount(s string) (n int, ok bool) {
	const mostDigits = 9
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int(digit)
	}
	return n, len(s) > 0 && len(s) <= mostDigits
}

// exponentForm is how databases export numbers. Without a sign, 12E5 is more likely a part number.
var exponentForm = regexp.MustCompile(`^-?\d([.,]\d+)?[eE][-+]\d{1,3}$`)

// writeOut gives a number in the usual digits, and without an exponent. It returns the marks to read that by.
func (m *Marks) writeOut(s string) (string, *Marks) {
	s = narrow(s)
	if !strings.ContainsAny(s, "eE") || !exponentForm.MatchString(s) {
		return s, m
	}
	f, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	if err != nil {
		return s, m
	}
	return strconv.FormatFloat(f, 'f', -1, 64), &Marks{Declared: '.'}
}

// cutNumber splits text into its number and whatever stands around it.
func cutNumber(s string) (number, around string, ok bool) {
	first, last := strings.IndexAny(s, digits), strings.LastIndexAny(s, digits)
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
func (m *Marks) micros(number string) (int64, error) {
	mark, err := m.markIn(number)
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
	all := strings.TrimLeft(strings.Join(groups, ""), "0")
	if len(all) > maxWholeDigits || strings.Trim(all+fraction, digits) != "" {
		return 0, ErrPrice
	}
	fraction += "0000000"
	micros, _ := strconv.ParseInt(all+fraction[:6], 10, 64) // digits, and short enough
	if fraction[6] >= '5' {
		micros++
	}
	if strings.ContainsAny(number, ".,") {
		m.Saw(mark)
	}
	return micros, nil
}

// markIn decides which of '.' and ',' is the decimal mark in a number.
func (m *Marks) markIn(number string) (byte, error) {
	at := strings.LastIndexAny(number, ".,")
	switch {
	case m.Declared != 0:
		return m.Declared, nil
	case at < 0:
		return '.', nil
	case strings.IndexByte(number, number[at]) < at:
		return '.' + ',' - number[at], nil // repeated, so it parts thousands
	case len(number)-at != 4 || at == 0 || at > 3 || number[0] == '0':
		return number[at], nil
	case m.Decimal() == 0:
		return 0, ErrAmbiguousNumber
	}
	return m.Decimal(), nil
}

var noMarks = strings.NewReplacer(",", "", ".", "")

// AsThousands takes the mark out of an ambiguous number, so that 1,299 is 1299.
func AsThousands(number string) string { return noMarks.Replace(number) }

// whole reads a quantity such as 12, 12.0 or 1,200. A fraction is dropped. Counts teach nothing about prices.
func (m Marks) whole(number string) (int, error) {
	micros, err := m.micros(number)
	if errors.Is(err, ErrAmbiguousNumber) && !strings.HasSuffix(number, "000") {
		// Only as thousands is 1,200 a whole number.
		micros, err = m.micros(AsThousands(number))
	}
	return int(min(micros/Million, MaxCount)), err
}

// Count reads a quantity such as "100", "100+" or "10-49", of which the first number counts. A blank is 0.
func (m *Marks) Count(s string) (int, error) {
	if n, ok := PlainCount(s); ok {
		return n, nil
	}
	if s == "" || IsPlaceholder(s) {
		return 0, nil
	}
	s, m = m.writeOut(s)
	number, _, _ := cutNumber(s)
	number, _, _ = strings.Cut(number, "-")
	n, err := m.whole(strings.TrimSpace(number))
	if number == "" || err != nil || s[0] == '-' {
		return 0, ErrCount
	}
	return n, nil
}

// Percent reads a discount such as "10", "-10%" or "12,5 %".
func (m Marks) Percent(s string) (float64, error) {
	price, err := m.Price(strings.TrimSpace(strings.Trim(s, "-%")))
	percent := float64(price.Micros) / Million
	if err != nil || percent >= 100 || price.Sign != "" {
		return 0, ErrDiscount
	}
	return percent, nil
}
