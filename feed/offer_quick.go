package feed

import (
	"math/bits"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/gtin"
)

// needsOnlyQuickRow reports whether nothing in the plan or the settings calls for more than quickRow does.
func (t *table) needsOnlyQuickRow() bool {
	usual := []columns.Field{columns.SKU, columns.Brand, columns.MPN, columns.SecondMPN, columns.GTIN, columns.Title, columns.URL,
		columns.Cost, columns.List, columns.Core, columns.Pack, columns.Stock}
	for f := range columns.FieldCount {
		if t.Has(f) && !slices.Contains(usual, f) {
			return false
		}
	}
	for _, column := range t.PriceColumns() {
		c := t.Columns[column]
		isForOne := c.Per.Count == 0 || c.Per == cells.Unit{Count: 1} && !t.Has(columns.Pack)
		if !isForOne || c.InCents || c.Tax == columns.Gross || t.currencies[column] != t.currencies[t.PriceColumns()[0]] {
			return false
		}
		t.currency = t.currencies[column]
	}
	hasOddCounts := slices.ContainsFunc(t.Columns, func(c columns.Column) bool {
		return c.Outcome == columns.Read && (c.IsFlag || c.LacksCheckDigit || c.HoldsNoBarcodes || c.InPieces && t.Has(columns.Pack))
	})
	cfg := t.cfg
	hasSettings := cfg.DecimalMark == ',' || cfg.ImpliedDecimals > 0 || cfg.PricePer > 0 || cfg.TaxRate > 0 ||
		len(cfg.Patterns)+len(cfg.StockWords)+len(cfg.Only)+len(t.extra) > 0
	hasMoreColumns := len(t.Fields[columns.GTIN]) > 1 || len(t.Twins)+len(t.Former)+len(t.Warehouses)+len(t.Breaks) > 0
	return t.Has(columns.SKU) && t.Has(columns.MPN) && !hasOddCounts && !hasSettings && !hasMoreColumns && t.Shop == nil && t.LastDay == ""
}

// quickRow is a short cut through readRow for a row whose every value is in its usual form, as
// nearly all are. It has no rule of its own: at anything else it gives up, and has counted nothing.
func (t *table) quickRow(rec *text.Record, row *Row) bool {
	line, at := rec.Cells, &t.first
	if !rec.Clean || rec.Err != nil || len(line) != rec.Width || len(line) != len(t.Columns) {
		return false
	}
	*row = Row{Supplier: t.cfg.Supplier, Line: rec.Line}
	sku, mpn := text.Trim(line[at[columns.SKU]]), text.Trim(line[at[columns.MPN]])
	mayBeHeading := sku == mpn && rec.Cell(at[columns.Cost]) == ""
	if sku == "" || mpn == "" || mayBeHeading || !cells.StartsCode(sku[0]) || mpn[0] == '=' || mpn == t.Columns[at[columns.MPN]].Name || sku == t.Columns[at[columns.SKU]].Name {
		return false
	}
	row.SKU, row.MPN, row.Brand = sku, mpn, t.cfg.Brand
	if c := at[columns.Brand]; c >= 0 {
		if row.Brand = text.Trim(line[c]); row.Brand == "" {
			return false
		}
	}
	if max(len(sku), len(mpn), len(row.Brand)) > limits.Identifier {
		return false
	}
	if c := at[columns.Title]; c >= 0 {
		row.Title = text.Trim(line[c])
	}
	if c := at[columns.SecondMPN]; c >= 0 {
		row.SecondMPN = secondNumber(text.Trim(line[c]))
	}
	if c := at[columns.URL]; c >= 0 {
		row.URL = text.Trim(line[c])
	}
	ok := (at[columns.Cost] < 0 || t.quickPrice(line[at[columns.Cost]], &row.Cost)) &&
		(at[columns.List] < 0 || t.quickPrice(line[at[columns.List]], &row.List)) &&
		(at[columns.Core] < 0 || t.quickPrice(line[at[columns.Core]], &row.Core))
	if c := at[columns.Stock]; ok && c >= 0 {
		row.Stock.Level = StockExact
		row.Stock.Count, ok = paddedCount(line[c])
		ok = ok && !cells.IsCompactDate(row.Stock.Count)
	}
	if c := at[columns.Pack]; ok && c >= 0 {
		row.Pack, ok = paddedCount(line[c])
		ok = ok && row.Pack > 0
	}
	if c := at[columns.GTIN]; ok && c >= 0 {
		if cell := text.Trim(line[c]); cell != "" {
			g, err := gtin.Parse(cell)
			if ok = err == nil; ok {
				t.addBarcode(row, g)
			}
		}
	}
	return ok
}

// quickPrice reads a blank, or a price such as 12.50 with spaces before it.
func (t *table) quickPrice(s string, price *Money) bool {
	n := len(s)
	if n < 4 || s[n-3] != '.' {
		return text.Trim(s) == ""
	}
	whole, ok := paddedCount(s[:n-3])
	tens, cents := s[n-2]-'0', s[n-1]-'0'
	price.Micros, price.Currency = int64(whole)*microsPerUnit+int64(tens*10+cents)*10000, t.currency
	if ok = ok && tens <= 9 && cents <= 9; ok {
		t.Marks.Saw('.')
	}
	return ok
}

// paddedCount reads one to nine digits with spaces before them.
func paddedCount(s string) (n int, ok bool) {
	if len(s) < 4 || len(s) > 8 {
		i := 0
		for i < len(s) && s[i] == ' ' {
			i++
		}
		return cells.PlainCount(s[i:])
	}
	// All at once, since how many are spaces cannot be guessed. The last character is the top byte.
	const ones, high = 0x0101010101010101, 0x8080808080808080
	lacking := 8 * uint(8-len(s)) & 63
	v := load32(s[len(s)-4:])<<32 | load32(s)<<lacking
	padding := uint(bits.TrailingZeros64(v^uint64(' '*ones)<<lacking)) &^ 7
	v = (v ^ '0'*ones) >> padding << padding
	ok = padding < 64 && (v|(v+0x76*ones))&high == 0
	v = (v*10 + v>>8) & 0x00ff00ff00ff00ff
	v = (v*100 + v>>16) & 0x0000ffff0000ffff
	return int((v*10000 + v>>32) & 0xffffffff), ok
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}
