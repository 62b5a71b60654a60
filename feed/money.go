package feed

import (
	"math"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// Money is an exact amount of a currency. The zero value is "unknown", not a price of zero,
// and so a price of zero is unknown too unless it has a currency.
type Money struct {
	Micros   int64  // millionths of the currency's unit
	Currency string // an ISO 4217 code, or blank if nothing states it
}

const microsPerUnit = cells.Million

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
// A bare "$" is USD only with a decimal point, unless the given currency is a dollar or a peso.
func ParseMoney(s string, decimalMark rune, currency string) (Money, error) {
	marks := cells.Marks{Declared: byte(decimalMark)}
	price, err := marks.Price(strings.TrimSpace(s))
	switch {
	case err != nil || !price.IsStated:
		return Money{}, err
	case price.Per != "":
		return Money{}, ErrPrice
	case price.Sign != "":
		currency = cells.Currency(price.Sign, currency, marks.Decimal() != ',')
	}
	return Money{price.Micros, currency}, nil
}

// scaled multiplies an amount, to the nearest millionth.
func (m Money) scaled(times, per float64) Money {
	const largest = 1e18
	m.Micros = int64(min(math.Round(float64(m.Micros)*times/per), largest))
	return m
}
