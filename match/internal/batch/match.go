package batch

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// Match turns the rows into products. It can be called once.
func (b *Batch) Match(ctx context.Context, decisions []Decision) error {
	slices.SortStableFunc(decisions, func(x, y Decision) int { return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B)) })
	b.Decisions = decisions
	forest := partition.Connect(b.Len(), b.keys)
	b.keys = nil
	for _, d := range decisions {
		forest.Unite(d.A, d.B)
	}
	var products group.Forest
	var beside sync.WaitGroup
	beside.Go(func() { products = group.NewForest(b.Len()) })
	components := forest.Sets()
	beside.Wait()
	decided := map[uint32][]*Decision{} // by component
	for i, d := range decisions {
		decided[components.Of(d.A)] = append(decided[components.Of(d.A)], &decisions[i])
	}

	workers := parallel.Stretches(components.Len(), func(from, to int) *worker {
		w := &worker{batch: b, matcher: b.rules.NewMatcher(), products: products, numbers: numberer{all: b.results}}
		for c := uint32(from); c < uint32(to) && ctx.Err() == nil; c++ {
			b.readAheadOfMatching(&components, c)
			members := components.Members(c)
			if len(members) == 1 {
				continue
			}
			if decisions := decided[c]; len(decisions) > 0 || !w.settlePlain(members) {
				w.match(members, decisions)
			}
		}
		w.rows, w.matcher = nil, nil
		return w
	})
	for _, w := range workers {
		b.Doubts = append(b.Doubts, w.doubts...)
		b.discredited = append(b.discredited, w.discredited...)
		b.ReusedBarcodes += w.reusedBarcodes
		b.Respelled += w.respelled
	}
	slices.Sort(b.discredited)
	b.Products = products.SetsIn(components)
	return ctx.Err()
}

// IsDiscredited reports whether Match found that a supplier puts a barcode on different parts.
func (b *Batch) IsDiscredited(code gtin.GTIN) bool {
	key := rules.BarcodeKey(code)
	_, found := slices.BinarySearch(b.discredited, key)
	return found || b.rules.Reused[key]
}

// A worker matches components one after another. No two workers write to the same row.
type worker struct {
	batch     *Batch
	matcher   *rules.Matcher
	numbers   numberer
	products  group.Forest
	offer     feed.Row
	rows      []*rules.Row // used again for each component
	plain     rules.PlainComponent
	plainRows [rules.MostPlainRows]rules.PlainRow

	doubts                    []rules.Doubt
	discredited               []rules.Key
	reusedBarcodes, respelled int
}

func (w *worker) match(members []uint32, decided []*Decision) {
	component := w.read(members)
	rowOf := func(member uint32) *rules.Row {
		place, _ := slices.BinarySearch(members, member)
		return component[place]
	}
	decisions := make([]rules.Decision, len(decided))
	for i, d := range decided {
		decisions[i] = rules.Decision{A: rowOf(d.A), B: rowOf(d.B), Same: d.Same}
	}

	found := w.matcher.Match(component, decisions)

	for place, row := range component {
		member := members[place]
		w.batch.resultOf[member] = w.numbers.numberOf(row, w.batch.Row(member).Source)
		w.products[member] = members[row.First]
	}
	for i, d := range decided {
		d.Objection = decisions[i].Objection
	}
	for _, d := range found.Doubts {
		d.A, d.B = int(members[d.A]), int(members[d.B])
		w.doubts = append(w.doubts, d)
	}
	w.discredited = append(w.discredited, found.Discredited...)
	w.reusedBarcodes += found.ReusedBarcodes
	w.respelled += found.Respelled
}

func (w *worker) read(members []uint32) []*rules.Row {
	more := make([]rules.Row, max(len(members)-len(w.rows), 0)) // side by side, since the rules go through them many times
	w.rows = slices.Grow(w.rows, len(more))
	for i := range more {
		w.rows = append(w.rows, &more[i])
	}
	for place, member := range members {
		packed := w.batch.Row(member)
		packed.Unpack(&w.offer)
		w.matcher.Read(w.rows[place], &w.offer, packed.Scope)
		w.rows[place].Seller = packed.Seller
	}
	return w.rows[:len(members)]
}
