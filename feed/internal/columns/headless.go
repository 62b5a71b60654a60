package columns

import "strings"

// ByValues proposes roles for a file with no header, from what its columns hold and their order.
// cents is true if the cost is padded with zeros and has no decimal mark.
func ByValues(file []Column) (roles map[Role]int, cents bool) {
	r := standard().newRecogniser(file, Reading{})
	roles = map[Role]int{}
	pick := func(role Role, test func(*column) bool) bool {
		found := r.free(func(c *column) bool { return c.filled > 0 && test(c) })
		if _, has := roles[role]; has || len(found) == 0 {
			return false
		}
		roles[role] = found[0].index
		r.give(role, found[0], "")
		return true
	}
	const longestCount, longestBrand = 4, 20
	isNumber := func(c *column) bool { return c.mostly(isCode) && c.isVaried() && !c.isSparse() && !c.mostly(IsPriced) }

	pick(GTIN, func(c *column) bool { return c.share(IsBarcode) > 0.3 })
	pick(URL, func(c *column) bool { return c.mostly(isURL) })
	pick(Currency, func(c *column) bool { return c.share(IsCurrency) > 0.95 })
	if pick(Cost, func(c *column) bool { return c.mostly(IsPriced) && c.share(IsMoney) > 0.9 && !c.isAllZero() }) &&
		pick(List, func(c *column) bool { return c.mostly(IsPriced) && c.share(IsMoney) > 0.9 && !c.isAllZero() }) &&
		sum(r.column(Cost)) > sum(r.column(List)) {
		roles[Cost], roles[List] = roles[List], roles[Cost]
	}
	pick(Stock, func(c *column) bool {
		return c.share(IsStock) > 0.9 && c.meanLength() < longestCount && (c.distinct > 1 || c.filled < 3) && (!c.isUnique() || c.index > 0)
	})
	pick(SKU, isNumber)
	if r.column(Cost) == nil {
		cents = pick(Cost, func(c *column) bool { return c.share(IsCount) > 0.95 && isZeroPadded(c) && c.distinct > 1 })
	}
	// With one number, it is taken for the maker's: it then names the rows as well.
	if own, ok := roles[SKU]; ok && !pick(MPN, func(c *column) bool { return isNumber(c) && c.isUnique() && !isZeroPadded(c) }) {
		roles[MPN] = own
		delete(roles, SKU)
	}
	isText := func(c *column) bool { return c.share(isCode|IsMoney) < 0.2 && c.meanLength() > 1 }
	isBrand := func(c *column) bool { return isText(c) && c.meanLength() < longestBrand && !c.isUnique() }
	if texts := r.free(func(c *column) bool { return c.filled > 0 && c.mostly(isWords) }); len(texts) == 1 && r.column(GTIN) == nil && texts[0].meanLength() > 7 {
		pick(Title, func(c *column) bool { return c == texts[0] })
	}
	pick(Title, func(c *column) bool { return c.mostly(isWords) && c.isVaried() && c.meanLength() > 12 })
	pick(Brand, isBrand)
	pick(Title, func(c *column) bool { return c.mostly(isWords) })
	return roles, cents
}

func sum(c *column) (total float64) {
	for _, cell := range c.cells {
		total += cell.Number
	}
	return total
}

func isZeroPadded(c *column) bool {
	padded := 0
	for _, cell := range c.cells {
		if strings.HasPrefix(cell.Text, "00") {
			padded++
		}
	}
	return 2*padded > c.filled
}
