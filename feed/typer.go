package feed

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A typer turns the records of one table into rows, and keeps count.
type typer struct {
	cfg         *Config
	stats       *Stats
	sheet       string
	layout      *layout
	marks       decimalMarks
	stockWords  map[string]Stock
	notBarcodes map[int]bool
	barcodes    []gtin.GTIN // a block that rows' GTINs are cut from
	quick       bool        // quickRow is worth trying

	firstLine      int  // of the data
	mostlyPriced   bool // in the first rows
	sheetCondition Condition
	found          findings
	gatherer       *gatherer // nil unless an offer may take several rows
}

// cells has each field's text in one record.
type cells [fieldCount]string

// typeRow fills row and reports whether the record is an offer.
func (t *typer) typeRow(rec *Record, row *Row) bool {
	if len(rec.Names) > len(t.layout.names) {
		t.layout.grow(rec.Names, t.cfg)
	}
	if rec.Err != nil {
		return t.reject(rec, "", rec.Err)
	}
	if !rec.clean && !t.cleanse(rec) {
		return t.reject(rec, "", ErrEncoding)
	}
	l := t.layout
	var c cells
	for f, column := range &l.first {
		c[f] = rec.cell(column)
	}
	if t.isNoOffer(rec, &c) {
		return false
	}
	if !t.cfg.fits(rec, l.names) {
		return t.reject(rec, "", ErrCellCount)
	}
	if l.shopify != nil && !l.shopify.complete(rec, &c) {
		t.stats.Skipped++
		return false
	}
	if !t.settleTwins(rec, &c) {
		return false
	}
	t.applyPatterns(rec, &c)
	*row = Row{Supplier: t.cfg.Supplier, Title: c[iTitle], URL: c[iURL], Line: rec.Line, Condition: t.sheetCondition}
	if !t.identify(rec, &c, row) || !t.readPack(rec, c[iPack], row) {
		return false
	}
	for _, column := range l.columns[iGTIN] {
		cell := c[iGTIN]
		if column != l.first[iGTIN] {
			cell = rec.cell(column)
		}
		if cell != "" {
			t.readBarcodes(rec, column, cell, row)
		}
	}
	row.MinOrder = aboveOne(t.count(rec, iMinOrder, l.first[iMinOrder], c[iMinOrder]))
	row.Multiple = aboveOne(t.count(rec, iMultiple, l.first[iMultiple], c[iMultiple]))
	t.readPrices(rec, &c, row)
	t.readStock(rec, &c, row)
	t.readRelations(rec, &c, row)
	if cell := c[iCondition]; cell != "" {
		var err error
		if row.Condition, err = t.condition(cell, row); err != nil {
			t.badCell(rec, iCondition, cell, err)
		}
	}
	if l.extra != nil {
		row.Extra = make(map[string]string, len(l.extra))
		for _, column := range l.extra {
			row.Extra[l.names[column]] = rec.cell(column)
		}
	}
	return true
}

// fits reports whether a record has as many cells as its header calls for.
func (c *Config) fits(rec *Record, header []string) bool {
	n := len(rec.Cells)
	switch {
	case n == rec.width || rec.width == 0:
		return true
	case n > rec.width:
		return allBlank(rec.Cells[rec.width:])
	}
	return c.ShortRows || !c.NoHeader && allBlank(header[min(n, len(header)):])
}

// cleanse removes NUL bytes, which no database takes, and reports whether the text is UTF-8.
func (t *typer) cleanse(rec *Record) bool {
	for i, cell := range rec.Cells {
		if !utf8.ValidString(cell) {
			return false
		}
		if strings.IndexByte(cell, 0) >= 0 {
			rec.Cells[i] = strings.ReplaceAll(cell, "\x00", "")
			if f := slices.Index(t.layout.first[:], i); f >= 0 {
				t.badCell(rec, f, cell, ErrNUL)
			}
		}
	}
	return true
}

// settleTwins reads a field from whichever of two columns with one name is filled, or rejects the row.
func (t *typer) settleTwins(rec *Record, c *cells) bool {
	for _, twin := range t.layout.twins {
		f, own, other := twin.field, rec.cell(twin.first), rec.cell(twin.second)
		switch {
		case own == "" || other == "" || own == other:
			c[f] = cmp.Or(own, other)
		case f == iSKU || f == iMPN:
			return t.reject(rec, fields[f], ErrTwinColumns)
		default:
			t.badCell(rec, f, own, ErrTwinColumns)
			c[f] = ""
		}
	}
	return true
}

func (t *typer) applyPatterns(rec *Record, c *cells) {
	for f, pattern := range t.layout.patterns {
		if c[f] == "" {
			continue
		}
		found := pattern.FindStringSubmatch(c[f])
		if found == nil {
			t.badCell(rec, f, c[f], ErrPattern)
			c[f] = ""
			continue
		}
		c[f] = trim(found[min(1, len(found)-1)])
	}
}

// numeric returns a cell's text and how to read its marks, which a stored number settles.
func (t *typer) numeric(rec *Record, f, column int, cell string) (string, *decimalMarks) {
	if number := rec.number(column); number != "" && t.layout.patterns[f] == nil {
		return number, &decimalMarks{declared: '.'}
	}
	return cell, &t.marks
}

// storable returns text that any database takes.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "?")
}

// condition tries the rule table only on a word that is not known without it.
func (t *typer) condition(cell string, row *Row) (Condition, error) {
	condition, err := parseCondition(cell, normalize.Scope{})
	if err != nil && t.cfg.Normalizer != nil {
		return parseCondition(cell, t.cfg.Normalizer.For(t.cfg.Supplier, row.Brand))
	}
	return condition, err
}

// reject counts and reports a lost row. It returns false, for its callers to pass on.
func (t *typer) reject(rec *Record, field Field, cause error) bool {
	t.stats.Rejected++
	increment(&t.stats.Rejects, cause)
	if t.cfg.OnProblem != nil {
		text := rec.Text
		if text == "" {
			text = strings.Join(rec.Cells, ",")
		}
		text = storable(text)
		t.cfg.OnProblem(Problem{Line: rec.Line, Field: field, Text: text, Rejected: true, Err: cause, Sheet: t.sheet, SKU: t.skuOfRejected(rec)})
	}
	return false
}

func (t *typer) badCell(rec *Record, f int, text string, cause error) {
	increment(&t.stats.BadCells, cause)
	if words := t.stats.StockWords; errors.Is(cause, ErrStock) && (len(words) < 100 || words[text] > 0) {
		increment(&t.stats.StockWords, strings.Clone(text))
	}
	if t.cfg.OnProblem != nil {
		t.cfg.OnProblem(Problem{Line: rec.Line, Field: fields[f], Text: strings.ReplaceAll(text, "\x00", ""), Err: cause, Sheet: t.sheet})
	}
}

func increment[K comparable](counts *map[K]int, key K) {
	if *counts == nil {
		*counts = map[K]int{}
	}
	(*counts)[key]++
}
