package rules

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// Within one brand, numbers link at the gentlest step at which they agree.

// A pass is one way of comparing a family's numbers.
type pass struct {
	way  reading
	step normalize.Step
	// atBest is the strongest link that it can give.
	atBest Link
}

func (c *component) linkByNumber(family []*Row, atBest Link) {
	if group.AllSame(family, (*Row).product) {
		return
	}
	rows := group.Where(family, func(r *Row) bool { return !r.isCaseOnly() })
	members := c.blankMembers(len(rows))
	for i, row := range rows {
		members[i].Row = row
	}
	if !hasCodedRow(rows) {
		c.linkStepByStep(members, bare, atBest)
		return
	}
	c.linkStepByStep(members, asWritten, atBest)
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.InCell }) {
		c.linkStepByStep(slices.Concat(followers(members, codeOff), members), codeOff, atBest)
	}
	c.linkStepByStep(slices.Concat(followers(members, bare), members), bare, atBest)
}

func (c *component) linkStepByStep(members []member, way reading, atBest Link) {
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks && !isSettled(members); step++ {
		for i := range members {
			members[i].readNumber(way, step)
		}
		sortByForm(members)
		for alike := range group.Runs(members, agree) {
			p := pass{way, step, weaker(atBest, numberLinks[step])}
			if len(alike) > 1 && alike[0].form != "" && p.mayAddTo(alike) {
				c.linkAtStep(alike, p)
			}
		}
	}
}

func (m *member) readNumber(way reading, step normalize.Step) {
	row := cmp.Or(m.follows, m.Row)
	m.form, m.letter = row.number(way, step)
	if row.hasFloatTail() {
		m.form += "." // so that it agrees only with others like it
	}
}

// isSettled reports whether the rows of each condition are one product already.
func isSettled(members []member) bool {
	var products [len(conditionNames)]*product
	for _, m := range members {
		known := products[m.Condition]
		if known != nil && known != m.product() {
			return false
		}
		products[m.Condition] = m.product()
	}
	return true
}

func (c *component) linkAtStep(withFollowers []member, p pass) {
	alike := group.Where(withFollowers, func(m member) bool { return m.follows == nil })
	switch {
	case aSellerTellsApart(withFollowers, p.way), dotsDisagree(alike, p.way), prefixesDisagree(alike, p):
		c.doubtThoseApart(alike, Ambiguous)
	case p.step == normalize.IgnoreMarks:
		c.linkAcrossMarks(alike, p)
	default:
		c.joinByNumber(alike, p)
	}
}

func (c *component) joinByNumber(alike []member, p pass) {
	c.join(alike, onNumber)
	for joined := range byProduct(alike) {
		grade(joined, func(m member) Link { return weaker(m.claim(p.way), p.atBest) })
	}
}

// claim is the best link that a row's brand and number can give.
func (r *Row) claim(way reading) Link {
	claim := weaker(linksByNumberPlace[r.NumberFrom], linksByBrandPlace[r.BrandFrom])
	switch {
	case r.brandless:
		return weaker(claim, ByBrandlessNumber)
	case r.InCell && way == bare && r.hasSuffix():
		return weaker(claim, ByNumberLessSuffix)
	case r.BrandInCell, r.InCell && way == bare:
		return weaker(claim, ByNumberInCell)
	}
	return claim
}
