package cells

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/gtin"
)

// Barcodes parts a cell into its codes, which are not yet checked.
func Barcodes(cell string) []string {
	const longestCode = 16
	if len(cell) <= longestCode && !strings.Contains(cell, ":") {
		return []string{cell}
	}
	if _, err := gtin.Parse(cell); err == nil || errors.Is(err, gtin.ErrSpreadsheet) {
		return []string{cell}
	}
	return splitBarcodes(cell)
}

// barcodeType is what Shopify puts before each code.
var barcodeType = regexp.MustCompile(`(?i)\b(ean|upc|gtin|isbn):\s*|\basin:\s*\w+`)

// splitBarcodes parts a cell of several codes. Spaces part them only if no piece is too short.
func splitBarcodes(cell string) []string {
	var codes []string
	cell = barcodeType.ReplaceAllString(cell, "")
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|/\r\n", r) }) {
		if words := strings.Fields(part); slices.ContainsFunc(words, func(w string) bool { return len(w) < 8 }) {
			codes = append(codes, part)
		} else {
			codes = append(codes, words...)
		}
	}
	return codes
}

// BarcodeDigits returns a code without what is wrapped around it, if that is only digits.
func BarcodeDigits(code string) string {
	body := strings.TrimSuffix(strings.Trim(code, "#'=\" "), ".0")
	if strings.Trim(body, digits) != "" {
		return ""
	}
	return body
}

// WithCheckDigit completes a code that was written without one.
func WithCheckDigit(code string) (gtin.GTIN, error) {
	body := BarcodeDigits(code)
	check, err := gtin.CheckDigit(body)
	if err != nil {
		return gtin.GTIN{}, err
	}
	return gtin.Parse(body + strconv.Itoa(check))
}
