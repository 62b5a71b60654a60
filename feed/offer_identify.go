package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// longestSKU is that of a brand joined to a part number.
const longestSKU = 2*limits.Identifier + 1

// identify fills in the SKU, brand and part number, or rejects the row.
func (t *table) identify(row *Row) bool {
	row.Brand, row.MPN = t.brand(), cells.Unwrap(t.values[columns.MPN])
	row.SecondMPN = secondNumber(t.values[columns.SecondMPN])
	row.SKU = t.sku(row.Brand)
	isJoined := !t.Has(columns.SKU) && row.MPN != ""
	switch {
	case len(row.Brand) > limits.Identifier:
		return t.reject(FieldBrand, errTooLong)
	case len(row.MPN) > limits.Identifier:
		return t.reject(FieldMPN, errTooLong)
	case len(row.SKU) > limits.Identifier && !isJoined:
		return t.reject(FieldSKU, errTooLong)
	case row.SKU == "":
		return t.reject("", errNoSKU)
	}
	t.nameFormerly(row)
	return true
}

// nameFormerly gives the row the SKUs that earlier releases gave it.
func (t *table) nameFormerly(row *Row) {
	keys := t.Former
	if t.rec.FormerCells != nil {
		keys = append(slices.Clip(keys), t.Key())
	}
	if row.FormerSKU == row.SKU {
		row.FormerSKU = ""
	}
	for _, key := range keys {
		switch sku := key.Of(t.rec, t.cfg.Brand); {
		case sku == row.SKU || sku == row.FormerSKU || len(sku) > longestSKU:
		case row.FormerSKU == "":
			row.FormerSKU = sku
		case row.OlderSKU == "":
			row.OlderSKU = sku
		}
	}
}

// secondNumber passes over a cell that is too long to be a number. Unlike the first number, it does not name the row.
func secondNumber(cell string) string {
	if len(cell) > limits.Identifier {
		return ""
	}
	return cells.Unwrap(cell)
}

func (t *table) brand() string {
	if brand := t.values[columns.Brand]; brand != "" || t.patterns[columns.Brand] != nil {
		return cmp.Or(brand, t.cfg.Brand)
	}
	return cmp.Or(t.rec.FirstOf(t.Fields[columns.Brand]), t.cfg.Brand)
}

// sku makes do, in a table with no SKU column, with whatever else names the row.
func (t *table) sku(brand string) string {
	v := &t.values
	sku, mpn := cells.Unwrap(v[columns.SKU]), cells.Unwrap(v[columns.MPN])
	switch {
	case t.Has(columns.SKU) && cells.IsDashes(sku):
		return ""
	case t.Has(columns.SKU):
		return sku
	case mpn != "" && !cells.IsDashes(mpn):
		return columns.JoinKey(brand, mpn)
	case !t.Has(columns.MPN) && v[columns.URL] != "":
		return v[columns.URL]
	case v[columns.GTIN] != "":
		return v[columns.GTIN]
	case strings.ContainsAny(v[columns.Cost], "123456789"):
		return v[columns.Title]
	}
	return ""
}

// skuOfRejected lets a caller treat the offer of a row that could not be read as in doubt.
func (t *table) skuOfRejected() string {
	sku := text.Storable(t.sku(t.brand()))
	if len(sku) > longestSKU {
		return ""
	}
	return sku
}
