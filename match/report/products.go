package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// ReadProducts reads a result in CSV or JSON Lines, for compare.Since. It gives each product's id,
// brand and number, and each offer's name, unit cost, stock, breaks and core charge. The rows may be in any order.
func ReadProducts(r io.Reader) iter.Seq2[match.Product, error] {
	return func(yield func(match.Product, error) bool) {
		products, err := readProducts(r)
		if err != nil {
			yield(match.Product{}, err)
			return
		}
		for _, p := range products {
			p.RankOffers()
			if !yield(p, nil) {
				return
			}
		}
	}
}

func readProducts(r io.Reader) (products []match.Product, err error) {
	in, checkEnd := watchEnd(r)
	offers := readCSVOffers
	if first, _ := in.Peek(1); string(first) == "{" {
		offers = readJSONOffers
	}
	places := map[string]int{}
	for o, err := range offers(in) {
		if err != nil {
			return nil, err
		}
		if o.product == "" { // a line that someone added, such as a total
			continue
		}
		at, isKnown := places[o.product]
		if !isKnown {
			at = len(products)
			places[o.product] = at
			products = append(products, match.Product{ID: o.product})
		}
		p := &products[at]
		p.Brand, p.MPN = cmp.Or(p.Brand, o.Brand), cmp.Or(p.MPN, o.MPN)
		p.Offers = append(p.Offers, o.Offer)
	}
	return products, checkEnd()
}

type storedOffer struct {
	match.Offer
	product string
}

func parseAmount(amount, currency string) (feed.Money, error) {
	if amount == "" {
		return feed.Money{}, nil
	}
	mark := '.'
	if strings.LastIndex(amount, ",") > strings.LastIndex(amount, ".") { // a spreadsheet has saved it
		mark = ','
	}
	return feed.ParseMoney(amount, mark, currency)
}

func parseBreaks(cell, currency string) (breaks []feed.Break, err error) {
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' }) {
		from, amount, _ := strings.Cut(strings.TrimSpace(item), "=")
		var b feed.Break
		if b.From, err = strconv.Atoi(from); err != nil {
			return nil, fmt.Errorf("the break %.40q is not written as 100=0.60", item)
		}
		if b.Cost, err = parseAmount(amount, currency); err != nil {
			return nil, err
		}
		breaks = append(breaks, b)
	}
	return breaks, nil
}

func readCSVOffers(in *bufio.Reader) iter.Seq2[storedOffer, error] {
	return func(yield func(storedOffer, error) bool) {
		required := []string{"supplier", "sku", "product", "cost", "stock", "currency"}
		for rec, err := range feed.ReadTable(in, required, []string{"brand", "mpn", "pack", "inferred_pack", "unit", "caveats", "core", "breaks"}) {
			var o storedOffer
			if c := rec.Cells; err == nil {
				var errCost, errStock, errCore, errBreaks error
				o.Supplier, o.SKU, o.product, o.Brand, o.MPN = c[0], c[1], c[2], c[6], c[7]
				o.Cost, errCost = parseAmount(c[3], c[5])
				o.Stock, errStock = feed.ParseStock(c[4])
				o.Pack, _ = strconv.Atoi(c[8]) // blank for none
				o.Inferred.Pack, _ = strconv.Atoi(c[9])
				o.Unit = feed.Unit(c[10])
				o.Core, errCore = parseAmount(c[12], c[5])
				o.Breaks, errBreaks = parseBreaks(c[13], c[5])
				if err = errors.Join(errCost, errStock, errCore, errBreaks, o.Caveats.UnmarshalText([]byte(c[11]))); err != nil {
					err = fmt.Errorf("line %d: %w", rec.Line, err)
				}
			}
			if !yield(o, err) {
				return
			}
		}
	}
}

func readJSONOffers(in *bufio.Reader) iter.Seq2[storedOffer, error] {
	return func(yield func(storedOffer, error) bool) {
		lines := json.NewDecoder(in)
		for line := 1; lines.More(); line++ {
			var p Product
			if err := lines.Decode(&p); err != nil {
				yield(storedOffer{}, fmt.Errorf("line %d: not a product of an earlier result: %w", line, err))
				return
			}
			for _, written := range p.Offers {
				if !yield(storedOfferOf(&p, &written)) {
					return
				}
			}
		}
	}
}

func storedOfferOf(p *Product, written *Offer) (o storedOffer, err error) {
	amountOf := func(m Money) feed.Money {
		amount, errAmount := parseAmount(m.Amount, m.Currency)
		err = cmp.Or(err, errAmount)
		return amount
	}
	o.product, o.Supplier, o.SKU, o.Brand, o.MPN, o.Stock = p.ID, written.Supplier, written.SKU, p.Brand, p.MPN, written.Stock
	o.Unit, o.Caveats, o.Pack, o.Inferred.Pack = written.Unit, written.Caveats, written.Pack, written.Inferred.Pack
	o.Cost, o.Core = amountOf(written.Cost), amountOf(written.Core)
	o.UnsizedCase = written.UnitCost.Amount == ""
	for _, b := range written.Breaks {
		o.Breaks = append(o.Breaks, feed.Break{From: b.From, Cost: amountOf(b.Cost)})
	}
	return o, err
}
