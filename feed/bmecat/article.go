package bmecat

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/dated"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "pack", "min_order", "multiple", "condition"}

// An article has each part under its name of version 1.2 and that of 2005.
type article struct {
	Mode          string       `xml:"mode,attr"`
	ArticleID     string       `xml:"SUPPLIER_AID"`
	ProductID     string       `xml:"SUPPLIER_PID"`
	ArticleDetail *details     `xml:"ARTICLE_DETAILS"`
	ProductDetail details      `xml:"PRODUCT_DETAILS"`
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
	Content       string `xml:"NO_CU_PER_OU"`
	ContentUnit   string `xml:"CONTENT_UNIT"`
	PriceQuantity string `xml:"PRICE_QUANTITY"`
	Minimum       string `xml:"QUANTITY_MIN"`
	Interval      string `xml:"QUANTITY_INTERVAL"`
}

type priceSheet struct {
	Start string `xml:"VALID_START_DATE"`
	End   string `xml:"VALID_END_DATE"`
	Dates []struct {
		Type string `xml:"type,attr"`
		Date string `xml:"DATE"`
	} `xml:"DATETIME"`
	ArticlePrices []price `xml:"ARTICLE_PRICE"`
	ProductPrices []price `xml:"PRODUCT_PRICE"`
}

type price struct {
	Type     string `xml:"price_type,attr"`
	Amount   string `xml:"PRICE_AMOUNT"`
	Currency string `xml:"PRICE_CURRENCY"`
	Factor   string `xml:"PRICE_FACTOR"`
	From     string `xml:"LOWER_BOUND"`
}

func (a *article) sku() string { return strings.TrimSpace(cmp.Or(a.ArticleID, a.ProductID)) }

func (r *reader) record(a *article, line int) feed.Record {
	d, terms := cmp.Or(a.ArticleDetail, &a.ProductDetail), cmp.Or(a.ArticleOrder, &a.ProductOrder)
	prices := r.prices(a, number(terms.PriceQuantity))
	cost := r.calendar.Choose(prices, r.CostTypes, r.currency)
	list := r.calendar.Choose(prices, slices.DeleteFunc([]string{"nrp", "net_list", "gros_list"}, func(t string) bool { return t == cost.Type }), r.currency)
	minimum := terms.Minimum
	if cost.From > int(number(minimum)) {
		minimum = strconv.Itoa(cost.From)
	}
	return feed.Record{Line: line, Names: columns, Breaks: cost.Breaks, Relations: a.relations(), Discontinued: d.isRunningOut(), Cells: []string{
		a.sku(), cmp.Or(d.Maker, r.makers[d.MakerID]), cmp.Or(d.ArticleNumber, d.ProductNumber), d.barcodes(), append(d.Titles, "")[0],
		cost.Text, list.Text, terms.pack(), aboveOne(minimum), aboveOne(terms.Interval), d.condition(),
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
	measures := []string{"MTR", "CMT", "MMT", "MTK", "MTQ", "LTR", "MLT", "KGM", "GRM"}
	if slices.Contains(measures, strings.TrimSpace(t.ContentUnit)) {
		return ""
	}
	return aboveOne(t.Content)
}

func (r *reader) prices(a *article, quantity float64) (all []dated.Price) {
	for _, sheet := range slices.Concat(a.ArticlePrices, a.ProductPrices) {
		for _, d := range sheet.Dates {
			switch d.Type {
			case "valid_start_date":
				sheet.Start = d.Date
			case "valid_end_date":
				sheet.End = d.Date
			}
		}
		for _, p := range slices.Concat(sheet.ArticlePrices, sheet.ProductPrices) {
			all = append(all, dated.Price{
				Type: p.Type, Amount: p.Amount, Currency: p.Currency, Factor: number(p.Factor) / quantity,
				From: int(math.Ceil(number(p.From))), Start: sheet.Start, End: sheet.End,
			})
		}
	}
	return all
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
