package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A table turns records into rows by its plan, and keeps count.
type table struct {
	*columns.Plan
	cfg        *Config
	stats      *Stats
	sheet      string
	stockWords cells.StockWords
	patterns   [columns.FieldCount]*regexp.Regexp

	first      [columns.FieldCount]int // each field's best column, or -1
	extra      []int
	currencies []string // of each column of prices, where a row names none
	costTerms  columns.Terms
	isPlain    bool        // quickRow is worth trying
	currency   string      // of all the prices, if so
	barcodes   []gtin.GTIN // a block that rows' GTINs are cut from

	// These are of the record that is being read.
	rec    *text.Record
	values columns.Values

	group          string
	groupCondition Condition
	shop           shop
	gatherer       *gatherer // nil unless an offer may take several rows
	found          findings
}

func newTable(r *Reader, sheet string, plan *columns.Plan) *table {
	t := &table{Plan: plan, cfg: &r.cfg, stats: &r.stats, sheet: sheet, stockWords: r.settings.StockWords}
	for f, pattern := range byField(r.cfg.Patterns) {
		t.patterns[f] = regexp.MustCompile(pattern) // Validate has compiled it
	}
	t.followPlan()
	t.gatherer = newGatherer(plan)
	t.isPlain = t.needsOnlyQuickRow()
	return t
}

// followPlan works out once what every row needs of the plan.
func (t *table) followPlan() {
	for f := range columns.FieldCount {
		t.first[f] = t.First(f)
	}
	t.extra = nil
	for i, c := range t.Columns {
		// Programs that pass columns through rely on those of the later fields too.
		isExtra := c.Outcome != columns.Read || c.Fields[0] >= columns.Unit
		if t.cfg.KeepExtra && isExtra && c.Name != "" {
			t.extra = append(t.extra, i)
		}
	}
	t.currencies = make([]string, len(t.Columns))
	for i, column := range t.PriceColumns() {
		if i == 0 {
			t.costTerms = t.Columns[column].Terms
		}
		t.currencies[column] = t.currencyOf(column, "")
	}
}

// readRow fills row and reports whether the record is an offer.
func (t *table) readRow(rec *text.Record, typed, row *Row) bool {
	if len(rec.Names) > len(t.Columns) {
		t.Grow(rec.Names)
		t.followPlan()
	}
	if !t.take(rec) || !t.isOffer() || !t.settleTwins() {
		return false
	}
	if len(t.cfg.Patterns) > 0 {
		t.applyPatterns()
	}
	if *row = (Row{}); typed != nil {
		*row = *typed
	}
	row.Supplier, row.Line = t.cfg.Supplier, rec.Line
	row.Title, row.URL = t.values[columns.Title], t.values[columns.URL]
	if !t.identify(row) {
		return false
	}
	sale, ok := t.readSale(row)
	if !ok {
		return false
	}
	t.readBarcodes(row)
	t.readPrices(row, sale)
	t.readStock(row, sale)
	t.readRelations(row)
	t.readCondition(row)
	if t.extra != nil {
		row.Extra = make(map[string]string, len(t.extra))
		for _, column := range t.extra {
			row.Extra[t.Columns[column].Name] = rec.Cell(column)
		}
	}
	return true
}

// take makes a record the one that is being read, and reports whether its text can be trusted.
func (t *table) take(rec *text.Record) bool {
	t.rec = rec
	err := rec.Err
	if err == nil && !rec.Clean && !t.cleanse() {
		err = ErrEncoding
	}
	for f, column := range &t.first {
		t.values[f] = rec.Cell(column)
	}
	return err == nil || t.reject("", err)
}

// cleanse removes NUL bytes, which no database takes, and reports whether the text is UTF-8.
func (t *table) cleanse() bool {
	for i, cell := range t.rec.Cells {
		if !utf8.ValidString(cell) {
			return false
		}
		if strings.IndexByte(cell, 0) >= 0 {
			t.rec.Cells[i] = strings.ReplaceAll(cell, "\x00", "")
			if f := slices.Index(t.first[:], i); f >= 0 {
				t.badCell(columns.Field(f), cell, errNUL)
			}
		}
	}
	return true
}

var skipReasons = map[columns.Line]string{
	columns.RepeatedHeader: skipHeader, columns.Total: skipTotal, columns.Units: skipUnits, columns.Heading: skipHeading,
}

// isOffer accounts for every line that is not.
func (t *table) isOffer() bool {
	switch line := t.Classify(t.rec, &t.values); {
	case line == columns.Blank:
		return false
	case line == columns.ServerMessage:
		return t.reject("", errServerMessage)
	case line == columns.Misshapen:
		return t.reject("", errCellCount)
	case line != columns.Offer:
		return t.skip(t.rec, skipReasons[line])
	case t.IsUnwanted(t.rec):
		return t.skip(t.rec, skipUnwanted)
	case t.rec.Group != "" && cells.SaysWithdrawn(t.rec.Group):
		return t.skip(t.rec, skipWithdrawn)
	case t.Shop != nil && !t.completeVariant():
		return t.skip(t.rec, skipImage)
	}
	return true
}

// settleTwins reads a field from whichever of two columns with one name is filled, or rejects the row.
func (t *table) settleTwins() bool {
	for _, twin := range t.Twins {
		f, own, other := twin.Field, t.rec.Cell(twin.First), t.rec.Cell(twin.Second)
		switch {
		case own == "" || other == "" || own == other:
			t.values[f] = cmp.Or(own, other)
		case f == columns.SKU || f == columns.MPN:
			return t.reject(fieldOf(f), errTwinColumns)
		default:
			t.badCell(f, own, errTwinColumns)
			t.values[f] = ""
		}
	}
	return true
}

func (t *table) applyPatterns() {
	for f := range columns.FieldCount {
		cell, pattern := t.values[f], t.patterns[f]
		if cell == "" || pattern == nil {
			continue
		}
		if found := pattern.FindStringSubmatch(cell); found != nil {
			t.values[f] = text.Trim(found[min(1, len(found)-1)])
		} else {
			t.badCell(f, cell, errPattern)
			t.values[f] = ""
		}
	}
}

// cell returns one of a field's cells. The best one is as twins and patterns have left it.
func (t *table) cell(f columns.Field, column int) string {
	if column == t.first[f] {
		return t.values[f]
	}
	return t.rec.Cell(column)
}

// number returns a cell's text and how to read its marks, which a stored number settles.
func (t *table) number(f columns.Field, column int) (string, *cells.Marks) {
	if stored := t.rec.Number(column); stored != "" && t.patterns[f] == nil {
		return stored, &cells.Marks{Declared: '.'}
	}
	return t.cell(f, column), &t.Marks
}

// readCondition goes by the cell, else by the name of the row's list or sheet.
func (t *table) readCondition(row *Row) {
	cell := t.values[columns.Condition]
	if cell == "" {
		if group := cmp.Or(t.rec.Group, t.sheet); group != "" {
			row.Condition = t.conditionOf(group)
		}
		return
	}
	condition, err := cells.Condition(cell, normalize.Scope{})
	if err != nil && t.cfg.Normalizer != nil { // the rule table is tried only on a word that is not known without it
		condition, err = cells.Condition(cell, t.cfg.Normalizer.For(t.cfg.Supplier, row.Brand))
	}
	if row.Condition = Condition(condition); err != nil {
		t.badCell(columns.Condition, cell, err)
	}
}

// conditionOf remembers its last answer, since a group's rows come together.
func (t *table) conditionOf(group string) Condition {
	if group != t.group {
		t.group, t.groupCondition = group, Condition(cells.ConditionOfGroup(group))
	}
	return t.groupCondition
}
