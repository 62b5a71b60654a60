package normalize

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// lineCodes are one supplier's prefixes.
type lineCodes struct {
	byText  map[string]*lineCode
	longest int
}

type lineCode struct {
	text     string
	brands   []string // folded and sorted
	names    []string // the same brands as the rules spell them
	anyBrand bool
	// brandStages are those of its first brand.
	brandStages func() *stages
}

func (n *Normalizer) addLineCode(r Rule, brandName string) {
	codes := n.lineCodes[r.Supplier]
	if codes == nil {
		codes = &lineCodes{byText: map[string]*lineCode{}}
		n.lineCodes[r.Supplier] = codes
	}
	code := codes.byText[r.Text]
	if code == nil {
		code = &lineCode{text: r.Text}
		code.brandStages = sync.OnceValue(func() *stages { return n.stages.get(r.Supplier, code.brands[0]) })
		codes.byText[r.Text] = code
		codes.longest = max(codes.longest, len(r.Text))
	}
	switch i, found := slices.BinarySearch(code.brands, r.Brand); {
	case r.Brand == "":
		code.anyBrand = true
	case found:
		code.names[i] = min(code.names[i], brandName)
	default:
		code.brands = slices.Insert(code.brands, i, r.Brand)
		code.names = slices.Insert(code.names, i, brandName)
	}
}

// cut takes off the longest code that leaves a number. A row that states its brand keeps a
// start that only looks like another brand's code.
func (l *lineCodes) cut(number, brand string) (found *lineCode, rest string) {
	var buf [32]byte
	head := buf[:0]
	rest = number
	for i := 0; i < len(number) && len(head) < l.longest; {
		_, size := utf8.DecodeRuneInString(number[i:])
		head = appendFormat(head, number[i:i+size])
		i += size
		code := l.byText[string(head)]
		if code == nil || brand != "" && !code.anyBrand && !slices.Contains(code.brands, brand) {
			continue
		}
		after := strings.TrimLeftFunc(number[i:], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
		if after != "" {
			found, rest = code, after
		}
	}
	return found, rest
}

// CutLineCode takes the supplier's line code off a number. It returns the rest as written and
// the brands or unnamed lines that the code names, as the rules spell them; do not modify that slice.
// Without a code it returns the number unchanged.
func (s Scope) CutLineCode(number string) (rest string, brands []string) {
	if s.codes == nil {
		return number, nil
	}
	code, rest := s.codes.cut(number, s.name.brand)
	if code == nil {
		return rest, nil
	}
	return rest, slices.Clip(code.names)
}

// HasSharedCodes reports whether some line code of a supplier names more than one brand.
func (n *Normalizer) HasSharedCodes() bool {
	for _, codes := range n.orStandard().lineCodes {
		for _, code := range codes.byText {
			if len(code.brands) > 1 {
				return true
			}
		}
	}
	return false
}
