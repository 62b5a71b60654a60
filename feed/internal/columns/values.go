package columns

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a set of the things that a cell could be.
type Kind uint16

// The kinds. The caller, who has the parsers, tells these.
const (
	IsMoney     Kind = 1 << iota // any number, with or without a currency
	IsPriced                     // with cents or a currency
	IsCount                      // a whole number
	IsStock                      // a count, "10+" or a word such as "yes"
	IsBarcode                    // valid, or spoilt by a spreadsheet
	IsCurrency                   // a currency alone
	IsCondition                  // new, used and their like
	isCode
	isWords
	isURL
)

// A Cell is one value of the sample.
type Cell struct {
	Text   string
	Kind   Kind
	Number float64 // if it is IsMoney
}

// A Column is a header, and the column's cells in the first offers.
type Column struct {
	Header string
	Cells  []Cell
	// Usual is the role that its very name has in most files. Its values cannot rule that out, so
	// that what is wrong with them is reported cell by cell.
	Usual Role
	// Twin is set on a column with an earlier one's header. It is read along with that one.
	Twin bool
}

// A column is a Column with what is known of it.
type column struct {
	header
	index    int
	cells    []Cell
	usual    Role
	filled   int
	distinct int
	length   int // of all its cells
}

func newColumn(index int, c Column, h header) *column {
	col := &column{header: h, index: index, cells: c.Cells, usual: c.Usual}
	seen := map[string]bool{}
	for i := range col.cells {
		cell := &col.cells[i]
		if cell.Text != "" {
			cell.Kind |= kindOfText(cell.Text)
			col.filled++
			col.length += utf8.RuneCountInString(cell.Text)
			seen[cell.Text] = true
		}
	}
	col.distinct = len(seen)
	return col
}

func kindOfText(text string) (kind Kind) {
	const longestCode, shortestWord = 40, 4
	if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
		return isURL
	}
	words := 0
	for word := range strings.FieldsSeq(text) {
		if utf8.RuneCountInString(word) >= shortestWord && !strings.ContainsAny(word, "0123456789_") && strings.ContainsFunc(word, unicode.IsLetter) {
			words++
		}
	}
	if words > 0 {
		kind |= isWords
	}
	if words < 2 && len(text) <= longestCode && strings.ContainsFunc(text, unicode.IsDigit) {
		kind |= isCode
	}
	return kind
}

// share is the part of the filled cells that are of a kind.
func (c *column) share(kind Kind) float64 {
	n := 0
	for _, cell := range c.cells {
		if cell.Kind&kind != 0 {
			n++
		}
	}
	return float64(n) / float64(max(c.filled, 1))
}

func (c *column) mostly(kind Kind) bool { return c.share(kind) >= 0.5 }

func (c *column) isEmpty() bool { return c.filled == 0 && len(c.cells) > 0 }

// isSparse is true of a column that could not name a third of the rows.
func (c *column) isSparse() bool { return 3*c.filled < 2*len(c.cells) }

func (c *column) isFull() bool { return 50*c.filled >= 49*len(c.cells) }

// isVaried is false where many rows share few values, as they do a brand or a category.
func (c *column) isVaried() bool {
	const enough, most = 8, 5
	return c.filled < enough || most*c.distinct > c.filled
}

func (c *column) isUnique() bool { return 10*c.distinct >= 9*c.filled }

func (c *column) isAllZero() bool {
	for _, cell := range c.cells {
		if cell.Text != "" && (cell.Kind&IsMoney == 0 || cell.Number != 0) {
			return false
		}
	}
	return true
}

func (c *column) meanLength() int { return c.length / max(c.filled, 1) }

// holds reports whether a column's values suit a role.
func (c *column) holds(role Role) bool {
	if c.filled == 0 {
		return true
	}
	switch role {
	case Cost, List, Core, Sale, Discount:
		return c.mostly(IsMoney) && !c.mostly(IsBarcode)
	case Stock:
		return c.mostly(IsStock) && !c.mostly(IsBarcode) || c.has(stock|available) && !c.isVaried()
	case Pack, Multiple, MinOrder, Break:
		return c.mostly(IsCount)
	case Per:
		return c.holdsPriceUnits()
	case Currency:
		return c.mostly(IsCurrency)
	case Condition:
		return c.mostly(IsCondition)
	case URL:
		return c.mostly(isURL)
	case SKU:
		return c.isVaried() && !c.mostly(isURL) && (c.has(sku) || c.mostly(isCode) || c.has(code) && c.isUnique())
	case MPN:
		return c.isVaried() && c.mostly(isCode)
	case Brand:
		// A shop's "vendor" is the maker, unless it is the same throughout, and so the seller itself.
		return !c.mostly(IsMoney|isURL) && (c.has(brand|maker) || c.distinct > 1 && slices.Contains(c.words, "vendor"))
	case Title:
		return c.mostly(isWords)
	}
	return true
}

func (c *column) holdsPriceUnits() bool {
	units := 0
	for _, cell := range c.cells {
		if UnitsIn(cell.Text) > 0 {
			units++
		}
	}
	return 2*units >= c.filled
}

// UnitsIn reads how many units a price is for: a count, or the trade's E, C and M. It is 0 for other text.
func UnitsIn(text string) int {
	units := 0
	for _, word := range split(strings.ReplaceAll(strings.ReplaceAll(text, ".000", "000"), ",000", "000")) {
		if strings.Trim(word, "0123456789") == "" && len(word) < 7 {
			count := 0
			for _, digit := range word {
				count = 10*count + int(digit-'0')
			}
			return count
		}
		if standard().lookup(word).has(each) {
			units = 1
		}
		if n, ok := map[string]int{"e": 1, "c": 100, "m": 1000}[word]; ok && len(text) == 1 {
			return n
		}
	}
	return units
}

// valuePoints adds to, or takes from, a header's points.
func (c *column) valuePoints(role Role) int {
	const longTitle, telling = 150, 25
	switch {
	case role == Title && c.meanLength() > longTitle, role == Title && !c.isVaried():
		return -telling
	case role == Stock && c.filled > 0 && !c.mostly(IsCount): // a count says more than a yes
		return -10
	case (role == Cost || role == List) && c.filled > 0 && c.isAllZero():
		return -telling
	case (role == Cost || role == MPN || role == Title) && c.isSparse():
		return -5
	}
	return 0
}
