package columns

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A kind is a set of the things that a cell could be.
type kind uint16

const (
	isMoney     kind = 1 << iota // any number, with or without a currency
	isPriced                     // with cents or a currency
	isCount                      // a whole number
	isStock                      // a count, "10+" or a word such as "yes"
	isBarcode                    // valid, or spoilt by a spreadsheet
	isCurrency                   // a currency alone
	isCondition                  // new, used and their like
	isCode
	isWords
	isURL
	isBlank // a dash or a spreadsheet's error, which tells nothing of its column
)

// A cell is one value of the sample.
type cell struct {
	text   string
	kind   kind
	number float64
	sign   string // of its currency
}

// descriptions remember what each text of a sample could be, since most come many times.
type descriptions struct {
	stockWords cells.StockWords
	byText     map[[2]string]cell
}

func (d *descriptions) describe(written, stored string) cell {
	c, ok := d.byText[[2]string{written, stored}]
	if !ok {
		c = describe(written, stored, d.stockWords)
		d.byText[[2]string{written, stored}] = c
	}
	return c
}

func describe(written, stored string, stockWords cells.StockWords) cell {
	const longestValue, shortestBarcode = 32, 8
	c := cell{text: cells.Unwrap(written)}
	if c.text == "" {
		return c
	}
	if c.kind = kindOfText(c.text); len(written) > longestValue {
		return c
	}
	c.mark(isBlank, cells.IsPlaceholder(written) || cells.IsError(written))
	if len(written) >= shortestBarcode && cells.HasDigit(written[:3]) {
		_, err := gtin.Parse(written)
		c.mark(isBarcode, err == nil || errors.Is(err, gtin.ErrSpreadsheet))
	}
	if !c.describeNumber(written, stored) {
		c.describeWord(written, stockWords)
	}
	return c
}

func (c *cell) mark(k kind, when bool) {
	if when {
		c.kind |= k
	}
}

// describeNumber takes 1,299 for over a thousand: it is a number in any case.
func (c *cell) describeNumber(written, stored string) bool {
	var marks cells.Marks
	number := strings.TrimSuffix(written, "%")
	if stored != "" {
		marks.Declared, number = '.', strings.TrimPrefix(stored, "-")
	}
	price, err := marks.Price(number)
	if errors.Is(err, cells.ErrAmbiguousNumber) {
		price, err = marks.Price(cells.AsThousands(number))
	}
	if err != nil || !price.IsStated {
		return false
	}
	isWhole, isBare := price.Micros%cells.Million == 0, price.Sign == "" && price.Per == ""
	c.number, c.sign = float64(price.Micros)/cells.Million, price.Sign
	if stored != "" {
		c.sign = cells.ShownSign(written)
	}
	c.kind |= isMoney
	c.mark(isCount, isWhole && isBare)
	c.mark(isStock, isBare)
	c.mark(isPriced, !isWhole || !isBare || c.sign != "" || cells.HasCents(written))
	return true
}

func (c *cell) describeWord(written string, stockWords cells.StockWords) {
	first, _ := utf8.DecodeRuneInString(written)
	if cells.HasDigit(written) && first < utf8.RuneSelf && unicode.IsLetter(first) && !strings.Contains(written, " ") {
		return // a code
	}
	stock, err := new(cells.Marks).Stock(written, stockWords)
	c.number = float64(stock.Count)
	c.mark(isStock, err == nil)
	c.mark(isCount, err == nil && stock.Level == cells.Exact && cells.HasDigit(written))
	c.mark(isCurrency, cells.IsCurrency(written))
	condition, _ := cells.Condition(written, normalize.Scope{})
	c.mark(isCondition, condition != "")
	// "Call" says that this is a column of prices, as much as a price does.
	c.mark(isMoney, cells.IsNoPrice(written) && cells.Fold(written) != "")
}

func kindOfText(written string) (k kind) {
	const longestCode = 40
	if strings.HasPrefix(written, "http://") || strings.HasPrefix(written, "https://") {
		return isURL
	}
	words := cells.CountWords(written)
	if words > 0 {
		k |= isWords
	}
	if words < 2 && len(written) <= longestCode && strings.ContainsFunc(written, unicode.IsDigit) {
		k |= isCode
	}
	return k
}

// A column is a header, with the column's cells in the first offers.
type column struct {
	header
	index    int
	cells    []cell
	filled   int
	distinct int
	length   int // of all its cells
	// usual has the fields whose usual name it has. Its values cannot rule those out, so
	// that what is wrong with them is reported cell by cell.
	usual []Field
	// isTwin is set on a column with an earlier one's header. It is read along with that one.
	isTwin bool
	// isOneOfPlaces says that another header differs from this one only in words that are not known.
	isOneOfPlaces bool
}

func newColumn(index int, h header, offers []*text.Record, known *descriptions) *column {
	c := &column{header: h, index: index, cells: make([]cell, len(offers))}
	for i, rec := range offers {
		c.cells[i] = known.describe(rec.Cell(index), rec.Number(index))
	}
	c.count()
	return c
}

func (c *column) count() {
	seen := make(map[string]bool, len(c.cells))
	c.filled, c.length = 0, 0
	for _, cell := range c.cells {
		if cell.text != "" {
			c.filled++
			c.length += utf8.RuneCountInString(cell.text)
			seen[cell.text] = true
		}
	}
	c.distinct = len(seen)
}

func (c *column) isUsual(f Field) bool { return len(c.usual) > 0 && c.usual[0] == f }

// share is the part of the values that are of a kind.
func (c *column) share(k kind) float64 {
	n, values := 0, c.filled
	for _, cell := range c.cells {
		if cell.kind&isBlank != 0 && k&(isCode|isWords) == 0 {
			values--
		} else if cell.kind&k != 0 {
			n++
		}
	}
	return float64(n) / float64(max(values, 1))
}

// shareOf is the part of the values that pass a test.
func (c *column) shareOf(test func(text string) bool) float64 {
	n, values := 0, 0
	for _, cell := range c.cells {
		if cell.text != "" && cell.kind&isBlank == 0 {
			values++
			if test(cell.text) {
				n++
			}
		}
	}
	return float64(n) / float64(max(values, 1))
}

func (c *column) any(test func(text string) bool) bool { return c.shareOf(test) > 0 }

func (c *column) mostly(k kind) bool { return c.share(k) >= 0.5 }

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
		if cell.text != "" && (cell.kind&isMoney == 0 || cell.number != 0) {
			return false
		}
	}
	return true
}

func (c *column) meanLength() int { return c.length / max(c.filled, 1) }

// samples returns the first few different values.
func (c *column) samples() (samples []string) {
	const most, longest = 3, 200
	for i := 0; i < len(c.cells) && len(samples) < most; i++ {
		sample := c.cells[i].text
		sample = text.Storable(sample[:min(len(sample), longest)])
		if sample != "" && !slices.Contains(samples, sample) {
			samples = append(samples, strings.Clone(sample))
		}
	}
	return samples
}
