package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A short number under two different prefixes is weak evidence: AC1234 and BRK1234 may be two of a
// maker's series. They link only if their titles are alike or, beside a row that has the number with
// no prefix, if their titles do not differ. AC and ACD count as one prefix.

func prefixesDisagree(alike []member, p pass) bool {
	if p.step < normalize.IgnorePrefix || Distinctiveness(alike[0].form) >= distinctiveAlone {
		return false
	}
	if !twoMayHavePrefixes(alike) {
		return false
	}
	var firsts []member // the first with each prefix, which is its form
	hasBare := false
	for same := range group.By(alike, func(m member) string { return m.prefix(p.way) }) {
		first := member{Row: same[0].Row, form: same[0].prefix(p.way)}
		if first.form == "" {
			hasBare = true
		} else {
			firsts = append(firsts, first)
		}
	}
	return slices.ContainsFunc(firsts, func(a member) bool {
		return slices.ContainsFunc(firsts, func(b member) bool {
			if strings.HasPrefix(a.form, b.form) || strings.HasPrefix(b.form, a.form) || a.product() == b.product() {
				return false
			}
			titles := compareTitles(a.Row, b.Row)
			return titles == Against || titles == Silent && !hasBare
		})
	})
}

// prefix returns the one from the table that comes off the row's number, or "".
func (r *Row) prefix(way reading) string {
	with, _ := r.form(way, normalize.IgnoreZeros)
	without, _ := r.form(way, normalize.IgnorePrefix)
	return with[:len(with)-len(without)]
}

// twoMayHavePrefixes only saves time: a number with a prefix is longer than its form, even without its hyphens.
func twoMayHavePrefixes(alike []member) bool {
	count := 0
	for _, m := range alike {
		if len(m.mpn)-strings.Count(m.mpn, "-") > len(m.form) {
			count++
		}
	}
	return count >= 2
}
