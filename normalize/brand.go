package normalize

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the letters that Unicode does not decompose, and drops trademark signs
// before decomposition would turn them into letters.
var plainLetters = strings.NewReplacer("ß", "SS", "ẞ", "SS", "ø", "O", "Ø", "O", "ł", "L", "Ł", "L",
	"æ", "AE", "Æ", "AE", "œ", "OE", "Œ", "OE", "đ", "D", "Đ", "D", "™", "", "℠", "")

// usualBrand is room for nearly every brand's name.
const usualBrand = 48

func foldBrand(name string) string {
	if name == "" {
		return ""
	}
	var room [usualBrand]byte
	words := appendBrandWords(room[:0], name)
	for {
		last := bytes.LastIndexByte(words, ' ')
		if last < 0 || !isLegalSuffix(words[last+1:]) {
			break
		}
		words = words[:last]
	}
	key := words[:0]
	for len(words) > 0 {
		var word []byte
		word, words, _ = bytes.Cut(words, []byte(" "))
		if len(key) == 0 || string(word) != "AND" && string(word) != "UND" { // as "&" is dropped
			key = append(key, word...)
		}
	}
	switch string(key) {
	case "GENERIC", "UNBRANDED", "UNBRANDEDGENERIC", "NOBRAND", "NONAME", "NONE", "NA", "NULL", "UNKNOWN",
		"DOESNOTAPPLY", "TBD", "VARIOUS", "0":
		return ""
	}
	return shareText(name, key)
}

// appendBrandWords appends a name's letters and digits, folded, with one space between its words.
func appendBrandWords(dst []byte, name string) []byte {
	if !isASCII(name) { // which has nothing to decompose
		name = norm.NFKD.String(plainLetters.Replace(name))
	}
	startsWord := false
	for _, r := range name {
		switch {
		case r < utf8.RuneSelf && asciiFold[r] >= '0' && !startsWord: // as most are
			dst = append(dst, asciiFold[r])
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			if startsWord && len(dst) > 0 {
				dst = append(dst, ' ')
			}
			dst, startsWord = utf8.AppendRune(dst, foldRune(r)), false
		case unicode.IsSpace(r) || r == ',':
			startsWord = true
		}
	}
	return dst
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isLegalSuffix(word []byte) bool {
	switch string(word) {
	case "INC", "INCORPORATED", "LLC", "LTD", "LIMITED", "CO", "CORP", "CORPORATION", "COMPANY", "PLC", "PTY",
		"GMBH", "AG", "KG", "KGAA", "SA", "SAS", "SARL", "SPA", "SRL", "BV", "NV", "OY", "AB":
		return true
	}
	return false
}

const unnamedLine = "unnamed line"

// UnnamedLine returns a placeholder to use as a Rule's Brand, for a maker's line that no supplier
// names. Rows match under it as under a brand, but package match never shows it.
func UnnamedLine(label string) string { return "(" + unnamedLine + " " + label + ")" }

var unnamedLineKey = foldBrand(unnamedLine)

// IsUnnamedLine reports whether a brand's key is that of an [UnnamedLine].
func IsUnnamedLine(key string) bool { return strings.HasPrefix(key, unnamedLineKey) }

// firstWordOf is blank for a name of one word.
func firstWordOf(name string) string {
	if first, _, hasMore := strings.Cut(strings.TrimSpace(name), " "); hasMore {
		return first
	}
	return ""
}
