package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
)

// A finding is a product that a reading found.
type finding struct {
	match.Entry
	verdict
}

// lookUp returns the entries of each reading. It asks the index once, and for no keys twice.
func lookUp(ctx context.Context, index match.Index, readings []reading, limit int) ([][]match.Entry, error) {
	var lookups []match.Lookup
	placeOf, places := map[string]int{}, make([]int, len(readings))
	for i, r := range readings {
		name := fmt.Sprintf("%q %t", r.keys, r.all)
		if _, isAsked := placeOf[name]; !isAsked {
			placeOf[name] = len(lookups)
			lookups = append(lookups, match.Lookup{Keys: r.keys, All: r.all, Limit: limit})
		}
		places[i] = placeOf[name]
	}
	answers, err := index.Lookup(ctx, lookups...)
	if err != nil {
		return nil, err
	}
	entries := make([][]match.Entry, len(readings))
	for i, place := range places {
		entries[i] = answers[place]
	}
	return entries, nil
}

// products are those that have been read, by id.
type products map[string]*match.Product

// load reads those of some entries that it lacks.
func (known products) load(ctx context.Context, index match.Index, entries []match.Entry) error {
	var missing []match.Entry
	for _, e := range entries {
		if _, isKnown := known[e.ID]; !isKnown {
			known[e.ID] = nil // which it stays if it has ended since
			missing = append(missing, e)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	loaded, err := index.ProductsOf(ctx, missing...)
	for i := range loaded {
		known[loaded[i].ID] = &loaded[i]
	}
	return err
}

// findings gives each product once, with its best verdict, and the best first. Those of readings with a judge must have been loaded.
func (known products) findings(readings []reading, entries [][]match.Entry) (found []finding) {
	for i, r := range readings {
		for _, e := range entries[i] {
			var v verdict
			if p := known[e.ID]; r.judge != nil && p != nil {
				v = r.judge(p, e)
			} else if r.judge == nil && (r.accepts == nil || r.accepts(e)) {
				v.reason = r.reason
			}
			if v.reason != "" {
				found = append(found, finding{e, v})
			}
		}
	}
	return bestOfEach(found)
}

func bestOfEach(found []finding) []finding {
	slices.SortStableFunc(found, func(a, b finding) int {
		isBest := func(f finding) bool { return isExact(f) && f.Condition == feed.New }
		return cmp.Or(group.TrueFirst(isBest(a), isBest(b)), a.compare(b.verdict))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(f finding) bool {
		isRepeat := seen[f.ID]
		seen[f.ID] = true
		return isRepeat
	})
}

// hits leaves out a product that has ended since it was looked up.
func (known products) hits(found []finding) (hits []Hit) {
	for _, f := range found {
		if p := known[f.ID]; p != nil {
			hits = append(hits, Hit{Product: *p, Reason: f.reason, By: f.by})
		}
	}
	return hits
}

func entriesOf(found []finding) (entries []match.Entry) {
	for _, f := range found {
		entries = append(entries, f.Entry)
	}
	return entries
}

func isExact(f finding) bool { return f.reason.IsExact() }
