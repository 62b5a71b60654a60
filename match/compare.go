package match

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/review"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Verdict says whether two rows are one part.
type Verdict struct {
	Tier   Tier // None if they are not
	Reason Reason
}

// anySKU stands in where a row is only asked about, and needs no name.
const anySKU = "-"

// Compare judges two rows as if two suppliers listed them and nothing else existed.
// Run can be stricter, since the rest of a catalog can show a number to be ambiguous.
func Compare(opts Options, a, b feed.Row) (Verdict, error) {
	r := opts.rules()
	var pair []*rules.Row
	for seller, offer := range []*feed.Row{&a, &b} {
		offer.SKU = cmp.Or(offer.SKU, anySKU)
		if err := offer.Tidy(); err != nil {
			return Verdict{}, err
		}
		row := new(rules.Row)
		r.Read(row, offer, opts.Normalizer.For(offer.Supplier, offer.Brand))
		row.Seller = seller
		pair = append(pair, row)
	}
	var decisions []rules.Decision
	for _, d := range inForce(opts.Decisions) {
		if d.isAbout(&a, &b) {
			decisions = append(decisions, rules.Decision{A: pair[0], B: pair[1], Same: d.Same})
		}
	}
	findings := r.NewMatcher().Match(pair, decisions)
	return verdictOn(pair[0], pair[1], len(decisions) > 0, findings.Doubts), nil
}

func (d Decision) isAbout(a, b *feed.Row) bool {
	named, ok := d.offerKeys()
	names := func(key LinkKey, row *feed.Row) bool { return slices.Contains(appendOfferKeys(nil, row), key) }
	inOrder := names(named[0], a) && names(named[1], b)
	reversed := names(named[0], b) && names(named[1], a)
	return ok && (inOrder || reversed)
}

func verdictOn(a, b *rules.Row, decided bool, doubts []rules.Doubt) Verdict {
	switch {
	case a.First == b.First:
		return Verdict{Tier(a.Tier), Reason(because.Linked(max(a.Link, b.Link)))}
	case a.Condition != b.Condition:
		return Verdict{Reason: because.ConditionsDiffer}
	case decided:
		return Verdict{Reason: because.DecidedDifferent}
	case len(doubts) > 0 && doubts[0].Kind == rules.Contradiction:
		return Verdict{Reason: because.Contradicted}
	case a.Barcoded && b.Barcoded:
		return Verdict{Reason: because.BarcodesDiffer}
	case len(doubts) > 0:
		return Verdict{Reason: Reason(because.Queued(review.ReasonFor(doubts[0].Kind)))}
	case rules.ShareOnlyANumber(a, b):
		return Verdict{Reason: because.BrandsDiffer}
	}
	return Verdict{Reason: because.NoMatch}
}
