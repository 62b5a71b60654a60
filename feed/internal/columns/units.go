package columns

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// findUnits looks for the unit in which each row is sold, and the one that its prices are quoted for.
func (p *planner) findUnits() {
	isAboutElse := func(c *column) bool {
		return c.has(other|old|notNow|minimum|pack|carton|stock|available) || c.isProperty()
	}
	p.giveFirst(Per, "it says what the prices are for", func(c *column) bool {
		return c.has(measure) && c.has(price|cost) && !isAboutElse(c) && c.holds(Per)
	})
	p.giveFirst(Unit, "its header means the unit of sale, and its values are units", func(c *column) bool {
		isNamed := c.has(measure) || c.meaning&^(filler|selling|order) == each
		holdsUnits := c.filled == 0 && c.has(measure) || c.shareOf(p.isUnitWord) >= 0.5
		return isNamed && !c.has(price|cost) && !isAboutElse(c) && len(c.unknown) == 0 && holdsUnits && !p.isOfLastColumn(c)
	})
	if c := p.column(Pack); c != nil && !p.given[Pack] && p.isOpen(Unit) && c.filled > 0 && !c.any(cells.HasDigit) && c.any(saysPiece) {
		p.release(Pack)
		p.give(Unit, c, "its header means pack, but its values are units of sale")
	}
	p.giveFirst(Unit, "its values are units of sale", func(c *column) bool {
		return c.isNameless() && !c.isProperty() && c.shareOf(p.isUnitWord) > 0.8 && c.any(saysPiece)
	})
}

// isUnitWord is false of a bare number, which under "Units" is more likely a count.
func (p *planner) isUnitWord(text string) bool {
	_, ok := cells.Units{Own: p.settings.Units}.Sold(text)
	_, isNumber := cells.PlainCount(text)
	return ok && !isNumber
}

// saysPiece is true of "pcs" and "Stk", but not of a letter that could be any code.
func saysPiece(text string) bool {
	return slices.Contains([]string{"ea", "each", "pc", "pcs", "pce", "stk", "stück", "pz", "szt", "шт", "ks", "ud", "uds", "pza"}, cells.Fold(text))
}

// isOfLastColumn is true of the "Unit" that follows a weight, and has only kg and g.
func (p *planner) isOfLastColumn(c *column) bool {
	if c.index == 0 {
		return false
	}
	before := p.columns[c.index-1]
	areAllMeasures := c.shareOf(func(text string) bool {
		unit, _ := cells.Units{}.Per(text)
		return unit.IsMeasured()
	}) == 1
	return areAllMeasures && !p.taken[before.index] && before.mostly(isMoney) && !before.has(money|counts)
}

// learnUnits settles whether M is a thousand or a metre.
func (p *planner) learnUnits() {
	p.Units = cells.Units{Own: p.settings.Units}
	var holders []*column
	seen := map[string]bool{}
	for _, f := range []Field{Per, Unit} {
		if c := p.column(f); c != nil {
			holders = append(holders, c)
			for _, cell := range c.cells {
				seen[strings.ToUpper(cell.text)] = true
			}
		}
	}
	hasAny := func(codes ...string) bool {
		return slices.ContainsFunc(codes, func(code string) bool { return seen[code] })
	}
	isRoman := hasAny("C", "E", "FT", "LF", "LB", "MTR", "MFT")
	isMetric := hasAny("KG", "L", "LTR", "M2", "CM", "MM", "ST", "STK")
	_, isSettled := p.settings.Units["m"]
	p.Units.MIsThousand = isRoman || p.IsAmerican && !isMetric
	if seen["M"] && p.Units.MIsThousand && !isRoman && !isSettled && !p.Has(Per) {
		p.doubt(RomanM, Unit, holders...)
	}
}
