package gtin

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
)

// The causes of a bad barcode. Parse returns them unwrapped, so junk costs no allocation.
var (
	ErrEmpty       = errors.New("empty barcode")
	ErrNotDigits   = errors.New("barcode is not digits")
	ErrLength      = errors.New("barcode is not 8, 12, 13 or 14 digits long")
	ErrCheckDigit  = errors.New("wrong check digit")
	ErrSpreadsheet = errors.New("a spreadsheet destroyed the barcode's digits")
)

// Parse reads a barcode of 8, 12, 13 or 14 digits. It ignores spaces and dashes, and takes off
// the wrappers that lost no digit: a leading apostrophe, ="…", #…#, […] and the like, and a final ".0".
// Eight digits that start with 0 are expanded as UPC-E where they are one.
// It never guesses at lost zeros: see [Repair].
func Parse(s string) (GTIN, error) {
	if n := len(s); n >= 12 && n <= 14 {
		if g, err := parseLong(s); err != ErrNotDigits { //nolint:errorlint // never wrapped
			return g, err
		}
	}
	var d digits
	if err := d.read(s); err != nil {
		return GTIN{}, err
	}
	return d.gtin()
}

// MustParse is Parse for constants: it panics on a bad barcode.
func MustParse(s string) GTIN {
	g, err := Parse(s)
	if err != nil {
		panic("gtin " + strconv.Quote(s) + ": " + err.Error())
	}
	return g
}

// Repair is Parse that also puts back leading zeros dropped by a spreadsheet: from a UPC-A left
// with 9 to 11 digits, or a UPC-E left with 7. One junk number in ten passes a check digit, so
// treat a code for which repaired is true as weak evidence.
func Repair(s string) (g GTIN, repaired bool, err error) {
	var d digits
	if err := d.read(s); err != nil {
		return GTIN{}, false, err
	}
	switch d.count {
	case 7:
		if g, ok := expandUPCE(d.value); ok {
			return g, true, nil
		}
	case 9, 10, 11:
		if checks(d.value) {
			return GTIN{d.value + 1}, true, nil
		}
	}
	g, err = d.gtin()
	return g, false, err
}

// CheckDigit returns the digit, 0 to 9, that completes a body of 7, 11, 12 or 13 digits.
func CheckDigit(body string) (int, error) {
	if body == "" {
		return 0, ErrEmpty
	}
	if strings.Trim(body, "0123456789") != "" {
		return 0, ErrNotDigits
	}
	if n := len(body); n != 7 && (n < 11 || n > 13) {
		return 0, ErrLength
	}
	n, _ := strconv.ParseUint(body, 10, 64) // digits, and short enough
	return int(checkDigit(n)), nil
}

func checkDigit(body uint64) uint64 {
	var sum uint64
	for ; body > 0; body /= 100 {
		sum += 3*(body%10) + body/10%10
	}
	return (10 - sum%10) % 10
}

func checks(code uint64) bool { return checkDigit(code/10) == code%10 }

// parseLong reads 12 to 14 plain digits, eight at a time.
func parseLong(s string) (GTIN, error) {
	const zeros, highBits = 0x3030303030303030, 0x8080808080808080
	head := (load64(s) ^ zeros) << (8 * uint(16-len(s)) & 63)
	tail := load64(s[len(s)-8:]) ^ zeros
	const toHighBit = 0x7676767676767676 // lifts any byte over 9 into its high bit
	if (head|(head+toHighBit)|tail|(tail+toHighBit))&highBits != 0 {
		return GTIN{}, ErrNotDigits
	}
	const evenBytes, lanes = 0x00ff00ff00ff00ff, 0x0001000100010001
	both := head + tail
	if uint32((3*(both&evenBytes)+(both>>8&evenBytes))*lanes>>48)%10 != 0 {
		return GTIN{}, ErrCheckDigit
	}
	return GTIN{eightDigits(head)*1e8 + eightDigits(tail) + 1}, nil
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// eightDigits joins one digit per byte, the first in the lowest, into a number.
func eightDigits(v uint64) uint64 {
	v = (v*10 + v>>8) & 0x00ff00ff00ff00ff
	v = (v*100 + v>>16) & 0x0000ffff0000ffff
	return (v*10000 + v>>32) & 0xffffffff
}

// digits is a run of digits with its length, since leading zeros count.
type digits struct {
	value uint64
	count int
}

// unwrap takes off what exports put around a code, to keep a spreadsheet from making a number of it.
func unwrap(s string) string {
	s = strings.TrimSpace(s)
	for _, wrapper := range [...]struct{ before, after string }{
		{`="`, `"`}, {`"`, `"`}, {"'", "'"}, {"#", "#"}, {"*", "*"}, {"[", "]"}, {"'", ""}, {"#", ""}, {"`", ""},
	} {
		if rest, ok := strings.CutPrefix(s, wrapper.before); ok && strings.HasSuffix(rest, wrapper.after) {
			return strings.TrimSuffix(rest, wrapper.after)
		}
	}
	return s
}

func (d *digits) read(s string) error {
	s = unwrap(s)
	for i, r := range s {
		switch {
		case r >= '0' && r <= '9':
			d.push(byte(r))
		case r == ' ' || r == '-' || r > unicode.MaxASCII && unicode.In(r, unicode.Zs, unicode.Pd, unicode.Cf):
		case d.count > 0:
			return d.readNumberEnd(s[i:])
		default:
			return ErrNotDigits
		}
	}
	if d.count == 0 {
		return ErrEmpty
	}
	return nil
}

func (d *digits) push(c byte) {
	d.value = d.value*10 + uint64(c-'0') // wraps only past any accepted count
	d.count++
}

// readNumberEnd reads what a spreadsheet writes after the whole part of a number:
// a fraction of zeros, or a fraction and an exponent.
func (d *digits) readNumberEnd(s string) error {
	fraction := ""
	if s[0] == '.' || s[0] == ',' {
		rest := strings.TrimLeft(s[1:], "0123456789")
		fraction, s = s[1:len(s)-len(rest)], rest
	}
	if s == "" {
		if fraction == "" || strings.Trim(fraction, "0") != "" {
			return ErrNotDigits
		}
		return nil
	}
	power := strings.TrimPrefix(s[1:], "+")
	if d.count != 1 || s[0]|0x20 != 'e' || power == "" || len(power) > 3 || strings.Trim(power, "0123456789") != "" {
		return ErrNotDigits
	}
	if n, _ := strconv.Atoi(power); n != len(fraction) {
		return ErrSpreadsheet
	}
	for i := range len(fraction) {
		d.push(fraction[i])
	}
	return nil
}

func (d *digits) gtin() (GTIN, error) {
	if d.count != 8 && (d.count < 12 || d.count > 14) {
		return GTIN{}, ErrLength
	}
	// No global GTIN-8 starts with 0, which is what tells a UPC-E.
	if d.count == 8 && d.value < 1e7 {
		if g, ok := expandUPCE(d.value); ok {
			return g, nil
		}
	}
	if !checks(d.value) {
		return GTIN{}, ErrCheckDigit
	}
	return GTIN{d.value + 1}, nil
}

// expandUPCE turns the digits abcdefK into a UPC-A; f says where the zeros were taken out.
func expandUPCE(code uint64) (GTIN, bool) {
	abcde, f := code/100, code/10%10
	var body uint64
	var ok bool
	switch {
	case f <= 2:
		body, ok = abcde/1000*1e8+f*1e7+abcde%1000, true
	case f == 3:
		body, ok = abcde/100*1e7+abcde%100, abcde/100%10 >= 3
	case f == 4:
		body, ok = abcde/10*1e6+abcde%10, abcde/10%10 != 0
	default:
		body, ok = abcde*1e5+f, abcde%10 != 0
	}
	if !ok || checkDigit(body) != code%10 {
		return GTIN{}, false
	}
	return GTIN{body*10 + code%10 + 1}, true
}
