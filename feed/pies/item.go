package pies

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "condition", "stock", "min_order", "multiple",
	"with_tax", "valid_from", "valid_until"}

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
	MinimumOrderQuantity quantity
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
	// TypeCode, and since PIES 7 the grade, is O for a vehicle maker's number.
	TypeCode   string
	Grade      string `xml:"QualityGradeLevel,attr"`
	PartNumber []string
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
	cost := r.choose(withQuantityBreaks(prices, r.choose(prices, r.CostTypes).Type), r.CostTypes)
	list, core := r.choose(prices, listTypes), r.choose(prices, coreTypes)
	step := it.eaches(it.MinimumOrderQuantity) // the manual has orders go in multiples of the minimum
	sku, former := it.skus()
	condition, stock := it.status()
	typed := &feed.Row{FormerSKU: former, Breaks: cost.Breaks, Unit: cost.Unit}
	typed.Relations, typed.Discontinued = it.relations()
	return feed.Record{Line: line, Names: columns, Typed: typed, Cells: []string{
		sku, it.brand(), it.PartNumber, it.barcodes(), it.title(), cost.Text, list.Text, core.Text, condition, stock,
		strconv.Itoa(max(step, cost.From)), strconv.Itoa(step), "no", cost.Start, cost.End,
	}}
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
		units := wholeNumber(p.QuantityofEaches)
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
	unavailable := []string{"0", "1", "3", "4", "5", "8", "9"} // not yet on sale, unavailable for a time, discontinued, obsolete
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
		if other.TypeCode == "O" || other.Grade == "O" {
			kind = feed.FieldOE
		}
		brand := cmp.Or(other.LabelAttr, other.BrandLabel, other.AAIAIDAttr, other.BrandAAIAID, other.IDAttr)
		for _, number := range other.PartNumber {
			relations = append(relations, feed.Relation{Kind: kind, Number: number, Brand: brand})
		}
	}
	return relations, discontinued
}
