package batch

import (
	"sync"

	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A result is what is kept of a rules.Row.
type result struct {
	rules.Outcome
	given    rules.Identity
	hasGiven bool // false for a row that has the identity that its supplier stated
}

// A resultNumber stands for a result. Millions of rows have few different ones, so each row has just a number.
type resultNumber uint32

// results numbers them. The first are those of plain rows, which need no lookup.
type results struct {
	mu      sync.Mutex
	numbers map[result]resultNumber
	list    []result
}

const (
	tiers        = resultNumber(rules.Exact + 1)
	plainLinks   = resultNumber(rules.ByNumberButPrefix + 1)
	plainResults = 2 * tiers * plainLinks
)

func plainResult(link rules.Link, tier rules.Tier, isBarcoded bool) resultNumber {
	n := 2 * (resultNumber(link)*tiers + resultNumber(tier))
	if isBarcoded {
		n++
	}
	return n
}

func (n resultNumber) isPlain() bool { return n < plainResults }

// plainOutcome is the reverse of plainResult.
func (n resultNumber) plainOutcome() rules.Outcome {
	return rules.Outcome{Link: rules.Link(n / 2 / tiers), Tier: rules.Tier(n / 2 % tiers), Barcoded: n%2 == 1}
}

var plainList = func() (list [plainResults]result) {
	for n := range plainResults {
		list[n].Outcome = n.plainOutcome()
	}
	return list
}()

// get is for use once matching is over.
func (all *results) get(n resultNumber) *result {
	if n.isPlain() {
		return &plainList[n]
	}
	return &all.list[n-plainResults]
}

func (all *results) number(r result) resultNumber {
	all.mu.Lock()
	defer all.mu.Unlock()
	n, isKnown := all.numbers[r]
	if !isKnown {
		n = plainResults + resultNumber(len(all.list))
		all.list, all.numbers[r] = append(all.list, r), n
	}
	return n
}

// A numberer is one goroutine's way to the results. It spares most rows the lock.
type numberer struct {
	all      *results
	asStated map[rules.Outcome]resultNumber
}

func (n *numberer) numberOf(row *rules.Row, source *rows.Source) resultNumber {
	if row.Brand != source.Brand {
		return n.all.number(result{row.Outcome, row.Identity, true})
	}
	number, isKnown := n.asStated[row.Outcome]
	if !isKnown {
		if n.asStated == nil {
			n.asStated = map[rules.Outcome]resultNumber{}
		}
		number = n.all.number(result{Outcome: row.Outcome})
		n.asStated[row.Outcome] = number
	}
	return number
}
