package normalize

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// asciiFold maps a byte to its place in a key, or to 0 if it is dropped.
var asciiFold = func() (t [256]byte) {
	for c := range byte(utf8.RuneSelf) {
		switch {
		case c >= 'a' && c <= 'z':
			t[c] = c - 'a' + 'A'
		case isLetter(c) || isDigit(c) || isMark(c):
			t[c] = c
		}
	}
	return t
}()

func isDigit(c byte) bool { return c-'0' < 10 }

// isLetter is for formatted text, where any byte outside ASCII belongs to a letter.
func isLetter(c byte) bool { return c-'A' < 26 || c >= utf8.RuneSelf }

func isMark(c byte) bool { return c == '/' || c == '+' || c == '#' || c == ',' }

func hasDigit[T string | []byte](text T) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

// appendFormat appends s folded, without spaces and separators.
func appendFormat(dst []byte, s string) []byte {
	start := len(dst)
	out := slices.Grow(dst, len(s))[:start+len(s)]
	n := start
	var seen byte
	for i := range len(s) {
		c := s[i]
		seen |= c
		folded := asciiFold[c]
		out[n] = folded
		n += (int(folded) + 255) >> 8 // no branch: separators come unpredictably
	}
	if seen >= utf8.RuneSelf {
		return appendUnicode(out[:start], s, false)
	}
	return out[:n]
}

// appendWritten appends s folded and without spaces, but with its separators.
func appendWritten(dst []byte, s string) []byte {
	start := len(dst)
	for i := range len(s) {
		switch c := s[i]; {
		case c >= utf8.RuneSelf:
			return appendUnicode(dst[:start], s, true)
		case asciiFold[c] != 0:
			dst = append(dst, asciiFold[c])
		case c > ' ':
			dst = append(dst, c)
		}
	}
	return dst
}

func appendUnicode(dst []byte, s string, separators bool) []byte {
	for _, r := range norm.NFC.String(width.Fold.String(s)) {
		r = foldRune(r)
		switch {
		case r < utf8.RuneSelf && asciiFold[r] != 0, unicode.IsLetter(r), unicode.IsNumber(r):
			dst = utf8.AppendRune(dst, r)
		case !separators || r <= ' ' || unicode.In(r, unicode.Z, unicode.C):
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		default: // every kind of dash and dot is one separator
			dst = append(dst, '-')
		}
	}
	return dst
}

// foldRune gives r in upper case, and the Latin letter for a Cyrillic or Greek look-alike.
func foldRune(r rune) rune {
	r = unicode.ToUpper(r)
	if r < 'Α' {
		return r
	}
	const alike, latin = "АВЕКМНОРСТУХІЈЅΑΒΕΖΗΙΚΜΝΟΡΤΥΧ⁄∕", "ABEKMHOPCTYXIJSABEZHIKMNOPTYX//"
	i := 0
	for _, a := range alike {
		if a == r {
			return rune(latin[i])
		}
		i++
	}
	return r
}

// dropZeros removes zeros that lead the first run of digits, and returns the end of b that is left.
func dropZeros(b []byte) []byte {
	first := 0
	for first < len(b) && isLetter(b[first]) {
		first++
	}
	keep := first
	for keep+1 < len(b) && b[keep] == '0' && isDigit(b[keep+1]) {
		keep++
	}
	zeros := keep - first
	for i := first - 1; i >= 0 && zeros > 0; i-- {
		b[i+zeros] = b[i]
	}
	return b[zeros:]
}

// mayHaveMark relies on marks being the only formatted bytes below '0'.
func mayHaveMark(b []byte) bool {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	below := func(v uint64) bool { return (v-'0'*ones)&^v&high != 0 }
	switch n := len(b); {
	case n >= 4 && n <= 8:
		return below(uint64(binary.LittleEndian.Uint32(b))<<32 | uint64(binary.LittleEndian.Uint32(b[n-4:])))
	case n > 8 && n <= 16:
		return below(binary.LittleEndian.Uint64(b)) || below(binary.LittleEndian.Uint64(b[n-8:]))
	}
	return true
}

// dropInnerMarks removes, in place, marks that stand between other characters.
func dropInnerMarks(b []byte) []byte {
	if !mayHaveMark(b) {
		return b
	}
	first, end := 0, len(b)
	for first < end && isMark(b[first]) {
		first++
	}
	for end > first && isMark(b[end-1]) {
		end--
	}
	n := first
	for i := first; i < len(b); i++ {
		if i >= end || !isMark(b[i]) {
			b[n] = b[i]
			n++
		}
	}
	return b[:n]
}

// isNoNumber reports whether formatted text is filler, which would join unrelated parts.
func isNoNumber(b []byte) bool {
	if len(b) == 0 {
		return true
	}
	if b[len(b)-1]-'1' < 9 || len(b) > 1 && b[len(b)-2]-'1' < 9 { // as nearly every number ends
		return isExponent(b)
	}
	switch string(b) {
	case "NA", "N/A", "#N/A", "NONE", "NULL", "NIL", "TBD", "TBA", "TBC", "UNKNOWN", "NOTAPPLICABLE",
		"NOTAVAILABLE", "DOESNOTAPPLY", "#REF", "#VALUE", "#NAME", "#DIV/0", "#NUM", "#NULL", "#SPILL", "#CALC",
		"#NV", "#WERT", "#BEZUG", "#ZAHL":
		return true
	}
	return !slices.ContainsFunc(b, func(c byte) bool { return c != '0' && !isMark(c) }) || isExponent(b)
}

// isExponent recognises what is left of a number like 571002E100 after a spreadsheet.
func isExponent(b []byte) bool {
	n := len(b)
	if n < 5 || b[n-3] != '+' && b[n-4] != '+' {
		return false
	}
	mantissa, power, ok := bytes.Cut(b, []byte("E+"))
	return ok && len(mantissa) > 0 && len(bytes.Trim(mantissa, "0123456789,")) == 0 &&
		len(bytes.Trim(power, "0123456789")) == 0
}
