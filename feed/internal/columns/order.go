package columns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// An order is a table too. Its header is found, and its columns are described, as a feed's are.
// Only the fields differ, and what follows from a doubt: no column is ever guessed to name a part.

// OrderFields are those that an order's columns may have.
var OrderFields = []Field{Query, Brand, MPN, SKU, Supplier, GTIN, Title, Quantity, Designators, NotFitted, Fitted, AlternateMPN, AlternateBrand}

func (s *Settings) planOrder(sample Sample, m *mapping) (*Plan, error) {
	p := describeColumns(s, s.Words, sample, m)
	p.takeGiven(m)
	p.findDesignators()
	p.assignByOrderWords()
	p.findLooseNumbers()
	p.findQuantity()
	p.findOrderTitle()
	p.learnOrderHabits(sample)
	p.account()
	for i, c := range p.columns {
		p.Columns[i].Reason = cmp.Or(p.Columns[i].Reason, whyNotInOrder(c))
	}
	return p.Plan, cmp.Or(m.err, p.orderFailure(sample))
}

func (p *planner) orderFailure(sample Sample) error {
	line := sample.headerRecord.Line
	if err := sample.headerRecord.Err; err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	isBill := p.Has(Designators) || slices.ContainsFunc(p.columns, (*column).numbersRows)
	if !p.Has(Query, MPN, SKU, GTIN) && !isBill {
		return NoNumberColumn(line, sample.header)
	}
	if rivals := p.Rivals(Quantity); len(rivals) > 0 && !p.Has(Quantity, Designators) {
		return fmt.Errorf(`line %d: %w: no column is plainly the quantity, but %.100q holds counts; call the right one "quantity"`,
			line, ErrColumn, p.Columns[rivals[0]].Label)
	}
	return nil
}

// NoNumberColumn is the error for an order whose header names no part.
func NoNumberColumn(line int, header []string) error {
	return fmt.Errorf(`line %d: %w: none of the columns %.100q is a part number; call one "part number"`, line, ErrColumn, strings.Join(header, ","))
}

func whyNotInOrder(c *column) string {
	switch {
	case c.isEmpty():
		return "it is empty in the first rows"
	case c.numbersRows():
		return "it only counts the rows"
	case c.isNameless():
		return "its header is not known"
	}
	return fmt.Sprintf("its header means %s, which an order does not need", c.meaning)
}

// findDesignators comes first, since "Reference" and "Part" head part numbers just as often.
func (p *planner) findDesignators() {
	if p.giveFirst(Designators, "its header means the places on the board", func(c *column) bool { return c.has(designator) && !c.has(quantity) }) {
		return
	}
	p.giveFirst(Designators, "it holds places on a board, such as R1", func(c *column) bool {
		isVague := c.meaning&^(filler|reference|part|item|name|code|place|other) == 0
		saysPartNumber := c.has(part|item) && c.has(code)
		if !isVague || saysPartNumber || c.shareOf(cells.AreDesignators) < 0.5 {
			return false
		}
		hasList := c.any(func(text string) bool { return cells.AreDesignators(text) && cells.CountDesignators(text) > 1 })
		isBesidePart := slices.ContainsFunc(p.columns, func(next *column) bool {
			return next != c && (next.isValueOfComponent() || next.numberKind() >= plainNumber)
		})
		return hasList || isBesidePart && c.has(reference|part)
	})
}

// isValueOfComponent is true of "Value" and "Comment", under which circuit editors put 10k.
func (h header) isValueOfComponent() bool { return h.meaning&^filler == description|long }

// A numberKind says how surely a header names a part, and whose number that is.
type numberKind int

const (
	noNumber     numberKind = iota
	bareNumber              // "No.", "ID", "Code"
	vagueNumber             // "Item", "Reference", "Model"
	plainNumber             // "Part Number", which may be anyone's
	sellersCode             // "Supplier Part", "SKU"
	makersNumber            // "MPN"
)

const (
	numberWords = code | sku | article | reference | part | item | model | mpn
	// notAPart rules a column out as a name of the part.
	notAPart = aside | money | counts | pack | carton | multiple | minimum | basis | name | description | url | own | designator
)

func (h header) numberKind() numberKind {
	switch {
	case h.has(notAPart|barcode) || !h.has(numberWords):
		return noNumber
	case h.has(mpn | maker | brand):
		return makersNumber
	case h.has(vendor | sku):
		return sellersCode
	case h.has(article), h.has(part) && (h.has(code) || slices.Equal(h.words, []string{"pn"}) || slices.Equal(h.words, []string{"p", "n"})):
		return plainNumber
	case h.has(numberWords &^ code):
		return vagueNumber
	}
	return bareNumber
}

// orderField returns the field that a header names by its words alone.
func (h header) orderField() (f Field, isNamed bool) {
	isAlone := func(m meaning) bool { return h.meaning&^filler == m && len(h.unknown) == 0 }
	isMaker := h.has(maker|brand) && !h.has(numberWords|notAPart&^name)
	isSecond := h.has(alternate) || len(h.numbers) == 1 && h.numbers[0] > 1
	switch kind := h.numberKind(); {
	case h.has(barcode) && !h.has(notAPart|alternate):
		return GTIN, true
	case isMaker && isSecond:
		return AlternateBrand, true
	case isMaker:
		return Brand, true
	case kind == makersNumber && isSecond, h.has(alternate) && (isAlone(alternate) || kind != noNumber && kind != sellersCode):
		return AlternateMPN, true
	case h.has(alternate):
		return 0, false
	case kind == makersNumber:
		return MPN, true
	case kind == sellersCode:
		return SKU, true
	case kind == plainNumber:
		return Query, true
	case isAlone(vendor), isAlone(vendor | name):
		return Supplier, true
	case isAlone(without):
		return NotFitted, true
	case isAlone(with):
		return Fitted, true
	}
	return 0, false
}

func (p *planner) assignByOrderWords() {
	seconds := map[Field]Field{MPN: AlternateMPN, Brand: AlternateBrand}
	seen := map[string]bool{}
	for _, c := range p.free(func(*column) bool { return true }) {
		f, isNamed := c.orderField()
		if second, hasSecond := seconds[f]; hasSecond && seen[c.text] {
			f = second
		}
		seen[c.text] = true
		switch {
		case !isNamed:
			continue
		case f == Supplier && c.mostly(isCode) && !c.mostly(isWords) && c.isUnique(): // a distributor's name heads its SKUs
			f = SKU
		case f == MPN && c.meaning&numberWords == code && c.filled > 0 && !c.any(cells.HasDigit): // "Mfr Code" heads WIX and ACD
			f = Brand
		case f == SKU && c.isNumberOfOrder(), f == AlternateMPN && c.filled > 0 && c.shareOf(isFlagWord) == 1:
			continue
		}
		if !p.given[f] {
			p.give(f, c, fmt.Sprintf("its header means %s", c.meaning))
		}
	}
}

func isFlagWord(text string) bool {
	_, isFlag := cells.Flag(text)
	return isFlag
}

// isNumberOfOrder tells the order's own number, such as a "Web Order #" or one that is the same in each row,
// from the number to order a part by.
func (c *column) isNumberOfOrder() bool {
	return slices.Contains(c.words, "order") && (c.distinct == 1 && c.filled > 1 || len(c.unknown) > 0)
}

// numbersRows is true of a column such as "No." or "Item" that holds 1, 2, 3 or 10, 20, 30.
func (c *column) numbersRows() bool {
	const highest = 1000
	kind := c.numberKind()
	if kind != bareNumber && kind != vagueNumber || !c.mostly(isMoney) {
		return false
	}
	return c.isCounter() || !slices.ContainsFunc(c.cells, func(cell cell) bool { return cell.number >= highest })
}

// findLooseNumbers takes a column with a vague header only where no plainer one could be meant.
func (p *planner) findLooseNumbers() {
	holds := func(kind numberKind) func(*column) bool {
		return func(c *column) bool {
			return c.numberKind() == kind && !c.has(alternate) && c.mostly(isCode) && !c.numbersRows()
		}
	}
	const reason = "it holds codes, and no header names the part more plainly"
	const shortestCode = 5
	p.giveFirst(Query, reason, func(c *column) bool {
		return holds(vagueNumber)(c) && (!p.Has(MPN) || c.has(item) && c.has(code) && c.meanLength() >= shortestCode)
	})
	if !p.Has(MPN, SKU, GTIN, Designators) {
		p.giveFirst(Query, reason, holds(bareNumber))
	}
}

func (p *planner) findOrderTitle() {
	const reason = "it describes the part, for people"
	p.giveFirst(Title, reason, func(c *column) bool { return c.points(Title) >= fair && !c.isValueOfComponent() && c.mostly(isWords) })
	p.giveAll(Title, reason, (*column).isValueOfComponent)
}

func (p *planner) learnOrderHabits(sample Sample) {
	const fewestRows = 10
	p.shape.header = sample.header
	p.Marks = cells.Marks{Declared: p.settings.DecimalMark}
	for _, c := range p.free(func(c *column) bool { return c.has(money | total) }) {
		for _, rec := range p.offers {
			_, _ = p.Marks.Price(rec.Cell(c.index)) // only for the mark that it shows
		}
	}
	if p.Marks.Decimal() == 0 && sample.headerRecord.Delimiter == ';' { // which is used where the comma is taken
		p.Marks.Declared = ','
	}
	if c := p.column(Quantity); c != nil && !p.Has(Designators) {
		filled := 0
		for i := range sample.Data {
			filled += min(len(sample.Data[i].Cell(c.index)), 1)
		}
		p.IsOrderForm = len(sample.Data) >= fewestRows && filled > 0 && 2*filled < len(sample.Data)
	}
}
