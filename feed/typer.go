package feed

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/partmatch/partmatch/gtin"
)

const maxIdentifier = 256

// typer turns records into rows, and keeps count.
type typer struct {
	cfg         *Config
	layout      *layout
	marks       decimalMarks
	stockWords  map[string]Stock
	notBarcodes map[int]bool
	barcodes    []gtin.GTIN // a block that rows' GTINs are cut from
	stats       Stats
	quick       bool      // quickRow is worth trying
	currencies  [3]string // for it: of cost, list and core
}

// typeRow fills row and reports whether the record is an accepted offer.
func (t *typer) typeRow(rec *Record, row *Row) bool {
	if t.quick && t.quickRow(rec, row) {
		return true
	}
	if len(rec.Names) > len(t.layout.names) {
		if grown, err := newLayout(rec.Names, t.cfg); err == nil {
			t.layout = grown
		}
	}
	if rec.Err != nil {
		return t.reject(rec, "", rec.Err)
	}
	if !rec.clean && !t.cleanse(rec) {
		return t.reject(rec, "", ErrEncoding)
	}
	l := t.layout
	var cells [fieldCount]string
	for f, c := range &l.first {
		if uint(c) < uint(len(rec.Cells)) {
			cells[f] = trim(rec.Cells[c])
		}
	}
	if (cells[iSKU] == "" || cells[iMPN] == "" || cells[iMPN] == l.names[l.first[iMPN]]) && t.isNoOffer(rec, &cells) {
		return false
	}
	if !t.fits(rec) {
		return t.reject(rec, "", ErrCellCount)
	}
	if l.shopify != nil && !l.shopify.complete(rec, &cells) {
		t.stats.Skipped++
		return false
	}
	*row = Row{Supplier: t.cfg.Supplier, Title: cells[iTitle], URL: cells[iURL], Line: rec.Line}
	if !t.identify(rec, &cells, row) {
		return false
	}
	if cells[iPack] != "" && !t.pack(rec, cells[iPack], row) {
		return false
	}
	for _, c := range l.columns[iGTIN] {
		cell := cells[iGTIN]
		if c != l.first[iGTIN] {
			cell = rec.cell(c)
		}
		if cell != "" {
			t.readBarcodes(rec, c, cell, row)
		}
	}
	t.values(rec, &cells, row)
	t.stats.Accepted++
	return true
}

func (t *typer) fits(rec *Record) bool {
	n := len(rec.Cells)
	switch {
	case n == rec.width || rec.width == 0:
		return true
	case n > rec.width:
		return allBlank(rec.Cells[rec.width:])
	}
	names := t.layout.names
	return t.cfg.ShortRows || !t.cfg.NoHeader && allBlank(names[min(n, len(names)):])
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

// isNoOffer recognises blank rows, a repeated header and totals. TOTAL is also a brand, so a
// totals row has nothing but numbers beside its label, and no SKU or part number but that.
func (t *typer) isNoOffer(rec *Record, cells *[fieldCount]string) bool {
	first := slices.IndexFunc(rec.Cells, func(c string) bool { return trim(c) != "" && c != "\x1a" })
	if first < 0 {
		return true
	}
	label := trim(rec.Cells[first])
	names := t.layout.names
	skip := len(rec.Cells) > 1 && slices.EqualFunc(rec.Cells, names, func(c, name string) bool { return trim(c) == name })
	if !skip && len(label) < 24 && !isDigit(label[len(label)-1]) {
		switch foldName(label) {
		case "total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "итого", "всего":
			skip = !slices.ContainsFunc(rec.Cells[first+1:], func(c string) bool {
				return trim(c) != "" && !strings.ContainsAny(c, "0123456789")
			}) && (cells[iSKU] == label || cells[iSKU] == "" && (cells[iMPN] == "" || cells[iMPN] == label))
		}
	}
	if skip {
		t.stats.Skipped++
	}
	return skip
}

func isDigit(c byte) bool { return c-'0' < 10 }

// identify fills in the SKU, brand and part number, or rejects the row.
func (t *typer) identify(rec *Record, cells *[fieldCount]string, row *Row) bool {
	l := t.layout
	for _, twin := range l.twins {
		f, own, other := twin[0], rec.cell(twin[1]), rec.cell(twin[2])
		switch {
		case own == "" || other == "" || own == other:
			cells[f] = cmp.Or(own, other)
		case f == iSKU || f == iMPN:
			return t.reject(rec, fields[f], ErrTwinColumns)
		default:
			t.badCell(rec, f, own, ErrTwinColumns)
			cells[f] = ""
		}
	}
	row.SKU, row.Brand, row.MPN = unwrap(cells[iSKU]), cells[iBrand], unwrap(cells[iMPN])
	if row.Brand == "" {
		for _, c := range l.columns[iBrand] {
			row.Brand = cmp.Or(row.Brand, rec.cell(c))
		}
		row.Brand = cmp.Or(row.Brand, t.cfg.Brand)
	}
	for f, text := range [...]string{iSKU: row.SKU, iBrand: row.Brand, iMPN: row.MPN} {
		if len(text) > maxIdentifier {
			return t.reject(rec, fields[f], ErrTooLong)
		}
	}
	switch {
	case l.first[iSKU] >= 0:
	case l.first[iMPN] < 0:
		if row.SKU = cmp.Or(row.URL, cells[iGTIN]); len(row.SKU) > maxIdentifier {
			return t.reject(rec, FieldSKU, ErrTooLong)
		}
	case row.MPN != "":
		row.SKU = strings.TrimPrefix(row.Brand+" "+row.MPN, " ")
	}
	return row.SKU != "" || t.reject(rec, "", ErrNoSKU)
}

// unwrap takes off ="…", with which exports keep a spreadsheet from dropping zeros.
func unwrap(s string) string {
	if len(s) >= 3 && s[0] == '=' && s[1] == '"' && strings.IndexByte(s[2:], '"') == len(s)-3 {
		return s[2 : len(s)-1]
	}
	return s
}

// numeric returns a cell's text and how to read its marks, which a stored number settles.
func (t *typer) numeric(rec *Record, f int, cell string) (string, *decimalMarks) {
	if number := rec.number(t.layout.first[f]); number != "" {
		return number, &decimalMarks{declared: '.'}
	}
	return cell, &t.marks
}

func (t *typer) pack(rec *Record, cell string, row *Row) bool {
	text, marks := t.numeric(rec, iPack, cell)
	number, around, ok := cutNumber(text)
	if word := foldName(cell); !ok && (word == "ea" || word == "each") {
		number = "1"
	}
	n, err := marks.count(number)
	switch {
	case number == "" || err != nil:
		t.badCell(rec, iPack, cell, ErrPack)
	case n < 1 || strings.HasPrefix(around, "-") && text[0] == '-':
		return t.reject(rec, FieldPack, ErrPack)
	default:
		row.Pack = n
	}
	return true
}

func (t *typer) values(rec *Record, cells *[fieldCount]string, row *Row) {
	currency, priced := "", true
	if cell := cells[iCurrency]; cell != "" {
		if currency, priced = currencyOf(cell, t.cfg.Currency); !priced {
			t.badCell(rec, iCurrency, cell, ErrCurrency)
		}
	}
	for i, price := range [...]*Money{&row.Cost, &row.List, &row.Core} {
		if f := iCost + i; cells[f] != "" && priced {
			*price = t.money(rec, f, cells[f], currency)
		}
	}
	var err error
	if cell := cells[iStock]; cell != "" {
		text, marks := cell, &t.marks
		if rec.Numbers != nil {
			text, marks = t.numeric(rec, iStock, cell)
		}
		if n, ok := plainCount(text); ok && t.stockWords == nil {
			row.Stock = Stock{StockExact, n}
		} else if row.Stock, err = marks.stock(text, t.stockWords); err != nil {
			t.badCell(rec, iStock, cell, err)
		}
	}
	if cell := cells[iCondition]; cell != "" {
		if row.Condition, err = parseCondition(cell); err != nil {
			t.badCell(rec, iCondition, cell, err)
		}
	}
	if extra := t.layout.extra; extra != nil {
		row.Extra = make(map[string]string, len(extra))
		for _, c := range extra {
			row.Extra[t.layout.names[c]] = rec.cell(c)
		}
	}
}

func (t *typer) money(rec *Record, f int, cell, currency string) Money {
	if currency == "" {
		if currency = t.layout.currency[f]; currency == "" {
			currency = t.cfg.Currency
		}
	}
	text, marks := cell, &t.marks
	if rec.Numbers != nil {
		text, marks = t.numeric(rec, f, cell)
		// A workbook shows the currency in the cell's format.
		if _, sign, _ := cutNumber(cell); text != cell && sign != "" {
			if code, ok := currencyOf(sign, currency); ok {
				currency = code
			}
		}
	}
	m, err := marks.money(text, currency)
	if err != nil {
		t.badCell(rec, f, cell, err)
	}
	return m
}

func (t *typer) readBarcodes(rec *Record, column int, cell string, row *Row) {
	// A format may show zeros that the number lacks, or round away digits that it has.
	if number := rec.number(column); number != "" && strings.Trim(cell, "0123456789 -") != "" {
		cell = number
	}
	g, err := gtin.Parse(cell)
	if err == nil && t.notBarcodes == nil {
		t.addBarcode(row, g)
		return
	}
	codes := []string{cell}
	if len(cell) > 16 && err != nil && !errors.Is(err, gtin.ErrSpreadsheet) {
		codes = splitBarcodes(cell)
	}
	for _, code := range codes {
		g, repaired, err := gtin.Repair(code)
		switch {
		case errors.Is(err, gtin.ErrEmpty):
		case err != nil:
			t.badCell(rec, iGTIN, code, err)
		case repaired && !t.cfg.RepairBarcodes:
			t.badCell(rec, iGTIN, code, gtin.ErrLength)
		case t.notBarcodes[column]:
			t.badCell(rec, iGTIN, code, ErrNotBarcodes)
		case !repaired:
			t.addBarcode(row, g)
		case len(row.Repaired) < maxBarcodes && !slices.Contains(row.Repaired, g):
			row.Repaired = append(row.Repaired, g)
		}
	}
}

// splitBarcodes parts a cell of several codes. Spaces part them only if no piece is too short.
func splitBarcodes(cell string) []string {
	var codes []string
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|/\r\n", r) }) {
		if words := strings.Fields(part); slices.ContainsFunc(words, func(w string) bool { return len(w) < 8 }) {
			codes = append(codes, part)
		} else {
			codes = append(codes, words...)
		}
	}
	return codes
}

// maxBarcodes bounds the search for repeats within one row.
const maxBarcodes = 256

func (t *typer) addBarcode(row *Row, g gtin.GTIN) {
	if row.GTINs != nil {
		if len(row.GTINs) >= maxBarcodes || !slices.Contains(row.GTINs, g) {
			row.GTINs = append(row.GTINs, g)
		}
		return
	}
	if len(t.barcodes) == 0 {
		t.barcodes = make([]gtin.GTIN, 512)
	}
	t.barcodes[0] = g
	row.GTINs, t.barcodes = t.barcodes[:1:1], t.barcodes[1:]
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
		text = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "?")
		t.cfg.OnProblem(Problem{Line: rec.Line, Field: field, Text: text, Rejected: true, Err: cause})
	}
	return false
}

func (t *typer) badCell(rec *Record, f int, text string, cause error) {
	increment(&t.stats.BadCells, cause)
	if words := t.stats.StockWords; errors.Is(cause, ErrStock) && (len(words) < 100 || words[text] > 0) {
		increment(&t.stats.StockWords, strings.Clone(text))
	}
	if t.cfg.OnProblem != nil {
		t.cfg.OnProblem(Problem{Line: rec.Line, Field: fields[f], Text: strings.ReplaceAll(text, "\x00", ""), Err: cause})
	}
}

func increment[K comparable](counts *map[K]int, key K) {
	if *counts == nil {
		*counts = map[K]int{}
	}
	(*counts)[key]++
}
