package pies

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/dated"
	"github.com/partmatch/partmatch/gtin"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "condition", "stock", "min_order"}

type segment struct {
	MaintenanceType string `xml:",attr"`
}

func (s segment) isDeleted() bool { return s.MaintenanceType == "D" }

type item struct {
	segment
	PartNumber           string
	BrandLabel           string
	BrandAAIAID          string
	BrandID              string
	ItemLevelGTIN        string
	MinimumOrderQuantity string
	Descriptions         []struct {
		segment
		Code     string `xml:"DescriptionCode,attr"`
		Language string `xml:"LanguageCode,attr"`
		Text     string `xml:",chardata"`
	} `xml:"Descriptions>Description"`
	Prices   []pricing `xml:"Prices>Pricing"`
	Extended []struct {
		segment
		Code  string `xml:"EXPICode,attr"`
		Value string `xml:",chardata"`
	} `xml:"ExtendedInformation>ExtendedProductInformation"`
	Packages []struct {
		segment
		PackageLevelGTIN, PackageUOM, QuantityofEaches string
	} `xml:"Packages>Package"`
	Interchanges []interchange `xml:"PartInterchangeInfo>PartInterchange"`
}

// An interchange is another maker's numbers. Its brand is in attributes since PIES 7, and in elements before.
type interchange struct {
	segment
	LabelAttr  string `xml:"BrandLabel,attr"`
	AAIAIDAttr string `xml:"BrandAAIAID,attr"`
	IDAttr     string `xml:"BrandID,attr"`

	BrandLabel, BrandAAIAID string
	// TypeCode is O for a vehicle maker's number.
	TypeCode   string
	PartNumber []string
}

type pricing struct {
	segment
	priceSheet
	PriceType  string `xml:",attr"`
	PriceBreak string
	Price      struct {
		UOM    string `xml:",attr"`
		Amount string `xml:",chardata"`
	}
}

func (it *item) brand() string {
	return strings.TrimSpace(cmp.Or(strings.TrimSpace(it.BrandLabel), it.BrandAAIAID, it.BrandID))
}

// skus returns the SKU, and the one that version 1 made from the brand's name, which PIES 8.0 lacks.
func (it *item) skus() (sku, former string) {
	number := strings.TrimSpace(it.PartNumber)
	if number == "" {
		return "", ""
	}
	id := strings.TrimSpace(cmp.Or(it.BrandAAIAID, it.BrandID, it.brand()))
	return strings.TrimSpace(id + " " + number), strings.TrimSpace(it.brand() + " " + number)
}

func (r *reader) record(it *item, line int) feed.Record {
	prices := r.prices(it)
	cost := r.calendar.Choose(prices, r.CostTypes, r.currency)
	list := r.calendar.Choose(prices, []string{"LST", "RET"}, r.currency)
	core := r.calendar.Choose(prices, []string{"CC1", "CRW", "CRJ", "CRG", "CR1"}, r.currency)
	minimum := ""
	if n := max(quantity(it.MinimumOrderQuantity), cost.From); n > 1 {
		minimum = strconv.Itoa(n)
	}
	sku, former := it.skus()
	condition, stock := it.status()
	relations, discontinued := it.relations()
	return feed.Record{Line: line, Names: columns, Breaks: cost.Breaks, FormerSKU: former, Relations: relations, Discontinued: discontinued, Cells: []string{
		sku, it.brand(), it.PartNumber, it.barcodes(), it.title(), cost.Text, list.Text, core.Text, condition, stock, minimum,
	}}
}

func quantity(text string) int {
	whole, _, _ := strings.Cut(strings.TrimSpace(text), ".")
	n, _ := strconv.Atoi(whole)
	return n
}

func (r *reader) prices(it *item) (all []dated.Price) {
	for _, p := range it.Prices {
		if p.isDeleted() {
			continue
		}
		sheet := r.sheets[p.PriceSheetNumber]
		units := cmp.Or(map[string]float64{"PD": 12, "HP": 100, "HF": 100}[p.Price.UOM], 1)
		all = append(all, dated.Price{
			Type: p.PriceType, Amount: p.Price.Amount, Currency: cmp.Or(p.CurrencyCode, sheet.CurrencyCode), Factor: 1 / units,
			From: quantity(p.PriceBreak), Start: cmp.Or(p.EffectiveDate, sheet.EffectiveDate), End: cmp.Or(p.ExpirationDate, sheet.ExpirationDate),
		})
	}
	return all
}

// barcodes leaves out a box's code unless the code itself says that it is for a case:
// any other would pass for the single part's.
func (it *item) barcodes() string {
	var codes []string
	if own := strings.TrimSpace(it.ItemLevelGTIN); own != "" {
		codes = append(codes, own)
	}
	for _, p := range it.Packages {
		code, _ := gtin.Parse(p.PackageLevelGTIN)
		units := quantity(p.QuantityofEaches)
		isSingle := units == 1 || units == 0 && (p.PackageUOM == "" || p.PackageUOM == "EA")
		if !p.isDeleted() && p.PackageLevelGTIN != "" && (isSingle || code.IsCase()) {
			codes = append(codes, p.PackageLevelGTIN)
		}
	}
	return strings.Join(codes, ";")
}

func (it *item) title() string {
	for _, anyLanguage := range []bool{false, true} {
		for _, code := range []string{"TLE", "DES", "LAB", "INV", "SHO", "EXT", "ABR"} {
			for _, d := range it.Descriptions {
				if d.Code == code && !d.isDeleted() && (anyLanguage || d.Language == "" || strings.EqualFold(d.Language, "EN")) {
					return d.Text
				}
			}
		}
	}
	return ""
}

func (it *item) status() (condition, stock string) {
	unavailable := []string{"5", "8", "9"} // for a time, discontinued, obsolete
	for _, e := range it.Extended {
		switch value := strings.TrimSpace(e.Value); {
		case e.isDeleted():
		case e.Code == "PRC":
			condition = value
		case (e.Code == "REM" || e.Code == "REF") && value == "Y":
			condition = e.Code
		case e.Code == "LIF" && slices.Contains(unavailable, value):
			stock = "0"
		}
	}
	return condition, stock
}

func (it *item) relations() (relations []feed.Relation, discontinued bool) {
	kinds := map[string]feed.Field{"PTS": feed.FieldReplacedBy, "PTN": feed.FieldReplaces, "OEP": feed.FieldOE}
	ended := []string{"8", "9", "A"} // discontinued, obsolete, while stock lasts
	for _, e := range it.Extended {
		switch {
		case e.isDeleted():
		case kinds[e.Code] != "":
			relations = append(relations, feed.Relation{Kind: kinds[e.Code], Number: e.Value})
		case e.Code == "LIF":
			discontinued = slices.Contains(ended, strings.TrimSpace(e.Value))
		}
	}
	for _, other := range it.Interchanges {
		if other.isDeleted() {
			continue
		}
		kind := feed.FieldEquivalent
		if other.TypeCode == "O" {
			kind = feed.FieldOE
		}
		brand := cmp.Or(other.LabelAttr, other.BrandLabel, other.AAIAIDAttr, other.BrandAAIAID, other.IDAttr)
		for _, number := range other.PartNumber {
			relations = append(relations, feed.Relation{Kind: kind, Number: number, Brand: brand})
		}
	}
	return relations, discontinued
}
