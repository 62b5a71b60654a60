package compare

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// ErrRate is wrapped by every error about an exchange rate.
var ErrRate = errors.New("bad rate")

// Rates are the exchange rates that a user gives, all into one currency. The zero value has none,
// and then no two currencies are compared. It is a [flag.Value].
type Rates struct {
	into  string
	rates map[string]rate
}

type rate struct {
	text  string
	value *big.Rat
}

var rateText = regexp.MustCompile(`^([A-Z]{3}) *= *(\d{1,6}(?:\.\d{1,9})?) *([A-Z]{3})$`)

// Set adds rates written as "EUR=1.08USD", with commas between several.
func (r *Rates) Set(text string) error {
	for item := range strings.SplitSeq(strings.ToUpper(text), ",") {
		found := rateText.FindStringSubmatch(strings.TrimSpace(item))
		if found == nil {
			return fmt.Errorf("%w: %.40q is not written as EUR=1.08USD", ErrRate, item)
		}
		from, amount, into := found[1], found[2], found[3]
		value, _ := new(big.Rat).SetString(amount)
		switch {
		case value.Sign() == 0 || from == into:
			return fmt.Errorf("%w: %s needs two currencies, and an amount above zero", ErrRate, item)
		case r.into != "" && into != r.into:
			return fmt.Errorf("%w: %s is not into %s, as the others are", ErrRate, item, r.into)
		case r.rates == nil:
			r.rates = map[string]rate{}
		}
		r.into, r.rates[from] = into, rate{amount, value}
	}
	return nil
}

// String gives what Set takes.
func (r Rates) String() string {
	var items []string
	for _, from := range slices.Sorted(maps.Keys(r.rates)) {
		items = append(items, from+"="+r.rates[from].text+r.into)
	}
	return strings.Join(items, ",")
}

// Convert returns an amount in the rates' currency, to the nearest millionth. With no rate for it, it returns it as it is.
func (r Rates) Convert(m feed.Money) feed.Money {
	known, ok := r.rates[m.Currency]
	if !ok {
		return m
	}
	amount := new(big.Rat).Mul(known.value, new(big.Rat).SetInt64(m.Micros))
	amount.Add(amount, big.NewRat(1, 2))
	micros := new(big.Int).Div(amount.Num(), amount.Denom())
	if !micros.IsInt64() {
		return m
	}
	return feed.Money{Micros: micros.Int64(), Currency: r.into}
}
