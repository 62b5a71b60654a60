package feed

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A sample is a table's first records, from which its layout is learned.
type sample struct {
	header       []string
	headerRecord Record
	isNamed      bool // the header has some word that is known, or is given by the settings or the source
	data         []Record
	above        int // records before the data that are not the header
}

func (j headerJudge) split(records []Record) sample {
	s := sample{header: records[len(records)-1].Names, data: records, isNamed: true}
	switch {
	case s.header != nil:
		s.headerRecord = records[0]
	case j.cfg.NoHeader:
		for _, rec := range records {
			s.header = make([]string, max(len(s.header), len(rec.Cells)))
		}
	default:
		at := j.find(records)
		s.headerRecord, s.header, s.data, s.above = records[at], records[at].Cells, records[at+1:], at
		s.isNamed = j.named(s.header) > 0 || len(j.cfg.Columns) > 0
		if len(s.data) > 0 && s.data[0].Line == records[at].Line+1 {
			if joined := j.join(s.header, s.data[0].Cells); joined != nil && len(s.data) > 1 && !hasDigits(s.data[0].Cells) {
				s.header, s.data = joined, s.data[1:]
			}
		}
	}
	names := make([]string, len(s.header))
	for i, name := range s.header {
		names[i] = headerText(name)
	}
	s.header = names
	return s
}

func headerText(name string) string { return strings.Clone(trim(storable(name))) }

func hasDigits(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, digits) })
}

const digits = "0123456789"

// start learns from the first records how the table is laid out and how it writes its values.
func (t *typer) start(j headerJudge, s sample) error {
	cfg := t.cfg
	offers := s.offers(cfg)
	l, err := newLayout(s, offers, j)
	if t.layout = l; err != nil && s.headerRecord.Err != nil {
		return fmt.Errorf("line %d: %w: %w", s.headerRecord.Line, ErrHeader, s.headerRecord.Err)
	} else if err != nil {
		return err
	}
	t.stats.Skipped += s.above
	t.marks = decimalMarks{declared: byte(cfg.DecimalMark)}
	if len(cfg.StockWords) > 0 {
		t.stockWords = map[string]Stock{}
		for word, stock := range cfg.StockWords {
			t.stockWords[foldWord(word, t.stockWords)] = stock
		}
	}
	t.learnPrices(s.data, offers)
	if len(s.data) > 0 {
		t.firstLine = s.data[0].Line
	}
	if cfg.Columns[FieldGTIN] == "" && cfg.Names[FieldGTIN] == "" {
		t.notBarcodes = columnsOfJunk(l.columns[iGTIN], s.data)
	}
	if l.first[iBreak] >= 0 || l.first[iWarehouse] >= 0 {
		t.gatherer = &gatherer{index: map[offerKey]int{}}
	}
	t.quick = l.isPlain() && s.headerRecord.Names == nil && t.notBarcodes == nil && t.stockWords == nil && t.sheetCondition == "" &&
		cfg.DecimalMark != ',' && cfg.ImpliedDecimals == 0 && len(cfg.Patterns) == 0
	return nil
}

// learnPrices finds the decimal mark, and whether a row without a price is unusual.
func (t *typer) learnPrices(data []Record, offers []*Record) {
	l := t.layout
	priceColumns := []int{l.first[iCost], l.first[iList], l.first[iCore], l.first[iSale]}
	for _, b := range l.Breaks {
		priceColumns = append(priceColumns, b.Column)
	}
	for i := range data {
		for _, c := range priceColumns {
			if rec := &data[i]; rec.Err == nil && t.cfg.fits(rec, l.names) && rec.number(c) == "" {
				_, _ = t.marks.money(rec.cell(c), defaultCurrency) // only for the mark it shows
			}
		}
	}
	priced := 0
	for _, rec := range offers {
		if rec.firstOf(priceColumns) != "" {
			priced++
		}
	}
	t.mostlyPriced = 2*priced > len(offers)
}

// offers leaves out what would blur the picture of the columns: broken rows, headings and headers.
func (s sample) offers(cfg *Config) (offers []*Record) {
	filled := make([]int, len(s.data))
	for i := range s.data {
		filled[i] = s.data[i].filled()
	}
	if len(filled) == 0 {
		return nil
	}
	usual := slices.Sorted(slices.Values(filled))[len(filled)*3/4]
	for i := range s.data {
		if rec := &s.data[i]; rec.Err == nil && 2*filled[i] > usual && cfg.fits(rec, s.header) && !repeatsHeader(rec, s.header) {
			offers = append(offers, rec)
		}
	}
	return offers
}

// describe says what each cell of some records could be.
func describe(header []string, offers []*Record, cfg *Config) []columns.Column {
	// Wide files are described by fewer rows, so that none is slow to start.
	const maxCells = 100_000
	offers = offers[:min(len(offers), maxCells/max(len(header), 1))]
	stockWords := map[string]Stock{}
	for word, stock := range cfg.StockWords {
		stockWords[foldWord(word, stockWords)] = stock
	}
	file := make([]columns.Column, len(header))
	for c, name := range header {
		file[c] = columns.Column{Header: name, Cells: make([]columns.Cell, len(offers))}
		for i, rec := range offers {
			file[c].Cells[i] = describeCell(rec.cell(c), rec.number(c), stockWords)
		}
	}
	return file
}

func describeCell(text, stored string, stockWords map[string]Stock) columns.Cell {
	const longestValue, shortestBarcode = 32, 8
	cell := columns.Cell{Text: unwrap(text)}
	if text == "" || len(text) > longestValue {
		return cell
	}
	is := func(kind columns.Kind, when bool) {
		if when {
			cell.Kind |= kind
		}
	}
	if len(text) >= shortestBarcode && strings.ContainsAny(text[:3], digits) {
		_, err := gtin.Parse(text)
		is(columns.IsBarcode, err == nil || errors.Is(err, gtin.ErrSpreadsheet))
	}
	if n, ok := plainCount(text); ok && stored == "" {
		cell.Kind |= columns.IsMoney | columns.IsCount | columns.IsStock
		cell.Number = float64(n)
		return cell
	}
	price, err := describePrice(strings.TrimSuffix(text, "%"), stored)
	if err == nil && !price.IsZero() {
		cell.Kind |= columns.IsMoney
		cell.Number = float64(price.Micros) / microsPerUnit
		isWhole, hasSign := price.Micros%microsPerUnit == 0, price.Currency != noCurrency
		is(columns.IsCount|columns.IsStock, isWhole && !hasSign)
		is(columns.IsStock, !hasSign)
		is(columns.IsPriced, !isWhole || hasSign || isBarePrice(text))
		return cell
	}
	if len(stockWords) == 0 {
		stockWords = nil
	}
	stock, err := new(decimalMarks).stock(text, stockWords)
	isCode := strings.ContainsAny(text, digits) && startsCode[text[0]] && !isDigit(text[0]) && !strings.Contains(text, " ")
	is(columns.IsStock, err == nil && !isCode)
	is(columns.IsCount, err == nil && !isCode && stock.Level == StockExact && strings.ContainsAny(text, digits))
	cell.Number = float64(stock.Count)
	_, isCurrency := currencyOf(text, "")
	is(columns.IsCurrency, isCurrency)
	condition, _ := parseCondition(text, normalize.Scope{})
	is(columns.IsCondition, condition != "")
	// "Call" says that this is a column of prices, as much as a price does.
	is(columns.IsMoney, isNoPrice(text) && foldName(text) != "")
	return cell
}

const noCurrency = "XXX"

// describePrice takes 1,299 for over a thousand: it is a number in any case.
func describePrice(text, stored string) (Money, error) {
	if stored != "" {
		text = strings.TrimPrefix(stored, "-")
	}
	marks := decimalMarks{point: stored != ""}
	price, err := marks.money(text, noCurrency)
	if errors.Is(err, ErrAmbiguousNumber) {
		return marks.money(strings.NewReplacer(",", "", ".", "").Replace(text), noCurrency)
	}
	return price, err
}
