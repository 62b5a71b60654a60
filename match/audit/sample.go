package audit

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/ids"
)

// Sample draws up to size merged pairs, the same ones for one seed. Each reason gets an equal share,
// however rare it is, and the reasons take turns, so that the start of a sample is a sample too.
// Package report writes it as a review file.
func (r Report) Sample(ctx context.Context, size int, seed uint64) ([]match.Candidate, error) {
	type ticket struct {
		match.Candidate
		lot uint64
	}
	lowest := func(tickets []ticket) []ticket {
		slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.ID, b.ID)) })
		return tickets[:min(len(tickets), max(size, 0))]
	}
	drawn := map[match.Reason][]ticket{}
	for m := range mergesOf(ctx, r.Catalog) {
		pair := match.Candidate{ID: m.id(), Reason: m.reason()}
		pair.A, pair.B = m.refs()
		tickets := append(drawn[pair.Reason], ticket{pair, ids.Hash(pair.ID, seed)})
		if len(tickets)/2 > size {
			tickets = lowest(tickets)
		}
		drawn[pair.Reason] = tickets
	}
	reasons, turns := slices.Sorted(maps.Keys(drawn)), 0
	for _, reason := range reasons {
		drawn[reason] = lowest(drawn[reason])
		turns = max(turns, len(drawn[reason]))
	}
	var sample []match.Candidate
	for turn := range turns {
		for _, reason := range reasons {
			if turn < len(drawn[reason]) && len(sample) < size {
				sample = append(sample, drawn[reason][turn].Candidate)
			}
		}
	}
	return sample, ctx.Err()
}

// An Estimate is what a person's verdicts on a sample say of all merged pairs.
type Estimate struct {
	// Reasons has every reason of the match, with the most pairs first. It is empty if there were no verdicts.
	Reasons []JudgedReason
	// Strays counts the verdicts on pairs that are not merged, which count for nothing.
	Strays int
}

// A JudgedReason counts the merged pairs that have a reason, and the verdicts on them.
type JudgedReason struct {
	Reason       match.Reason
	Pairs        int
	Right, Wrong int
}

// An Interval is a precision, with the range that has the true one 95 times in 100.
type Interval struct{ Value, Low, High float64 }

// Precision is not known if no pair of the reason was judged.
func (j JudgedReason) Precision() (Interval, bool) {
	return Estimate{Reasons: []JudgedReason{j}}.Precision()
}

// Precision weighs each reason by its pairs. It is not known if no pair was judged. The pairs of a
// reason with no verdict may all be right or all be wrong, and the range allows for both.
func (e Estimate) Precision() (precision Interval, known bool) {
	var all, covered, right, spread float64
	for _, j := range e.Reasons {
		pairs, judged := float64(j.Pairs), float64(j.Right+j.Wrong)
		all += pairs
		if judged > 0 {
			covered += pairs
			right += pairs * float64(j.Right) / judged
			spread += pairs * pairs / judged
		}
	}
	if covered == 0 {
		return Interval{}, false
	}
	// Verdicts of unequal weight tell as much as fewer of equal weight. This is Kish's effective sample size.
	precision = wilson(right/covered, covered*covered/spread)
	precision.Low *= covered / all
	precision.High = 1 - (1-precision.High)*covered/all
	return precision, true
}

// wilson returns Wilson's score interval, which stays honest where every verdict is the same.
func wilson(share, size float64) Interval {
	const z = 1.96 // for 95%
	scale := 1 + z*z/size
	middle := (share + z*z/(2*size)) / scale
	margin := z * math.Sqrt(share*(1-share)/size+z*z/(4*size*size)) / scale
	return Interval{share, max(middle-margin, 0), min(middle+margin, 1)}
}

// verdictsOf says, by a pair's id, whether it is the same part. Of two verdicts on one pair, "different" wins.
func verdictsOf(decisions []match.Decision) map[string]bool {
	verdicts := map[string]bool{}
	for _, d := range decisions {
		isSame, isKnown := verdicts[d.PairID()]
		verdicts[d.PairID()] = d.Same && (isSame || !isKnown)
	}
	return verdicts
}

func estimate(ctx context.Context, catalog *match.Catalog, verdicts map[string]bool) (Estimate, error) {
	e := Estimate{Strays: len(verdicts)}
	if len(verdicts) == 0 {
		return e, nil
	}
	for m := range mergesOf(ctx, catalog) {
		reason := m.reason()
		at := slices.IndexFunc(e.Reasons, func(j JudgedReason) bool { return j.Reason == reason })
		if at < 0 {
			at, e.Reasons = len(e.Reasons), append(e.Reasons, JudgedReason{Reason: reason})
		}
		j := &e.Reasons[at]
		j.Pairs++
		isSame, isJudged := verdicts[m.id()]
		switch {
		case !isJudged:
			continue
		case isSame:
			j.Right++
		default:
			j.Wrong++
		}
		e.Strays--
	}
	slices.SortFunc(e.Reasons, func(a, b JudgedReason) int { return cmp.Or(b.Pairs-a.Pairs, cmp.Compare(a.Reason, b.Reason)) })
	return e, ctx.Err()
}
