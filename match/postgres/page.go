package postgres

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sort"

	"github.com/partmatch/partmatch/match"
)

// A record's keys are filed in pages: rows of key_pages that each have a hundred or more, in order.
// A table with a row for each key takes several times the disk and the time to load, and a GIN index
// is slower still to build. With one, each change of a record would also write all its keys anew.

// A posting files the record with a number under a key. The key is in two halves, since a whole one would pad it to 16 bytes.
type posting struct{ high, low, number uint32 }

func postingOf(key match.Key, number uint32) posting {
	return posting{uint32(key >> 32), uint32(key), number}
}

func (p posting) key() match.Key { return match.Key(p.high)<<32 | match.Key(p.low) }

func comparePostings(a, b posting) int {
	if a.key() != b.key() {
		return cmp.Compare(a.key(), b.key())
	}
	return cmp.Compare(a.number, b.number)
}

// below returns the start of some postings that are in order.
func below(sorted []posting, limit posting) []posting {
	at, _ := slices.BinarySearchFunc(sorted, limit, comparePostings)
	return sorted[:at]
}

// A page has the postings from its floor up to the next page's. The first page's floor is the zero posting.
type page struct {
	floor posting
	// data has two varints for each posting: how far its key is above the last, and its number or,
	// under the same key, how far that is above the last.
	data []byte
}

func appendPosting(data []byte, last, next posting) []byte {
	step, number := next.key()-last.key(), next.number
	if step == 0 {
		number -= last.number
	}
	return binary.AppendUvarint(binary.AppendUvarint(data, uint64(step)), uint64(number))
}

func (p page) postings(yield func(posting) bool) {
	key, number := p.floor.key(), p.floor.number
	for rest := p.data; len(rest) > 0; {
		step, size := binary.Uvarint(rest)
		n, more := binary.Uvarint(rest[max(size, 0):])
		if size <= 0 || more <= 0 {
			return
		}
		if rest = rest[size+more:]; step != 0 {
			key, number = key+match.Key(step), 0
		}
		if number += uint32(n); !yield(postingOf(key, number)) {
			return
		}
	}
}

// under yields the postings that are under some keys, which are in order: the key's place among those, and the number.
func (p page) under(keys []match.Key) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		at, _ := slices.BinarySearch(keys, p.floor.key())
		for next := range p.postings {
			for at < len(keys) && keys[at] < next.key() {
				at++
			}
			if at == len(keys) || keys[at] == next.key() && !yield(at, next.number) {
				return
			}
		}
	}
}

// with yields the page's postings and more, but for some. Both lists are in order.
func (p page) with(more, fewer []posting) iter.Seq[posting] {
	return func(yield func(posting) bool) {
		for old := range p.postings {
			for ; len(more) > 0 && comparePostings(more[0], old) < 0; more = more[1:] {
				if !yield(more[0]) {
					return
				}
			}
			if _, isLost := slices.BinarySearchFunc(fewer, old, comparePostings); !isLost && !yield(old) {
				return
			}
		}
		slices.Values(more)(yield)
	}
}

// A new page gets pageFill bytes, and is cut again when it passes pageLimit. A row holds that much without TOAST.
const pageFill, pageLimit = 800, 1600

// cut yields pages of so many bytes for postings that are in order. It reuses their data.
// It yields no empty page but for the very first, which must always be there.
func cut(floor posting, postings iter.Seq[posting], size int) iter.Seq[page] {
	return func(yield func(page) bool) {
		next, last := page{floor: floor}, floor
		for p := range postings {
			if len(next.data) >= size {
				if !yield(next) {
					return
				}
				next, last = page{p, next.data[:0]}, p
			}
			next.data, last = appendPosting(next.data, last, p), p
		}
		if len(next.data) > 0 || next.floor == (posting{}) {
			yield(next)
		}
	}
}

// pages are some or all of them, in order.
type pages []page

// appendNumbers appends those of the records in a span.
func (all pages) appendNumbers(numbers []uint32, span match.Span) []uint32 {
	least := postingOf(span.Low, 0)
	first := max(sort.Search(len(all), func(i int) bool { return comparePostings(all[i].floor, least) > 0 })-1, 0)
	for _, page := range all[first:] {
		for p := range page.postings {
			if p.key() > span.High {
				return numbers
			}
			if p.key() >= span.Low {
				numbers = append(numbers, p.number)
			}
		}
	}
	return numbers
}
