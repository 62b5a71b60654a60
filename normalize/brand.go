package normalize

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the letters that Unicode does not decompose, and drops trademark signs
// before decomposition would turn them into letters.
var plainLetters = strings.NewReplacer("ß", "SS", "ẞ", "SS", "ø", "O", "Ø", "O", "ł", "L", "Ł", "L",
	"æ", "AE", "Æ", "AE", "œ", "OE", "Œ", "OE", "đ", "D", "Đ", "D", "™", "", "℠", "")

func foldBrand(name string) string {
	if name == "" {
		return ""
	}
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			return foldRune(r)
		case unicode.IsSpace(r) || r == ',':
			return ' '
		}
		return -1
	}, norm.NFKD.String(plainLetters.Replace(name))))
	for len(words) > 1 && isLegalSuffix(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for i := 1; i < len(words); i++ {
		if words[i] == "AND" || words[i] == "UND" { // as "&" is dropped
			words[i] = ""
		}
	}
	switch key := strings.Join(words, ""); key {
	case "GENERIC", "UNBRANDED", "UNBRANDEDGENERIC", "NOBRAND", "NONAME", "NONE", "NA", "NULL", "UNKNOWN",
		"DOESNOTAPPLY", "TBD", "VARIOUS", "0":
		return ""
	default:
		return key
	}
}

func isLegalSuffix(word string) bool {
	switch word {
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
	first, _, hasMore := strings.Cut(strings.TrimSpace(name), " ")
	if !hasMore || foldBrand(first) == foldBrand(name) {
		return ""
	}
	return foldBrand(first)
}
