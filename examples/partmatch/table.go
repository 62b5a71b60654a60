package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"
	"text/tabwriter"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

// A table aligns its columns a page at a time, so that it never holds a whole feed.
type table struct {
	out   *bufio.Writer
	align *tabwriter.Writer
	lines int
}

func newTable(w io.Writer) *table {
	out := bufio.NewWriter(w)
	return &table{out: out, align: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
}

func (t *table) line(cells ...string) {
	for i := range cells {
		cells[i] = cli.Printable(cells[i])
	}
	fmt.Fprintln(t.align, strings.Join(cells, "\t"))
	if t.lines++; t.lines%1000 == 0 {
		t.align.Flush()
	}
}

func (t *table) flush() error { return cmp.Or(t.align.Flush(), t.out.Flush()) }

// writeProductTable puts the lines that more has for a product's id under it.
func writeProductTable(w io.Writer, products iter.Seq[match.Product], more map[string][]string) error {
	t := newTable(w)
	for p := range products {
		label := p.Tier.String()
		if p.Condition != feed.New {
			label += ", " + string(p.Condition)
		}
		t.line(strings.Join(strings.Fields(fmt.Sprintf("%s %s %s [%s]", p.Brand, p.MPN, p.Title, label)), " "))
		for i, o := range report.ProductOf(&p).Offers {
			mark, cost, stock, margin := "", cmp.Or(o.Cost.String(), "no price"), "stock "+cmp.Or(o.Stock.String(), "unknown"), ""
			if o.Best {
				mark = "*"
			}
			if units := p.Offers[i].Units(); units > 1 && o.UnitCost.Amount != "" {
				cost = fmt.Sprintf("%s (%s for %d)", p.Offers[i].UnitCost.Rounded(), o.Cost.Amount, units)
			}
			if o.Unit != "" && o.Cost.Amount != "" && p.Offers[i].Units() == 1 {
				cost += " per " + string(o.Unit)
			}
			if o.Core.Amount != "" {
				cost += " + " + o.Core.Amount + " core"
			}
			if o.Margin.Amount != "" {
				margin = fmt.Sprintf("margin %.0f%%", o.MarginPercent)
			}
			number, why := o.MPN, string(o.Reason)
			if number == "" && o.Inferred.MPN != "" {
				number = "(" + o.Inferred.MPN + ")"
			}
			if o.Warning != "" {
				why += "; warning: " + o.Warning
			}
			t.line(mark, o.Supplier, o.SKU, number, cost, stock, margin, why)
		}
		for _, line := range more[p.ID] {
			t.line("   " + line)
		}
		t.line()
	}
	if t.lines > 0 {
		t.line("* the lowest unit cost that is not out of stock, in each currency")
	}
	return t.flush()
}
