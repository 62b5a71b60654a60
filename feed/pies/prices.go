package pies

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/dated"
)

var (
	listTypes = []string{"LST", "RET"}
	coreTypes = strings.Fields("CC1 CRW CRJ CRG CR1 CR2 CR3 CR4 CR5 CR6 CR7 CR8 CR9 CRA CRB CRC CRD CRE CRF")
)

// A priceSheet has what its prices leave unsaid.
type priceSheet struct {
	segment
	PriceSheetNumber, CurrencyCode, EffectiveDate, ExpirationDate string
}

type pricing struct {
	priceSheet
	PriceType  string `xml:",attr"`
	PriceBreak quantity
	Price      struct {
		UOM    string `xml:",attr"`
		Amount string `xml:",chardata"`
	}
}

type quantity struct {
	UOM   string `xml:",attr"`
	Count string `xml:",chardata"`
}

// priceUnits are the codes of ANSI X12 element 639. Any other is for one piece.
var priceUnits = map[string]cells.Unit{
	"PD": {Count: 12}, "HP": {Count: 100}, "TP": {Count: 1000},
	"PF": {Measure: "ft", Count: 1}, "HF": {Measure: "ft", Count: 100}, "PY": {Measure: "yd", Count: 1},
	"PK": {Measure: "kg", Count: 1}, "PP": {Measure: "lb", Count: 1}, "PO": {Measure: "oz", Count: 1}, "PL": {Measure: "l", Count: 1},
}

func (r *reader) choose(prices []dated.Price, types []string) dated.Choice {
	return dated.Choose(prices, types, r.currency, r.today)
}

func (r *reader) prices(it *item) (all []dated.Price) {
	for _, p := range it.Prices {
		sheet, unit := r.sheets[p.PriceSheetNumber], priceUnits[p.Price.UOM]
		if p.isDeleted() || sheet.isDeleted() {
			continue
		}
		all = append(all, dated.Price{
			Type: p.PriceType, Amount: p.Price.Amount, Currency: cmp.Or(p.CurrencyCode, sheet.CurrencyCode),
			Factor: 1 / float64(max(unit.Count, 1)), Unit: feed.Unit(unit.Measure), From: it.eaches(p.PriceBreak),
			Start: cmp.Or(p.EffectiveDate, sheet.EffectiveDate, r.blanketDate), End: cmp.Or(p.ExpirationDate, sheet.ExpirationDate),
		})
	}
	return all
}

// withQuantityBreaks makes the prices of the type QPB the breaks of another.
func withQuantityBreaks(prices []dated.Price, costType string) []dated.Price {
	prices = slices.Clone(prices)
	for i, p := range prices {
		if p.Type == "QPB" && p.From > 1 && costType != "" {
			prices[i].Type = costType
		}
	}
	return prices
}

// eaches counts the pieces in so many dozens, or in so many of one of the item's packages.
func (it *item) eaches(q quantity) int {
	size := 1
	if unit, _ := (cells.Units{}).Per(q.UOM); unit.Measure == "" {
		size = max(unit.Count, 1)
	}
	for _, p := range it.Packages {
		if p.PackageUOM == q.UOM && q.UOM != "" && q.UOM != "EA" && !p.isDeleted() {
			size = max(wholeNumber(p.QuantityofEaches), size)
		}
	}
	return min(wholeNumber(q.Count)*size, cells.MaxCount-1)
}

func wholeNumber(text string) int {
	whole, _, _ := strings.Cut(strings.TrimSpace(text), ".")
	n, _ := strconv.Atoi(whole)
	return min(max(n, 0), cells.MaxCount)
}
