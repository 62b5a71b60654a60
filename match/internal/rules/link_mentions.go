package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// A mention links only where it points to one product: no supplier has it on two, the brands
// agree, nothing else that the rows say differs, and the row's other numbers point nowhere else.

// A Holder is a row with a number: its own, or one that it mentions.
type Holder struct {
	*Row
	mention
	isOwn bool
}

func (c *component) linkByMentions() {
	if !slices.ContainsFunc(c.rows, func(r *Row) bool { return len(r.mentions) > 0 }) {
		return
	}
	// The links are first only tried, to see all that they would bring together.
	tried := group.NewForest(len(c.rows))
	evidence := map[*Row]Holder{}
	for holders := range group.By(holdersAmong(c.rows), func(h Holder) string { return h.key }) {
		if len(holders) > maxKinds {
			continue
		}
		for _, pair := range c.pairsToTry(holders) {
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
			c.joinByMention(together, evidence)
		}
	}
}

func holdersAmong(rows []*Row) (holders []Holder) {
	for _, row := range rows {
		holders = row.AppendHolders(holders)
	}
	return holders
}

// AppendHolders appends a row from Read with each of its numbers, its own first.
func (r *Row) AppendHolders(holders []Holder) []Holder {
	if r.isNumbered() {
		holders = append(holders, Holder{r, r.ownMention(), true})
	}
	for _, m := range r.mentions {
		holders = append(holders, Holder{r, m, false})
	}
	return holders
}

// pairsToTry takes the holders of one number. Each pair has a mention on at least one side.
func (c *component) pairsToTry(holders []Holder) (pairs [][2]Holder) {
	for _, a := range holders {
		if a.isOwn {
			continue
		}
		alike := group.Where(holders, func(b Holder) bool { return b.Row == a.Row || c.mayBeOnePart(a, b) })
		if aSellerHasTwo(alike, Holder.product) {
			continue
		}
		for _, b := range alike {
			if b.Seller != a.Seller && a.product() != b.product() && !differInDetail(a, b) {
				pairs = append(pairs, [2]Holder{a, b})
			}
		}
	}
	return pairs
}

func (c *component) mayBeOnePart(a, b Holder) bool {
	return areSameGoods(a, b) && !a.isCaseOnly() && !b.isCaseOnly() && c.brandsAgree(a, b) != brandsDisagree
}

func areSameGoods(a, b Holder) bool {
	return a.Condition == b.Condition && a.says(otherGoods) == b.says(otherGoods)
}

// differInDetail asks less than contradict does, since a mention is weak evidence.
func differInDetail(a, b Holder) bool {
	isDerived := func(h, other Holder) bool {
		return h.says(saysDerived) != 0 && other.says(saysDerived) == 0 && (other.title != "" || h.place == rowplace.InTitle)
	}
	return isDerived(a, b) || isDerived(b, a) || coloursDiffer(a.title, b.title) || comparePrices(a.Row, b.Row) == Against ||
		a.isWeak && b.isWeak || haveRivalNumbers(a.Row, b.Row)
}

// haveRivalNumbers reports whether each row has a number that the other lacks, and the two look to
// be of one maker's scheme. What the rows share is then more likely the machine that both parts fit.
func haveRivalNumbers(a, b *Row) bool {
	x, y := a.makersNumbers(), b.makersNumbers()
	return slices.ContainsFunc(x, func(own string) bool {
		return !slices.Contains(y, own) && slices.ContainsFunc(y, func(other string) bool {
			return !slices.Contains(x, other) && areOfOneScheme(own, other)
		})
	})
}

func (r *Row) makersNumbers() (numbers []string) {
	if r.isNumbered() && r.mpn != r.sku {
		numbers = append(numbers, r.ownMention().key)
	}
	for _, m := range r.mentions {
		if !m.isWeak && m.place != rowplace.InSKU {
			numbers = append(numbers, m.key)
		}
	}
	return numbers
}

// areOfOneScheme is true of 106R01731 and 113R00679, which differ only in digits, and of numbers that mostly agree.
func areOfOneScheme(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	differing, onlyDigits := 0, true
	for i := range len(a) {
		if a[i] != b[i] {
			differing++
			onlyDigits = onlyDigits && isDigit(a[i]) && isDigit(b[i])
		}
	}
	return 2*differing <= len(a) || onlyDigits && !isAllDigits(a)
}

// aSellerHasTwo reports whether some seller's rows differ in a thing, such as their product.
func aSellerHasTwo[R interface{ seller() int }, K comparable](rows []R, thing func(R) K) bool {
	for own := range group.By(rows, R.seller) {
		if !group.AllSame(own, thing) {
			return true
		}
	}
	return false
}

func (r *Row) seller() int { return r.Seller }

// pointToOneProduct lets a row's own number differ from the others' only if the row mentions more.
func pointToOneProduct(rows []*Row) bool {
	withOneNumber := group.Where(rows, func(r *Row) bool { return r.isNumbered() && len(r.mentions) == 0 })
	return !aSellerHasTwo(rows, (*Row).product) && group.AllSame(withOneNumber, (*Row).product)
}

func (c *component) joinByMention(rows []*Row, evidence map[*Row]Holder) {
	var members []member
	for _, row := range rows {
		if h, isLinked := evidence[row]; isLinked {
			members = append(members, member{Row: row, evidence: linksByNumberPlace[h.place]})
		}
	}
	c.join(members, onNumber)
	for joined := range byProduct(members) {
		if group.AllSame(joined, member.seller) {
			continue
		}
		// No row here is linked by numbers that both suppliers state.
		mentioned := slices.MaxFunc(joined, func(a, b member) int { return int(a.evidence) - int(b.evidence) }).evidence
		for _, m := range joined {
			if m.Link == NoLink {
				m.NumberFrom, m.InTitle = evidence[m.Row].place, evidence[m.Row].word
			}
			m.linkBy(weaker(mentioned, ByNumberInSecondMPN))
			if m.lacksBrand() && !m.isNumbered() && startsWithSharedBrand(m.Row, joined) {
				m.BrandFrom = rowplace.InTitle
			}
		}
	}
}

// A brandAgreement says how two holders of one number are known to be of one brand.
type brandAgreement uint8

const (
	brandsDisagree brandAgreement = iota
	brandsStated                  // or named by a code
	brandsInTitle
	brandsByNumber
)

// brandsAgree: a row that states no brand is taken to have it in its title or, if neither has one, to start its title with it.
func (rules *Rules) brandsAgree(a, b Holder) brandAgreement {
	if b.lacksBrand() {
		a, b = b, a
	}
	switch {
	case a.Scope.Brand() != "":
		if a.Scope.Brand() == b.Scope.Brand() || a.HasName() && b.HasName() && a.brandWord() == b.brandWord() {
			return brandsStated
		}
	case b.Scope.Brand() != "" && (rules.codeNames(a.Row, b.Row) || slices.Contains(a.Scope.Habits().CarriedBrands, b.Scope.Brand())):
		return brandsStated
	case TitleNames(a.title, b.likelyBrand()), !b.HasName() && TitleNames(b.title, a.likelyBrand()):
		return brandsInTitle
	case a.goesByNumber() && (b.Scope.Brand() != "" || b.goesByNumber()):
		return brandsByNumber
	}
	return brandsDisagree
}

// goesByNumber is true of a distinctive number at a supplier whose rule lets it link with no brand.
// A word of a title must be long for that.
func (h Holder) goesByNumber() bool {
	isDistinctive := Distinctiveness(h.key) >= distinctiveAlone && (h.place != rowplace.InTitle || isLong(h.key))
	return isDistinctive && h.Scope.Habits().BrandIn.Number
}

// FirstWord returns the first word of a brand's name or of a title.
func FirstWord(text string) string {
	if words := wordsOf(text); len(words) > 0 {
		return words[0].Of(text)
	}
	return ""
}

// likelyBrand is the row's brand or, if it has none, the first word of its title.
func (r *Row) likelyBrand() string {
	if r.HasName() {
		return r.Brand
	}
	return FirstWord(r.title)
}

func (r *Row) brandWord() string { return normalize.Brand(FirstWord(r.likelyBrand())) }

func startsWithSharedBrand(row *Row, joined []member) bool {
	return slices.ContainsFunc(joined, func(m member) bool { return m.Row != row && m.brandWord() == row.brandWord() })
}
