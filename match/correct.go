package match

import (
	"context"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/feed"
)

// TakeOut returns the decisions that take one offer out of its product, and leave the others
// together. They hold against later offers of the same brand and number too.
func (l *Linker) TakeOut(ctx context.Context, p Product, offer Ref) ([]Decision, error) {
	offers := membersOf(p)
	at := slices.IndexFunc(offers, func(m member) bool { return RefOf(&m.Row) == offer })
	if at < 0 || len(offers) == 1 {
		return nil, fmt.Errorf("%w: product %s does not have %s %q beside another offer", ErrUnknownOffer, p.ID, offer.Supplier, offer.SKU)
	}
	taken := offers[at]
	others := slices.Delete(offers, at, at+1)
	var decisions []Decision
	for _, other := range others {
		d := decide(taken, other)
		d.Out = true
		decisions = append(decisions, d)
	}
	return l.keepTogether(ctx, others, []member{taken}, decisions)
}

// Join returns the decisions that make one product of two. Each earlier decision that stands in
// the way gets one on the same pair, which must replace it.
func (l *Linker) Join(ctx context.Context, a, b Product) ([]Decision, error) {
	if a.Condition != b.Condition {
		return nil, fmt.Errorf("%w: one is %s, and the other %s", ErrConditions, a.Condition, b.Condition)
	}
	if a.ID == b.ID {
		return nil, nil
	}
	left, right := membersOf(a), membersOf(b)
	earlier := l.decisions.under(keysOfMembers(left))
	var decisions []Decision
	for i, x := range left {
		for j, y := range right {
			d := decide(x, y)
			d.Same = true
			isOpposed := slices.ContainsFunc(earlier, func(old Decision) bool { return old.pair() == d.pair() })
			if isOpposed || i+j == 0 {
				decisions = append(decisions, d)
			}
		}
	}
	return l.keepTogether(ctx, slices.Concat(left, right), nil, decisions)
}

type member struct {
	feed.Row
	part Part
}

func membersOf(p Product) (members []member) {
	for i := range p.Offers {
		members = append(members, member{p.Offers[i].Row, p.PartOf(&p.Offers[i])})
	}
	slices.SortFunc(members, func(a, b member) int { return RefOf(&a.Row).Compare(RefOf(&b.Row)) })
	return members
}

func keysOfMembers(members []member) (keys []LinkKey) {
	for i := range members {
		keys = appendOfferKeys(keys, &members[i].Row)
	}
	return keys
}

func decide(a, b member) Decision {
	return Decision{A: RefOf(&a.Row), B: RefOf(&b.Row), PartA: a.part, PartB: b.part}
}

// keepTogether adds a "same" for each offer that the other decisions would leave apart from the first.
// The bystanders are matched too, since they may make a number ambiguous.
func (l *Linker) keepTogether(ctx context.Context, members, bystanders []member, decisions []Decision) ([]Decision, error) {
	var rows []feed.Row
	for _, m := range slices.Concat(members, bystanders) {
		m.Condition = m.part.Condition // which may have come from rows that are not here
		rows = append(rows, m.Row)
	}
	earlier := l.decisions.under(keysOfMembers(members))
	for _, m := range members[1:] {
		standing := slices.DeleteFunc(slices.Clone(earlier), func(old Decision) bool {
			return slices.ContainsFunc(decisions, func(d Decision) bool { return d.pair() == old.pair() })
		})
		trial, err := l.match(ctx, feed.Rows(rows...), append(standing, decisions...), nil)
		if err != nil {
			return nil, err
		}
		_, first, _ := trial.Offer(RefOf(&rows[0]))
		if _, own, _ := trial.Offer(RefOf(&m.Row)); own != first {
			d := decide(members[0], m)
			d.Same = true
			decisions = append(decisions, d)
		}
	}
	return decisions, nil
}
