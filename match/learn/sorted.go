package learn

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/partmatch/partmatch/match/internal/keys"
)

// A head is the first bytes of a number, in their order. Heads lie side by side in memory, and settle
// most comparisons without a look at the rows.
type head uint64

func headOf(number string) (h head) {
	for i := range min(len(number), headLength) {
		h |= head(number[i]) << (8 * (headLength - 1 - i))
	}
	return h
}

const headLength = 8

func headsOf(rows []row) []head {
	heads := make([]head, len(rows))
	for i := range rows {
		heads[i] = headOf(rows[i].number)
	}
	return heads
}

// find returns the first row that has a number once the code is off, or nil.
func (s *span) find(rest string) *row { return (&finder{span: s}).find(rest) }

// A finder looks up many numbers in a range. It is quickest if each is a little after the last.
type finder struct {
	*span
	at int // of the first head that is not below the last one wanted
}

func (f *finder) find(rest string) *row {
	wanted := headOf(f.code) | headOf(rest)>>(8*len(f.code))
	if f.at > 0 && f.heads[f.at-1] >= wanted {
		f.at = 0
	}
	f.at += countBelow(f.heads[f.at:], wanted)
	if f.at == len(f.heads) || f.heads[f.at] != wanted {
		return nil
	}
	if len(f.code)+len(rest) < headLength { // the head has all of it
		return &f.rows[f.at]
	}
	alike := countBelow(f.heads[f.at:], wanted+1)
	at, isFound := sort.Find(alike, func(i int) int { return strings.Compare(rest, f.rest(f.at+i)) })
	if !isFound {
		return nil
	}
	return &f.rows[f.at+at]
}

// countBelow looks near the start first, in steps that double.
func countBelow(heads []head, wanted head) int {
	from, step := 0, 1
	for from+step <= len(heads) && heads[from+step-1] < wanted {
		from, step = from+step, 2*step
	}
	within, _ := slices.BinarySearch(heads[from:min(from+step-1, len(heads))], wanted)
	return from + within
}

// A shelfSorter is for one goroutine.
type shelfSorter struct {
	text    []byte
	ends    []int
	order   []placedHead
	spare   []row
	fetched byte // only keeps the compiler from dropping some reads
}

type placedHead struct {
	head
	place int
}

// sort folds a shelf's numbers, and orders its rows by number and product.
func (x *shelfSorter) sort(s *shelf) {
	x.fold(s.rows)
	x.spare, x.order = append(x.spare[:0], s.rows...), x.order[:0]
	for i := range s.rows {
		x.order = append(x.order, placedHead{headOf(s.rows[i].number), i})
	}
	slices.SortFunc(x.order, func(a, b placedHead) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Or(strings.Compare(s.rows[a.place].number, s.rows[b.place].number), a.place-b.place) // rows come by product
	})
	s.heads = make([]head, len(s.rows))
	for i, placed := range x.order {
		s.rows[i], s.heads[i] = x.spare[placed.place], placed.head
	}
}

// fold replaces each number as written by its letters and digits, all in one allocation.
func (x *shelfSorter) fold(rows []row) {
	x.text, x.ends = x.text[:0], x.ends[:0]
	for i := range rows { // they lie far apart in memory, and in so short a loop the waits for them overlap
		if number := rows[i].number; number != "" {
			x.fetched += number[0]
		}
	}
	for i := range rows {
		r := &rows[i]
		r.firstWord = uint8(min(firstWordLength(r.number), maxSeparatedCode+1))
		x.text = keys.AppendLettersAndDigits(x.text, r.number)
		x.ends = append(x.ends, len(x.text))
	}
	all, start := string(x.text), 0
	for i, end := range x.ends {
		rows[i].number = all[start:end]
		start = end
	}
}
