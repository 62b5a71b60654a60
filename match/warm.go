package match

// A product's rows lie far apart in memory. Reading a little of many rows in one tight loop lets
// their cache misses overlap, instead of coming one by one in the work that follows.

const warmLot = 128

// warm reads up to warmLot rows. Its result only keeps the compiler from dropping the reads.
//
//go:noinline
func (c *Catalog) warm(rows []uint32) (unused byte) { //nolint:unparam // see above
	var refs, starts [warmLot]uint32
	rows = rows[:min(len(rows), warmLot)]
	for n, i := range rows {
		refs[n] = c.rows[i].ref
	}
	for n := range rows {
		ch, at := c.locate(refs[n])
		starts[n] = ch.records[at].text
		unused += byte(ch.records[at].cost) + byte(ch.records[at].level) // a record can span two cache lines
	}
	for n := range rows {
		text := c.chunks[refs[n]>>chunkBits].text
		unused += text[starts[n]] + text[min(int(starts[n])+40, len(text)-1)]
	}
	return unused
}

// warmProducts warms the products from first on. Their first rows come in order, and need none.
func (c *Catalog) warmProducts(first int) {
	rows := make([]uint32, 0, warmLot)
	for p := first; p < min(first+warmLot, c.Len()); p++ {
		for at := c.starts[p] + 1; at < c.starts[p+1] && len(rows) < warmLot; at++ {
			rows = append(rows, c.members[at])
		}
	}
	c.warm(rows)
}
