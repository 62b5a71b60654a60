package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A supplier who lists two numbers sells two parts, so a step that makes them equal ignores too much.
// But ERJ-3EKF1002V and ERJ3EKF1002V are one number, spelled in two ways.

func aSellerTellsApart(alike []member, way reading) bool {
	for own := range group.Runs(alike, func(a, b *member) bool { return a.Seller == b.Seller }) {
		if len(own) == 1 {
			continue
		}
		spelling := func(m member) string { return m.spelling(way, normalize.IgnoreCase) }
		if !group.AllSame(own, member.product) && !group.AllSame(own, spelling) && !areOneNumber(own, way) {
			return true
		}
	}
	return false
}

func (r *Row) spelling(way reading, step normalize.Step) string {
	number, _ := r.number(way, step)
	if way == bare && (r.hasJoinedLead() || r.hasSuffix()) { // one that lists both EVO-3050 and 3050 has two parts
		return "-" + number
	}
	return number
}

// areOneNumber takes one supplier's spellings. They must differ only in separators, of which no dot
// has gone and no other has moved among the digits. A short number also needs the very same title.
func areOneNumber(own []member, way reading) bool {
	spelling := func(m member) string { return m.spelling(way, normalize.IgnoreSeparators) }
	dots := func(m member) uint64 { return m.dots(way) }
	breaks := func(m member) uint64 { return m.breaksAmongDigits(way, isPunctuation) }
	broken := group.Where(own, func(m member) bool { return breaks(m) != 0 })
	if !group.AllSame(own, spelling) || !group.AllSame(own, dots) || !group.AllSame(broken, breaks) {
		return false
	}
	first := own[0].Row
	if first.hasLongNumber() {
		return !slices.ContainsFunc(own, func(m member) bool { return CompareWording(first.title, m.title, first.Brand) == Against })
	}
	return first.title != "" && group.AllSame(own, func(m member) string { return strings.Join(nameWords(m.title), "") })
}
