package cells

import (
	"regexp"
	"slices"
	"strings"
)

// A PartNumber is another part that a cell names.
type PartNumber struct{ Number, Brand string }

// PartNumbers reads a list of numbers, each of which may have its maker in brackets, or before a colon.
func PartNumbers(cell string) (found []PartNumber) {
	for _, item := range splitNumbers(Unwrap(cell)) {
		item = strings.TrimSpace(item)
		if parts := brandAfter.FindStringSubmatch(item); parts != nil {
			found = append(found, PartNumber{parts[1], parts[2]})
		} else if parts := brandBefore.FindStringSubmatch(item); parts != nil {
			found = append(found, PartNumber{parts[2], parts[1]})
		} else {
			found = append(found, PartNumber{Number: item})
		}
	}
	return found
}

// splitNumbers leaves alone what is in brackets, and a slash that may be part of a number, as in W 712/75.
func splitNumbers(cell string) (items []string) {
	const shortestNumber = 5
	depth := 0
	isBreak := func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		return depth == 0 && strings.ContainsRune("|;,\n", r)
	}
	for item := range strings.FieldsFuncSeq(cell, isBreak) {
		pieces := strings.Split(strings.Trim(item, "/ "), "/")
		isShort := func(piece string) bool { return len(strings.TrimSpace(piece)) < shortestNumber }
		if strings.Contains(item, "(") || slices.ContainsFunc(pieces, isShort) && !strings.Contains(item, " / ") {
			pieces = []string{item}
		}
		items = append(items, pieces...)
	}
	return items
}

var (
	brandAfter  = regexp.MustCompile(`^(.+?)\s*\((.+)\)$`)
	brandBefore = regexp.MustCompile(`^(\D+?)\s*:\s*(.+)$`)
)

var replacedBy = regexp.MustCompile(`(?i)(?:^|[^\pL])(?:(?:replaced|super[sc]eded) (?:by|to|with)|use instead|ersetzt durch|nachfolger|` +
	`remplacée? par|(?:sustituid|reemplazad)[oa] por|sostituit[oa] da|vervangen door|zastąpion[ayeo] przez|` +
	`замен[её]н[ао]? на|замінен[оіаий]+ на)[:# ]+(?:part |no\.? )*((?:\p{Lu}{1,3} )?[\pL\d./-]*\d[\pL\d./-]*)`)

// Replacement returns the number in a remark such as "Replaced by BP-200", or "".
func Replacement(remark string) string {
	if !HasDigit(remark) {
		return ""
	}
	found := replacedBy.FindStringSubmatch(remark)
	if found == nil {
		return ""
	}
	return strings.TrimRight(found[1], "./-")
}
