package rows

import (
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

const (
	chunkRows = 1 << 12
	chunkText = 1 << 30 // bytes, so that a place in the text fits 32 bits
	maxChunks = 1 << 32 / chunkRows
)

// A Chunk is a few thousand rows of one feed, as they came.
type Chunk struct {
	records  []record
	contents *contents
	sources  []*Source
	// isInOrder says that the rows are of one supplier, and that their SKUs rise strictly. Most feeds are so, and need no sorting.
	isInOrder bool
}

// Len returns the number of rows.
func (c *Chunk) Len() int { return len(c.records) }

// Row returns one of the rows.
func (c *Chunk) Row(i int) Row {
	rec := &c.records[i]
	return Row{c.sources[rec.source], rec, c.contents}
}

func (c *Chunk) checkOrder() bool {
	last := c.Row(0)
	for i := 1; i < c.Len(); i++ {
		row := c.Row(i)
		if row.Source != last.Source && row.Supplier != last.Supplier || row.SKU() <= last.SKU() {
			return false
		}
		last = row
	}
	return true
}

// Rescope returns the chunks under another rule table. They share their rows with those given.
func Rescope(chunks []*Chunk, n *normalize.Normalizer) []*Chunk {
	rescoped := make([]*Chunk, len(chunks))
	lists := map[*Source][]*Source{}            // by the first of a feed's
	for i, c := range slices.Backward(chunks) { // a feed's last chunk has all its sources
		first := c.sources[0]
		if lists[first] == nil {
			for _, old := range c.sources {
				source := *old
				source.Scope = n.For(old.Supplier, old.Brand)
				lists[first] = append(lists[first], &source)
			}
		}
		rescoped[i] = &Chunk{c.records, c.contents, lists[first], c.isInOrder}
	}
	return rescoped
}
