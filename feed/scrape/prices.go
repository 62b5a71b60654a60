package scrape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	values "github.com/partmatch/partmatch/feed/internal/cells"
)

// priceTerms are the fields that belong to one price, and say nothing of another.
var priceTerms = []feed.Field{"per", "min_order", "with_tax", "valid_from", "valid_until"}

// A quotation is one of the prices that an offer states.
type quotation struct {
	amount, currency string
	withTax          string // "true", "false" or blank
	per              string // such as "100" or "1 MTR"; blank for one
	from             int    // the least quantity
	period           values.Period
}

// compare puts first the present net price of one.
func (a quotation) compare(b quotation, today time.Time) int {
	last := func(x, y bool) int { return strings.Compare(strconv.FormatBool(x), strconv.FormatBool(y)) }
	return cmp.Or(
		cmp.Compare(a.period.On(today), b.period.On(today)), last(a.per != "", b.per != ""),
		cmp.Compare(max(a.from, 1), max(b.from, 1)), last(a.withTax == "true", b.withTax == "true"),
	)
}

// readPrices goes from the nearest holder of a price to the farthest.
func (g *graph) readPrices(o *offer, holders []*node) {
	currency := cmp.Or(g.text("pricecurrency", holders...), g.text("currency", holders...))
	for _, n := range holders {
		all := g.quotations(o, n, currency)
		slices.SortStableFunc(all, func(a, b quotation) int { return a.compare(b, g.today) })
		for _, q := range all {
			if !o.isPriced() {
				o.take(q, all)
			}
		}
		o.setPrice(g.text("lowprice", n), currency)
	}
}

// take makes a quotation the offer's cost, and those for more on the same terms its breaks.
func (o *offer) take(q quotation, all []quotation) {
	if o.setPrice(q.amount, q.currency); !o.isPriced() {
		return
	}
	o.cells["per"], o.cells["with_tax"] = q.per, q.withTax
	o.cells["valid_from"], o.cells["valid_until"] = q.period.From, q.period.Until
	if q.from > 1 {
		o.cells["min_order"] = strconv.Itoa(q.from)
	}
	for _, tier := range all {
		amount, _ := readPrice(tier.amount)
		cost, _ := feed.ParseMoney(amount, '.', "")
		isAlike := tier.per == q.per && tier.currency == q.currency && (tier.withTax == "true") == (q.withTax == "true") && tier.period == q.period
		if tier.from > max(q.from, 1) && isAlike && cost.Micros > 0 {
			o.breaks = append(o.breaks, feed.Break{From: tier.from, Cost: cost})
		}
	}
}

// quotations returns a node's prices, and gives the offer any list price among them.
func (g *graph) quotations(o *offer, n *node, currency string) (all []quotation) {
	for _, spec := range slices.Concat(g.get(n, "pricespecification"), g.get(n, "haspricespecification"), g.get(n, unnamed)) {
		amount := cmp.Or(g.text("price", spec), g.text("minprice", spec), g.text("hascurrencyvalue", spec))
		switch kind := term(g.text("pricetype", spec)); {
		case amount == "" || isForMembers(spec) || g.isPartPayment(spec):
		case spec.is("deliverychargespecification") || spec.is(productTypes...) || spec.is(offerTypes...):
		case kind == "" || strings.EqualFold(kind, "SalePrice") || strings.EqualFold(kind, "RegularPrice"):
			all = append(all, g.quotation(spec, amount, cmp.Or(g.text("pricecurrency", spec), g.text("hascurrency", spec), currency)))
		case o.cells["list"] == "" && slices.Contains([]string{"ListPrice", "StrikethroughPrice", "MSRP", "SRP"}, kind):
			o.cells["list"], _ = readPrice(amount)
		}
	}
	var shown []quotation
	for _, price := range g.get(n, "price") {
		q := quotation{amount: cmp.Or(price.text, g.text("@value", price), g.text("value", price), g.text("price", price)), currency: currency}
		// What a page shows holds today, but only a specification can say that it includes tax.
		amount, _ := readPrice(q.amount)
		if at := slices.IndexFunc(all, func(spec quotation) bool { return isSameAmount(spec.amount, amount) }); at >= 0 {
			q.withTax = all[at].withTax
		}
		shown = append(shown, q)
	}
	return append(shown, all...)
}

func isSameAmount(a, b string) bool {
	x, _ := feed.ParseMoney(a, '.', "")
	y, _ := feed.ParseMoney(b, '.', "")
	return x == y
}

func (g *graph) quotation(spec *node, amount, currency string) quotation {
	q := quotation{amount: amount, currency: currency, withTax: strings.ToLower(term(g.text("valueaddedtaxincluded", spec)))}
	q.period.From, _ = values.Date(g.text("validfrom", spec), false)
	q.period.Until, _ = values.Date(g.text("validthrough", spec), false)
	q.from, _ = strconv.Atoi(g.text("minvalue", g.get(spec, "eligiblequantity")...))
	reference := g.get(spec, "referencequantity")
	per := strings.TrimSpace(g.text("value", reference...) + " " + g.text("unitcode", reference...))
	per = strings.TrimSuffix(strings.TrimSuffix(per, "C62"), "H87")
	if unit, _ := (values.Units{}).Per(per); unit.Count > 1 || unit.IsMeasured() {
		q.per = per
	}
	return q
}

// isPartPayment is true of an instalment, a down payment or a subscription.
func (g *graph) isPartPayment(spec *node) bool {
	return g.text("pricecomponenttype", spec) != "" || g.text("billingduration", spec) != "" ||
		slices.Contains([]string{"MON", "ANN", "WEE", "DAY"}, g.text("unitcode", append(g.get(spec, "referencequantity"), spec)...))
}
