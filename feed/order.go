package feed

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// An OrderLine is one thing that is wanted. Any of MPN, SKUs, Query and Barcode is enough to name it.
type OrderLine struct {
	// Number is the line's in its file.
	Number int
	// Query is text that may be any name of the part: its number, perhaps with a brand; a SKU; a barcode; or a scan.
	Query      string
	Brand, MPN string
	SKUs       []OrderSKU
	// Barcode is as it is written or scanned.
	Barcode string
	// Alternates may be bought, in this order, where the part cannot be had.
	Alternates []Alternate

	// Quantity is in units. Zero means that none is stated.
	Quantity int
	// IsSkipped marks a line of which none are wanted, such as a part that is not fitted.
	IsSkipped bool
	// Title and Designators are for people.
	Title, Designators string
}

// An OrderSKU is a supplier's code for a part. Supplier is the order's name for that supplier, if it gives one.
type OrderSKU struct{ Supplier, SKU string }

// An Alternate is another part that a line allows.
type Alternate struct{ Brand, MPN string }

// Name returns the line's first name for its part, with the brand. It is blank if the line names none.
func (l *OrderLine) Name() string {
	name := cmp.Or(l.MPN, l.Query)
	if name != "" && l.Brand != "" && !strings.HasPrefix(name, l.Brand+" ") {
		name = l.Brand + " " + name
	}
	for _, code := range l.SKUs {
		name = cmp.Or(name, code.SKU)
	}
	return cmp.Or(name, l.Barcode)
}

// OrderLines reads the file as an order or a bill of materials, in place of [Reader.Rows]. Of a workbook it
// reads one sheet. Text with no header is read as people type it, such as "2 x Acme 18-B5032".
// No line is dropped for a fault: one that cannot be read is an error, which is the last thing yielded.
func (r *Reader) OrderLines() iter.Seq2[OrderLine, error] {
	return func(yield func(OrderLine, error) bool) {
		r.order = &orderReader{yield: yield}
		if err := r.read(nil); err != nil {
			yield(OrderLine{}, err)
		}
	}
}

// An orderReader is what a Reader needs beside its plan, to read an order.
type orderReader struct {
	yield   func(OrderLine, error) bool
	records int
}

// IsForOrder reports whether the records are read as an order, of which there is only one table.
func (s *Sink) IsForOrder() bool { return s.reader.order != nil }

// countOrderRecord bounds the work on rows that are no lines, such as blank ones.
func (s *Sink) countOrderRecord(rec *text.Record) bool {
	if s.reader.order.records++; s.reader.order.records > limits.OrderRecords {
		s.err = cmp.Or(s.err, fmt.Errorf("line %d: %w: an order has over %d rows", rec.Line, ErrLimit, limits.OrderRecords))
	}
	return s.err == nil
}

func (s *Sink) addToOrder(rec *text.Record) bool {
	line, isLine, err := s.table.readOrderLine(rec)
	switch {
	case err != nil:
		s.err = fmt.Errorf("line %d: %w", rec.Line, err)
	case isLine:
		line.Number = rec.Line
		s.table.stats.Accepted++
		s.stopped = !s.reader.order.yield(line, nil)
	}
	return s.err == nil && !s.stopped
}

func (t *table) readOrderLine(rec *text.Record) (line OrderLine, isLine bool, err error) {
	if t.rec = rec; !rec.Clean && !t.cleanse() {
		return line, false, ErrEncoding
	}
	if len(t.Columns) == 0 {
		return t.readTypedLine(rec)
	}
	if rec.Err != nil {
		return line, false, rec.Err
	}
	if rec.Delimiter == '|' {
		dropEmphasis(rec.Cells)
	}
	switch kind := t.ClassifyInOrder(rec); {
	case kind == columns.Blank:
		return line, false, nil
	case t.IsUnwanted(rec):
		return line, t.skip(rec, skipUnwanted), nil
	case kind == columns.Misshapen:
		return line, false, fmt.Errorf("%w: put quotes around a cell that has a comma in it", errCellCount)
	case kind != columns.Offer:
		return line, t.skip(rec, skipReasons[kind]), nil
	}
	line = OrderLine{
		Query: t.nameIn(t.Fields[columns.Query]...), Brand: cmp.Or(t.nameIn(t.Fields[columns.Brand]...), t.cfg.Brand),
		MPN: t.nameIn(t.Fields[columns.MPN]...), SKUs: t.orderSKUs(), Barcode: t.orderBarcode(), Alternates: t.alternates(),
		Title: strings.Clone(rec.FirstOf(t.Fields[columns.Title])), Designators: strings.Clone(rec.FirstOf(t.Fields[columns.Designators])),
	}
	if line.IsSkipped = t.isNotFitted(); !line.IsSkipped {
		err = t.readQuantity(&line)
	}
	return line, true, err
}

// dropEmphasis takes off what makes a cell bold, or code, in a Markdown table.
func dropEmphasis(row []string) {
	for i, cell := range row {
		row[i] = strings.Trim(cell, " *`")
	}
}

// nameIn returns the first of some cells that names anything.
func (t *table) nameIn(places ...int) string {
	for _, column := range places {
		if name := unguardCell(cells.Unwrap(t.rec.Cell(column))); !cells.StandsForNothing(name) {
			return strings.Clone(name)
		}
	}
	return ""
}

// beside returns the name in the column that goes with the nth of a field, where each has one or one is for all.
func (t *table) beside(nth int, f, other columns.Field) string {
	switch len(t.Fields[other]) {
	case len(t.Fields[f]):
		return t.nameIn(t.Fields[other][nth])
	case 1:
		if nth == 0 {
			return t.nameIn(t.First(other))
		}
	}
	return ""
}

func (t *table) orderSKUs() (skus []OrderSKU) {
	for nth, column := range t.Fields[columns.SKU] {
		if sku := t.nameIn(column); sku != "" {
			skus = append(skus, OrderSKU{t.beside(nth, columns.SKU, columns.Supplier), sku})
		}
	}
	return skus
}

// orderBarcode takes the number that a workbook stores, since its cell may show 3.6E+10.
func (t *table) orderBarcode() string {
	for _, column := range t.Fields[columns.GTIN] {
		if shown := t.nameIn(column); shown != "" {
			return strings.Clone(cmp.Or(t.rec.Number(column), shown))
		}
	}
	return ""
}

func (t *table) alternates() (all []Alternate) {
	for nth, column := range t.Fields[columns.AlternateMPN] {
		for _, number := range cells.Alternates(t.nameIn(column)) {
			if !cells.StandsForNothing(number) {
				all = append(all, Alternate{t.beside(nth, columns.AlternateMPN, columns.AlternateBrand), number})
			}
		}
	}
	return all
}

func (t *table) isNotFitted() bool {
	saysNo := func(column int) bool {
		yes, isFlag := cells.Flag(t.rec.Cell(column))
		return isFlag && !yes
	}
	isTicked := func(column int) bool {
		cell := t.rec.Cell(column)
		return cell != "" && cell != "~" && !cells.IsPlaceholder(cell) && !saysNo(column) && !cells.SaysFitted(cell)
	}
	return slices.ContainsFunc(t.Fields[columns.NotFitted], isTicked) || slices.ContainsFunc(t.Fields[columns.Fitted], saysNo) ||
		slices.ContainsFunc(t.rec.Cells, func(cell string) bool { return cells.SaysNotFitted(text.Trim(cell)) })
}

// readQuantity counts the designators where no quantity is stated.
func (t *table) readQuantity(line *OrderLine) (err error) {
	column := t.First(columns.Quantity)
	switch written, stored := t.rec.Cell(column), t.rec.Number(column); {
	case stored != "":
		line.Quantity, err = cells.Quantity(stored, '.')
	case cells.IsDashes(written), written == "" && t.IsOrderForm:
	case written != "":
		line.Quantity, err = cells.Quantity(written, t.Marks.Decimal())
	default:
		line.Quantity = cells.CountDesignators(line.Designators)
		return nil
	}
	line.IsSkipped = line.Quantity == 0
	return err
}
