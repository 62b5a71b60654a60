package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// A number in a title links only where it points to one product: no supplier has it on two, the
// brands agree, no colours differ, and the row's other numbers point nowhere else.

// A user is a row with a number: its stated one, or one in its title.
type user struct {
	*Row
	mention
}

func (c *component) linkByTitles() {
	if !slices.ContainsFunc(c.rows, func(r *Row) bool { return len(r.mentions) > 0 }) {
		return
	}
	// The links are first only tried, to see all that they would bring together.
	tried := group.NewForest(len(c.rows))
	evidence := map[*Row]user{}
	for users := range group.By(usersOf(c.rows), func(u user) string { return u.key }) {
		if len(users) > maxKinds {
			continue
		}
		for _, pair := range pairsToTry(users) {
			tried.Unite(uint32(pair[0].Place), uint32(pair[1].Place))
			evidence[pair[0].Row] = pair[0]
			evidence[pair[1].Row] = pair[1]
		}
	}
	for rows := range group.By(c.rows, (*Row).product) {
		for _, row := range rows {
			tried.Unite(uint32(rows[0].Place), uint32(row.Place))
		}
	}
	for together := range group.By(c.rows, func(r *Row) uint32 { return tried.Root(uint32(r.Place)) }) {
		if !group.AllSame(together, (*Row).product) && pointToOneProduct(together) {
			c.joinByTitle(together, evidence)
		}
	}
}

func usersOf(rows []*Row) (users []user) {
	for _, row := range rows {
		if row.isNumbered() {
			users = append(users, user{row, mention{key: numberIn(row.Scope, row.mpn)}})
		}
		for _, m := range row.mentions {
			users = append(users, user{row, m})
		}
	}
	return users
}

// pairsToTry takes the users of one number. Each pair has a title on at least one side.
func pairsToTry(users []user) (pairs [][2]user) {
	for _, a := range users {
		if a.isNumbered() {
			continue
		}
		alike := group.Where(users, func(b user) bool { return b.Row == a.Row || mayBeOnePart(a.Row, b.Row) })
		if aSellerHasTwo(alike) {
			continue
		}
		for _, b := range alike {
			if b.Seller != a.Seller && !coloursDiffer(a.title, b.title) {
				pairs = append(pairs, [2]user{a, b})
			}
		}
	}
	return pairs
}

func mayBeOnePart(a, b *Row) bool {
	return a.Condition == b.Condition && !a.isCaseOnly() && !b.isCaseOnly() && brandsAgree(a, b)
}

func aSellerHasTwo[R interface {
	seller() int
	product() *product
}](rows []R) bool {
	for own := range group.By(rows, R.seller) {
		if !group.AllSame(own, R.product) {
			return true
		}
	}
	return false
}

func (r *Row) seller() int { return r.Seller }

func pointToOneProduct(rows []*Row) bool {
	return !aSellerHasTwo(rows) && group.AllSame(group.Where(rows, (*Row).isNumbered), (*Row).product)
}

func (c *component) joinByTitle(rows []*Row, evidence map[*Row]user) {
	var members []member
	for _, row := range rows {
		if _, isLinked := evidence[row]; isLinked {
			members = append(members, member{Row: row})
		}
	}
	c.join(members, onNumber)
	for joined := range byProduct(members) {
		if group.AllSame(joined, member.seller) {
			continue
		}
		for _, m := range joined {
			m.linkBy(ByNumberInTitle)
			m.InTitle = evidence[m.Row].Span
			m.BrandInTitle = m.Scope.Brand() == "" && !m.isNumbered() && startsWithSharedBrand(m.Row, joined)
		}
	}
}

// brandsAgree: a row that states no brand is taken to start its title with it.
func brandsAgree(a, b *Row) bool {
	if a.HasName() && b.HasName() {
		return a.Scope.Brand() == b.Scope.Brand() || a.brandWord() == b.brandWord()
	}
	if b.HasName() {
		return a.titleHas(b.brandWord())
	}
	return b.titleHas(a.brandWord()) || !a.HasName() && a.titleHas(b.brandWord())
}

// FirstWord returns the first word of a brand's name or of a title.
func FirstWord(text string) string {
	if words := wordsOf(text); len(words) > 0 {
		return words[0].Of(text)
	}
	return ""
}

func (r *Row) brandWord() string {
	if r.HasName() {
		return normalize.Brand(FirstWord(r.Brand))
	}
	return normalize.Brand(FirstWord(r.title))
}

func (r *Row) titleHas(brand string) bool {
	return brand != "" && slices.ContainsFunc(ownWords(r.title), func(word Span) bool { return normalize.Brand(word.Of(r.title)) == brand })
}

func startsWithSharedBrand(row *Row, joined []member) bool {
	return slices.ContainsFunc(joined, func(m member) bool { return m.Row != row && m.brandWord() == row.brandWord() })
}
