package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// scansWorthAnIndex is about how many passes over the rows cost as much as building an index, with some to spare.
const scansWorthAnIndex = 64

// Lookup is part of [Index]. It reads every row once, however many lookups there are.
// After some dozens of calls it builds [Catalog.Index], and asks that.
func (c *Catalog) Lookup(ctx context.Context, lookups ...Lookup) ([][]Entry, error) {
	if c.scans.Add(1) > scansWorthAnIndex {
		return c.Index().Lookup(ctx, lookups...)
	}
	var sieve keys.Sieve
	byKey := map[string][]int{}
	for i, l := range lookups {
		sieve.Want(l.Keys, l.All)
		for _, key := range l.Keys {
			byKey[key] = append(byKey[key], i)
		}
	}
	general := c.opts.Normalizer.For("", "")
	passed := slices.Concat(parallel.Stretches(c.batch.Len(), func(from, to int) (products []int) {
		for row := uint32(from); row < uint32(to) && (row > uint32(from) || ctx.Err() == nil); row++ {
			if mayHaveKey(&sieve, c.batch.Matched(row), general) {
				products = append(products, c.productOf(row))
			}
		}
		return products
	})...)
	slices.Sort(passed)

	found := make([][]Entry, len(lookups))
	for _, product := range slices.Compact(passed) {
		e := c.indexEntry(product)
		var concerned []int
		for _, key := range e.Keys {
			concerned = append(concerned, byKey[key]...)
		}
		slices.Sort(concerned)
		for _, i := range slices.Compact(concerned) {
			if l := lookups[i]; (l.Limit == 0 || len(found[i]) < l.Limit) && l.isMetBy(e.Keys) {
				found[i] = append(found[i], e)
			}
		}
	}
	return found, ctx.Err()
}

// mayHaveKey spares nearly every row the making of its IndexKeys.
func mayHaveKey(sieve *keys.Sieve, row batch.Matched, general normalize.Scope) bool {
	identity := row.Identity()
	number := row.Cell().Number
	for text := range waysToAsk(&row, number) {
		if sieve.HasNumber(general, text) {
			return true
		}
	}
	switch {
	case sieve.HasSKU(row.SKU()), sieve.HasNumber(identity.Scope, number), sieve.HasWritten(number),
		sieve.HasWord(row.Title()), sieve.HasWord(identity.Brand):
		return true
	case !sieve.WantsBarcodes() && !row.HasRelations():
		return false
	}
	var offer feed.Row
	row.Unpack(&offer)
	return sieve.HasBarcode(slices.Collect(rules.Barcodes(&offer))) ||
		slices.ContainsFunc(offer.Relations, func(r feed.Relation) bool { return sieve.HasNumber(general, r.Number) })
}
