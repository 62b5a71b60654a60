package normalize

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// lineCodes are one supplier's codes for one place: before its numbers, after them, or in its SKUs.
type lineCodes struct {
	byText  map[string]*lineCode
	longest int
	// These spare most numbers a lookup: the codes' first bytes, and their lengths up to the greatest byte.
	firsts, lengths byteSet
}

type lineCode struct {
	written  string   // as a rule spells it
	brands   []string // folded and sorted
	names    []string // the same brands as the rules spell them
	anyBrand bool
	// brandStages are those of a prefix's first brand.
	brandStages func() *stages
}

// addLineCode takes a canonical rule, and the rule as it was given.
func (n *Normalizer) addLineCode(r, given Rule) {
	if n.lineCodes[r.Supplier] == nil {
		n.lineCodes[r.Supplier] = new(lineCodes)
	}
	code := n.lineCodes[r.Supplier].add(r, given)
	code.brandStages = sync.OnceValue(func() *stages { return n.stages.get(r.Supplier, code.brands[0]) })
}

func (l *lineCodes) add(r, given Rule) *lineCode {
	brandName, written := given.Brand, strings.TrimSpace(given.Text)
	if l.byText == nil {
		l.byText = map[string]*lineCode{}
	}
	code := l.byText[r.Text]
	if code == nil {
		code = &lineCode{written: written}
		l.byText[r.Text] = code
		l.longest = max(l.longest, len(r.Text))
		l.firsts.add(r.Text[0])
		l.lengths.add(cappedLength(len(r.Text)))
	}
	code.written = min(code.written, written)
	switch i, found := slices.BinarySearch(code.brands, r.Brand); {
	case r.Brand == "":
		code.anyBrand = true
	case found:
		code.names[i] = min(code.names[i], brandName)
	default:
		code.brands = slices.Insert(code.brands, i, r.Brand)
		code.names = slices.Insert(code.names, i, brandName)
	}
	return code
}

// appliesTo is false for a row that states another brand: its number only looks as if it had the code.
func (c *lineCode) appliesTo(brand string) bool {
	return c != nil && (brand == "" || c.anyBrand || slices.Contains(c.brands, brand))
}

func (c *lineCode) brandNames() []string {
	if c == nil {
		return nil
	}
	return slices.Clip(c.names)
}

// cut takes off the longest code that leaves a number.
func (l *lineCodes) cut(number, brand string) (found *lineCode, rest string) {
	if number == "" || asciiFold[number[0]] != 0 && !l.firsts.has(asciiFold[number[0]]) {
		return nil, number
	}
	var buf [32]byte
	head := buf[:0]
	rest = number
	for i := 0; i < len(number) && len(head) < l.longest; {
		if c := number[i]; c < utf8.RuneSelf && asciiFold[c] != 0 { // as most are
			head = append(head, asciiFold[c])
			i++
		} else {
			_, size := utf8.DecodeRuneInString(number[i:])
			head = appendFormat(head, number[i:i+size])
			i += size
		}
		if !l.lengths.has(cappedLength(len(head))) {
			continue
		}
		code := l.byText[string(head)]
		if !code.appliesTo(brand) {
			continue
		}
		if after := trimSeparators(number[i:]); after != "" {
			found, rest = code, after
		}
	}
	return found, rest
}

func cappedLength(length int) byte { return byte(min(length, math.MaxUint8)) }

// cutEnd takes off a code that follows the last separator, or else the last digit. One that names
// no brand is on every number, so it may also follow the maker's own last letters.
func (l *lineCodes) cutEnd(number, brand string) (found *lineCode, rest string) {
	if len(l.byText) == 0 {
		return nil, number
	}
	var buf [32]byte
	beforeLastWord := strings.TrimRightFunc(number, func(r rune) bool { return !isSeparator(r) })
	beforeLastLetters := strings.TrimRightFunc(number, unicode.IsLetter)
	for _, before := range [...]string{beforeLastWord, beforeLastLetters} {
		code := l.byText[string(appendFormat(buf[:0], number[len(before):]))]
		if code.appliesTo(brand) && hasDigit(before) {
			return code, strings.TrimRightFunc(before, isSeparator)
		}
	}
	for at := len(beforeLastLetters); at < len(number) && hasDigit(beforeLastLetters); at++ {
		if code := l.byText[string(appendFormat(buf[:0], number[at:]))]; code != nil && code.anyBrand {
			return code, number[:at]
		}
	}
	return nil, number
}

func (l *lineCodes) count() int {
	if l == nil {
		return 0
	}
	return len(l.byText)
}

// forBrand returns the codes that name a brand or, for "", those that name any one.
func (l *lineCodes) forBrand(brand string) []string {
	return l.written(func(c *lineCode) bool { return !c.anyBrand && c.appliesTo(brand) })
}

// forAnyBrand returns the codes that may be on all the supplier's numbers.
func (l *lineCodes) forAnyBrand() []string {
	return l.written(func(c *lineCode) bool { return c.anyBrand })
}

func (l *lineCodes) written(isWanted func(*lineCode) bool) (codes []string) {
	if l == nil {
		return nil
	}
	for _, code := range l.byText {
		if isWanted(code) {
			codes = append(codes, code.written)
		}
	}
	slices.Sort(codes)
	return codes
}

// hasShared reports whether some code names more than one brand.
func (l *lineCodes) hasShared() bool {
	for _, code := range l.byText {
		if len(code.brands) > 1 {
			return true
		}
	}
	return false
}

// CutCode takes off a text the supplier's code from a rule of one kind: a [Prefix] or a "suffix" off a number, or
// a "sku_code" off a SKU. It returns the rest as written, and the brands or unnamed lines that the code names, as
// the rules spell them; do not modify that slice. Without a code it returns the text unchanged.
func (s Scope) CutCode(kind Kind, text string) (rest string, brands []string) {
	if s.ofSupplier == nil { // as for most suppliers
		return text, nil
	}
	return s.cutCode(kind, text)
}

func (s Scope) cutCode(kind Kind, text string) (rest string, brands []string) {
	var code *lineCode
	switch rest = text; {
	case kind == Prefix && s.codes() != nil:
		code, rest = s.codes().cut(text, s.brand)
	case kind == kindSuffix && s.seller() != nil:
		code, rest = s.seller().suffixes.cutEnd(text, s.brand)
	case kind == kindSKUCode && s.seller() != nil:
		code, rest = s.seller().skuCodes.cut(text, s.brand)
	}
	return rest, code.brandNames()
}
