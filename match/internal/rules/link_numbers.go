package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// Within one brand, numbers link at the gentlest step at which they agree.

func (c *component) linkByNumber(family []*Row) {
	if group.AllSame(family, (*Row).product) {
		return
	}
	rows := group.Where(family, func(r *Row) bool { return !r.isCaseOnly() })
	members := make([]member, len(rows))
	for i, row := range rows {
		members[i].Row = row
	}
	if !hasCodedRow(rows) {
		c.linkStepByStep(members, bare)
		return
	}
	c.linkStepByStep(members, asWritten)
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.InCell }) {
		c.linkStepByStep(slices.Concat(onlookers(members, codeOff), members), codeOff)
	}
	c.linkStepByStep(slices.Concat(onlookers(members, bare), members), bare)
}

func (c *component) linkStepByStep(members []member, way reading) {
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks && !isSettled(members); step++ {
		for i := range members {
			members[i].readNumber(way, step)
		}
		sortByForm(members)
		for alike := range group.Runs(members, agree) {
			if len(alike) > 1 && alike[0].form != "" {
				c.linkAtStep(alike, way, step)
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

func (c *component) linkAtStep(withOnlookers []member, way reading, step normalize.Step) {
	alike := group.Where(withOnlookers, func(m member) bool { return m.follows == nil })
	switch {
	case aSellerTellsApart(withOnlookers, way), dotsDisagree(alike, way):
		c.doubtThoseApart(alike)
	case step == normalize.IgnoreMarks:
		c.linkAcrossMarks(alike, way)
	default:
		c.joinByNumber(alike, way, step)
	}
}

// aSellerTellsApart reports whether one supplier lists two of the numbers as different parts,
// which shows that this step ignores too much.
func aSellerTellsApart(alike []member, way reading) bool {
	written := func(m member) string {
		number, _ := m.number(way, normalize.IgnoreCase)
		if way == bare && m.hasJoinedLead() { // one that lists both EVO-3050 and 3050 has two parts
			return "-" + number
		}
		return number
	}
	for own := range group.Runs(alike, func(a, b *member) bool { return a.Seller == b.Seller }) {
		if !group.AllSame(own, member.product) && !group.AllSame(own, written) {
			return true
		}
	}
	return false
}

// linkAcrossMarks links a number written with no punctuation at all to the one with marks that it
// may stand for. If it may stand for two, it stands for neither.
func (c *component) linkAcrossMarks(alike []member, way reading) {
	var withMarks []string // the punctuated numbers, with their marks still in
	for _, m := range alike {
		written, _ := m.scopeFor(way).CutLineCode(m.textFor(way))
		if strings.ContainsFunc(written, isPunctuation) {
			number, _ := m.number(way, normalize.IgnorePrefix)
			withMarks = append(withMarks, number)
		}
	}
	someAreBare := len(withMarks) < len(alike)
	someHaveMarks := slices.ContainsFunc(withMarks, func(number string) bool { return number != alike[0].form })
	if !someAreBare || !someHaveMarks {
		return
	}
	if len(slices.Compact(withMarks)) > 1 {
		c.doubtThoseApart(alike)
		return
	}
	c.joinByNumber(alike, way, normalize.IgnoreMarks)
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

// joinByNumber gives each row a link as strong as the weaker of two suppliers' claims to the number.
func (c *component) joinByNumber(alike []member, way reading, step normalize.Step) {
	c.join(alike, onNumber)
	for joined := range byProduct(alike) {
		var stated, branded, all sellers
		for _, m := range joined {
			all.add(m.Seller)
			if m.claim(way) != ByBrandlessNumber {
				branded.add(m.Seller)
			}
			if m.claim(way) == ByNumber {
				stated.add(m.Seller)
			}
		}
		for _, m := range joined {
			own := weaker(m.claim(way), numberLinks[step])
			switch {
			case stated.hasOtherThan(m.Seller):
				m.linkBy(own)
			case branded.hasOtherThan(m.Seller):
				m.linkBy(weaker(own, ByNumberInCell))
			case all.hasOtherThan(m.Seller):
				m.linkBy(ByBrandlessNumber)
			}
		}
	}
}

// claim is the best link that a row's number can give.
func (r *Row) claim(way reading) Link {
	switch {
	case r.brandless:
		return ByBrandlessNumber
	case r.BrandInCell, r.InCell && way == bare:
		return ByNumberInCell
	}
	return ByNumber
}
