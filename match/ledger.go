package match

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/ids"
)

// past is what KeepIDs was told that the products no longer show.
type past struct {
	ids      map[uint64]*Assignment // what was said of ids themselves
	offers   []Assignment           // those that are not listed now
	recycled []Assignment           // those whose SKU has another part now
	merged   []ids.Overlap          // the ids that have just been merged away
}

// clone frees the reader's memory. The copies of the texts are in one piece, which is quicker to make and to collect.
func (a Assignment) clone() Assignment {
	all := strings.Join([]string{a.Supplier, a.SKU, a.Product, a.Part.Brand, a.Part.MPN, a.Successor}, "")
	for _, text := range [...]*string{&a.Supplier, &a.SKU, &a.Product, &a.Part.Brand, &a.Part.MPN, &a.Successor} {
		*text, all = all[:len(*text)], all[len(*text):]
	}
	return a
}

// Ledger yields all that the next [Catalog.KeepIDs] should know: each offer's product, each id's
// part, and what it was itself told of offers and ids that are gone. Package report writes it to a file.
func (c *Catalog) Ledger() iter.Seq[Assignment] {
	return func(yield func(Assignment) bool) {
		for product := range c.Len() {
			own := c.entryOf(product)
			if !yield(own) {
				return
			}
			for _, row := range c.rowsOf(product) {
				if !yield(Assignment{Ref: c.refOf(row), Product: own.Product, Part: partOf(c.batch.Matched(row))}) {
					return
				}
			}
		}
		ended := c.ended.get(c.findEnded)
		for _, id := range slices.Sorted(maps.Keys(ended)) {
			if !yield(ended[id]) {
				return
			}
		}
		for _, a := range c.past.offers {
			if !yield(a) {
				return
			}
		}
	}
}

// entryOf says what a present id's part is: the one it always had, or else that of the offer it was made from.
func (c *Catalog) entryOf(product int) Assignment {
	id := c.codeOf(product)
	if known := c.past.ids[id]; known != nil && known.Part.MPN != "" {
		entry := *known
		entry.Successor = ""
		return entry
	}
	rows := c.rowsOf(product)
	founder := max(slices.IndexFunc(rows, func(row uint32) bool { return c.batch.Row(row).Hash() == id }), 0)
	row := c.batch.Matched(rows[founder])
	return Assignment{Ref: Ref{Supplier: row.Supplier}, Product: c.names.Text(id), Part: partOf(row)}
}

// findEnded returns the entries of the ids that no product has now.
func (c *Catalog) findEnded() map[string]Assignment {
	ended := map[string]Assignment{}
	present := slices.Sorted(slices.Values(c.kept))
	add := func(id uint64, entry Assignment) {
		if _, isPresent := slices.BinarySearch(present, id); !isPresent {
			ended[entry.Product] = entry
		}
	}
	for _, a := range slices.Concat(c.past.offers, c.past.recycled) {
		add(ids.Code(a.Product), Assignment{Ref: Ref{Supplier: a.Supplier}, Product: a.Product, Part: a.Part})
	}
	for id, entry := range c.past.ids {
		add(id, *entry)
	}
	for _, heir := range c.past.merged {
		entry, known := ended[c.names.Text(heir.ID)]
		if !known {
			entry = c.entryOfMerged(heir)
		}
		entry.Successor = c.idOf(int(heir.Product))
		add(heir.ID, entry)
	}
	return ended
}

// entryOfMerged is for an id that came with no entry of its own.
func (c *Catalog) entryOfMerged(heir ids.Overlap) Assignment {
	entry := Assignment{Product: c.names.Text(heir.ID)}
	if at := slices.Index(c.partHashes(heir.Product), heir.Part); at >= 0 {
		row := c.batch.Matched(c.rowsOf(int(heir.Product))[at])
		entry.Supplier, entry.Part = row.Supplier, partOf(row)
	}
	return entry
}

// Successor returns the id that stands for an earlier one now, after any number of merges that
// [Catalog.KeepIDs] knows of. Any other id it returns as it is.
func (c *Catalog) Successor(id string) string {
	ended := c.ended.get(c.findEnded)
	for range len(ended) { // which also ends a loop in an edited file
		if ended[id].Successor == "" {
			break
		}
		id = ended[id].Successor
	}
	return id
}
