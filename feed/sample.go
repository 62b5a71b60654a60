package feed

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/gtin"
)

// start finds the header in the first records, learns from the rest how the file writes its
// values, and returns the records that are data.
func (t *typer) start(cfg *Config, sample []Record) ([]Record, error) {
	if len(sample) == 0 {
		return nil, fmt.Errorf("%w: the file is empty", ErrHeader)
	}
	header, data := sample[len(sample)-1].Names, sample
	var headerRecord Record
	switch {
	case header != nil:
		headerRecord = sample[0]
	case cfg.NoHeader:
		for _, rec := range sample {
			header = make([]string, max(len(header), len(rec.Cells)))
		}
	default:
		best, bestScore := 0, 0
		for i, rec := range sample[:min(len(sample), headerRows)] {
			if score := cfg.headerScore(rec.Cells); score > bestScore {
				best, bestScore = i, score
			}
		}
		headerRecord, data = sample[best], sample[best+1:]
		header, t.stats.Skipped = headerRecord.Cells, best
	}
	l, err := newLayout(header, cfg)
	if err != nil && headerRecord.Err != nil {
		return nil, fmt.Errorf("line %d: %w: %w", headerRecord.Line, ErrHeader, headerRecord.Err)
	} else if err != nil {
		return nil, err
	}
	t.cfg, t.layout, t.marks = cfg, l, decimalMarks{declared: byte(cfg.DecimalMark)}
	if len(cfg.StockWords) > 0 {
		t.stockWords = map[string]Stock{}
		for word, stock := range cfg.StockWords {
			t.stockWords[foldWord(word, t.stockWords)] = stock
		}
	}
	for i := range data {
		for _, f := range []int{iCost, iList, iCore} {
			if rec, c := &data[i], l.first[f]; rec.Err == nil && t.fits(rec) && rec.number(c) == "" {
				_, _ = t.marks.money(rec.cell(c), cfg.Currency) // only for the mark it shows
			}
		}
	}
	if cfg.Columns[FieldGTIN] == "" && cfg.Names[FieldGTIN] == "" {
		t.notBarcodes = columnsOfJunk(l.columns[iGTIN], data)
	}
	t.quick = l.isPlain() && sample[0].Names == nil && t.notBarcodes == nil && t.stockWords == nil && cfg.DecimalMark != ','
	for i := range t.currencies {
		t.currencies[i] = cmp.Or(l.currency[iCost+i], cfg.Currency)
	}
	return data, nil
}

// columnsOfJunk finds columns that are named like barcodes and hold something else, such as
// cross-reference numbers. One such number in ten of the right length passes a check digit.
func columnsOfJunk(columns []int, sample []Record) map[int]bool {
	var junk map[int]bool
	for _, c := range columns {
		good, bad := 0, 0
		for i := range sample {
			cell := sample[i].cell(c)
			if _, _, err := gtin.Repair(cell); err == nil || errors.Is(err, gtin.ErrSpreadsheet) || len(cell) > 24 {
				good++
			} else if number, _, _ := cutNumber(cell); len(number) > 2 { // N/A and 0 only mean "none"
				bad++
			}
		}
		if bad >= 100 && good*10 < bad {
			if junk == nil {
				junk = map[int]bool{}
			}
			junk[c] = true
		}
	}
	return junk
}
