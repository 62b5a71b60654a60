package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/quote"
)

// Quote returns a table with a row for each line of an order, or for each share of a split one, and one of the totals by supplier.
func Quote(q quote.Quote) (lines, totals Table) {
	lines = Table{Name: "order", columns: []column{
		{"line", numberKind}, {"query", textKind}, {"quantity", numberKind}, {"status", textKind}, {"supplier", textKind}, {"sku", textKind},
		{"brand", textKind}, {"mpn", textKind}, {"title", proseKind}, {"packs", numberKind}, {"pack", numberKind}, {"pack_cost", numberKind},
		{"total", numberKind}, {"currency", textKind}, {"core", numberKind}, {"stock", numberKind}, {"runner_up", textKind}, {"runner_up_total", numberKind},
		{"runner_up_currency", textKind}, {"notes", proseKind}, {"product", textKind}, {"rates", textKind},
		{"found_by", textKind}, {"designators", textKind}, {"stock_as_of", textKind},
	}}
	lines.Rows = func(add func(...string)) error {
		rates := q.Rates.String()
		for i := range q.Lines {
			add(lineCells(&q.Lines[i], rates)...)
		}
		return nil
	}
	totals = Table{Name: "totals", columns: []column{
		{"supplier", textKind}, {"lines", numberKind}, {"total", numberKind}, {"currency", textKind}, {"core", numberKind},
		{"freight", numberKind}, {"landed", numberKind}, {"notes", proseKind},
	}}
	totals.Rows = func(add func(...string)) error {
		for _, o := range q.Orders {
			note := ""
			if !o.CanBeSent() {
				note = "not ordered: it is " + o.Lacks.String() + " below the minimum"
			}
			add(o.Supplier, strconv.Itoa(o.Lines), o.Goods.Amount(), o.Goods.Currency, o.Cores.Amount(), o.Freight.Amount(), o.Landed.Amount(), note)
		}
		for _, goods := range q.Total.Goods {
			add(totalCells(&q, goods)...)
		}
		return nil
	}
	return lines, totals
}

func lineCells(l *quote.PricedLine, rates string) []string {
	none := new(quote.Choice)
	p, c, next := cmp.Or(l.Product, &match.Product{Title: l.Title}), cmp.Or(l.Choice, none), cmp.Or(l.RunnerUp, none)
	packs, pack, stock, asOf := "", "", c.Stock, ""
	if l.Choice != nil {
		packs, pack = strconv.Itoa(c.Packs), strconv.Itoa(c.Units())
	}
	if c.Stale != nil {
		stock, asOf = c.Stale.Stock, c.Stale.AsOf.UTC().Format(time.RFC3339)
	}
	return []string{
		strconv.Itoa(l.Number), l.Query, strconv.Itoa(l.Quantity), string(l.Status), c.Supplier, c.SKU, p.Brand, p.MPN, p.Title,
		packs, pack, c.PackCost.Amount(), c.Total.Amount(), c.Total.Currency, c.CoreTotal.Amount(),
		stock.String(), next.Supplier, next.Total.Amount(), next.Total.Currency, strings.Join(l.Notes, "; "), p.ID, rates,
		string(l.FoundBy), l.Designators, asOf,
	}
}

// totalCells are those of the sum of all orders in one currency.
func totalCells(q *quote.Quote, goods feed.Money) []string {
	amountAmong := func(sums []feed.Money) string {
		if at := slices.IndexFunc(sums, func(m feed.Money) bool { return m.Currency == goods.Currency }); at >= 0 {
			return sums[at].Amount()
		}
		return ""
	}
	places := map[int]bool{}
	for _, l := range q.Lines {
		if l.Choice != nil && q.Rates.Convert(l.Choice.PackCost).Currency == goods.Currency {
			places[l.Place] = true
		}
	}
	for _, l := range q.Lines {
		if l.Status == "below minimum" {
			delete(places, l.Place)
		}
	}
	note := ""
	if q.IsBestFound {
		note = "the best plan found; there were too many to try all"
	}
	return []string{
		"(all)", strconv.Itoa(len(places)), goods.Amount(), goods.Currency,
		amountAmong(q.Total.Cores), amountAmong(q.Total.Freight), amountAmong(q.Total.Landed), note,
	}
}

// PurchaseOrders yields each supplier's name, with the order to send it. That has the supplier's own SKUs and
// wording, a quantity in its packs, and nothing of other suppliers. An order below its supplier's minimum is left out.
func PurchaseOrders(q quote.Quote) iter.Seq2[string, Table] {
	columns := []column{
		{"sku", textKind}, {"quantity", numberKind}, {"brand", textKind}, {"mpn", textKind}, {"title", proseKind},
		{"pack", numberKind}, {"unit", textKind}, {"pack_cost", numberKind}, {"total", numberKind}, {"currency", textKind}, {"core", numberKind},
	}
	return func(yield func(string, Table) bool) {
		sendable := group.Where(q.Orders, quote.PurchaseOrder.CanBeSent)
		for orders := range group.Runs(sendable, func(a, b *quote.PurchaseOrder) bool { return a.Supplier == b.Supplier }) {
			rows := func(add func(...string)) error {
				for _, o := range orders {
					for _, c := range o.Items {
						add(c.SKU, strconv.Itoa(c.Packs), c.Brand, c.MPN, c.Title, strconv.Itoa(c.Units()), string(c.Unit),
							c.PackCost.Amount(), c.Total.Amount(), c.Total.Currency, c.CoreTotal.Amount())
					}
				}
				return nil
			}
			if !yield(orders[0].Supplier, Table{Name: "purchase order", columns: columns, Rows: rows}) {
				return
			}
		}
	}
}

// FileName returns one for a supplier's purchase order that is safe in a folder and in a header. No two suppliers get the same.
func FileName(supplier string, format Format) string {
	var name strings.Builder
	for i, r := range supplier {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || i > 0 && strings.ContainsRune("-_. ", r) {
			name.WriteRune(r)
		} else {
			fmt.Fprintf(&name, "%%%X", string(r))
		}
	}
	return name.String() + "." + string(format)
}
