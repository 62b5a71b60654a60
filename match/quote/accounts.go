package quote

import (
	"fmt"
	"math"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/internal/purchase"
)

// An accountKey names what becomes one purchase order.
type accountKey struct{ supplier, currency string }

// accounts number the suppliers for the planner, and put each one's terms in the currency of its goods.
type accounts struct {
	given map[string]feed.OrderTerms
	rates compare.Rates

	places      map[accountKey]int
	terms       []purchase.Terms
	conversions map[string]conversion
}

// A conversion is the currency that another is compared in, and its rate.
type conversion struct {
	into string
	rate float64
}

func (a *accounts) conversionOf(currency string) conversion {
	const sample = 1e12 // millionths, so that a rate's nine decimals all show
	known, isKnown := a.conversions[currency]
	if !isKnown {
		converted := a.rates.Convert(feed.Money{Micros: sample, Currency: currency})
		known = conversion{converted.Currency, float64(converted.Micros) / sample}
		a.conversions[currency] = known
	}
	return known
}

// compared has only the currency in which an offer is compared.
func (a *accounts) compared(o *match.Offer) feed.Money {
	return feed.Money{Currency: a.conversionOf(o.Cost.Currency).into}
}

// of returns the place of an offer's account, and the rate of its currency.
func (a *accounts) of(o *match.Offer) (place int, rate float64, err error) {
	key := accountKey{o.Supplier, o.Cost.Currency}
	place, isKnown := a.places[key]
	if !isKnown {
		terms, err := a.termsOf(key)
		if err != nil {
			return 0, 0, err
		}
		place, a.terms = len(a.terms), append(a.terms, terms)
		a.places[key] = place
	}
	return place, a.terms[place].Rate, nil
}

func (a *accounts) termsOf(key accountKey) (terms purchase.Terms, err error) {
	goods, given := a.conversionOf(key.currency), a.given[key.supplier]
	inCurrencyOfGoods := func(m feed.Money) float64 {
		if m.Micros == 0 || m.Currency == "" || m.Currency == key.currency || key.currency == "" {
			return float64(m.Micros)
		}
		own := a.conversionOf(m.Currency)
		if own.into != goods.into {
			err = fmt.Errorf("%w: the terms of %s are in %s, and its prices in %s; give a rate between them", compare.ErrRate, key.supplier, m.Currency, key.currency)
		}
		return math.Round(float64(m.Micros) * own.rate / goods.rate)
	}
	terms = purchase.Terms{
		Freight: inCurrencyOfGoods(given.Freight), FreeFrom: inCurrencyOfGoods(given.FreeFreightFrom),
		Minimum: inCurrencyOfGoods(given.MinOrderValue), Rate: goods.rate,
	}
	return terms, err
}
