package feed

import (
	"cmp"
	"strings"
)

const maxIdentifier = 256

// identify fills in the SKU, brand and part number, or rejects the row.
func (t *typer) identify(rec *Record, c *cells, row *Row) bool {
	l := t.layout
	row.Brand, row.MPN = t.brand(rec, c), unwrap(c[iMPN])
	row.SecondMPN = secondNumber(c[iSecondMPN])
	row.SKU = t.sku(c, row.Brand)
	for _, f := range [...]int{iBrand, iMPN} {
		if len([...]string{iBrand: row.Brand, iMPN: row.MPN}[f]) > maxIdentifier {
			return t.reject(rec, fields[f], ErrTooLong)
		}
	}
	isJoined := l.first[iSKU] < 0 && row.MPN != ""
	if len(row.SKU) > maxIdentifier && !isJoined {
		return t.reject(rec, FieldSKU, ErrTooLong)
	}
	row.FormerSKU = rec.FormerSKU
	if l.former != nil && row.FormerSKU == "" {
		row.FormerSKU = l.former.of(rec, t.cfg.Brand)
	}
	if row.FormerSKU == row.SKU || len(row.FormerSKU) > 2*maxIdentifier+1 {
		row.FormerSKU = ""
	}
	return row.SKU != "" || t.reject(rec, "", ErrNoSKU)
}

// secondNumber passes over a cell that is too long to be a number. Unlike the first number, it does not name the row.
func secondNumber(cell string) string {
	if len(cell) > maxIdentifier {
		return ""
	}
	return unwrap(cell)
}

func (t *typer) brand(rec *Record, c *cells) string {
	if c[iBrand] != "" || t.layout.patterns[iBrand] != nil {
		return cmp.Or(c[iBrand], t.cfg.Brand)
	}
	return cmp.Or(rec.firstOf(t.layout.columns[iBrand]), t.cfg.Brand)
}

// sku makes do, in a table with no SKU column, with whatever else names the row.
func (t *typer) sku(c *cells, brand string) string {
	l := t.layout
	sku, mpn := unwrap(c[iSKU]), unwrap(c[iMPN])
	switch {
	case l.first[iSKU] >= 0 && isDashes(sku):
		return ""
	case l.first[iSKU] >= 0:
		return sku
	case mpn != "" && !isDashes(mpn):
		return joinKey(brand, mpn)
	case l.first[iMPN] < 0 && c[iURL] != "":
		return c[iURL]
	case c[iGTIN] != "":
		return c[iGTIN]
	case c[iCost] != "" && strings.ContainsAny(c[iCost], digits[1:]):
		return c[iTitle]
	}
	return ""
}

func joinKey(brand, mpn string) string {
	if mpn == "" {
		return ""
	}
	return strings.TrimPrefix(brand+" "+mpn, " ")
}

// skuOfRejected lets a caller treat the offer of a row that could not be read as in doubt.
func (t *typer) skuOfRejected(rec *Record) string {
	var c cells
	for f, column := range &t.layout.first {
		c[f] = rec.cell(column)
	}
	sku := storable(t.sku(&c, t.brand(rec, &c)))
	if len(sku) > 2*maxIdentifier+1 {
		return ""
	}
	return sku
}

// unwrap takes off ="…", with which exports keep a spreadsheet from dropping zeros.
func unwrap(s string) string {
	if len(s) >= 3 && s[0] == '=' && s[1] == '"' && strings.IndexByte(s[2:], '"') == len(s)-3 {
		return s[2 : len(s)-1]
	}
	return s
}
