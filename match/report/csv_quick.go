package report

import (
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/because"
	"github.com/partmatch/partmatch/match/internal/csvcell"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// This file only saves time. Most products are a few offers of which nothing was worked out, and that have
// nothing in the columns after the title. It writes those straight from a catalog's packed rows, and
// gives up at any other. TestACatalogIsWrittenAsItsProductsAre holds it to the columns and to the ranking of offers.

const mostPlainOffers = 8

// A plainWriter is for one goroutine.
type plainWriter struct {
	catalog batch.View[match.Product]
	// matching has the cells of a tier, a link and its reason.
	matching *[rules.Exact + 1][rules.ByOwnOffer + 1]string
	// end is the blank cells after the title.
	end string

	id     []byte
	offers [mostPlainOffers]plainOffer
}

type plainOffer struct {
	row  uint32
	cost int64
}

func newPlainWriter(c *match.Catalog, columns layout) plainWriter {
	w := plainWriter{catalog: batch.Open(c), matching: new([rules.Exact + 1][rules.ByOwnOffer + 1]string)}
	for tier := range w.matching {
		for link := range rules.ByOwnOffer + 1 {
			cells := []byte(match.Tier(tier).String() + "," + match.Tier(link.Tier()).String() + ",")
			w.matching[tier][link] = string(csvcell.Append(cells, because.Linked(link)))
		}
	}
	blank := len(columns.columns()) - len(newLayout(names(), matching(), values()).columns())
	w.end = strings.Repeat(",", blank-1) + "\n"
	return w
}

func (w *plainWriter) appendProduct(dst []byte, product int) (longer []byte, isPlain bool) {
	w.catalog.ReadAhead(&w.catalog.Products, uint32(product))
	offers, isPlain := w.ranked(w.catalog.Products.Members(uint32(product)))
	if !isPlain {
		return dst, false
	}
	w.id = w.catalog.AppendID(w.id[:0], product)
	for _, o := range offers {
		dst = w.appendOffer(dst, o.row)
	}
	return dst, true
}

// ranked is false unless the offers are plain, and any several are priced in one currency with no wide gap.
func (w *plainWriter) ranked(rows []uint32) (offers []plainOffer, arePlain bool) {
	if len(rows) > mostPlainOffers {
		return nil, false
	}
	offers = w.offers[:len(rows)]
	currency := ""
	for i, row := range rows {
		packed := w.catalog.Row(row)
		cost, pack := packed.Cost()
		isComparable := cost > 0 && pack <= 1 && (i == 0 || packed.Currency == currency)
		if !packed.IsOrdinary() || packed.SecondMPN() != "" || !isAsStated(w.catalog.Outcome(row)) || len(rows) > 1 && !isComparable {
			return nil, false
		}
		currency = packed.Currency
		at := i
		for ; at > 0 && offers[at-1].cost > cost; at-- {
			offers[at] = offers[at-1]
		}
		offers[at] = plainOffer{row, cost}
	}
	return offers, len(offers) == 1 || !rules.MayHavePriceGap(offers[0].cost, offers[len(offers)-1].cost)
}

func isAsStated(o *rules.Outcome) bool {
	hasOwnNumber := !o.IsReadOut()
	hasOwnBrand := !o.BrandInCell && o.BrandFrom == rowplace.InNumber
	return hasOwnNumber && hasOwnBrand && !o.PackInTitle && !o.UnsizedCase
}

func (w *plainWriter) appendOffer(dst []byte, row uint32) []byte {
	packed, outcome := w.catalog.Row(row), w.catalog.Outcome(row)
	dst = csvcell.Append(dst, packed.Supplier)
	dst = csvcell.Append(dst, packed.SKU())
	dst = append(dst, w.id...)
	dst = append(dst, w.matching[outcome.Tier][outcome.Link]...)
	dst = csvcell.Append(dst, packed.Brand)
	dst = csvcell.Append(dst, packed.MPN())
	dst, _ = packed.FirstBarcode().AppendText(dst)
	dst = append(dst, ',')
	dst = append(dst, outcome.Condition.Name()...)
	cost, list := packed.Prices()
	dst = cost.AppendAmount(append(dst, ','))
	dst, _ = packed.Stock().AppendText(append(dst, ','))
	dst = csvcell.Append(append(dst, ','), packed.Currency)
	if _, pack := packed.Cost(); pack > 0 {
		dst = strconv.AppendInt(dst, int64(pack), 10)
	}
	dst = list.AppendAmount(append(dst, ','))
	dst = csvcell.Append(append(dst, ',', ','), packed.Title()) // after no core charge
	return append(dst, w.end...)
}
