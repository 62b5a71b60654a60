// Package cells reads one cell's text as a value: a price, a count, stock, a unit, a date, barcodes.
// It knows the words that sellers write in cells, and nothing of tables or of files.
package cells

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Causes of a bad cell. Package feed gives them out under the same names.
var (
	ErrPrice           = errors.New("not a price")
	ErrAmbiguousNumber = errors.New("ambiguous number: nothing tells a decimal mark from a thousands mark (declare it in the decimal setting)")
	ErrStock           = errors.New("unknown stock word (map it in the stock_words setting)")
	ErrDate            = errors.New("a date, where stock is expected")
	ErrCount           = errors.New("not a count")
	ErrDiscount        = errors.New("not a percentage from 0 to 100")
	ErrCondition       = errors.New("unknown condition")
)

const digits = "0123456789"

// Fold keeps only letters and digits, in lower case.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// A wordSet holds folded words.
type wordSet map[string]bool

// words makes a set of entries that are parted by commas.
func words(entries string) wordSet {
	set := wordSet{}
	for entry := range strings.SplitSeq(entries, ",") {
		set[Fold(entry)] = true
	}
	return set
}

// narrow turns full-width digits and signs into the usual ones.
func narrow(s string) string {
	const fullWidthLead = 0xef // their first byte in UTF-8
	if strings.IndexByte(s, fullWidthLead) < 0 {
		return s
	}
	return width.Fold.String(s)
}

// Unwrap takes off ="…", with which exports keep a spreadsheet from dropping zeros.
func Unwrap(s string) string {
	if len(s) >= 3 && s[0] == '=' && s[1] == '"' && strings.IndexByte(s[2:], '"') == len(s)-3 {
		return s[2 : len(s)-1]
	}
	return s
}

// HasDigit reports whether text has one of 0 to 9.
func HasDigit(s string) bool { return strings.ContainsAny(s, digits) }

// IsDashes is true of "-", "---" and their like.
func IsDashes(s string) bool {
	return s != "" && !StartsCode(s[0]) && strings.Trim(s, "-–—=_ ") == ""
}

// StartsCode is true of an ASCII letter or digit, with which no rule, formula or dash starts.
func StartsCode(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }

var (
	nullWords  = words("N/A, null, nan")
	errorWords = words("#N/A, #REF!, #VALUE!, #DIV/0!, #NAME?, #NUM!, #NULL!, #Н/Д, #NV, #N/D, #N/B")
)

// IsPlaceholder is true of what sellers put in a cell to say that it has no value, such as a dash.
func IsPlaceholder(s string) bool {
	const longest = len("null")
	isSpeltOut := len(s) > len("NA") && len(s) <= longest && s[0]|0x20 == 'n' // NA may be a code
	return IsDashes(s) || isSpeltOut && nullWords[Fold(s)]
}

// IsError is true of a spreadsheet's error, which stands where there should have been a value.
func IsError(s string) bool { return strings.HasPrefix(s, "#") && errorWords[Fold(s)] }

// CountWords counts the words that could be prose: long enough, and with no digit.
func CountWords(text string) (n int) {
	const shortestWord = 4
	for word := range strings.FieldsSeq(text) {
		isLong := utf8.RuneCountInString(word) >= shortestWord
		if isLong && !strings.ContainsAny(word, digits+"_") && strings.ContainsFunc(word, unicode.IsLetter) {
			n++
		}
	}
	return n
}

// IsProse tells "Brake pads" and "4x4 parts" from "BP-100".
func IsProse(text string) bool { return !HasDigit(text) || CountWords(text) > 0 }

var (
	yesWords = words("yes, y, true, t, 1, x, ja, j, oui, si, sí, sì, sim, tak, ano, да, так, wahr, vrai, истина")
	noWords  = words("no, n, false, f, 0, nein, non, nee, nej, nie, ne, não, нет, ні, falsch, faux, ложь")
)

// Flag reads yes or no.
func Flag(s string) (yes, ok bool) {
	if strings.HasPrefix(s, "-") {
		return false, false
	}
	word := Fold(strings.TrimSuffix(s, ".0"))
	return yesWords[word], yesWords[word] || noWords[word]
}

var totalWords = words("total, totals, grand total, subtotal, sum, summe, gesamt, totale, totaal, razem, suma, итого, всего, разом, всього")

// SaysTotal is true of the label of a row of sums.
func SaysTotal(label string) bool { return totalWords[Fold(label)] }

var withdrawnWords = words("deleted, removed, delisted, withdrawn, archived, deleted products, deleted items, removed products, removed items")

// SaysWithdrawn is true of the name of a list of what is no longer offered.
func SaysWithdrawn(name string) bool { return withdrawnWords[Fold(name)] }
