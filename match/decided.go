package match

import (
	"slices"
)

// A decisionIndex files each decision under the keys of both its offers.
type decisionIndex map[LinkKey][]Decision

func (x decisionIndex) add(d Decision) {
	keys, ok := d.offerKeys()
	if !ok {
		return
	}
	for _, key := range slices.Compact(keys[:]) {
		x[key] = append(x[key], d)
	}
}

// remove takes out every decision on a pair of offers.
func (x decisionIndex) remove(pair [2]LinkKey) {
	for _, key := range pair {
		x[key] = slices.DeleteFunc(x[key], func(d Decision) bool { return d.pair() == pair })
		if len(x[key]) == 0 {
			delete(x, key)
		}
	}
}

// all gives each decision once, ordered by pair.
func (x decisionIndex) all() (decisions []Decision) {
	for key, filed := range x {
		for _, d := range filed {
			if d.pair()[0] == key {
				decisions = append(decisions, d)
			}
		}
	}
	slices.SortStableFunc(decisions, func(a, b Decision) int { return comparePairs(a.pair(), b.pair()) })
	return decisions
}

func comparePairs(a, b [2]LinkKey) int { return slices.Compare(a[:], b[:]) }

// pair is equal for decisions on the same two offers.
func (d Decision) pair() [2]LinkKey {
	keys, _ := d.offerKeys()
	return [2]LinkKey{min(keys[0], keys[1]), max(keys[0], keys[1])}
}

// appendPartners appends a row's own keys, and those of the offers that a person has compared it with.
func (x decisionIndex) appendPartners(dst, own []LinkKey) []LinkKey {
	dst = append(dst, own...)
	for _, key := range own {
		for _, d := range x[key] {
			named, _ := d.offerKeys()
			dst = append(dst, named[:]...)
		}
	}
	return dst
}

// under returns, once each, the decisions on the offers with some keys.
func (x decisionIndex) under(keys []LinkKey) (decisions []Decision) {
	seen := map[Decision]bool{}
	for _, key := range keys {
		for _, d := range x[key] {
			if !seen[d] {
				seen[d] = true
				decisions = append(decisions, d)
			}
		}
	}
	return decisions
}
