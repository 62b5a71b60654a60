package columns

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// Users have stored decisions, ids and listings under the SKUs that earlier releases gave. So the
// key is also found as they found it: by the usual names alone, and by the words that were released.

// A Key has the columns from which a release made a row's SKU.
type Key struct{ sku, brands, mpn, url, gtin []int }

func keyOf(fields *[FieldCount][]int) Key {
	return Key{fields[SKU], fields[Brand], fields[MPN], fields[URL], fields[GTIN]}
}

// isEmpty is true where a release could not read the file.
func (k Key) isEmpty() bool { return len(k.sku)+len(k.mpn)+len(k.gtin) == 0 }

func (k Key) givesTheSameAs(other Key) bool {
	switch {
	case len(k.sku)+len(other.sku) > 0:
		return slices.Equal(k.sku, other.sku)
	case len(k.mpn)+len(other.mpn) > 0:
		return slices.Equal(k.mpn, other.mpn) && slices.Equal(k.brands, other.brands)
	}
	return slices.Equal(k.url, other.url) && slices.Equal(k.gtin, other.gtin)
}

// Of returns the SKU that the release gave a record. brand is that of rows which state none.
func (k Key) Of(rec *text.Record, brand string) string {
	rec = rec.Formerly()
	mpn := cells.Unwrap(rec.FirstOf(k.mpn))
	switch {
	case len(k.sku) > 0:
		return cells.Unwrap(rec.Cell(k.sku[0]))
	case mpn != "":
		return JoinKey(cmp.Or(rec.FirstOf(k.brands), brand), mpn)
	case len(k.mpn) == 0 && rec.FirstOf(k.url) != "":
		return rec.FirstOf(k.url)
	}
	return rec.FirstOf(k.gtin)
}

// JoinKey is the SKU of a row in a table that has no column for one.
func JoinKey(brand, mpn string) string { return strings.TrimPrefix(brand+" "+mpn, " ") }

// Key returns the columns that name the rows now.
func (p *Plan) Key() Key { return keyOf((*[FieldCount][]int)(p.Fields[:FieldCount])) }

// findFormerKeys comes once today's key is settled.
func (p *planner) findFormerKeys(sample Sample, m *mapping) {
	sample.Data = slices.Clone(sample.Data)
	for i := range sample.Data {
		sample.Data[i] = *sample.Data[i].Formerly()
	}
	if sample.formerHeader != nil {
		sample.header, m = sample.formerHeader, p.settings.mapping(sample.formerHeader)
	}
	released := newPlanner(p.settings, p.settings.Words.released, sample, m)
	released.findBreakColumns()
	released.assignByWords()
	released.settleKey()
	for _, key := range []Key{released.Key(), keyOf(&released.usual)} {
		if !key.isEmpty() && !key.givesTheSameAs(p.Key()) && !slices.ContainsFunc(p.Former, key.givesTheSameAs) {
			p.Former = append(p.Former, key)
		}
	}
}
