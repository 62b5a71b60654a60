package purchase

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A large order has too many plans to try. So its plan is improved by the moves that a buyer would make,
// for as long as one helps: buy a part elsewhere, drop a supplier, or gather parts at one. Where none helps
// by itself, a move that makes the plan worse is tried with all those that then follow from it.

// stepsToImprove bounds the moves, and mostRounds how often all are tried in a row.
const stepsToImprove, mostRounds = 10_000_000, 20

type improver struct {
	*tally
	parts []*Part
	split bool
	steps budget
	// ways has, for each part, its cheapest way and those from one offer.
	ways [][]Way
	// wholeAt has, for each account, the ways in which it alone fills a part.
	wholeAt [][]move
	// made are the moves that may yet be undone, each with the way that it replaced.
	made []move
}

type move struct {
	part int
	way  Way
}

func newImprover(parts []*Part, terms []Terms, split bool) *improver {
	im := &improver{parts: parts, split: split, wholeAt: make([][]move, len(terms))}
	for i, p := range parts {
		whole := p.wholeWays()
		im.ways = append(im.ways, append(whole, p.Way))
		for _, way := range whole {
			at := p.Offers[way.Lots[0].Offer].Account
			im.wholeAt[at] = append(im.wholeAt[at], move{i, way})
		}
	}
	return im
}

// run starts from the parts' present Ways. It tries so many moves for the worse, if its steps last.
func (im *improver) run(terms []Terms, shakes int) {
	im.tally, im.steps = tallyOf(im.parts, terms), stepsToImprove
	im.settle()
	chance := rand.New(rand.NewPCG(1, 1)) // seeded, so that one order always gets one plan
	for i := 0; i < shakes && !im.steps.isSpent(); i++ {
		im.made = im.made[:0]
		im.try(func() {
			im.shake(chance)
			im.settle()
		})
	}
}

// settle makes each move that helps, until none does.
func (im *improver) settle() {
	for round := 0; round < mostRounds && !im.steps.isSpent(); round++ {
		before := im.score
		for part := range im.parts {
			im.try(func() { im.takeBest(part, im.ways[part]) })
		}
		for at, users := range im.users() {
			im.try(func() { im.drop(at, users) })
		}
		for at := range im.accounts {
			im.try(func() { im.gather(at) })
		}
		if !im.score.isBetterThan(before) {
			return
		}
	}
}

// shake drops one supplier, and moves some parts to another, whatever that costs.
func (im *improver) shake(chance *rand.Rand) {
	from, to := chance.IntN(len(im.accounts)), chance.IntN(len(im.accounts))
	if chance.IntN(2) == 0 {
		im.drop(from, im.users()[from])
	}
	share := chance.Float64()
	for _, m := range im.wholeAt[to] {
		if chance.Float64() < share {
			im.make(m)
		}
	}
}

// try undoes some moves unless they made the plan better.
func (im *improver) try(moves func()) {
	before, count := im.score, len(im.made)
	if moves(); !im.score.isBetterThan(before) {
		im.undoTo(count)
		im.score = before // without what rounding has added
	}
}

func (im *improver) set(part int, way Way) (former Way) {
	p := im.parts[part]
	im.steps.spend(len(way.Lots))
	im.enter(p, p.Way, takeOut)
	im.enter(p, way, putIn)
	former, p.Way = p.Way, way
	return former
}

func (im *improver) make(m move) { im.made = append(im.made, move{m.part, im.set(m.part, m.way)}) }

func (im *improver) undoTo(count int) {
	for _, m := range slices.Backward(im.made[count:]) {
		im.set(m.part, m.way)
	}
	im.made = im.made[:count]
}

// takeBest gives a part that one of some ways which suits the rest of the plan best.
func (im *improver) takeBest(part int, ways []Way) {
	var best Way
	var bestScore score
	for i, way := range ways {
		former := im.set(part, way)
		if i == 0 || im.score.isBetterThan(bestScore) {
			best, bestScore = way, im.score
		}
		im.set(part, former)
	}
	if len(ways) > 0 {
		im.make(move{part, best})
	}
}

// users has, for each account, the parts that are bought there.
func (im *improver) users() [][]int {
	users := make([][]int, len(im.accounts))
	for i, p := range im.parts {
		for _, lot := range p.Way.Lots {
			at := p.Offers[lot.Offer].Account
			users[at] = append(users[at], i)
		}
	}
	return users
}

// drop buys elsewhere all that can be.
func (im *improver) drop(at int, parts []int) {
	if !im.accounts[at].AsksAnything() {
		return
	}
	for _, part := range parts {
		p := im.parts[part]
		isThere := func(lot Lot) bool { return p.Offers[lot.Offer].Account == at }
		usesIt := func(way Way) bool { return slices.ContainsFunc(way.Lots, isThere) }
		if !usesIt(p.Way) {
			continue
		}
		ways := slices.DeleteFunc(slices.Clone(im.ways[part]), usesIt)
		if way, isFound := im.fillWithout(at, p); isFound {
			ways = append(ways, way)
		}
		im.takeBest(part, ways)
	}
}

// fillWithout looks for a way from several other offers.
func (im *improver) fillWithout(at int, p *Part) (way Way, isFound bool) {
	if !im.split && len(p.Lines) == 1 || !im.steps.spend(len(p.Offers)*len(p.Lines)) {
		return way, false
	}
	offers := slices.Clone(p.Offers)
	for i := range offers {
		if offers[i].Account == at {
			offers[i].Stock = 0
		}
	}
	other, served := fill(p.Lines, offers, im.split, &im.steps)
	return other.Way, len(served) == len(p.Lines)
}

// gather moves parts to a supplier, those that add least for their value first, and stops where the plan was best.
func (im *improver) gather(at int) {
	added := func(m move) float64 { return (m.way.cost - im.parts[m.part].Way.cost) / m.way.cost }
	moves := slices.Clone(im.wholeAt[at])
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(added(a), added(b)) })
	best, bestCount := im.score, len(im.made)
	isMoved := map[int]bool{}
	for _, m := range moves {
		if isMoved[m.part] {
			continue
		}
		isMoved[m.part] = true
		if im.make(m); im.score.isBetterThan(best) {
			best, bestCount = im.score, len(im.made)
		}
	}
	im.undoTo(bestCount)
}
