package columns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A planner makes a Plan, a step at a time. Each step takes columns from those that are still free.
type planner struct {
	*Plan
	columns []*column
	offers  []*text.Record
	usual   [FieldCount][]int
	taken   map[int]bool
}

// Plan judges a table. It returns a plan even with an error, for people to look at.
func (s *Settings) Plan(sample Sample) (*Plan, error) {
	m := s.mapping(sample.header)
	if s.IsOrder {
		return s.planOrder(sample, m)
	}
	if m.err != nil || !sample.isNamed {
		p := newPlanner(s, s.Words, sample, &mapping{names: sample.header})
		p.accountForAll()
		return p.Plan, p.failure(sample, m.err)
	}
	p := newPlanner(s, s.Words, sample, m)
	p.findBreakColumns()
	p.assignByWords()
	p.settleKey()
	p.dropRowNumbers()
	p.takeVendorForMaker()
	p.findBreakRows()
	p.settlePrices()
	p.settleStock()
	p.findUnits()
	p.findDates()
	p.findRelations()
	p.findRepeatedKey()
	p.replaceSharedKey()
	p.guessKey()
	p.guessTitle()
	p.findFormerKeys(sample, m)
	p.checkBarcodes(sample)
	p.learnHabits(sample)
	p.learnShape(sample)
	p.findTwins()
	p.checkRepeats()
	p.accountForAll()
	if !p.Has(SKU, MPN, GTIN) || isFixedWidth(sample.header) {
		return p.Plan, p.failure(sample, nil)
	}
	return p.Plan, nil
}

func isFixedWidth(header []string) bool { return len(header) == 1 && strings.Contains(header[0], "  ") }

func (p *planner) failure(sample Sample, missing error) error {
	advice := "name one in the columns setting"
	switch rec := sample.headerRecord; {
	case rec.Err != nil:
		return fmt.Errorf("line %d: %w: %w", rec.Line, text.ErrHeader, rec.Err)
	case missing != nil:
		return missing
	case isFixedWidth(sample.header):
		advice = "if its columns have fixed widths, give them in the widths setting"
	case slices.ContainsFunc(sample.header, func(name string) bool { return name != "" && cells.HasDigit(name[:1]) }):
		advice = "if the file has no header, set no_header and give positions in the columns setting"
	}
	return fmt.Errorf("%w: no column is a SKU, part number or barcode among %.300q; %s (inspect proposes settings)",
		text.ErrHeader, strings.Join(sample.header, ", "), advice)
}

// newPlanner describes the columns, and gives out those that need no recognising.
func newPlanner(s *Settings, words *Vocabulary, sample Sample, m *mapping) *planner {
	p := describeColumns(s, words, sample, m)
	p.markTwins(m)
	p.markPlaces()
	p.takeGiven(m)
	p.takeKnownFormat(sample.headerRecord.Names != nil)
	return p
}

func describeColumns(s *Settings, words *Vocabulary, sample Sample, m *mapping) *planner {
	p := &planner{Plan: &Plan{settings: s, given: m.given, Only: m.only}, usual: usualColumns(m), taken: map[int]bool{}}
	p.offers = s.offers(sample)
	if wanted := slices.DeleteFunc(slices.Clone(p.offers), p.IsUnwanted); len(wanted) > 0 {
		p.offers = wanted
	}
	// Wide files are described by fewer rows, so that none is slow to start.
	const mostCells = 100_000
	p.offers = p.offers[:min(len(p.offers), mostCells/max(len(sample.header), 1))]
	isLabel := map[string]bool{"": true}
	for i, h := range words.readAll(sample.header) {
		c := newColumn(i, h, p.offers, sample.known)
		p.columns = append(p.columns, c)
		p.Columns = append(p.Columns, Column{Name: h.text, Label: h.text, Samples: c.samples()})
		if isLabel[h.text] {
			p.Columns[i].Label = position(i)
		}
		isLabel[h.text] = true
	}
	for f := range FieldCount {
		for _, i := range p.usual[f] {
			p.columns[i].usual = append(p.columns[i].usual, f)
		}
	}
	return p
}

// IsUnwanted is true of a record that the only setting leaves out.
func (p *Plan) IsUnwanted(rec *text.Record) bool {
	if p.Only == nil {
		return false
	}
	for column, value := range p.Only {
		if !strings.EqualFold(rec.Cell(column), value) {
			return true
		}
	}
	return false
}

func (p *planner) takeGiven(m *mapping) {
	const bySetting = "named in the settings"
	for f := range AllFields {
		for _, i := range m.fields[f] {
			p.give(f, p.columns[i], bySetting)
		}
	}
	for _, i := range m.warehouses {
		p.given[Stock] = true
		p.addWarehouse(p.columns[i], bySetting)
	}
	for _, b := range m.breaks {
		p.addBreak(b, bySetting)
	}
}

func (p *planner) take(c *column, reason string) {
	p.taken[c.index] = true
	p.Columns[c.index].Reason = reason
}

func (p *planner) give(f Field, c *column, reason string) {
	p.Fields[f] = append(p.Fields[f], c.index)
	p.take(c, reason)
}

func (p *planner) release(f Field) {
	for _, i := range p.Fields[f] {
		delete(p.taken, i)
		p.Columns[i].Reason = ""
	}
	p.Fields[f] = nil
}

func (p *planner) doubt(kind DoubtKind, f Field, columns ...*column) {
	p.Doubts = append(p.Doubts, Doubt{kind, f, indexes(columns)})
}

func indexes(columns []*column) (all []int) {
	for _, c := range columns {
		all = append(all, c.index)
	}
	return all
}

// column returns a field's best column, or nil.
func (p *planner) column(f Field) *column {
	if !p.Has(f) {
		return nil
	}
	return p.columns[p.First(f)]
}

func (p *planner) isOpen(f Field) bool { return !p.given[f] && !p.Has(f) }

// free returns the columns without a field that pass a test.
func (p *planner) free(test func(*column) bool) (found []*column) {
	for _, c := range p.columns {
		if !p.taken[c.index] && test(c) {
			found = append(found, c)
		}
	}
	return found
}

// giveFirst gives an open field the first free column that passes a test.
func (p *planner) giveFirst(f Field, reason string, test func(*column) bool) bool {
	if !p.isOpen(f) {
		return false
	}
	found := p.free(test)
	if len(found) > 0 {
		p.give(f, found[0], reason)
	}
	return len(found) > 0
}

// giveAll gives a field that the user has not settled every free column that passes a test.
func (p *planner) giveAll(f Field, reason string, test func(*column) bool) {
	for _, c := range p.free(func(c *column) bool { return !p.given[f] && test(c) }) {
		p.give(f, c, reason)
	}
}

// assignByWords lets the best fits choose first.
func (p *planner) assignByWords() {
	type claim struct {
		field  Field
		column *column
		points int
	}
	var claims []claim
	for _, w := range wordings {
		for _, c := range p.columns {
			if points := c.claim(w.field); points > 0 && !p.given[w.field] {
				claims = append(claims, claim{w.field, c, points})
			}
		}
	}
	// Of "Net 2" and "Net 1", the first tier is taken, wherever it stands.
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.points, a.points), slices.Compare(a.column.numbers, b.column.numbers))
	})
	for _, c := range claims {
		// A column that the user named as the part number can be the SKU too.
		shared := c.field == SKU && c.column.isUsual(SKU) && p.given[MPN] && p.column(MPN) == c.column
		several := c.field == GTIN || c.field == Brand && c.column.has(brand|maker)
		if (!p.taken[c.column.index] || shared) && (several || !p.Has(c.field)) {
			p.give(c.field, c.column, c.column.explain())
		}
	}
	// A brand's name comes before its id, even where the first rows have only the id.
	if slices.Equal(slices.Sorted(slices.Values(p.Fields[Brand])), slices.Sorted(slices.Values(p.usual[Brand]))) {
		p.Fields[Brand] = p.usual[Brand]
	}
	p.findBarcodesByValue()
}

func (c *column) claim(f Field) int {
	points := c.fit(f)
	switch {
	case f == SKU && points > 0 && !c.isUsual(SKU) && (!c.isFull() || c.mostly(isBarcode) && !c.has(sku|item|own)):
		return 0
	case f == SKU && points > 0 && c.isUsual(SKU) && c.points(SKU) < certain:
		return points - 1 // among equals the first, which is where sellers put their own
	case f == SKU && c.has(part|article) && !c.has(vendor|own|sku) && !c.isUnique():
		return 0
	case f == Cost && c.has(sale) && !c.isUsual(Cost) && c.isMostlyZero(): // most offers have no special price
		return 0
	}
	return points
}

func (c *column) explain() string {
	if c.isEmpty() {
		return fmt.Sprintf("its header means %s, but it is empty in the first rows", c.meaning)
	}
	return fmt.Sprintf("its header means %s, and its values fit", c.meaning)
}

// Grow takes in the keys that JSON or XML brings only after the first records. They go by their
// names alone, and cannot change what names the rows.
func (p *Plan) Grow(names []string) {
	for _, name := range names[len(p.Columns):] {
		sample := Sample{header: []string{headerText(name)}, headerRecord: &text.Record{}}
		byName := &Settings{Names: p.settings.Names}
		alone := newPlanner(byName, p.settings.Words, sample, byName.mapping(sample.header))
		alone.assignByWords()
		alone.settleStock()
		alone.findUnits()
		alone.findRelations()
		alone.Units = p.Units
		alone.learnTerms()
		alone.accountForAll()
		p.adopt(alone.Columns[0])
	}
}

func (p *Plan) adopt(c Column) {
	fields := c.Fields
	if c.Outcome != Read {
		fields = nil
	}
	c.Outcome, c.Fields = Unread, nil
	for _, f := range fields {
		if f == Stock && p.Has(Stock) {
			f = Availability
		}
		limitsStock := f == Availability || f == OutOfStock || f == Committed
		if !p.given[f] && (!p.Has(f) || limitsStock) && f != SKU && f != Break && f != Warehouse {
			p.Fields[f] = append(p.Fields[f], len(p.Columns))
			c.Outcome, c.Fields = Read, append(c.Fields, f)
		}
	}
	if c.Outcome == Unread {
		c.Reason = "it comes only after the first rows, and fills no field that is still open"
	}
	p.Columns = append(p.Columns, c)
}
