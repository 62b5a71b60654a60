package feed

import (
	"math/bits"
	"slices"

	"github.com/partmatch/partmatch/gtin"
)

// isPlain reports whether no column needs more than quickRow does.
func (l *layout) isPlain() bool {
	isRare := func(column int) bool { return column >= 0 }
	return l.first[iSKU] >= 0 && l.first[iMPN] >= 0 && len(l.columns[iGTIN]) <= 1 && l.first[iCurrency] < 0 &&
		l.first[iCondition] < 0 && !slices.ContainsFunc(l.first[iMinOrder:iSecondMPN], isRare) && l.twins == nil && l.extra == nil &&
		l.shopify == nil && l.former == nil && l.Warehouses == nil && l.Breaks == nil &&
		(l.UnitsPriced == 0 || l.UnitsPriced == 1 && l.first[iPack] < 0)
}

// startsCode marks the ASCII letters and digits, with which no rule, formula or dash starts.
var startsCode = func() (marks [256]bool) {
	for _, c := range "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" {
		marks[c] = true
	}
	return marks
}()

// quickRow is a short cut through typeRow for a row whose every value is in its usual form, as
// nearly all are. It has no rule of its own: at anything else it gives up, and has counted nothing.
func (t *typer) quickRow(rec *Record, row *Row) bool {
	cells, at := rec.Cells, &t.layout.first
	if !rec.clean || rec.Err != nil || len(cells) != rec.width || len(cells) != len(t.layout.names) {
		return false
	}
	*row = Row{Supplier: t.cfg.Supplier, Line: rec.Line}
	sku, mpn := trim(cells[at[iSKU]]), trim(cells[at[iMPN]])
	if sku == "" || mpn == "" || !startsCode[sku[0]] || mpn[0] == '=' || mpn == t.layout.names[at[iMPN]] || sku == t.layout.names[at[iSKU]] {
		return false
	}
	row.SKU, row.MPN, row.Brand = sku, mpn, t.cfg.Brand
	if c := at[iBrand]; c >= 0 {
		if row.Brand = trim(cells[c]); row.Brand == "" {
			return false
		}
	}
	if max(len(sku), len(mpn), len(row.Brand)) > maxIdentifier {
		return false
	}
	if c := at[iTitle]; c >= 0 {
		row.Title = trim(cells[c])
	}
	if c := at[iSecondMPN]; c >= 0 {
		row.SecondMPN = secondNumber(trim(cells[c]))
	}
	if c := at[iURL]; c >= 0 {
		row.URL = trim(cells[c])
	}
	ok := (at[iCost] < 0 || t.quickPrice(cells[at[iCost]], iCost, &row.Cost)) &&
		(at[iList] < 0 || t.quickPrice(cells[at[iList]], iList, &row.List)) &&
		(at[iCore] < 0 || t.quickPrice(cells[at[iCore]], iCore, &row.Core))
	if c := at[iStock]; ok && c >= 0 {
		row.Stock.Level = StockExact
		row.Stock.Count, ok = paddedCount(cells[c])
		ok = ok && !isCompactDate(row.Stock.Count)
	}
	if c := at[iPack]; ok && c >= 0 {
		row.Pack, ok = paddedCount(cells[c])
		ok = ok && row.Pack > 0
	}
	if c := at[iGTIN]; ok && c >= 0 {
		if cell := trim(cells[c]); cell != "" {
			g, err := gtin.Parse(cell)
			if ok = err == nil; ok {
				t.addBarcode(row, g)
			}
		}
	}
	if ok {
		t.marks.point = t.marks.point || len(row.Cost.Currency)+len(row.List.Currency)+len(row.Core.Currency) > 0
	}
	return ok
}

// quickPrice reads a blank, or a price such as 12.50 with spaces before it.
func (t *typer) quickPrice(s string, f int, price *Money) bool {
	n := len(s)
	if n < 4 || s[n-3] != '.' {
		return trim(s) == ""
	}
	whole, ok := paddedCount(s[:n-3])
	tens, cents := s[n-2]-'0', s[n-1]-'0'
	price.Micros, price.Currency = int64(whole)*microsPerUnit+int64(tens*10+cents)*10000, t.layout.currency[f]
	if t.found.assumedCurrency == "" && t.layout.isAssumed[f] && price.Micros > 0 && ok {
		t.found.assumedCurrency = price.Currency
	}
	return ok && tens <= 9 && cents <= 9
}

// paddedCount reads one to nine digits with spaces before them.
func paddedCount(s string) (n int, ok bool) {
	if len(s) < 4 || len(s) > 8 {
		i := 0
		for i < len(s) && s[i] == ' ' {
			i++
		}
		return plainCount(s[i:])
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
