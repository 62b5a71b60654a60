package columns

import (
	"regexp"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// fit weighs a column's words and values for a field. It is 0 if they rule it out.
func (c *column) fit(f Field) int {
	points := c.points(f)
	switch {
	case c.isUsual(f):
		points = max(points, fair) + 1
	case points < weak || !c.holds(f):
		return 0
	}
	// An empty column comes last of all. If its header is plain, it is read still, in case later rows fill it.
	if c.isEmpty() && (c.isUsual(f) || points >= certain || f == MinOrder || f == Multiple) {
		return 1
	} else if c.isEmpty() {
		return 0
	}
	return max(points+c.valuePoints(f), 2)
}

// holds reports whether a column's values suit a field.
func (c *column) holds(f Field) bool {
	if f == Stock && !c.meansStockNow() {
		return false
	}
	if c.filled == 0 {
		return true
	}
	switch f {
	case Cost, List, Core, Sale, Discount:
		return c.mostly(isMoney) && !c.mostly(isBarcode) || c.shareOf(cells.HasDigit) == 0 && c.shareOf(cells.IsNoPrice) > 0
	case Stock:
		return c.mostly(isStock) && !c.mostly(isBarcode) || c.has(stock|available) && !c.isVaried()
	case Pack:
		return (c.mostly(isCount) || c.shareOf(isUnit) >= 0.5) && !c.any(isFootprint)
	case Multiple, MinOrder, Break:
		return c.mostly(isCount)
	case Per:
		return c.shareOf(isUnit) >= 0.5
	case Currency:
		return c.mostly(isCurrency)
	case Condition:
		return c.mostly(isCondition)
	case URL:
		return c.mostly(isURL)
	case SKU:
		return c.isVaried() && !c.mostly(isURL) && (c.has(sku) || c.mostly(isCode) || c.has(code) && c.isUnique())
	case MPN:
		return c.isVaried() && c.mostly(isCode)
	case Brand:
		// A shop's "vendor" is the maker, unless it is the same throughout, and so the seller itself.
		return !c.mostly(isMoney|isURL) && (c.has(brand|maker) || c.distinct > 1 && slices.Contains(c.words, "vendor"))
	case Title:
		return c.mostly(isWords)
	}
	return true
}

// isFootprint is true of the 0603 or SOT-23 under a component's "Package".
func isFootprint(text string) bool { return footprint.MatchString(text) }

var footprint = regexp.MustCompile(`^(0[2468]0[1235]|(SO[TDP]|SOIC|TO|DIP|T?SSOP|[LT]?QF[NP])-?\d+)`)

func isUnit(text string) bool {
	_, ok := cells.Units{}.Per(text)
	return ok
}

// valuePoints adds to, or takes from, a header's points.
func (c *column) valuePoints(f Field) int {
	const longTitle, telling = 150, 25
	switch {
	case f == Title && c.meanLength() > longTitle, f == Title && !c.isVaried():
		return -telling
	case f == Stock && c.filled > 0 && (c.isFlag() || c.shareOf(cells.HasDigit) == 0): // a count says more than a yes
		return -telling
	case f == Stock && c.filled > 0 && !c.mostly(isCount):
		return -10
	case (f == Cost || f == List) && c.filled > 0 && c.isAllZero():
		return -telling
	case (f == Cost || f == MPN || f == Title) && c.isSparse():
		return -5
	}
	return 0
}
