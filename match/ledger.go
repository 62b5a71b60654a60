package match

import (
	"iter"
	"slices"
	"strings"
)

// past is what KeepIDs knows that the products do not show.
type past struct {
	// entries are of the products' ids, but for new ones that firstEntryOf tells all about.
	entries map[uint64]*keptID
	// ended are the entries of the ids that no product has, in order.
	ended    []Assignment
	delisted []Assignment
}

func (k *keeper) past() past {
	p := past{entries: k.byCode, delisted: k.gone}
	for _, id := range k.all {
		if id.rows, id.heir = nil, nil; !id.isLive {
			p.ended = append(p.ended, id.entry)
		}
	}
	for _, id := range k.split {
		p.entries[id.code] = id
	}
	slices.SortFunc(p.ended, func(a, b Assignment) int { return strings.Compare(a.Product, b.Product) })
	return p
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
				if !yield(Assignment{Ref: c.refOf(row), Product: own.Product, Part: c.partAt(row)}) {
					return
				}
			}
		}
		for _, a := range slices.Concat(c.past.ended, c.past.delisted) {
			if !yield(a) {
				return
			}
		}
	}
}

// entryOf says what a product's id refers to.
func (c *Catalog) entryOf(product int) Assignment {
	if known := c.past.entries[c.codeOf(product)]; known != nil {
		return known.entry
	}
	return c.firstEntryOf(product)
}

// firstEntryOf is for a new id, whose founder is its product's first offer.
func (c *Catalog) firstEntryOf(product int) Assignment {
	row := c.rowsOf(product)[0]
	founder := c.refOf(row)
	return Assignment{Ref: Ref{Supplier: founder.Supplier}, Product: c.idOf(product), Part: c.partAt(row), Trail: Trail{founder: founder.SKU}}
}
