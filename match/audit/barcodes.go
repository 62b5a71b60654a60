package audit

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/credit"
	"github.com/partmatch/partmatch/normalize"
)

// A Score counts pairs of offers from different suppliers, both with a barcode.
type Score struct {
	// Right and Wrong pairs were merged, with the same barcode and with different ones.
	Right, Wrong int
	// Missed pairs have the same barcode, and were not merged.
	Missed int
}

// Precision is the share of the merged pairs that are right. It is not known if none was merged.
func (s Score) Precision() (share float64, known bool) { return shareOf(s.Right, s.Right+s.Wrong) }

// Recall is the share of the pairs with one barcode that were merged. It is not known if there are none.
func (s Score) Recall() (share float64, known bool) { return shareOf(s.Right, s.Right+s.Missed) }

func shareOf(part, whole int) (share float64, known bool) {
	if whole == 0 {
		return 0, false
	}
	return float64(part) / float64(whole), true
}

// Barcodes is the score of a match that could not see them. It is zero if no two suppliers share one.
type Barcodes struct {
	Score
	// Apart counts the pairs that share a barcode, but that matching keeps apart even when it sees that:
	// they contradict each other, or their conditions differ. They count neither way.
	Apart int
	// Unchecked counts the other merged pairs that barcodes say nothing of.
	Unchecked int

	Suppliers []Share // in the order of their names
	// Reasons and Rules come with the most pairs first. The Missed of each are all the right pairs
	// that it did not merge, so its Recall is its part of the whole. A pair has one reason, but may need several rules.
	Reasons []Share
	Rules   []Share
}

// A Share is the score of some of the pairs. Each list of [Barcodes] sets only the fields that it is by.
type Share struct {
	A, B   string         // two suppliers
	Reason match.Reason   // that of the pair's weaker offer
	Rule   normalize.Rule // a given or learned one, which the pair needed
	Score
}

func scoreByBarcodes(ctx context.Context, opts Options, catalog *match.Catalog) (Barcodes, error) {
	key := readAnswerKey(ctx, catalog)
	t := tally{suppliers: scores[[2]string]{}, reasons: scores[match.Reason]{}, rules: scores[int]{}}
	if t.Apart = key.apart; !key.isShared {
		return t.Barcodes, ctx.Err()
	}
	blind, rules, err := opts.match(ctx, withoutBarcodes(ctx, catalog))
	if err != nil {
		return Barcodes{}, err
	}
	table := credit.NewTable(blind.Normalizer(), rules)
	for m := range mergesOf(ctx, blind) {
		t.countMerge(m, key.answer(m.refs()), table)
	}
	for m := range mergesOf(ctx, catalog) {
		if a, b := m.refs(); key.answer(a, b) == same && productOf(blind, a) != productOf(blind, b) {
			t.Missed++
			t.suppliers.of([2]string{a.Supplier, b.Supplier}).Missed++
		}
	}
	return t.finish(rules), ctx.Err()
}

func productOf(catalog *match.Catalog, ref match.Ref) int {
	_, product, _ := catalog.Offer(ref)
	return product
}

func withoutBarcodes(ctx context.Context, catalog *match.Catalog) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		for _, p := range productsOf(ctx, catalog) {
			for _, o := range p.Offers {
				o.GTINs, o.Repaired, o.Backfill = nil, nil, feed.Backfill{}
				if !yield(o.Row, nil) {
					return
				}
			}
		}
	}
}

type scores[K comparable] map[K]*Score

func (all scores[K]) of(key K) *Score {
	if all[key] == nil {
		all[key] = new(Score)
	}
	return all[key]
}

type tally struct {
	Barcodes
	suppliers scores[[2]string]
	reasons   scores[match.Reason]
	rules     scores[int]
}

func (t *tally) countMerge(m merge, truth answer, table *credit.Table) {
	if truth == unknown {
		t.Unchecked++
		return
	}
	counts := []*Score{&t.Score, t.suppliers.of([2]string{m.a.Supplier, m.b.Supplier}), t.reasons.of(m.reason())}
	for _, rule := range table.Needed(m.a, m.b) {
		counts = append(counts, t.rules.of(rule))
	}
	for _, score := range counts {
		if truth == same {
			score.Right++
		} else {
			score.Wrong++
		}
	}
}

func (t *tally) finish(rules []normalize.Rule) Barcodes {
	partOfWhole := func(s *Score) Score { return Score{s.Right, s.Wrong, t.Right + t.Missed - s.Right} }
	mostFirst := func(a, b Score) int { return cmp.Compare(b.Right+b.Wrong, a.Right+a.Wrong) }
	for _, pair := range slices.SortedFunc(maps.Keys(t.suppliers), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		t.Suppliers = append(t.Suppliers, Share{A: pair[0], B: pair[1], Score: *t.suppliers[pair]})
	}
	for _, reason := range slices.Sorted(maps.Keys(t.reasons)) {
		t.Reasons = append(t.Reasons, Share{Reason: reason, Score: partOfWhole(t.reasons[reason])})
	}
	for _, rule := range slices.Sorted(maps.Keys(t.rules)) {
		t.Rules = append(t.Rules, Share{Rule: rules[rule], Score: partOfWhole(t.rules[rule])})
	}
	slices.SortStableFunc(t.Reasons, func(a, b Share) int { return mostFirst(a.Score, b.Score) })
	slices.SortStableFunc(t.Rules, func(a, b Share) int { return mostFirst(a.Score, b.Score) })
	return t.Barcodes
}
