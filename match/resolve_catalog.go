package match

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
)

// A catalogFinder lets a Catalog be followed as a Store is. It has only the records of products.
type catalogFinder struct{ *Catalog }

func (c catalogFinder) Holders(_ context.Context, keys []Key, limit int) ([][]Record, error) {
	index := c.linkIndex.get(c.buildLinkIndex)
	holders := make([][]Record, len(keys))
	for i, key := range keys {
		products := index.Find(uint32(key))
		if limit > 0 {
			products = products[:min(len(products), limit)]
		}
		for _, product := range products {
			r := record{rows: c.appendRows(nil, int(product))}
			holders[i] = append(holders[i], Record{ID: c.idOf(int(product)), Data: string(r.appendData(nil))})
		}
	}
	return holders, nil
}

// buildLinkIndex files each product under half of each of its rows' link keys.
func (c *Catalog) buildLinkIndex() partition.Index {
	return partition.NewIndex(parallel.Stretches(c.Len(), func(from, to int) (entries []partition.Entry) {
		reader := keyReader{linker: c.getLinker()}
		var offer feed.Row
		var links []LinkKey
		for product := from; product < to; product++ {
			links = links[:0]
			for _, i := range c.rowsOf(product) {
				row := c.batch.Row(i)
				row.Unpack(&offer)
				own := reader.keysOf(&offer, row.Scope)
				if links = append(links, own.links...); own.likeness != 0 {
					links = append(links, own.likeness)
				}
			}
			slices.Sort(links)
			for _, link := range slices.Compact(links) {
				entries = append(entries, partition.Entry{Key: uint32(link.key()), Row: uint32(product)})
			}
		}
		return entries
	}))
}
