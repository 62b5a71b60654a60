package pies

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

var columns = []string{"brand", "mpn", "gtin", "title", "cost", "list", "core", "condition", "stock"}

type item struct {
	MaintenanceType string `xml:",attr"`
	PartNumber      string
	BrandLabel      string
	BrandAAIAID     string
	BrandID         string
	ItemLevelGTIN   string
	Descriptions    []struct {
		Code     string `xml:"DescriptionCode,attr"`
		Language string `xml:"LanguageCode,attr"`
		Text     string `xml:",chardata"`
	} `xml:"Descriptions>Description"`
	Prices   []pricing `xml:"Prices>Pricing"`
	Extended []struct {
		Code  string `xml:"EXPICode,attr"`
		Value string `xml:",chardata"`
	} `xml:"ExtendedInformation>ExtendedProductInformation"`
	Packages []struct {
		MaintenanceType  string `xml:",attr"`
		PackageLevelGTIN string
	} `xml:"Packages>Package"`
}

type pricing struct {
	MaintenanceType string `xml:",attr"`
	PriceType       string `xml:",attr"`
	CurrencyCode    string
	EffectiveDate   string
	PriceBreak      string
	Price           struct {
		UOM    string `xml:",attr"`
		Amount string `xml:",chardata"`
	}
}

func (it *item) cells(currency string, opts Options) []string {
	barcodes := []string{it.ItemLevelGTIN}
	for _, p := range it.Packages {
		if p.MaintenanceType != "D" && p.PackageLevelGTIN != "" {
			barcodes = append(barcodes, p.PackageLevelGTIN)
		}
	}
	condition, stock := it.status()
	return []string{
		cmp.Or(strings.TrimSpace(it.BrandLabel), it.BrandAAIAID, it.BrandID), it.PartNumber,
		strings.TrimPrefix(strings.Join(barcodes, ";"), ";"), it.title(),
		it.price(currency, opts.CostTypes), it.price(currency, []string{"LST", "RET"}),
		it.price(currency, []string{"CC1", "CRW", "CRJ", "CRG", "CR1"}), condition, stock,
	}
}

func (it *item) title() string {
	for _, anyLanguage := range []bool{false, true} {
		for _, code := range []string{"TLE", "DES", "LAB", "INV", "SHO", "EXT", "ABR"} {
			for _, d := range it.Descriptions {
				if d.Code == code && (anyLanguage || d.Language == "" || strings.EqualFold(d.Language, "EN")) {
					return d.Text
				}
			}
		}
	}
	return ""
}

func (it *item) status() (condition, stock string) {
	for _, e := range it.Extended {
		switch value := strings.TrimSpace(e.Value); {
		case e.Code == "PRC":
			condition = value
		case (e.Code == "REM" || e.Code == "REF") && value == "Y":
			condition = e.Code
		case e.Code == "LIF" && slices.Contains([]string{"5", "8", "9"}, value):
			stock = "0"
		}
	}
	return condition, stock
}

// price returns, as text per each, the first of the types that the item has. Within a type it
// prefers the file's currency, the smallest quantity break, and the latest effective date.
func (it *item) price(currency string, types []string) string {
	foreign := func(p pricing) int {
		if p.CurrencyCode == "" || p.CurrencyCode == currency {
			return 0
		}
		return min(len(currency), 1)
	}
	for _, priceType := range types {
		prices := slices.DeleteFunc(slices.Clone(it.Prices), func(p pricing) bool {
			return p.PriceType != priceType || p.MaintenanceType == "D"
		})
		if len(prices) == 0 {
			continue
		}
		p := slices.MinFunc(prices, func(a, b pricing) int {
			return cmp.Or(foreign(a)-foreign(b), len(a.PriceBreak)-len(b.PriceBreak),
				cmp.Compare(a.PriceBreak, b.PriceBreak), cmp.Compare(b.EffectiveDate, a.EffectiveDate))
		})
		amount := p.Price.Amount
		if per := map[string]int64{"PD": 12, "HP": 100}[p.Price.UOM]; per > 0 {
			if m, err := feed.ParseMoney(amount, '.', "XXX"); err == nil && !m.IsZero() {
				m.Micros = (m.Micros + per/2) / per
				amount = m.Amount()
			}
		}
		if strings.TrimSpace(amount) != "" {
			return amount + " " + cmp.Or(p.CurrencyCode, currency)
		}
	}
	return ""
}
