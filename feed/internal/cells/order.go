package cells

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// MaxQuantity is the most that one line of an order may ask for.
const MaxQuantity = 1_000_000

// ErrQuantity is feed.ErrQuantity.
var ErrQuantity = errors.New("the quantity")

// Pieces is a pattern for the words that may follow a quantity.
const Pieces = `(?:pcs?|pieces?|ea|each|units?|off|stk|st|stück|szt|шт)\.?`

var (
	quantityCell = regexp.MustCompile(`(?i)^[x×]? ?(\d[\d.,' \x{a0}\x{202f}’]*?) ?(?:[x×]|` + Pieces + `)?$`)
	// A thousands mark has just three digits after it. A dot or a comma that stands only once may be a decimal mark too.
	inThousands = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,' \x{a0}\x{202f}’]\d{3})+$`)
	zeroCents   = regexp.MustCompile(`[.,](?:0{1,2}|0{4,})$`)
)

// Quantity reads how many are ordered, as in "12", "12.00", "1,000" or "x3". decimalMark is '.', ',' or 0 for unknown.
func Quantity(written string, decimalMark byte) (int, error) {
	found := quantityCell.FindStringSubmatch(narrow(Unwrap(written)))
	if found == nil {
		return 0, notAQuantity(written)
	}
	number := zeroCents.ReplaceAllString(found[1], "")
	if mark := strings.IndexAny(number, ".,"); number == found[1] && mark >= 0 && len(number)-mark == len(".000") {
		switch {
		case number[mark] == decimalMark:
			number = strings.TrimSuffix(number, number[mark:mark+1]+"000")
		case decimalMark == 0 && number[mark] == '.':
			return 0, fmt.Errorf("%w %q may have a decimal point or a thousands mark; write it with neither", ErrQuantity, written)
		}
		if strings.IndexByte(number, decimalMark) >= 0 {
			return 0, notAQuantity(written)
		}
	}
	if inThousands.MatchString(number) {
		number = strings.Map(digitsOnly, number)
	}
	quantity, err := strconv.Atoi(number)
	if err != nil || quantity > MaxQuantity {
		return 0, notAQuantity(written)
	}
	return quantity, nil
}

func notAQuantity(written string) error {
	return fmt.Errorf("%w %.30q is not a whole number from 0 to %d", ErrQuantity, written, MaxQuantity)
}

func digitsOnly(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

var (
	designator = regexp.MustCompile(`^[A-Za-z]{1,4}\d{1,3}[A-Za-z]?$`)
	rangeSigns = strings.NewReplacer(" - ", "-", " – ", "-", "–", "-", "~", "-", "…", "-", " ... ", "-", " .. ", "-", "...", "-", "..", "-")
)

func splitDesignators(cell string) []string {
	isGap := func(r rune) bool { return r == ',' || r == ';' || r <= ' ' }
	return strings.FieldsFunc(rangeSigns.Replace(cell), isGap)
}

// CountDesignators counts the places on a board that a cell names: 5 for "R1, R2, R7-R9".
func CountDesignators(cell string) (count int) {
	for _, item := range splitDesignators(cell) {
		count += max(lengthOfRange(item), 1)
	}
	return count
}

// lengthOfRange is 0 or less for an item that is no range.
func lengthOfRange(item string) int {
	from, to, isRange := strings.Cut(item, "-")
	if !isRange {
		return 0
	}
	first, letters := numberOfDesignator(from)
	last, lettersAgain := numberOfDesignator(to)
	if letters == "" || first < 0 || lettersAgain != "" && !strings.EqualFold(letters, lettersAgain) {
		return 0
	}
	return min(last-first+1, MaxQuantity+1)
}

// numberOfDesignator is -1 if it ends in none.
func numberOfDesignator(name string) (number int, letters string) {
	letters = strings.TrimRight(name, digits)
	number, isNumber := PlainCount(name[len(letters):])
	if !isNumber {
		return -1, letters
	}
	return number, letters
}

// AreDesignators reports whether a cell has only such names as R1 and C12. A part number such as K100 passes too.
func AreDesignators(cell string) bool {
	for _, item := range splitDesignators(cell) {
		first, last, isRange := strings.Cut(item, "-")
		if !designator.MatchString(first) || isRange && (!designator.MatchString(last) || lengthOfRange(item) <= 0) {
			return false
		}
	}
	return true
}

var notFittedWords = words("DNP, DNF, DNI, DNS, do not populate, do not place, do not fit, do not install, do not mount, " +
	"do not stuff, not populated, not fitted, not mounted, not installed, not placed, no fit, no pop, no stuff, nicht bestückt, unbestückt")

// SaysNotFitted is true of "DNP" and its like, and of a value with such a note, as in "10k (DNP)".
func SaysNotFitted(cell string) bool {
	const longest = 40
	if len(cell) > longest {
		return false
	}
	last := cell[strings.LastIndexAny(cell, " (/_")+1:]
	return notFittedWords[Fold(cell)] || Fold(last) == "dnp" || Fold(last) == "dnf"
}

var fittedWords = words("fit, fitted, populate, populated, mount, mounted, install, installed, place, placed, bestückt")

// SaysFitted is true of the opposite of "DNP".
func SaysFitted(cell string) bool { return fittedWords[Fold(cell)] }

var blankWords = words("tbd, tba, tbc, none, na, nil, any, generic, unknown, nc")

// StandsForNothing is true of what people type where they have no number or brand to give, such as "TBD", "~" and "xxxx".
func StandsForNothing(cell string) bool {
	const fewestRepeats = 4
	word := Fold(cell)
	if word == "" || IsPlaceholder(cell) || IsError(cell) || blankWords[word] || notFittedWords[word] {
		return true
	}
	isOneLetter := !HasDigit(word) && strings.Trim(word, word[:1]) == ""
	return isOneLetter && (len(word) >= fewestRepeats || word[0] == 'x')
}

var betweenAlternates = regexp.MustCompile(`\s*[;|\r\n]\s*|,\s+|\s+(?:/|or|OR|oder)\s+`)

// Alternates parts a list of numbers. A comma or a slash with no space after it may be part of one, as in BC847B,215.
func Alternates(cell string) []string { return betweenAlternates.Split(cell, -1) }
