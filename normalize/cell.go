package normalize

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Cell is what a seller wrote in the place of a part number.
type Cell struct {
	// Number is the part of the text that is the number, with any line code still on it.
	Number string
	// Pack is the pack size that followed the number, or 0.
	Pack int
}

// ReadCell finds the number in a cell that has more in it: before it the scope's own brand or a
// label such as P/N, and after it a pack size or the code of a suffix rule.
// It is a step before the stages, and changes no key.
//
// What comes off may also be how the maker itself writes, so a matcher compares numbers both ways.
func (s Scope) ReadCell(text string) Cell {
	const mostLeads = 2 // a brand and a label, in either order
	cell := cutPack(text)
	cell.Number, _ = s.CutCode(kindSuffix, cell.Number)
	for range mostLeads {
		rest := s.cutLead(cell.Number)
		if len(rest) == len(cell.Number) {
			break
		}
		if s.isRuled(cell.Number, rest) {
			break
		}
		if isNoNumber(appendFormat(nil, cell.Number)) { // as #DIV/0! is
			break
		}
		cell.Number = rest
	}
	return cell
}

// isRuled reports whether the supplier's own rule says what stands before rest. A rule for a mere
// label does not hide a brand that follows it.
func (s Scope) isRuled(text, rest string) bool {
	withoutCode, brands := s.CutCode(Prefix, text)
	if len(withoutCode) == len(rest) && len(brands) == 0 {
		return len(s.cutLead(rest)) == len(rest)
	}
	return len(withoutCode) <= len(rest)
}

// cutLead takes off the longest run of first words that is the brand or a label.
func (s Scope) cutLead(text string) string {
	const longestLead = 40
	if !s.mayHaveLead(text) {
		return text
	}
	best := text
	for end := 0; end < min(len(text), longestLead); {
		start := end
		end = endOfWord(text, start)
		if end == len(text) || start > 0 && isDigit(text[start]) {
			break
		}
		rest := trimSeparators(text[end:])
		gap := text[end : len(text)-len(rest)]
		if (isLabel(text[:end], gap) || s.isOwnBrand(text[:end], gap)) && hasDigit(rest) {
			best = rest
		}
		if gap == "" || hasDigit(text[start:end]) { // the number has begun
			break
		}
		end += len(gap)
	}
	return best
}

// mayHaveLead spares most numbers the search. A label needs more than letters, digits and hyphens,
// and the brand starts with its own first letter.
func (s Scope) mayHaveLead(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isDigit(c) && c-'A' >= 26 && (c != '-' || i == 0) {
			return true
		}
	}
	return s.brandRules().aliases != nil || text != "" && s.brand != "" && text[0] == s.brand[0]
}

// endOfWord lets a word start with digits, as 3M does. Digits after a letter start the next word,
// unless there is just one, as in V7.
func endOfWord(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	i = endOfLetters(text, i)
	if i+1 < len(text) && isDigit(text[i]) && text[i+1] == ' ' {
		i++
	}
	return i
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

func trimSeparators(text string) string { return strings.TrimLeftFunc(text, isSeparator) }

// isOwnBrand takes the whole brand or an alias of it, and before a space also the brand's first word.
func (s Scope) isOwnBrand(lead, gap string) bool {
	const shortestBrand = 2
	if s.brand == "" || len(lead) < shortestBrand {
		return false
	}
	var room [32]byte
	folded := appendFormat(room[:0], lead)
	if !isOneASCIIWord(lead) {
		folded = []byte(foldBrand(lead))
	}
	names := s.brandRules()
	if string(folded) == s.brand || strings.Contains(gap, " ") && names.firstWord != "" && string(folded) == foldBrand(names.firstWord) {
		return true
	}
	return names.aliases != nil && names.aliases.names[string(folded)]
}

func isOneASCIIWord(text string) bool {
	for i := range len(text) {
		if c := asciiFold[text[i]]; c == 0 || isMark(c) {
			return false
		}
	}
	return true
}

// isLabel needs more than a hyphen after the label, since PN-12 may well be a number.
func isLabel(lead, gap string) bool {
	if lead == "" {
		return strings.Contains(gap, "#")
	}
	if gap == "" {
		return strings.EqualFold(lead, "P/N")
	}
	hasSign := gap != "-" && strings.ContainsAny(gap, ".:#°")
	if !hasSign && !strings.Contains(gap, " ") {
		return false
	}
	var room [32]byte
	switch string(appendFormat(room[:0], lead)) {
	case "P/N", "MPN", "PART", "PARTNO", "PARTNR", "PARTNUMBER", "MODEL", "MODELNO", "MODELNUMBER", "ITEM", "ITEMNO",
		"MFRPART", "MFRPARTNO", "MFRP/N", "MFGPART", "MFGPARTNO", "MFGP/N",
		"ARTNO", "ARTNR", "ARTIKELNR", "ARTIKELNUMMER", "TEILENR", "TEILENUMMER", "BESTNR", "NRKAT":
		return true
	case "PN", "NO", "NR", "REF", "RÉF", "ART", "COD", "MFR", "MFG", "SKU", "APT": // the last is the Cyrillic арт., folded
		return hasSign && (gap != "." || lead != strings.ToUpper(lead)) // as in REF.12, a dot alone may be part of a number
	}
	return false
}

// packSize leaves out 4PC, which as often numbers the pieces of a kit.
var packSize = regexp.MustCompile(`(?i)^(.*\d.*?)[-_ ,/(]+(?:([1-9]\d{0,3})(?:(?:er)?[-_ ]?pack|[ /]?(?:pk|pcs|stk))|(?:pack|box|set|case) of (\d{1,4}))\)?$`)

func cutPack(text string) Cell {
	if !mayEndInPack(text) {
		return Cell{Number: text}
	}
	found := packSize.FindStringSubmatch(text)
	if found == nil {
		return Cell{Number: text}
	}
	size, _ := strconv.Atoi(found[2] + found[3]) // one of them is digits
	if size == 0 {
		return Cell{Number: text}
	}
	return Cell{Number: strings.TrimRight(found[1], "-_ ,/("), Pack: size}
}

// mayEndInPack spares nearly every number the regular expression.
func mayEndInPack(text string) bool {
	text = strings.TrimSuffix(text, ")")
	if len(text) < len("1-2pk") {
		return false
	}
	if last := text[len(text)-1]; isDigit(last) {
		space := strings.LastIndexByte(text, ' ')
		return space > 0 && asciiFold[text[space-1]] == 'F' // as in "box of 5"
	}
	switch ending := [2]byte{asciiFold[text[len(text)-2]], asciiFold[text[len(text)-1]]}; string(ending[:]) {
	case "CK", "PK", "CS", "TK":
		return true
	}
	return false
}
