package quote

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match"
)

// Each lookup may cost a pass over a catalog, or a trip to a database. So all lines are tried
// against what is known so far, and all that they missed is then looked up at once.

// errNotYet stops a line until the next round.
var errNotYet = errors.New("not looked up yet")

type roundsIndex struct {
	match.Index
	answers map[string][]match.Entry
	missed  []match.Lookup
}

func nameOfLookup(l match.Lookup) string {
	return fmt.Sprintf("%q %t %d", slices.Sorted(slices.Values(l.Keys)), l.All, l.Limit)
}

func (x *roundsIndex) Lookup(_ context.Context, lookups ...match.Lookup) (found [][]match.Entry, err error) {
	for _, l := range lookups {
		entries, known := x.answers[nameOfLookup(l)]
		if !known {
			x.missed = append(x.missed, l)
			err = errNotYet
		}
		found = append(found, entries)
	}
	return found, err
}

// inRounds calls do for 0 to n-1, and again for each until the index that it is given has all that it asks.
func inRounds(ctx context.Context, index match.Index, n int, do func(known match.Index, i int) error) error {
	x := &roundsIndex{Index: index, answers: map[string][]match.Entry{}}
	done := make([]bool, n)
	for {
		for i := range done {
			if done[i] {
				continue
			}
			err := do(x, i)
			if done[i] = err == nil; err != nil && !errors.Is(err, errNotYet) {
				return err
			}
		}
		if len(x.missed) == 0 {
			return nil
		}
		found, err := index.Lookup(ctx, x.missed...)
		if err != nil {
			return err
		}
		for i, l := range x.missed {
			x.answers[nameOfLookup(l)] = found[i]
		}
		x.missed = nil
	}
}
