package bmecat

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/dated"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "pack", "min_order", "multiple", "condition",
	"with_tax", "valid_from", "valid_until"}

// An article has each part under its name of version 1.2 and that of 2005.
type article struct {
	Mode          string       `xml:"mode,attr"`
	ArticleID     string       `xml:"SUPPLIER_AID"`
	ProductID     string       `xml:"SUPPLIER_PID"`
	ArticleDetail *details     `xml:"ARTICLE_DETAILS"`
	ProductDetail *details     `xml:"PRODUCT_DETAILS"`
	ArticleOrder  *orderTerms  `xml:"ARTICLE_ORDER_DETAILS"`
	ProductOrder  orderTerms   `xml:"PRODUCT_ORDER_DETAILS"`
	ArticlePrices []priceSheet `xml:"ARTICLE_PRICE_DETAILS"`
	ProductPrices []priceSheet `xml:"PRODUCT_PRICE_DETAILS"`
	ArticleLinks  []reference  `xml:"ARTICLE_REFERENCE"`
	ProductLinks  []reference  `xml:"PRODUCT_REFERENCE"`
}

// A reference names another article by the supplier's SKU.
type reference struct {
	Type      string `xml:"type,attr"`
	ArticleID string `xml:"ART_ID_TO"`
	ProductID string `xml:"PROD_ID_TO"`
}

type typedText struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

type details struct {
	Titles        []string    `xml:"DESCRIPTION_SHORT"`
	EAN           string      `xml:"EAN"`
	Barcodes      []typedText `xml:"INTERNATIONAL_PID"`
	ArticleNumber string      `xml:"MANUFACTURER_AID"`
	ProductNumber string      `xml:"MANUFACTURER_PID"`
	Maker         string      `xml:"MANUFACTURER_NAME"`
	MakerID       string      `xml:"MANUFACTURER_IDREF"`
	ArticleStatus []typedText `xml:"ARTICLE_STATUS"`
	ProductStatus []typedText `xml:"PRODUCT_STATUS"`
}

type orderTerms struct {
	OrderUnit     string `xml:"ORDER_UNIT"`
	Content       string `xml:"NO_CU_PER_OU"`
	ContentUnit   string `xml:"CONTENT_UNIT"`
	PriceQuantity string `xml:"PRICE_QUANTITY"`
	Minimum       string `xml:"QUANTITY_MIN"`
	Interval      string `xml:"QUANTITY_INTERVAL"`
}

func (a *article) sku() string { return strings.TrimSpace(cmp.Or(a.ArticleID, a.ProductID)) }

func (r *reader) record(a *article, line int) feed.Record {
	d, terms := cmp.Or(a.ArticleDetail, a.ProductDetail, &details{}), cmp.Or(a.ArticleOrder, &a.ProductOrder)
	prices, statesBase := r.prices(a, number(terms.PriceQuantity))
	cost := dated.Choose(prices, r.CostTypes, r.currency, r.today)
	listTypes := slices.DeleteFunc([]string{"nrp", "net_list", grossList}, func(t string) bool { return t == cost.Type })
	list := dated.Choose(prices, listTypes, r.currency, r.today)
	minimum := terms.Minimum
	if cost.From > int(number(minimum)) {
		minimum = strconv.Itoa(cost.From)
	}
	typed := &feed.Row{Breaks: cost.Breaks, Relations: a.relations(), Discontinued: d.isRunningOut()}
	// A whole article must have its details, so an update without them can only be about the prices.
	typed.PricesOnly = r.isUpdate && a.ArticleDetail == nil && a.ProductDetail == nil || r.updatesPrices
	typed.StepsFromMinimum = math.Mod(number(minimum), number(terms.Interval)) != 0 && number(minimum) > 1
	if unit, _ := (cells.Units{}).Per(strings.TrimSpace(terms.OrderUnit)); unit.Count == 1 {
		typed.Unit = feed.Unit(unit.Measure).Measure()
	}
	if per := int(number(terms.PriceQuantity)); statesBase {
		typed.QuotedPer = 1
	} else if per > 1 {
		typed.QuotedPer = per
	}
	return feed.Record{Line: line, Names: columns, Typed: typed, Cells: []string{
		a.sku(), cmp.Or(d.Maker, r.makers[d.MakerID]), cmp.Or(d.ArticleNumber, d.ProductNumber), d.barcodes(), append(d.Titles, "")[0],
		cost.Text, list.Text, terms.pack(), aboveOne(minimum), aboveOne(terms.Interval), d.condition(),
		strconv.FormatBool(cost.Type == grossList), cost.Start, cost.End,
	}}
}

// number reads a factor or a quantity, which is 1 unless it is stated.
func number(text string) float64 {
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || !(n > 0 && n < 1e9) {
		return 1
	}
	return n
}

func aboveOne(text string) string {
	if n := math.Ceil(number(text)); n > 1 {
		return strconv.Itoa(int(n))
	}
	return ""
}

// pack counts only pieces: five litres in a can are no pack of five.
func (t *orderTerms) pack() string {
	if content := number(t.Content); measureOf(t.ContentUnit) != "" || content != math.Trunc(content) {
		return ""
	}
	return aboveOne(t.Content)
}

// measureOf reads a code of UN/ECE Recommendation 20. It is blank for pieces and packages.
func measureOf(code string) feed.Unit {
	unit, _ := cells.Units{}.Per(strings.TrimSpace(code))
	return feed.Unit(unit.Measure).Measure()
}

func (d *details) barcodes() string {
	var codes []string
	for _, code := range append(d.Barcodes, typedText{Text: d.EAN}) {
		if slices.Contains([]string{"", "gtin", "ean", "upc"}, strings.ToLower(code.Type)) && strings.TrimSpace(code.Text) != "" {
			codes = append(codes, strings.TrimSpace(code.Text))
		}
	}
	return strings.Join(codes, ";")
}

func (d *details) condition() string {
	for _, status := range slices.Concat(d.ArticleStatus, d.ProductStatus) {
		if status.Type == "used" || status.Type == "refurbished" || status.Type == "new" {
			return status.Type
		}
	}
	return ""
}

func (a *article) relations() (relations []feed.Relation) {
	kinds := map[string]feed.Field{"followup": feed.FieldReplacedBy, "similar": feed.FieldEquivalent}
	for _, r := range slices.Concat(a.ArticleLinks, a.ProductLinks) {
		if kind := kinds[r.Type]; kind != "" {
			relations = append(relations, feed.Relation{Kind: kind, Number: cmp.Or(r.ArticleID, r.ProductID)})
		}
	}
	return relations
}

func (d *details) isRunningOut() bool {
	return slices.ContainsFunc(slices.Concat(d.ArticleStatus, d.ProductStatus), func(status typedText) bool {
		return status.Type == "old_article" || status.Type == "old_product"
	})
}
