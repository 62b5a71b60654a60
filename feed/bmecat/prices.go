package bmecat

import (
	"cmp"
	"math"
	"slices"

	"github.com/partmatch/partmatch/feed/internal/dated"
)

// grossList is the one type of price that includes tax.
const grossList = "gros_list"

// validity is given by elements of its own since version 2005, and by DATETIME before.
type validity struct {
	Start string `xml:"VALID_START_DATE"`
	End   string `xml:"VALID_END_DATE"`
	Dates []struct {
		Type string `xml:"type,attr"`
		Date string `xml:"DATE"`
	} `xml:"DATETIME"`
}

func (v validity) period() (start, end string) {
	start, end = v.Start, v.End
	for _, d := range v.Dates {
		switch d.Type {
		case "valid_start_date":
			start = d.Date
		case "valid_end_date":
			end = d.Date
		}
	}
	return start, end
}

// defaults are what the header says for the prices that do not.
type defaults struct {
	validity
	Currency    string   `xml:"CURRENCY"`
	Factor      string   `xml:"PRICE_FACTOR"`
	Territories []string `xml:"TERRITORY"`
}

type priceSheet struct {
	validity
	ArticlePrices []price `xml:"ARTICLE_PRICE"`
	ProductPrices []price `xml:"PRODUCT_PRICE"`
}

type price struct {
	Type        string   `xml:"price_type,attr"`
	Amount      string   `xml:"PRICE_AMOUNT"`
	Currency    string   `xml:"PRICE_CURRENCY"`
	Factor      string   `xml:"PRICE_FACTOR"`
	From        string   `xml:"LOWER_BOUND"`
	Territories []string `xml:"TERRITORY"`
	// BaseFactor is how many order units make the unit that the price is for.
	BaseFactor string `xml:"PRICE_BASE>PRICE_UNIT_FACTOR"`
}

// prices gives each for one order unit. quantity is how many of those the article's prices are for,
// unless one states a base of its own.
func (r *reader) prices(a *article, quantity float64) (all []dated.Price, statesBase bool) {
	usualStart, usualEnd := r.defaults.period()
	isHome := func(territory string) bool { return slices.Contains(r.defaults.Territories, territory) }
	for _, sheet := range slices.Concat(a.ArticlePrices, a.ProductPrices) {
		start, end := sheet.period()
		if start+end == "" {
			start, end = usualStart, usualEnd
		}
		for _, p := range slices.Concat(sheet.ArticlePrices, sheet.ProductPrices) {
			per := quantity
			if p.BaseFactor != "" {
				per, statesBase = number(p.BaseFactor), true
			}
			all = append(all, dated.Price{
				Type: p.Type, Amount: p.Amount, Currency: p.Currency, Factor: number(cmp.Or(p.Factor, r.defaults.Factor)) / per,
				From: int(math.Ceil(number(p.From))), Start: start, End: end,
				IsElsewhere: len(p.Territories) > 0 && !slices.ContainsFunc(p.Territories, isHome),
			})
		}
	}
	return all, statesBase
}
