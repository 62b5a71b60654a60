package learn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A seller's code may follow the number, as in 28059-MOS, or start only the SKU, as in BU300236
// beside the number 300236. Such rows are shelved once more, with the code moved before the number.
// From there on, they are ranges like any other.

// withCode returns a row with a code before its number.
func (r row) withCode(code, number string) row {
	r.number, r.codeLength = code+"-"+number, 0
	return r
}

func (s *seller) shelveSuffixes() {
	for _, from := range s.shelves {
		moved := &shelf{shelfKey: from.shelfKey, seller: s, name: from.name, size: len(from.rows)}
		moved.codeAt, moved.lead = afterNumber, ""
		for i := range from.rows {
			r := &from.rows[i]
			if number, code := cutLastLetters(r.number); code != "" && !r.saysReman {
				moved.rows = append(moved.rows, r.withCode(code, number))
			}
		}
		if len(moved.rows) > 0 && !from.settled {
			s.addAside(moved)
		}
	}
}

func cutLastLetters(text string) (number, code string) {
	if text != "" && isDigit(text[len(text)-1]) { // as most end
		return text, ""
	}
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	code = text[len(number):]
	if len(code) < minCode || len(code) > maxLetterCode || isLetters(number) {
		return text, ""
	}
	return number, code
}

// mayCutMakersEnding: makers end numbers in -BLK or -KIT, so letters there are a code only if they stand for
// the brand, or end most of the numbers.
func (l *link) mayCutMakersEnding() bool {
	for _, pair := range [][2]*span{{l.a, l.b}, {l.b, l.a}} {
		s, other := pair[0], pair[1]
		// Two letters are short for a long name by chance.
		standsForBrand := len(s.code) > minCode && (rules.IsShortFor(s.code, s.name) || rules.IsShortFor(s.code, other.name))
		if s.codeAt != afterNumber || standsForBrand {
			continue
		}
		isOfSeller := s.brand == "" && 2*len(s.shelf.rows) > s.size || 2*rowsOf(l.prefixed) > s.seller.rows
		isOfBrand := s.brand != "" && s.coversShelf() && l.prefixed == nil && s.hasSeparatedSuffix()
		if !isOfSeller && !isOfBrand {
			return true
		}
	}
	return false
}

func (s *span) hasSeparatedSuffix() bool {
	number, _ := cutLastLetters(s.rows[0].text)
	return !isDigit(number[len(number)-1])
}

func rowsOf(spans []*span) (rows int) {
	for _, s := range spans {
		rows += len(s.rows)
	}
	return rows
}

// A skuRow is a row that states a number but no brand, with its SKU.
type skuRow struct {
	sku string
	row
}

func (s *seller) shelveSKUCodes() {
	if s.skuIsNumber() {
		s.skus = nil
	}
	codes := skuCodesOf(s.skus)
	moved := &shelf{seller: s, size: len(s.skus)}
	moved.source = source{place: rowplace.InNumber, codeAt: inSKU}
	for _, r := range s.skus {
		if code := codes.longestIn(plain(r.sku)); code != "" {
			moved.rows = append(moved.rows, r.withCode(code, cutLabel(r.text, s.label)))
		}
	}
	if len(moved.rows) > 0 {
		s.addAside(moved)
	}
	s.skus = nil
}

// skuCodes counts the SKUs that show each code.
type skuCodes map[string]int

// skuCodesOf takes what stands before the number in a SKU. If few SKUs end in their number, it takes
// the first word of each, or else its first letters. A start that nearly all have names no brand.
func skuCodesOf(rows []skuRow) skuCodes {
	const nearlyAll = 0.9
	beforeNumber, firstWords := skuCodes{}, skuCodes{}
	endInNumber := 0
	for _, r := range rows {
		if code, ok := strings.CutSuffix(plain(r.sku), plain(r.text)); ok && code != "" {
			beforeNumber[code]++
			endInNumber++
		}
		word := r.sku[:firstWordLength(r.sku)]
		if word == r.sku || len(word) > maxMixedCode {
			word = word[:len(word)-len(strings.TrimLeftFunc(word, unicode.IsLetter))]
		}
		firstWords[plain(word)]++
	}
	codes := firstWords
	if 4*endInNumber >= len(rows) {
		codes = beforeNumber
	}
	for code, count := range codes {
		if count < minShared || len(code) < minCode || len(code) > maxSeparatedCode || float64(count) > nearlyAll*float64(len(rows)) {
			delete(codes, code)
		}
	}
	return codes
}

// longestIn passes over a longer code that few SKUs show: BAB|U45 is BA|BU45, whose number was cut short.
func (c skuCodes) longestIn(sku string) (code string) {
	const rarer = 10
	for length := minCode; length < min(len(sku), maxSeparatedCode+1); length++ {
		if count := c[sku[:length]]; count > 0 && rarer*count > c[code] {
			code = sku[:length]
		}
	}
	return code
}

// findMovedCodes is findRanges for a shelf whose codes are known.
func (s *shelf) findMovedCodes() {
	codeOf := func(r row) string { return r.number[:min(int(r.firstWord), len(r.number))] }
	slices.SortStableFunc(s.rows, func(a, b row) int { return strings.Compare(codeOf(a), codeOf(b)) })
	s.heads = nil // which are no longer in the order of the rows
	for rows := range group.Runs(s.rows, func(a, b *row) bool { return codeOf(*a) == codeOf(*b) }) {
		if len(rows) >= minShared || s.brand != "" {
			s.coded = append(s.coded, &span{shelf: s, code: codeOf(rows[0]), rows: rows, heads: headsOf(rows), separated: true})
		}
	}
}
