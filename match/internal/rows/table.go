package rows

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A Table is rows ordered by supplier and SKU, with each SKU once. That makes a row's index, and so
// every tie-break, a matter of content alone.
type Table struct {
	chunks []*Chunk
	order  []place
	// ends has where each seller's rows end.
	ends []uint32
}

// A place is a chunk's index times chunkRows, plus the row's index in the chunk.
type place uint32

// NewTable orders the rows of chunks. Of those that repeat a SKU, it keeps the least.
func NewTable(chunks []*Chunk) (Table, []feed.Repeat) {
	t := Table{chunks: chunks}
	bySeller := t.dealBySeller()
	repeats := make([][]feed.Repeat, len(bySeller))
	parallel.Each(len(bySeller), func(s int) {
		if !t.risesStrictly(bySeller[s]) {
			t.sortBySKU(bySeller[s])
			bySeller[s], repeats[s] = t.dropRepeats(bySeller[s])
		}
	})
	kept := t.order[:0]
	for _, places := range bySeller {
		kept = append(kept, places...)
		t.ends = append(t.ends, uint32(len(kept)))
	}
	t.order = kept
	return t, slices.Concat(repeats...)
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.order) }

// Sellers returns the number of suppliers.
func (t *Table) Sellers() int { return len(t.ends) }

// SellerOf is Row(i).Seller, with no look at the row.
func (t *Table) SellerOf(i uint32) int {
	seller, _ := slices.BinarySearch(t.ends, i+1)
	return seller
}

// RowsOf returns where a seller's rows start and end.
func (t *Table) RowsOf(seller int) (from, to uint32) {
	if seller > 0 {
		from = t.ends[seller-1]
	}
	return from, t.ends[seller]
}

// Row returns a row by its index.
func (t *Table) Row(i uint32) Row { return t.at(t.order[i]) }

func (t *Table) at(p place) Row { return t.chunks[p/chunkRows].Row(int(p % chunkRows)) }

// Origin says where in the chunks a row is.
func (t *Table) Origin(i uint32) (chunk, index int) {
	return int(t.order[i] / chunkRows), int(t.order[i] % chunkRows)
}

// Chunks returns the rows as they were given, repeats too.
func (t *Table) Chunks() []*Chunk { return t.chunks }

// Find returns the index of the row with a supplier and SKU.
func (t *Table) Find(supplier, sku string) (uint32, bool) {
	seller, found := sort.Find(t.Sellers(), func(seller int) int { return strings.Compare(supplier, t.Row(t.ends[seller]-1).Supplier) })
	if !found {
		return 0, false
	}
	from, to := t.RowsOf(seller)
	i, found := sort.Find(int(to-from), func(i int) int { return strings.Compare(sku, t.Row(from+uint32(i)).SKU()) })
	return from + uint32(i), found
}

// Sources yields every Source, some more than once.
func (t *Table) Sources() iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		for i, c := range t.chunks {
			if !t.endsFeed(i) {
				continue
			}
			for _, s := range c.sources {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// RowsBySource counts the rows as they were given, repeats too.
func (t *Table) RowsBySource() map[*Source]int {
	counts := map[*Source]int{}
	var ofFeed []int // by its place among the feed's sources
	for i, c := range t.chunks {
		ofFeed = append(ofFeed, make([]int, len(c.sources)-len(ofFeed))...)
		for at := range c.records {
			ofFeed[c.records[at].source]++
		}
		if t.endsFeed(i) {
			for place, count := range ofFeed {
				counts[c.sources[place]] = count
			}
			ofFeed = ofFeed[:0]
		}
	}
	return counts
}

// endsFeed: a feed's chunks share one growing list of sources, so its last chunk has them all.
func (t *Table) endsFeed(chunk int) bool {
	return chunk+1 == len(t.chunks) || t.chunks[chunk+1].sources[0] != t.chunks[chunk].sources[0]
}

func (t *Table) numberSellers() (count int) {
	numbers := map[string]int{}
	for s := range t.Sources() {
		numbers[s.Supplier] = 0
	}
	for i, name := range slices.Sorted(maps.Keys(numbers)) {
		numbers[name] = i
	}
	for s := range t.Sources() {
		s.Seller = numbers[s.Supplier]
	}
	return len(numbers)
}

// dealBySeller returns the stretch of t.order that each seller has.
func (t *Table) dealBySeller() [][]place {
	sellers := t.numberSellers()
	sizes, total := make([]int, sellers), 0
	t.eachRun(func(seller int, _ place, length int) {
		sizes[seller] += length
		total += length
	})
	t.order = make([]place, total)
	bySeller, rest := make([][]place, sellers), t.order
	for seller, size := range sizes {
		bySeller[seller], rest = rest[:0:size], rest[size:]
	}
	t.eachRun(func(seller int, first place, length int) {
		places := bySeller[seller]
		for p := first; p < first+place(length); p++ {
			places = append(places, p)
		}
		bySeller[seller] = places
	})
	return bySeller
}

// eachRun goes through the rows as they came, by runs that are known to be of one seller.
func (t *Table) eachRun(visit func(seller int, first place, length int)) {
	for n, c := range t.chunks {
		if c.isInOrder {
			visit(c.Row(0).Seller, place(n*chunkRows), c.Len())
			continue
		}
		for i := range c.Len() {
			visit(c.Row(i).Seller, place(n*chunkRows+i), 1)
		}
	}
}

// risesStrictly takes one seller's places, as they came.
func (t *Table) risesStrictly(places []place) bool {
	last := ""
	for i := 0; i < len(places); i++ {
		if t.at(places[i]).SKU() <= last {
			return false
		}
		if c := t.chunks[places[i]/chunkRows]; c.isInOrder {
			i += c.Len() - 1
		}
		last = t.at(places[i]).SKU()
	}
	return true
}

func (t *Table) sortBySKU(places []place) {
	// A SKU's first bytes, kept beside its place, settle most comparisons without a look at the row.
	type keyed struct {
		head, tail uint64
		place      place
	}
	keys := make([]keyed, len(places))
	for i, p := range places {
		var start [16]byte
		copy(start[:], t.at(p).SKU())
		keys[i] = keyed{binary.BigEndian.Uint64(start[:8]), binary.BigEndian.Uint64(start[8:]), p}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if order := cmp.Or(cmp.Compare(a.head, b.head), cmp.Compare(a.tail, b.tail)); order != 0 {
			return order
		}
		return strings.Compare(t.at(a.place).SKU(), t.at(b.place).SKU())
	})
	for i, key := range keys {
		places[i] = key.place
	}
}

func (t *Table) dropRepeats(places []place) (kept []place, repeats []feed.Repeat) {
	kept = places[:0]
	type version struct {
		feed.Row
		place place
	}
	for same := range group.Runs(places, func(a, b *place) bool { return t.at(*a).SKU() == t.at(*b).SKU() }) {
		if len(same) == 1 {
			kept = append(kept, same[0])
			continue
		}
		versions := make([]version, len(same))
		for i, p := range same {
			versions[i].place = p
			t.at(p).Unpack(&versions[i].Row)
		}
		slices.SortFunc(versions, func(a, b version) int { return cmp.Or(feed.CompareRepeats(a.Row, b.Row), a.Line-b.Line) })
		least := versions[0]
		kept = append(kept, least.place)
		for _, other := range versions[1:] {
			if feed.CompareRepeats(least.Row, other.Row) != 0 {
				repeats = append(repeats, feed.RepeatOf(least.Row, other.Row))
			}
		}
	}
	return kept, repeats
}
