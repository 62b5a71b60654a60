package feed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isNoOffer recognises the rows that are there for the eye, and counts those that are not blank.
func (t *typer) isNoOffer(rec *Record, c *cells) bool {
	first := slices.IndexFunc(rec.Cells, func(cell string) bool { return trim(cell) != "" && cell != "\x1a" })
	if first < 0 {
		return true
	}
	// Where a source names its columns, each record is meant as an offer.
	if rec.Names != nil {
		return false
	}
	skip := t.isRepeatedHeader(rec, c) || isTotal(rec, first, c) || t.isUnitsRow(rec, c) || t.isHeading(rec, first, c)
	if skip {
		t.stats.Skipped++
	}
	return skip
}

func (t *typer) isRepeatedHeader(rec *Record, c *cells) bool {
	l := t.layout
	for _, f := range [...]int{iSKU, iMPN, iGTIN, iTitle, iCost, iStock} {
		if c[f] != "" && c[f] == l.names[l.first[f]] {
			return repeatsHeader(rec, l.names)
		}
	}
	return false
}

// repeatsHeader allows for a changed cell or two, as where each section's header names the section.
func repeatsHeader(rec *Record, header []string) bool {
	same := 0
	for i, name := range header {
		if name != "" && rec.cell(i) == name {
			same++
		}
	}
	return same > 1 && 2*same >= rec.filled()
}

// isTotal knows that TOTAL is also a brand: a totals row has nothing but numbers beside its label,
// and no SKU or part number but that.
func isTotal(rec *Record, first int, c *cells) bool {
	const longestLabel = 24
	label := trim(rec.Cells[first])
	isUnnamed := c[iSKU] == "" && (c[iMPN] == "" || c[iMPN] == label) || c[iSKU] == label
	if !isUnnamed || len(label) >= longestLabel || isDigit(label[len(label)-1]) || !saysTotal(label) {
		return false
	}
	return !slices.ContainsFunc(rec.Cells[first+1:], func(cell string) bool { return trim(cell) != "" && !strings.ContainsAny(cell, digits) })
}

func saysTotal(label string) bool {
	switch foldName(label) {
	case "total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "totale", "totaal", "razem", "suma", "итого", "всего", "разом", "всього":
		return true
	}
	return false
}

// isUnitsRow is true of a rule of dashes, and of a row such as ",,EUR,pcs" under the header.
func (t *typer) isUnitsRow(rec *Record, c *cells) bool {
	if hasKey(c) {
		return false
	}
	return (rec.Line == t.firstLine && c[iTitle] == "" || isDashes(c[iSKU]) || isDashes(c[iMPN])) && !hasDigits(rec.Cells)
}

// isHeading is true of a section's name, alone in its row or, among priced offers, with subtotals.
func (t *typer) isHeading(rec *Record, first int, c *cells) bool {
	l := t.layout
	const narrowest = 3
	hasValues := l.first[iCost] >= 0 || l.first[iList] >= 0 || l.first[iStock] >= 0
	label := trim(rec.Cells[first])
	isLabelAKey := label == c[iSKU] || label == c[iMPN] || label == c[iGTIN]
	switch {
	case len(l.names) < narrowest || !hasValues || l.shopify != nil || c[iCost] != "" && c[iCost] != label || c[iSKU] != "" && c[iMPN] != "" && c[iSKU] != c[iMPN]:
		return false
	case allBlank(rec.Cells[first+1:]):
		return !isLabelAKey || isProse(label)
	}
	hasOtherText := slices.ContainsFunc(rec.Cells[first+1:], func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	return t.mostlyPriced && !hasKey(c) && c[iList] == "" && !hasOtherText && isProse(label)
}

// isProse tells "Brake pads" and "4x4 parts" from "BP-100".
func isProse(text string) bool {
	const shortestWord = 4
	for word := range strings.FieldsSeq(text) {
		if utf8.RuneCountInString(word) >= shortestWord && !strings.ContainsAny(word, digits) {
			return true
		}
	}
	return !strings.ContainsAny(text, digits)
}

func hasKey(c *cells) bool {
	isKey := func(cell string) bool { return cell != "" && !isDashes(cell) }
	return isKey(c[iSKU]) || isKey(c[iMPN]) || isKey(c[iGTIN])
}

func isDashes(s string) bool {
	return s != "" && !startsCode[s[0]] && strings.Trim(s, "-–—=_ ") == ""
}

func isDigit(c byte) bool { return c-'0' < 10 }
