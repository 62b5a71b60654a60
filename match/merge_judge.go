package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/review"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// What a query names is settled in internal/rules/asked*.go, for search and quotes too.
// This file sorts a request's products into the lists of its Answer by that.

// An answerList is one of those of an Answer. The lesser is the better.
type answerList uint8

const (
	exactList answerList = iota
	remanList
	nearList
	otherList
)

// A judgement says how a product answers a query.
type judgement struct {
	product *Product
	list    answerList
	reason  Reason
	rules.Likeness
}

// compare puts the better first, and then the product that more sources have.
func (a judgement) compare(b judgement) int {
	if a.list != b.list {
		return cmp.Compare(a.list, b.list)
	}
	return cmp.Or(
		group.TrueFirst(a.product.Condition == feed.New, b.product.Condition == feed.New),
		cmp.Compare(b.Fit, a.Fit),
		cmp.Compare(b.Spelling, a.Spelling),
		group.TrueFirst(a.reason != "", b.reason != ""),
		cmp.Compare(len(b.product.Offers), len(a.product.Offers)),
	)
}

// A question is a request's query, read in each way that it may be meant.
type question struct {
	*merger
	text    string
	numbers []askedNumber
	barcode gtin.GTIN
	// saysReman is true of a word or a marker in the query, and insistsOnReman only of a word.
	saysReman, insistsOnReman bool
}

type askedNumber struct {
	rules.Split
	// family is shared by all the rows that may have the number, and coarsest is what near numbers are compared with.
	family, coarsest string
}

// judge returns a judgement of each product, the best first.
func (m *merger) judge(products []Product) []judgement {
	q := m.question()
	all := make([]judgement, len(products))
	for i := range products {
		all[i] = q.judge(&products[i])
	}
	q.doubtTheLessPlain(all)
	slices.SortStableFunc(all, judgement.compare)
	return all
}

func (m *merger) question() *question {
	const longestQuery = 1000
	q := &question{merger: m, text: strings.TrimSpace(m.Query[:min(len(m.Query), longestQuery)])}
	q.barcode, _ = gtin.Parse(q.text)
	q.saysReman, q.insistsOnReman = rules.AsksForReman(m.Normalizer, q.text), m.Normalizer.For("", "").SaysReman(q.text)
	for _, s := range rules.SplitsOf(m.Normalizer, q.text, m.Brand) {
		family, coarsest := rules.ReadAsked(m.Normalizer.For("", s.Brand), s.Number)
		q.numbers = append(q.numbers, askedNumber{s, family, coarsest})
	}
	// A reading with a brand is the likelier, and once it has named a product the others need not be tried.
	slices.SortStableFunc(q.numbers, func(a, b askedNumber) int { return group.TrueFirst(a.Brand != "", b.Brand != "") })
	return q
}

func (q *question) judge(p *Product) judgement {
	if q.isCodeOf(p) { // which names the product, whatever its condition
		return judgement{product: p, list: exactList, Likeness: rules.Likeness{Spelling: rules.AsWritten, Fit: rules.NoneAsked}}
	}
	best := q.bestReading(p, q.judgeNumber)
	if best.Spelling == rules.OtherNumber {
		best = q.bestReading(p, q.judgeResemblance)
	}
	isWanted := p.Condition == feed.New && !q.insistsOnReman || p.Condition == feed.Reman && (q.Reman || q.saysReman)
	switch {
	case isWanted || best.list == otherList:
	case best.list == exactList && p.Condition == feed.New:
		best.list, best.reason = nearList, because.ConditionsDiffer
	case best.list == exactList:
		best.list, best.reason = remanList, because.ConditionsDiffer
	default:
		best.list = otherList
	}
	return best
}

func (q *question) bestReading(p *Product, judge func(askedNumber, *Product) judgement) judgement {
	best := judgement{product: p, list: otherList}
	for _, number := range q.numbers {
		if j := judge(number, p); j.compare(best) < 0 {
			best = j
		}
		if best.list == exactList && best.Spelling >= rules.ButSeparators {
			break
		}
	}
	return best
}

// isCodeOf reports whether the query is a product's barcode, or a SKU that is too long to be another supplier's by chance.
// A SKU that is just the number is judged as a number.
func (q *question) isCodeOf(p *Product) bool {
	for i := range p.Offers {
		o := &p.Offers[i]
		if q.barcode.Identifies() && q.rowOf(o).HasBarcode(q.barcode) {
			return true
		}
		isSKU := strings.EqualFold(q.text, o.SKU) && !rules.IsShortCode(o.SKU) && q.Brand == ""
		if isSKU && !slices.ContainsFunc(q.numbers, func(n askedNumber) bool { return q.rowOf(o).MayHaveNumber(n.family) }) {
			return true
		}
	}
	return false
}

func (q *question) judgeNumber(number askedNumber, p *Product) judgement {
	j := judgement{product: p, list: otherList}
	mayHaveIt := func(o *Offer) bool { return q.rowOf(o).MayHaveNumber(number.family) }
	readAlike := func(a, b *Offer) bool {
		return a.Inferred.MPN == b.Inferred.MPN && q.rowOf(a).HasNumberOf(&q.rowOf(b).Row)
	}
	offers := p.distinct(mayHaveIt, readAlike)
	if len(offers) == 0 {
		return j
	}
	spelling, _ := p.listings(offers).Likest(q.Normalizer, number.Number)
	if spelling == rules.OtherNumber {
		return j
	}
	j.Likeness = rules.Likeness{Spelling: spelling, Fit: q.brandFit(number, p)}
	switch naming := number.Naming(q.Normalizer, j.Spelling, j.Fit); {
	case naming == rules.Named:
		j.list = exactList
	case naming == rules.NearlyNamed:
		j.list, j.reason = nearList, because.NearSpelling
	case naming == rules.NotNamed:
		j.Likeness = rules.Likeness{}
	case j.Fit == rules.OtherBrand && p.Brand != "":
		j.reason = because.BrandsDiffer
	default:
		j.list, j.reason = nearList, because.BrandsDiffer
	}
	return j
}

// judgeResemblance is for a product that does not have the number. One of another brand is no near miss.
func (q *question) judgeResemblance(number askedNumber, p *Product) judgement {
	reason := q.resemblance(number, p)
	if reason == "" || p.Brand != "" && q.brandFit(number, p) == rules.OtherBrand {
		return judgement{product: p, list: otherList}
	}
	return judgement{product: p, list: nearList, reason: reason}
}

func (q *question) brandFit(number askedNumber, p *Product) rules.BrandFit {
	if number.Brand == "" {
		return rules.NoneAsked
	}
	anyOffer := func(*Offer) bool { return true }
	haveOneBrand := func(a, b *Offer) bool { return a.Brand == b.Brand && q.rowOf(a).BrandKey() == q.rowOf(b).BrandKey() }
	isInTitle := func() bool {
		titled := p.distinct(anyOffer, func(a, b *Offer) bool { return a.Title == b.Title })
		isOneWord := rules.FirstWord(number.Brand) == number.Brand // more may hold a part of the number
		return isOneWord && slices.ContainsFunc(titled, func(o *Offer) bool { return rules.TitleNames(o.Title, number.Brand) })
	}
	return p.listings(p.distinct(anyOffer, haveOneBrand)).BrandFit(q.Normalizer, number.Split, isInTitle)
}

// distinct returns one of each kind among the wanted offers, since most of a product's say the same.
func (p *Product) distinct(isWanted func(*Offer) bool, areAlike func(a, b *Offer) bool) (offers []*Offer) {
	const mostKinds = 64 // so that the time does not grow with the square of the offers
	for i := 0; i < len(p.Offers) && len(offers) < mostKinds; i++ {
		o := &p.Offers[i]
		if isWanted(o) && !slices.ContainsFunc(offers, func(known *Offer) bool { return areAlike(known, o) }) {
			offers = append(offers, o)
		}
	}
	return offers
}

func (p *Product) listings(offers []*Offer) rules.Listings {
	return rules.Listings{Count: len(offers), At: func(i int) rules.Listing {
		o := offers[i]
		return rules.ListingOf(&o.Row, o.Inferred.Brand, o.Inferred.MPN, p.Brand, p.Condition)
	}}
}

// resemblance says how a product that does not have the number is like it, if at all.
func (q *question) resemblance(number askedNumber, p *Product) Reason {
	var last string
	for i := range p.Offers {
		row := q.rowOf(&p.Offers[i])
		own := row.Coarsest()
		if own == "" && row.TitleHas(number.coarsest) {
			return because.NumberInTitle
		}
		if own == last {
			continue
		}
		if reason, areAlike := review.Resemblance([]byte(number.coarsest), []byte(own)); areAlike {
			return Reason(because.Queued(reason))
		}
		last = own
	}
	return ""
}

// doubtTheLessPlain: where the rows hold two parts apart, such as AP0103 and AP103, the query names just the plainer.
// And a product with no brand is in doubt once another brand than the asked one turns out to have the number.
func (q *question) doubtTheLessPlain(all []judgement) {
	isOtherBrands := func(j judgement) bool { return j.list == otherList && j.reason == because.BrandsDiffer }
	hasRival := slices.ContainsFunc(all, isOtherBrands)
	named := group.Where(all, func(j judgement) bool { return j.list == exactList })
	for i, j := range all {
		isPlainer := func(other judgement) bool {
			return other.product.Condition == j.product.Condition && other.IsPlainer(q.Normalizer, other.product.Brand, j.Likeness, j.product.Brand)
		}
		switch {
		case j.list != exactList:
		case j.Fit == rules.NoneStated && hasRival:
			all[i].list, all[i].reason = nearList, because.BrandsDiffer
		case slices.ContainsFunc(named, isPlainer):
			all[i].list, all[i].reason = nearList, because.Ambiguous
		}
	}
}
