package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match/internal/rules"
)

// A line is one maker's parts, across sellers.
type line struct {
	merged *line // the line that this has become part of
	// brands are the names that sellers state for it. It has none if nobody names it.
	brands []*brand
	// ranges are those that have it by their code.
	ranges []*span
}

// A brand is one folded name, with every shelf that has it.
type brand struct {
	key, name string
	shelves   []*shelf
	rows      int
	line      *line
	// joinedBy is the link that first joined it to another name.
	joinedBy *link
}

func (l *line) current() *line {
	for l.merged != nil {
		l = l.merged
	}
	return l
}

// A membership says that a range with no stated brand is of a line. One code can stand for several.
type membership struct {
	span *span
	line *line
	link *link
}

type lines struct {
	book    *ruleBook
	brands  map[string]*brand
	members map[*span][]membership
	order   []*span // of members
	// prefixed ranges have a code that comes off for every brand.
	prefixed map[*span]bool
	// aliased brands have a doubtful alias already. A second would contradict it.
	aliased map[*brand]bool
	unnamed map[*line]string
}

// joinLines proposes the line codes and aliases that follow from links.
func (m *market) joinLines(book *ruleBook, links []*link) *lines {
	ls := &lines{book: book, brands: map[string]*brand{}, members: map[*span][]membership{},
		prefixed: map[*span]bool{}, aliased: map[*brand]bool{}, unnamed: map[*line]string{}}
	for _, s := range m.sellers {
		for _, shelf := range s.allShelves() {
			ls.addShelf(shelf)
		}
	}
	// What sellers state comes first, so that a code shared by two makers does not make them one.
	stated := func(l *link) int { return min(len(l.a.brand), 1) + min(len(l.b.brand), 1) }
	slices.SortStableFunc(links, func(x, y *link) int { return cmp.Compare(stated(y), stated(x)) })
	for _, l := range links {
		if l.doubt == "" {
			ls.join(l)
		}
	}
	ls.proposeSure(links)
	for _, l := range links {
		if l.doubt != "" {
			ls.proposeDoubtful(l)
		}
	}
	return ls
}

func (ls *lines) addShelf(s *shelf) {
	if s.brand == "" {
		return
	}
	b := ls.brands[s.brand]
	if b == nil {
		b = &brand{key: s.brand, name: s.name}
		b.line = &line{brands: []*brand{b}}
		ls.brands[s.brand] = b
	}
	if looksTyped(s.name) && !looksTyped(b.name) {
		b.name = s.name
	}
	if !s.isAside {
		b.shelves, b.rows = append(b.shelves, s), b.rows+len(s.rows)
	}
}

// linesOf returns the lines that a range is known to be of.
func (ls *lines) linesOf(s *span) (of []*line) {
	if s.brand != "" {
		return []*line{ls.brands[s.brand].line.current()}
	}
	for _, m := range ls.members[s] {
		if !slices.Contains(of, m.line.current()) {
			of = append(of, m.line.current())
		}
	}
	return of
}

func (ls *lines) areJoined(l *link) bool {
	others := ls.linesOf(l.b)
	return slices.ContainsFunc(ls.linesOf(l.a), func(each *line) bool { return slices.Contains(others, each) })
}

func (ls *lines) enter(s *span, into *line, l *link) {
	if ls.members[s] == nil {
		ls.order = append(ls.order, s)
	}
	ls.members[s] = append(ls.members[s], membership{s, into, l})
	into.ranges = append(into.ranges, s)
}

// join makes the two ranges of a sure link one line, or finds a doubt after all.
func (ls *lines) join(l *link) {
	if ls.areJoined(l) {
		return
	}
	// From here a is the range that knows less.
	a, b := l.a, l.b
	if a.brand != "" || b.brand == "" && len(ls.linesOf(b)) < len(ls.linesOf(a)) {
		a, b = b, a
	}
	own, other := ls.linesOf(a), ls.linesOf(b)
	switch {
	case a.brand != "":
		if l.doubt = ls.objection(own[0], other[0]); l.doubt == "" {
			ls.merge(own[0], other[0], l)
		}
	case a.isBare(): // which may carry any number of brands
		ls.enter(a, other[0], l)
	case len(own) == 0 && (b.brand != "" || len(other) == 1 && !other[0].hasSeller(a.seller)):
		ls.enter(a, other[0], l)
	case len(own) == 0:
		// b's code covers more than one maker, or a's seller has another code for b's.
		shared := new(line)
		ls.enter(a, shared, l)
		ls.enter(b, shared, l)
	default:
		ls.joinKnown(l, a, b)
	}
}

// joinKnown is for ranges that are of different lines so far, of which a states no brand.
func (ls *lines) joinKnown(l *link, a, b *span) {
	for _, own := range ls.linesOf(a) {
		for _, other := range ls.linesOf(b) {
			if ls.mayMerge(own, other) {
				ls.merge(own, other, l)
				return
			}
		}
	}
	// One code stands for two makers: that of the larger range.
	if b.brand == "" && len(b.rows) > len(a.rows) {
		a, b = b, a
	}
	if 10*len(l.hits) < len(a.rows) && 2*len(l.hits) < len(b.rows) {
		l.doubt = fmt.Sprintf("%s is mostly another maker's code at %s", a.ruleText(), a.seller.name)
		return
	}
	ls.enter(a, ls.linesOf(b)[0], l)
}

func (l *line) hasSeller(s *seller) bool {
	return slices.ContainsFunc(l.ranges, func(r *span) bool { return r.seller == s })
}

// mayMerge is for lines that only a code connects.
func (ls *lines) mayMerge(x, y *line) bool {
	if len(x.brands) == 0 || len(y.brands) == 0 {
		return !slices.ContainsFunc(x.ranges, func(r *span) bool { return y.hasSeller(r.seller) })
	}
	alike := false
	for _, a := range x.brands {
		for _, b := range y.brands {
			for _, shelf := range a.shelves {
				if shelf.seller.shelfOf(b.key) != nil {
					return false
				}
			}
			alike = alike || rules.NamesAlike(a.name, b.name)
		}
	}
	return alike && ls.objection(x, y) == ""
}

// objection says why two named lines cannot be made one, or returns "".
func (ls *lines) objection(x, y *line) string {
	for _, a := range x.brands {
		for _, b := range y.brands {
			if ls.book.aliasTargets[a.key] && ls.book.aliasTargets[b.key] {
				return "the given rules treat them as two brands"
			}
			for _, shelf := range a.shelves {
				if other := shelf.seller.shelfOf(b.key); other != nil && listsBothAsTwoParts(shelf, other) {
					return fmt.Sprintf("%s lists one number under both %s and %s", shelf.seller.name, shelf.name, other.name)
				}
			}
		}
	}
	return ""
}

// listsBothAsTwoParts allows for the odd row that is listed twice.
func listsBothAsTwoParts(a, b *shelf) bool {
	return 20*len(sharedRows(a.whole, b.whole)) > min(len(a.rows), len(b.rows))
}

func (ls *lines) merge(x, y *line, l *link) {
	if len(x.brands) > 0 && len(y.brands) > 0 {
		for _, b := range slices.Concat(x.brands, y.brands) {
			b.joinedBy = cmp.Or(b.joinedBy, l)
		}
	}
	x.brands, x.ranges = append(x.brands, y.brands...), append(x.ranges, y.ranges...)
	y.merged = x
}
