package match

import (
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

// A decisionIndex files each decision under every key that it bears on.
type decisionIndex map[LinkKey][]*filedDecision

type filedDecision struct {
	Decision
	keys   []LinkKey
	offers [2]LinkKey // its pair
}

// inForce returns a copy of some decisions without those that a later one on the same pair replaces.
func inForce(decisions []Decision) (kept []Decision) {
	last := map[[2]LinkKey]int{}
	for i, d := range decisions {
		last[d.pair()] = i
	}
	for i, d := range decisions {
		if _, hasPair := d.offerKeys(); !hasPair || last[d.pair()] == i {
			kept = append(kept, d)
		}
	}
	return kept
}

// keysOfDecision returns those of its two offers, and of their parts.
func (l *Linker) keysOfDecision(d Decision) []LinkKey {
	offers, ok := d.offerKeys()
	if !ok {
		return nil
	}
	keys := slices.Concat(offers[:], l.keysOfPart(d.A.Supplier, d.PartA), l.keysOfPart(d.B.Supplier, d.PartB))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// keysOfPart returns those that a row with the part's partKey has.
func (l *Linker) keysOfPart(supplier string, part Part) (keys []LinkKey) {
	row := feed.Row{Supplier: supplier, Brand: part.Brand, MPN: part.MPN}
	if code := keyOfPart(l.rules, Reference{Ref{Supplier: supplier}, part}).barcode; !code.IsZero() {
		row.GTINs = []gtin.GTIN{code}
	}
	for _, key := range l.rules.AppendKeys(nil, l.read(&row)) {
		keys = append(keys, LinkKey(key))
	}
	return keys
}

// decisionsOn returns those that bear on some rows.
func (l *Linker) decisionsOn(rows iter.Seq2[feed.Row, error]) []Decision {
	if len(l.decisions) == 0 {
		return nil
	}
	var keys []LinkKey
	for row := range rows {
		keys = append(keys, l.ownKeys(&row).links...)
	}
	return l.decisions.under(keys)
}

func (l *Linker) file(d Decision) {
	filed := &filedDecision{d, l.keysOfDecision(d), d.pair()}
	for _, key := range filed.keys {
		l.decisions[key] = append(l.decisions[key], filed)
	}
}

// remove takes out the decision on a pair of offers, if there is one.
func (x decisionIndex) remove(pair [2]LinkKey) {
	found := x.find(pair)
	if found == nil {
		return
	}
	for _, key := range found.keys {
		if x[key] = slices.DeleteFunc(x[key], func(d *filedDecision) bool { return d == found }); len(x[key]) == 0 {
			delete(x, key)
		}
	}
}

// find looks under the offer that has fewer, since one that was taken out may have thousands.
func (x decisionIndex) find(pair [2]LinkKey) *filedDecision {
	filed := x[pair[0]]
	if other := x[pair[1]]; len(other) < len(filed) {
		filed = other
	}
	if at := slices.IndexFunc(filed, func(d *filedDecision) bool { return d.offers == pair }); at >= 0 {
		return filed[at]
	}
	return nil
}

// on returns the decision on a pair of offers.
func (x decisionIndex) on(pair [2]LinkKey) (Decision, bool) {
	if found := x.find(pair); found != nil {
		return found.Decision, true
	}
	return Decision{}, false
}

// all gives each decision once, ordered by pair.
func (x decisionIndex) all() (decisions []Decision) {
	for key, filed := range x {
		for _, d := range filed {
			if d.keys[0] == key {
				decisions = append(decisions, d.Decision)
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

// appendPartners appends the keys of the decisions that bear on a row with some keys.
func (x decisionIndex) appendPartners(dst, own []LinkKey) []LinkKey {
	for _, key := range own {
		for _, d := range x[key] {
			dst = append(dst, d.keys...)
		}
	}
	return dst
}

// under returns, once each, the decisions that bear on some keys.
func (x decisionIndex) under(keys []LinkKey) (decisions []Decision) {
	seen := map[*filedDecision]bool{}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		for _, d := range x[key] {
			if !seen[d] {
				seen[d] = true
				decisions = append(decisions, d.Decision)
			}
		}
	}
	return decisions
}
