package rows

// Lot is how many rows can be fetched at once.
const Lot = 256

// Prefetch reads a little of up to Lot rows. A component's rows lie far apart in memory, and this lets their
// cache misses overlap instead of coming one by one in the work that follows. The shorter a loop is, the more
// of them overlap, so each finds its addresses first. The result only keeps the compiler from dropping the reads.
//
//go:noinline
func (t *Table) Prefetch(rows []uint32) (unused byte) {
	var places [Lot]place
	for n, i := range rows {
		places[n] = t.order[i]
	}
	var records [Lot]*record
	for n, p := range places[:len(rows)] {
		records[n] = &t.chunks[p/chunkRows].records[p%chunkRows]
	}
	for _, rec := range records[:len(rows)] {
		unused += rec.termsLength
	}
	var texts [Lot]string
	for n, p := range places[:len(rows)] {
		texts[n] = t.chunks[p/chunkRows].contents.text[records[n].textStart:records[n].textEnd]
	}
	for _, text := range texts[:len(rows)] {
		unused += text[0] + text[len(text)-1]
	}
	return unused
}
