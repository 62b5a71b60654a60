package memory

import "slices"

// A Change is writes to a Store while they are worked out. Readers see none of them before it is committed.
type Change struct {
	store    *Store
	added    []Record
	postings []posting
	amended  map[uint32]Record
	dying    []uint32
}

// Begin starts a change. There may be one at a time.
func (s *Store) Begin() *Change { return &Change{store: s, amended: map[uint32]Record{}} }

// Add files a record under keys. Call Drop for any that has its id.
func Add[K ~int64](c *Change, r Record, keys []K) {
	slot := uint32(len(c.store.records) + len(c.added))
	c.added = append(c.added, r)
	c.postings = append(c.postings, postingOf(idKey(r.id()), slot))
	for _, key := range keys {
		c.postings = append(c.postings, postingOf(uint64(key), slot))
	}
}

// Expect makes room for so many more keys.
func (c *Change) Expect(keys int) { c.postings = slices.Grow(c.postings, keys) }

// Drop takes a record out.
func (c *Change) Drop(slot uint32) { c.dying = append(c.dying, slot) }

// Amend replaces a record that keeps its keys.
func (c *Change) Amend(slot uint32, r Record) { c.amended[slot] = r }

// Prepare does all the work that readers need not wait for. It returns the rest, which they must.
func (c *Change) Prepare() (commit func()) {
	const growth = 8 // from one run to the next
	s := c.store
	runs, newest := slices.Clone(s.runs), sortByKey(c.postings)
	isOvertaken := func(i int) bool { return len(runs[i].postings) < growth*len(newest) }
	for len(runs) > 1 && isOvertaken(len(runs)-1) {
		newest = merge(runs[len(runs)-1].postings, newest, func(slot uint32) uint32 {
			if s.isDead.has(slot) {
				return dead
			}
			return slot
		})
		runs = runs[:len(runs)-1]
	}
	if len(runs) == 1 && isOvertaken(0) {
		next := c.compacted(newest)
		return func() { *s = next }
	}
	if len(newest) > 0 {
		runs = append(runs, runOf(newest))
	}
	return func() {
		s.records, s.runs = c.applyTo(s.records), runs
		for _, slot := range c.dying {
			s.isDead.add(slot)
		}
	}
}

func (c *Change) applyTo(records []Record) []Record {
	for slot, r := range c.amended {
		records[slot] = r
	}
	for _, slot := range c.dying {
		records[slot] = ""
	}
	return append(records, c.added...)
}

// compacted returns the Store after the change as one run, with no dead slot.
func (c *Change) compacted(newer []posting) (next Store) {
	records := c.applyTo(slices.Clone(c.store.records))
	slots := make([]uint32, len(records))
	for old, r := range records {
		if slots[old] = dead; r != "" {
			slots[old], next.records = uint32(len(next.records)), append(next.records, r)
		}
	}
	next.runs = []run{runOf(merge(c.store.runs[0].postings, newer, func(old uint32) uint32 { return slots[old] }))}
	return next
}
