package learn

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// Meetings that need the same habits are judged together. Once a habit is sure, the meetings that
// needed it and one more count for that one alone, so a small seller can lean on a large one.

const (
	// sureHabit is less than a link needs, since a seller has only a few habits to be tried for.
	sureHabit = 12
	// fewestForUsual is how many meetings show a habit that another seller in the market is known to have.
	fewestForUsual = 2
	// sureSerials is for SKUs on both sides, which neither prices nor titles bear out. Any two sellers' may meet.
	sureSerials = 2 * sureSurprise
	// habitRatio is how many times chance a habit's meetings must be, if prices and titles do not bear it out.
	habitRatio = 4
)

// A need is some habits of one seller.
type need struct {
	seller *seller
	habits habits
}

// A question is the habits, not yet known, that some meetings need.
type question [2]need

func (m *market) proposeHabits(ctx context.Context, book *ruleBook, table normalize.Options) error {
	if len(m.sellers) < 2 {
		return nil
	}
	known, closed := map[*seller]habits{}, map[*seller]habits{}
	tried := slices.Clone(book.proposals)
	for _, s := range m.sellers {
		for h := range habitCount {
			switch rule, isPossible := h.rule(s); {
			case isPossible && book.isGiven(rule):
				known[s] |= h.set()
			case isPossible && book.isOpen(rule):
				tried = append(tried, Proposal{Rule: rule})
			default:
				closed[s] |= h.set()
			}
		}
	}
	withAll, err := compile(table, tried)
	if err != nil {
		return err
	}
	s, meetings, err := m.survey(ctx, withAll)
	if err != nil {
		return err
	}
	meetings = slices.DeleteFunc(pickingOneOffer(meetings), func(met meeting) bool {
		return met.needs[0]&closed[met.probe.seller] != 0 || met.needs[1]&closed[met.other.seller] != 0
	})
	j := judge{survey: s, meetings: meetings, known: known, comparable: comparableNumbers(meetings)}
	j.propose(book)
	j.proposePriceLevels(book)
	return nil
}

// pickingOneOffer keeps a meeting only if its number is on one product of each of the two sellers.
func pickingOneOffer(all []meeting) (kept []meeting) {
	hasRival := map[*mention]bool{}
	for _, met := range all {
		hasRival[met.probe] = hasRival[met.probe] || met.probe.seller == met.other.seller
	}
	type lookup struct {
		probe  *mention
		move   int
		seller *seller
	}
	for found := range group.By(all, func(met meeting) lookup { return lookup{met.probe, met.move, met.other.seller} }) {
		if !hasRival[found[0].probe] && group.AllSame(found, func(met meeting) int32 { return met.other.product }) {
			kept = append(kept, found[0])
		}
	}
	return kept
}

func (met *meeting) sellers() [2]*seller { return [2]*seller{met.probe.seller, met.other.seller} }

// comparableNumbers finds the sellers whose number columns hold the same kind of number. Where two
// of their rows state different ones, those are two parts, whatever else they mention.
func comparableNumbers(meetings []meeting) map[[2]*seller]bool {
	const minStated = 5
	stated, other := map[[2]*seller]int{}, map[[2]*seller]int{}
	for _, met := range meetings {
		switch {
		case met.move != 0 || !met.probe.statesNumber || !met.other.statesNumber:
		case met.probe.isStated() && met.other.isStated():
			stated[met.sellers()]++
		case met.probe.product != met.other.product:
			other[met.sellers()]++
		}
	}
	comparable := map[[2]*seller]bool{}
	for pair, count := range stated {
		comparable[pair] = count >= minStated && 2*count >= other[pair]
	}
	return comparable
}

type judge struct {
	*survey
	meetings   []meeting
	known      map[*seller]habits
	comparable map[[2]*seller]bool
}

func (j *judge) questionOf(met meeting) (q question) {
	open := q[:0]
	for i, s := range met.sellers() {
		if habits := met.needs[i] &^ j.known[s]; habits != 0 {
			open = append(open, need{s, habits})
		}
	}
	return q
}

func (q question) size() int {
	return bits.OnesCount16(uint16(q[0].habits)) + bits.OnesCount16(uint16(q[1].habits))
}

// propose accepts the best sure questions in each round, and then proposes the doubtful ones that are left.
func (j *judge) propose(book *ruleBook) {
	for {
		verdicts := j.verdicts()
		if len(verdicts) == 0 || verdicts[0].doubt != "" {
			for _, v := range verdicts {
				v.propose(book)
			}
			return
		}
		for _, v := range verdicts {
			if v.doubt == "" && v.size() == verdicts[0].size() {
				v.propose(book)
				j.known[v.question[0].seller] |= v.question[0].habits
				j.known[v.question[1].seller] |= v.question[1].habits
			}
		}
	}
}

// verdicts puts the sure ones first, and among them those that need least.
func (j *judge) verdicts() (verdicts []verdict) {
	for meetings := range group.By(j.meetings, j.questionOf) {
		if q := j.questionOf(meetings[0]); q.size() > 0 {
			if v, isWorthAsking := j.weigh(q, meetings); isWorthAsking {
				verdicts = append(verdicts, v)
			}
		}
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int {
		return cmp.Or(group.TrueFirst(a.doubt == "", b.doubt == ""), cmp.Compare(a.size(), b.size()), cmp.Compare(len(b.hits), len(a.hits)))
	})
	return verdicts
}

// isUsualHere is true if each of the question's habits is known of some seller already.
func (j *judge) isUsualHere(q question) bool {
	var usual habits
	for _, known := range j.known {
		usual |= known
	}
	return (q[0].habits|q[1].habits)&^usual == 0
}

// isUnconvincing is true of a number that is short, may have been counted up, or has no brand to vouch for it.
func (met meeting) isUnconvincing() bool {
	const convincing = 8
	return rules.Distinctiveness(met.other.key) < convincing || met.probe.isBarcode || !met.hasBrand || met.isOfSerials()
}

// A verdict is the evidence on a question.
type verdict struct {
	question
	hits    []meeting
	numbers count
	prices  steadiness
	doubt   string
}

func (j *judge) weigh(q question, meetings []meeting) (v verdict, isWorthAsking bool) {
	v = verdict{question: q, hits: newPairs(meetings)}
	fewest, needed := minShared, float64(sureHabit)
	if j.isUsualHere(q) && !slices.ContainsFunc(v.hits, meeting.isUnconvincing) {
		fewest, needed = fewestForUsual, minSurprise
	}
	if len(v.hits) < fewest {
		return v, false
	}
	v.numbers = j.countAgainstChance(v.hits, meetings)
	v.prices = steadinessOf(evenedPrices(v.hits))
	titles, wording := compareWordings(v.hits)
	opposed := len(group.Where(v.hits, j.isOpposed))
	share := float64(opposed) / float64(len(v.hits))
	borneOut := v.prices.surprise() + wording.surprise()
	surprise := v.numbers.surprise() + borneOut
	onlySerials := mayBeCountedUp(v.hits) && borneOut < minSurprise
	switch {
	case share >= refuted || surprise < minSurprise, onlySerials && (areInStep(v.hits) || surprise < sureSerials):
		return v, false
	case share > tolerated:
		v.doubt = fmt.Sprintf("barcodes, brands or the sellers' own numbers show %d of them to be different parts", opposed)
	case surprise < needed, float64(v.numbers.found) < habitRatio*v.numbers.chance && borneOut < sureSurprise:
		v.doubt = nearChance
	case v.prices.isScattered():
		v.doubt = pricesDisagree
	case titles.disagree() && v.prices.surprise() < minSurprise && v.numbers.chance >= 1:
		v.doubt = titlesDisagree
	}
	return v, true
}

func (v *verdict) propose(book *ruleBook) {
	for _, n := range v.question {
		for h := range habitCount {
			if n.habits.has(h) {
				book.add(v.proposal(n.seller, h))
			}
		}
	}
}

func (v *verdict) proposal(s *seller, h habit) Proposal {
	p := Proposal{Support: len(v.hits)}
	p.Rule, _ = h.rule(s)
	partners := map[string]bool{}
	for _, met := range v.hits {
		partners[met.probe.seller.name], partners[met.other.seller.name] = true, true
	}
	delete(partners, s.name)
	shown := min(maxExamples, len(v.hits))
	for i := range shown {
		met := v.hits[i*len(v.hits)/shown]
		a, b := met.probe, met.other
		p.Examples = append(p.Examples, fmt.Sprintf("%s at %s = %s at %s", a.text, a.seller.name, b.text, b.seller.name))
	}
	p.Evidence = fmt.Sprintf("%d of %s are also at %s, where %s would be by chance",
		len(v.hits), h.describe(s), strings.Join(slices.Sorted(maps.Keys(partners)), " or "), about(v.numbers.chance))
	p.Evidence += v.prices.remark()
	p.doubt(v.doubt)
	return p
}
