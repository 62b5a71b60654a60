package columns

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Guess is the settings to try on a table that has no plan.
type Guess struct {
	NoHeader bool
	// Columns has each field's label.
	Columns map[Field]string
	// InCents says that the cost is padded with zeros, and has no decimal mark.
	InCents bool
}

// Guess keeps what the headers say, if there are any, and gives the other fields by what the columns hold and their order.
func (s Settings) Guess(records []text.Record) Guess {
	sample := s.Split(records)
	isValue := func(name string) bool { return !cells.IsProse(name) }
	s.NoHeader = !sample.isNamed && slices.ContainsFunc(sample.header, isValue)
	sample = s.Split(records)
	p := newPlanner(&s, s.Words, sample, &mapping{names: sample.header})
	p.assignByWords()
	g := Guess{NoHeader: s.NoHeader, Columns: map[Field]string{}, InCents: p.guessByValues()}
	for f := range FieldCount {
		if p.Has(f) {
			g.Columns[f] = p.Columns[p.First(f)].Label
		}
	}
	return g
}

func (p *planner) guessByValues() (inCents bool) {
	pick := func(f Field, test func(*column) bool) bool {
		return p.giveFirst(f, "", func(c *column) bool { return c.filled > 0 && !c.has(aside|money|counts|terms|tax) && test(c) })
	}
	const longestCount, longestBrand = 4, 20
	isNumber := func(c *column) bool { return c.mostly(isCode) && c.isVaried() && !c.isSparse() && !c.mostly(isPriced) }

	pick(GTIN, func(c *column) bool { return c.share(isBarcode) > 0.3 })
	pick(URL, func(c *column) bool { return c.mostly(isURL) })
	pick(Currency, func(c *column) bool { return c.share(isCurrency) > 0.95 })
	if pick(Cost, func(c *column) bool { return c.mostly(isPriced) && c.share(isMoney) > 0.9 && !c.isAllZero() }) &&
		pick(List, func(c *column) bool { return c.mostly(isPriced) && c.share(isMoney) > 0.9 && !c.isAllZero() }) &&
		sum(p.column(Cost)) > sum(p.column(List)) {
		p.Fields[Cost], p.Fields[List] = p.Fields[List], p.Fields[Cost]
	}
	pick(Unit, func(c *column) bool { return c.shareOf(p.isUnitWord) > 0.8 && c.any(saysPiece) })
	pick(Stock, func(c *column) bool {
		return !c.isCounter() && c.share(isStock) > 0.9 && c.meanLength() < longestCount && (c.distinct > 1 || c.filled < 3) && (!c.isUnique() || c.index > 0)
	})
	pick(SKU, isNumber)
	if p.column(Cost) == nil {
		inCents = pick(Cost, func(c *column) bool { return c.share(isCount) > 0.95 && isZeroPadded(c) && c.distinct > 1 })
	}
	pick(Cost, func(c *column) bool {
		return p.Has(SKU) && c.share(isCount) > 0.95 && !c.isCounter() && !c.mostly(isBarcode) && isMostlyRound(c)
	})
	// With one number, it is taken for the maker's: it then names the rows as well.
	if p.Has(SKU) && !p.Has(MPN) && !pick(MPN, func(c *column) bool { return isNumber(c) && c.isUnique() && !isZeroPadded(c) }) {
		p.Fields[MPN], p.Fields[SKU] = p.Fields[SKU], nil
	}
	isText := func(c *column) bool { return c.share(isCode|isMoney) < 0.2 && c.meanLength() > 1 }
	isBrand := func(c *column) bool { return isText(c) && c.meanLength() < longestBrand && !c.isUnique() }
	if texts := p.free(func(c *column) bool { return c.filled > 0 && c.mostly(isWords) }); len(texts) == 1 && p.column(GTIN) == nil && texts[0].meanLength() > 7 {
		pick(Title, func(c *column) bool { return c == texts[0] })
	}
	pick(Title, func(c *column) bool { return c.mostly(isWords) && c.isVaried() && c.meanLength() > 12 })
	pick(Brand, isBrand)
	pick(Title, func(c *column) bool { return c.mostly(isWords) })
	return inCents
}

func sum(c *column) (total float64) {
	for _, cell := range c.cells {
		total += cell.number
	}
	return total
}

// isMostlyRound is true of prices in whole units, and not of codes.
func isMostlyRound(c *column) bool {
	return c.shareOf(func(text string) bool { return len(text) > 1 && strings.HasSuffix(text, "0") }) > 0.5
}

func isZeroPadded(c *column) bool {
	padded := 0
	for _, cell := range c.cells {
		if strings.HasPrefix(cell.text, "00") {
			padded++
		}
	}
	return 2*padded > c.filled
}
