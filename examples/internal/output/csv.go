package output

import (
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

var valueColumns = []string{"cost", "stock", "currency", "pack", "list", "core", "title", "repaired_gtin", "backfill_gtin", "backfill_url"}

var termColumns = []string{"min_order", "multiple", "breaks", "warehouses"}

// RowColumns is the header for WriteRow, before any extra columns.
var RowColumns = slices.Concat([]string{"supplier", "sku", "brand", "mpn", "gtin", "condition"}, valueColumns, []string{"url", "line"}, termColumns)

// ProductColumns is the header for WriteProduct, before any extra columns.
var ProductColumns = slices.Concat([]string{"supplier", "sku", "product", "tier", "link", "reason", "brand", "mpn", "gtin", "condition"}, valueColumns, termColumns)

// WithExtra adds the names of passed-through columns to a header, marking those that it has already.
func WithExtra(header, extra []string) []string {
	header = slices.Clone(header)
	for _, name := range extra {
		for slices.Contains(header, name) {
			name = "extra_" + name
		}
		header = append(header, name)
	}
	return header
}

// WriteRow adds a row as it was understood.
func (c *CSV) WriteRow(r *feed.Row, extra []string) {
	line := appendCell(appendCell(c.w.AvailableBuffer(), r.Supplier), r.SKU)
	line = appendCell(appendValues(line, r, r.Condition), r.URL)
	line = append(strconv.AppendInt(line, int64(r.Line), 10), ',')
	c.write(appendExtra(line, r, extra))
}

// WriteProduct adds one record for each of a product's offers.
func (c *CSV) WriteProduct(p *match.Product, extra []string) {
	c.write(AppendProduct(c.w.AvailableBuffer(), p, extra))
}

// AppendProduct appends what WriteProduct writes.
func AppendProduct(dst []byte, p *match.Product, extra []string) []byte {
	for i := range p.Offers {
		o := &p.Offers[i]
		if len(extra) == 0 {
			if line, ok := appendUsualOffer(dst, p, o); ok {
				dst = line
				continue
			}
		}
		dst = appendOffer(dst, p, o, extra)
	}
	return dst
}

func appendOffer(dst []byte, p *match.Product, o *match.Offer, extra []string) []byte {
	for _, cell := range [...]string{o.Supplier, o.SKU, p.ID, p.Tier.String(), o.Link.String(), string(o.Reason)} {
		dst = appendCell(dst, cell)
	}
	return appendExtra(appendValues(dst, &o.Row, p.Condition), &o.Row, extra)
}

func appendCount(dst []byte, n int) []byte {
	if n > 0 {
		dst = strconv.AppendInt(dst, int64(n), 10)
	}
	return append(dst, ',')
}

// appendTerms writes breaks as "100=0.60 | 500=0.55", and warehouses as "North=0 | South=40".
func appendTerms(dst []byte, r *feed.Row) []byte {
	var breaks, warehouses []string
	for _, b := range r.Breaks {
		breaks = append(breaks, strconv.Itoa(b.From)+"="+b.Cost.Amount())
	}
	for _, w := range r.Warehouses {
		warehouses = append(warehouses, w.Name+"="+w.Stock.String())
	}
	dst = appendCount(appendCount(dst, r.MinOrder), r.Multiple)
	return appendCell(appendCell(dst, strings.Join(breaks, " | ")), strings.Join(warehouses, " | "))
}

// appendExtra ends a record with the terms and the passed-through columns.
func appendExtra(dst []byte, r *feed.Row, extra []string) []byte {
	dst = appendTerms(dst, r)
	for _, name := range extra {
		dst = appendCell(dst, r.Extra[name])
	}
	return endRecord(dst)
}

func appendValues(dst []byte, r *feed.Row, condition feed.Condition) []byte {
	dst = appendBarcodes(appendCell(appendCell(dst, r.Brand), r.MPN), r.GTINs...)
	dst = append(append(dst, condition...), ',')
	currency := r.Cost.Currency
	if currency == "" {
		if currency = r.List.Currency; currency == "" {
			currency = r.Core.Currency
		}
	}
	dst = appendMoney(dst, r.Cost, currency)
	dst, _ = r.Stock.AppendText(dst)
	dst = append(append(append(dst, ','), currency...), ',')
	if r.Pack > 0 {
		dst = strconv.AppendInt(dst, int64(r.Pack), 10)
	}
	dst = appendMoney(appendMoney(append(dst, ','), r.List, currency), r.Core, currency)
	dst = appendBarcodes(appendCell(dst, r.Title), r.Repaired...)
	if r.Backfill.GTIN.IsZero() {
		return append(dst, ",,"...)
	}
	return appendCell(appendBarcodes(dst, r.Backfill.GTIN), r.Backfill.URL)
}

// appendMoney names the currency only if it is not the row's.
func appendMoney(dst []byte, m feed.Money, currency string) []byte {
	if m.IsZero() {
		return append(dst, ',')
	}
	if dst = m.AppendAmount(dst); m.Currency != currency {
		dst = append(append(dst, ' '), m.Currency...)
	}
	return append(dst, ',')
}

func appendBarcodes(dst []byte, codes ...gtin.GTIN) []byte {
	for i, code := range codes {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst, _ = code.AppendText(dst)
	}
	return append(dst, ',')
}
