package ids

import (
	"cmp"
	"math"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A Trace is one thing that an earlier result says of an id: that an offer had it, or what its part is.
type Trace struct {
	ID      uint64
	Part    uint64 // a hash, or 0 if it is unknown
	Product uint32 // that the offer is in now
	Kind    TraceKind
}

// A TraceKind says how well a Trace tells its id's part. Greater is better.
type TraceKind uint8

// The kinds.
const (
	OfOffer   TraceKind = iota
	OfFounder           // the offer that the id was made from
	OfID
	OfRetiredID
)

// Gone is the Product of offers that are no longer listed.
const Gone = math.MaxUint32

// An Overlap counts the offers of an earlier product that are in a present one.
type Overlap struct {
	ID              uint64
	Part            uint64 // the id's
	Product, Offers uint32
	// HoldsPart says that one of these offers had the id's part.
	HoldsPart bool
	// Retired says that the id had given way to another.
	Retired bool
}

func byID(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Product, b.Product))
}

func byProduct(a, b Overlap) int {
	return cmp.Or(cmp.Compare(a.Product, b.Product), cmp.Compare(a.ID, b.ID))
}

func sameID(a, b *Overlap) bool { return a.ID == b.ID }

// Sum returns the overlaps, ordered by id. It reorders traces.
func Sum(traces []Trace) (overlaps []Overlap) {
	slices.SortFunc(traces, func(a, b Trace) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Product, b.Product)) })
	overlaps = make([]Overlap, 0, len(traces))
	for ofID := range group.Runs(traces, func(a, b *Trace) bool { return a.ID == b.ID }) {
		best := partOf(ofID)
		for same := range group.Runs(ofID, func(a, b *Trace) bool { return a.Product == b.Product }) {
			overlaps = append(overlaps, Overlap{
				ID: best.ID, Part: best.Part, Product: same[0].Product, Offers: uint32(len(same)), Retired: best.Kind == OfRetiredID,
				HoldsPart: slices.ContainsFunc(same, func(t Trace) bool { return t.Part == best.Part }),
			})
		}
	}
	return overlaps
}

// partOf returns the trace that tells an id's part: the id's own, its founder's, or else that of most offers.
func partOf(traces []Trace) Trace {
	best := slices.MaxFunc(traces, func(a, b Trace) int { return cmp.Compare(a.Kind, b.Kind) })
	if best.Kind != OfOffer {
		return best
	}
	most := 0
	for same := range group.By(traces, func(t Trace) uint64 { return t.Part }) {
		if len(same) > most || len(same) == most && same[0].Part > best.Part {
			best, most = same[0], len(same)
		}
	}
	return best
}
