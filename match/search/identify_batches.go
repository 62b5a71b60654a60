package search

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
)

// Each call of an index may cost a pass over a catalog, or a trip to a database. But the products of a long order
// may not fit in memory together. So lines are looked up by the batch, and their products read by the handful.
const (
	linesPerLookup, keysPerLookup = 2000, 40_000
	// keysPerLoad stands for the products' size, since each offer has a key of its own.
	keysPerLoad = 20_000
	// mostJudged bounds the products that are read for one reading of a line.
	mostJudged = 50
	// mostSlips are enough to choose among, of each kind.
	mostSlips = 5
)

// Identify calls each with every line's place among the lines, and its hits. Those are all exact, or else none is:
//
//   - one exact hit is the part, and several mean that the line is ambiguous;
//   - hits for the reason "replaces that number" are its maker's new parts, where nobody lists the old one;
//   - any others have its number in a way that is not enough to buy by, and are for a person to choose among.
//
// A line's MPN, SKUs, Query and Barcode are tried in turn. Its Alternates are not. With reman,
// a remanufactured part will do where no new one has the number.
func Identify(ctx context.Context, index match.Index, lines []feed.OrderLine, reman bool, each func(place int, hits []Hit)) error {
	start := func(q *inquiry) { q.start(reman) }
	return inBatches(ctx, index, lines, mostPerReason, start, func(q *inquiry, known products) {
		each(q.place, known.hits(q.answer(known)))
	})
}

// Nearby is Identify for lines that it found nothing for. Its hits are a few numbers that start as the
// line's does, or are one slip away. A line takes about a thousand keys.
func Nearby(ctx context.Context, index match.Index, lines []feed.OrderLine, each func(place int, hits []Hit)) error {
	start := func(q *inquiry) { q.fields = [][]reading{slices.Concat(q.startReadings(), q.slipReadings())} }
	return inBatches(ctx, index, lines, mostJudged, start, func(q *inquiry, known products) {
		each(q.place, known.hits(known.findings(q.fields[0], q.entries[0])))
	})
}

// inBatches has start give each line its readings, and then calls answer with the products that those find.
func inBatches(ctx context.Context, index match.Index, lines []feed.OrderLine, limit int,
	start func(*inquiry), answer func(*inquiry, products),
) error {
	for place := 0; place < len(lines); {
		var batch []*inquiry
		for keys := 0; place < len(lines) && keys < keysPerLookup && len(batch) < linesPerLookup; place++ {
			q := &inquiry{asker: asker{index.Normalizer(), withScan(lines[place])}, place: place}
			start(q)
			batch = append(batch, q)
			for _, r := range slices.Concat(q.fields...) {
				keys += len(r.keys)
			}
		}
		if err := lookUpAll(ctx, index, batch, limit); err != nil {
			return err
		}
		if err := withProducts(ctx, index, batch, answer); err != nil {
			return err
		}
	}
	return nil
}

// lookUpAll sets the entries of each inquiry.
func lookUpAll(ctx context.Context, index match.Index, batch []*inquiry, limit int) error {
	var readings []reading
	for _, q := range batch {
		readings = append(readings, slices.Concat(q.fields...)...)
	}
	entries, err := lookUp(ctx, index, readings, limit)
	if err != nil {
		return err
	}
	for _, q := range batch {
		for _, field := range q.fields {
			own := entries[:len(field)]
			q.entries, entries = append(q.entries, own), entries[len(field):]
			for i, r := range field {
				own[i] = q.worthReading(r, own[i])
			}
		}
	}
	return ctx.Err()
}

// worthReading chooses among many entries by their keys alone.
func (q *inquiry) worthReading(r reading, entries []match.Entry) []match.Entry {
	if r.accepts != nil && (r.judge == nil || len(entries) > mostJudged) {
		entries = group.Where(entries, r.accepts)
	}
	if r.judge == nil {
		return entries[:min(len(entries), mostSlips)]
	}
	q.isCrowded = q.isCrowded || len(entries) > mostJudged
	return entries[:min(len(entries), mostJudged)]
}

// withProducts calls do for each inquiry, with the products of its entries.
func withProducts(ctx context.Context, index match.Index, batch []*inquiry, do func(*inquiry, products)) error {
	for len(batch) > 0 {
		var entries []match.Entry
		count, weighed, weight := 0, map[string]bool{}, 0
		for ; count < len(batch) && weight < keysPerLoad; count++ {
			for _, e := range slices.Concat(slices.Concat(batch[count].entries...)...) {
				if !weighed[e.ID] {
					weighed[e.ID] = true
					entries, weight = append(entries, e), weight+len(e.Keys)
				}
			}
		}
		known := products{}
		if err := known.load(ctx, index, entries); err != nil {
			return err
		}
		for _, q := range batch[:count] {
			do(q, known)
		}
		batch = batch[count:]
	}
	return nil
}
