package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A Request is what was asked of some sources, and how to merge what they answered.
type Request struct {
	// Query is as it was typed: a part number, perhaps with its brand before or after it; a barcode; or a supplier's SKU.
	Query string
	// Brand is that of the part, if it is known apart from the Query.
	Brand string
	// Reman lets remanufactured parts answer the query. So does a query such as 18B5032X or "18B5032 reman".
	Reman bool

	// Normalizer, Titles and Prefer are those of [Options].
	Normalizer *normalize.Normalizer
	Titles     bool
	Prefer     string
}

// An Answer has each of a request's offers once, in one of its lists of products.
type Answer[T any] struct {
	// Exact are what the query names, the plainest meaning first. There are several only where
	// the rows do not show them to be one part, as when two brands have the number.
	Exact []Hit[T]
	// Near only resemble it. Show them with their Reason, and never as the part that was asked for.
	Near []Hit[T]
	// Reman would be Exact, but are remanufactured or used, which was not asked for.
	Reman []Hit[T]
	// Other answer something else.
	Other []Hit[T]
	// Rejected has an error for each item that could be no offer. Each wraps [feed.ErrRow].
	Rejected []error
}

// A Hit is a product in an [Answer].
type Hit[T any] struct {
	ProductWith[T]
	// Reason says why it is not Exact, where it has something in common with the query.
	Reason Reason
}

// Merge turns what several sources answered to one query into products, each with its offers by price.
// rowOf converts an item, and the item comes back as the Payload of its offer.
//
// The rules are those of [Run] with Options.Brandless, since many sources give no brand. Set each row's
// Supplier to its source. A row needs no SKU. An offer that comes twice, as it may when a source was asked
// in two spellings, is kept once.
//
// Merge is for the few dozen rows of one request. It starts no goroutine, keeps nothing, and is safe for concurrent use.
func Merge[T any](request Request, items []T, rowOf func(T) feed.Row) (answer Answer[T]) {
	m := newMerger(request, len(items))
	defer m.release()
	for place, item := range items {
		m.offers[place].Row = rowOf(item)
		if err := m.take(place); err != nil {
			answer.Rejected = append(answer.Rejected, fmt.Errorf("item %d: %w", place, err))
		}
	}
	judged := m.judge(m.products())

	hits, offers := make([]Hit[T], len(judged)), make([]OfferWith[T], len(items))
	for i, j := range judged {
		p := j.product
		hits[i] = Hit[T]{ProductWith[T]{*p, offers[:len(p.Offers):len(p.Offers)]}, j.reason}
		offers = offers[len(p.Offers):]
		for at := range p.Offers {
			o := &p.Offers[at]
			hits[i].Offers[at].Offer, hits[i].Offers[at].Payload = o, items[o.Line]
			o.Line = m.rowOf(o).line
		}
	}
	lists := [...]*[]Hit[T]{exactList: &answer.Exact, remanList: &answer.Reman, nearList: &answer.Near, otherList: &answer.Other}
	for same := range group.Runs(judged, func(a, b *judgement) bool { return a.list == b.list }) {
		*lists[same[0].list], hits = hits[:len(same):len(same)], hits[len(same):]
	}
	return answer
}

// A merger matches the rows of one request. They are too few to be packed, cut into components or shared among cores.
// While it works, an offer's Line is the place of its item.
type merger struct {
	Request
	offers []Offer       // in the order of the items, until products groups them
	rows   []answeredRow // in the order of the items

	supplier string // whose scopes these are
	hasRules bool   // of its own
	scopes   []brandScope
	unruled  normalize.Scope // that of no supplier and no brand
}

// An answeredRow is an item as the rules see it.
type answeredRow struct {
	rules.Row
	line       int // the item's own
	isAccepted bool
}

func (m *merger) rowOf(o *Offer) *answeredRow { return &m.rows[o.Line] }

func (m *merger) take(place int) error {
	offer := &m.offers[place].Row
	sku := offer.SKU
	offer.SKU = cmp.Or(sku, anySKU)
	err := offer.Tidy()
	m.rows[place].line, m.rows[place].isAccepted = offer.Line, err == nil
	offer.SKU, offer.Line = sku, place
	return err
}

func (m *merger) products() []Product {
	matcher := Options{Normalizer: m.Normalizer, Brandless: true, Titles: m.Titles}.rulesWith(m.scope).NewMatcher()
	places := m.withoutRepeats()
	seller := 0
	for i, place := range places {
		offer, row := &m.offers[place].Row, &m.rows[place]
		if i > 0 && (offer.Supplier != m.offers[places[i-1]].Supplier || offer.Supplier == "") {
			seller++
		}
		matcher.Read(&row.Row, offer, m.scope(offer.Supplier, offer.Brand))
		row.Seller = seller
	}
	sizes := m.match(matcher, places)

	products, offers := make([]Product, len(sizes)), m.offers
	const usualItems = 64
	settled := make([]rules.Settled, 0, usualItems)
	for i, size := range sizes {
		p, first := &products[i], &offers[0]
		p.ID = ids.Product(ids.Offer(first.Supplier, cmp.Or(first.SKU, first.MPN)))
		p.Offers, offers = offers[:size:size], offers[size:]
		settled = settled[:0]
		for at := range p.Offers {
			settled = append(settled, m.rowOf(&p.Offers[at]).Settled())
		}
		p.describe(settled, m.Prefer)
	}
	return products
}

// match puts the offers of each product side by side, and returns how many each has.
func (m *merger) match(matcher *rules.Matcher, places []int) (sizes []int) {
	order, rows := make([]int, 0, len(m.offers)), make([]*rules.Row, 0, len(places))
	sizes = make([]int, 0, len(places))
	// Matching may take SMF3.3 for SMF33, which a query never does. So such rows are matched apart.
	hasDecimals := func(place int) bool { return rules.DecimalsOf(m.offers[place].MPN) != 0 }
	for together := range group.By(places, hasDecimals) {
		rows = rows[:0]
		for _, place := range together {
			rows = append(rows, &m.rows[place].Row)
		}
		matcher.Match(rows, nil)
		for joined := range group.By(together, func(place int) int { return m.rows[place].First }) {
			order, sizes = append(order, joined...), append(sizes, len(joined))
		}
	}
	for place := range m.rows {
		if !m.rows[place].isAccepted {
			order = append(order, place)
		}
	}
	group.Arrange(m.offers, order)
	return sizes
}

// withoutRepeats returns the places of the accepted offers by supplier and SKU, whatever order they came in.
func (m *merger) withoutRepeats() []int {
	places := make([]int, 0, len(m.rows))
	for place := range m.rows {
		if m.rows[place].isAccepted {
			places = append(places, place)
		}
	}
	slices.SortFunc(places, func(a, b int) int {
		if order := compareNames(&m.offers[a].Row, &m.offers[b].Row); order != 0 {
			return order
		}
		return cmp.Or(feed.CompareRepeats(m.offers[a].Row, m.offers[b].Row), cmp.Compare(a, b))
	})
	for i := 1; i < len(places); i++ {
		kept, offer := &m.offers[places[i-1]].Row, &m.offers[places[i]].Row
		isNamed := offer.Supplier != "" && offer.SKU != ""
		if compareNames(kept, offer) == 0 && (isNamed || feed.CompareRepeats(*kept, *offer) == 0) {
			m.rows[places[i]].isAccepted = false
		}
	}
	return slices.DeleteFunc(places, func(place int) bool { return !m.rows[place].isAccepted })
}

// compareNames goes by the number where there is no SKU.
func compareNames(a, b *feed.Row) int {
	if order := strings.Compare(a.Supplier, b.Supplier); order != 0 {
		return order
	}
	if a.SKU != "" || b.SKU != "" {
		return strings.Compare(a.SKU, b.SKU)
	}
	return strings.Compare(a.MPN, b.MPN)
}
