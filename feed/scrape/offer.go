package scrape

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

var columns = []string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "currency", "pack", "stock", "condition", "url",
	"min_order", "multiple", "per", "sale", "unit", "with_tax", "valid_from", "valid_until"}

type cells map[feed.Field]string

func (c cells) record() feed.Record {
	rec := feed.Record{Names: columns}
	for _, name := range columns {
		rec.Cells = append(rec.Cells, c[feed.Field(name)])
	}
	return rec
}

// An offer is what structured data says of one thing for sale. Its prices have a decimal point.
type offer struct {
	cells
	productID, ownURL string
	breaks            []feed.Break
	badPrice          string // kept to be reported, if no good one turns up
}

func (o *offer) isPriced() bool { return o.cells[feed.FieldCost] != "" }

var (
	pointNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)
	// firstAmount finds the price in text such as "Now £1 299.00 - £1 499.00".
	firstAmount = regexp.MustCompile(`([A-Z]{0,3}[$€£¥₹₽₴]|\b[A-Z]{3})?[\s\x{a0}]*(\d+(?:[.,'\s\x{a0}\x{202f}]\d{3})*(?:[.,]\d+)?)[\s\x{a0}]*([$€£₽₴]|zł|Kč|kr|руб|грн|[A-Z]{3}\b)?`)
)

// readPrice returns a number with a decimal point, or "", and the currency that the text names.
func readPrice(text string) (amount, sign string) {
	found := firstAmount.FindStringSubmatch(text)
	switch {
	case pointNumber.MatchString(text): // schema.org prescribes the decimal point
		amount = text
	case found != nil && !strings.HasPrefix(text, "-"):
		const anyCurrency = "XXX"
		price, err := feed.ParseMoney(found[2], 0, anyCurrency)
		if errors.Is(err, feed.ErrAmbiguousNumber) { // a shop window shows no tenths of a cent
			price, _ = feed.ParseMoney(strings.NewReplacer(",", "", ".", "").Replace(found[2]), 0, anyCurrency)
		}
		amount, sign = price.Amount(), cmp.Or(found[1], found[3])
	}
	if strings.Trim(amount, "0.") == "" {
		return "", ""
	}
	return amount, sign
}

// setPrice keeps the first price that it is given.
func (o *offer) setPrice(text, currency string) {
	amount, sign := readPrice(text)
	switch {
	case o.isPriced():
	case amount == "":
		o.badPrice = cmp.Or(o.badPrice, text)
	default:
		o.cells[feed.FieldCost] = amount
		for _, code := range []string{currency, sign} {
			if _, err := feed.ParseMoney("1 "+code, '.', ""); err == nil && o.cells["currency"] == "" {
				o.cells["currency"] = code
			}
		}
	}
}

// complete fills an offer's blanks from another description of it.
func (o *offer) complete(other offer) {
	if !o.isPriced() && other.isPriced() {
		delete(o.cells, "currency")
		o.breaks = other.breaks
	}
	hasOwnPrice := o.isPriced()
	// A SKU that users have stored may be made of the brand and the number, and must not change.
	isNamed := o.cells[feed.FieldMPN] != "" && o.cells[feed.FieldSKU] == ""
	for field, text := range other.cells {
		if hasOwnPrice && slices.Contains(priceTerms, field) {
			continue
		}
		if o.cells[field] == "" && (!isNamed || field != feed.FieldSKU && field != feed.FieldBrand) {
			o.cells[field] = text
		}
	}
	o.productID, o.badPrice = cmp.Or(o.productID, other.productID), cmp.Or(o.badPrice, other.badPrice)
}

// name is the best of the offer's own identifiers, or "".
func (o *offer) name() string {
	number := ""
	if mpn := o.cells[feed.FieldMPN]; mpn != "" {
		number = strings.TrimSpace(o.cells[feed.FieldBrand] + " " + mpn)
	}
	barcode, _, _ := strings.Cut(o.cells[feed.FieldGTIN], ";")
	return cmp.Or(o.cells[feed.FieldSKU], number, o.productID, barcode)
}

// nameByURL makes a SKU of an address, without a login, and short enough to be one.
func nameByURL(page *url.URL, own string) string {
	const longest = 200
	u, err := page.Parse(own)
	if err != nil {
		u = new(*page)
	}
	u.User = nil
	name := u.String()
	if len(name) > longest {
		name = fmt.Sprintf("%s~%.8x", name[:longest], sha256.Sum256([]byte(name)))
	}
	return name
}

func (o *offer) record() feed.Record {
	priced := o.isPriced()
	if !priced {
		o.cells[feed.FieldCost] = o.badPrice
	}
	rec := o.cells.record()
	rec.Numbers = make([]string, len(columns))
	rec.Numbers[slices.Index(columns, "list")] = o.cells["list"]
	if priced {
		rec.Typed = &feed.Row{Breaks: o.breaks}
		rec.Numbers[slices.Index(columns, "cost")] = o.cells[feed.FieldCost]
	}
	return rec
}
