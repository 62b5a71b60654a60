package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

type quoteRun struct {
	*buyingRun
	orderFile    string
	orderDialect source.Dialect
	options      quote.Options
	folder       string
}

func newQuoteRun(c cli.Console) *quoteRun {
	f := newFlags(c, "quote [flags] ORDER FEED...",
		"ORDER is a table, such as a cart or a bill of materials, or lines such as \"2 x Acme 18-B5032\".\n"+
			"Give - to read it from standard input. -reman lets a remanufactured part fill a line.")
	q := &quoteRun{buyingRun: newBuyingRun(f), orderDialect: source.Dialect{Columns: map[feed.Field]string{}}}
	f.BoolVar(&q.options.Split, "split", false, "let several offers fill one line")
	f.IntVar(&q.options.Times, "times", 1, "multiply every quantity by `N`, as for N builds")
	f.StringVar(&q.folder, "orders", "", "write each supplier's purchase order into this `DIR`: CSV, or a workbook with -format xlsx")
	f.StringVar(&q.orderDialect.Sheet, "order-sheet", "", "`NAME` of the order's sheet (default: the first that holds an order)")
	f.Func("order-col", "read the order's `FIELD=HEADER`, repeatable. The fields are query, brand, mpn, sku, supplier, gtin,\n"+
		"title, quantity, designators, not_fitted, fitted, alternate_mpn and alternate_brand", func(text string) error {
		field, header, _ := strings.Cut(text, "=")
		if header == "" {
			return errors.New("write it as FIELD=HEADER, such as mpn=Value")
		}
		q.orderDialect.Columns[feed.Field(strings.ToLower(field))] = header
		return nil
	})
	return q
}

func runQuote(ctx context.Context, c cli.Console, args []string) error {
	q := newQuoteRun(c)
	args, err := q.flags.Arguments(args)
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return q.flags.Misuse("give an ORDER and the feeds")
	case q.options.Times < 1:
		return q.flags.Misuse("-times is 1 or more")
	}
	q.orderFile = args[0]
	order, err := q.readOrder()
	if err != nil {
		return err
	}
	catalog, err := q.catalog(ctx, args[1:])
	if err != nil {
		return err
	}
	q.options.Rates, q.options.Reman, q.options.Terms = q.rates, *q.reman, map[string]feed.OrderTerms{}
	for _, in := range q.list {
		if q.options.Terms[in.name], err = in.OrderTerms(); err != nil {
			return err
		}
	}
	priced, err := quote.Price(ctx, catalog, order, q.options)
	if err != nil {
		return err
	}
	summarizeQuote(c.Log, priced, len(order))
	if err := q.writeOrders(priced); err != nil {
		return err
	}
	lines, totals := report.Quote(priced)
	hidden := allBut("brand", "mpn", "title", "pack", "pack_cost", "runner_up_currency", "product", "rates", "found_by", "designators", "stock_as_of")
	return q.write(lines, hidden, totals)
}

// readOrder says how it reads the order, so that a wrong choice of sheet or column shows.
func (q *quoteRun) readOrder() ([]quote.Line, error) {
	dialect := q.orderDialect
	dialect.Encoding = q.dialect.Encoding
	read := func(r io.Reader) ([]quote.Line, error) {
		order, remarks, err := cli.ReadOrder(r, q.orderFile, dialect)
		for _, remark := range remarks {
			fmt.Fprintln(q.flags.Console.Log, "order:", cli.Printable(remark))
		}
		if errors.Is(err, feed.ErrColumn) {
			err = fmt.Errorf("%w, or name it with -order-col", err)
		}
		return order, err
	}
	if q.orderFile == "-" {
		return read(q.flags.Console.In)
	}
	return cli.ReadFile(q.orderFile, read)
}

func summarizeQuote(log io.Writer, priced quote.Quote, lines int) {
	counts := map[quote.Status]int{}
	var statuses []quote.Status
	for _, l := range priced.Lines {
		if counts[l.Status]++; counts[l.Status] == 1 && l.Status != quote.Priced {
			statuses = append(statuses, l.Status)
		}
	}
	fmt.Fprintf(log, "%d of %d lines priced\n", priced.Total.Lines, lines)
	for _, status := range statuses {
		fmt.Fprintf(log, "  %s: %d\n", status, counts[status])
	}
	if counts["currencies differ"] > 0 {
		fmt.Fprintln(log, "  where currencies differ, give a rate to choose by, as in -rate EUR=1.08USD; where one is unknown, set the supplier's currency")
	}
	if counts["no part number"] == lines {
		fmt.Fprintln(log, "  if a column holds the part numbers, name it, as in -order-col mpn=Value")
	}
	if priced.IsBestFound {
		fmt.Fprintln(log, "  this is the best found: there were too many plans to try all")
	}
}

// writeOrders checks every file before it writes any.
func (q *quoteRun) writeOrders(priced quote.Quote) error {
	if q.folder == "" {
		return nil
	}
	format := report.CSV
	if *q.format == string(report.XLSX) {
		format = report.XLSX
	}
	var paths []string
	var tables []report.Table
	for supplier, table := range report.PurchaseOrders(priced) {
		path := filepath.Join(q.folder, report.FileName(supplier, format))
		if q.isRead(path) {
			return fmt.Errorf("%s is read by this run, so writing to it would lose it; name another folder", path)
		}
		if slices.ContainsFunc(paths, func(other string) bool { return strings.EqualFold(other, path) }) {
			return fmt.Errorf("%s and another supplier have names that differ only in case, so one order might replace the other", supplier)
		}
		paths, tables = append(paths, path), append(tables, table)
	}
	const usualMode = 0o755
	if err := os.MkdirAll(q.folder, usualMode); err != nil {
		return err
	}
	for i, path := range paths {
		if err := writeFile(path, func(w io.Writer) error { return report.Write(w, format, tables[i]) }); err != nil {
			return err
		}
	}
	fmt.Fprintf(q.flags.Console.Log, "%s written to %s\n", cli.Count(len(paths), "purchase order"), q.folder)
	return q.setAsideOldOrders(paths)
}

func (q *quoteRun) isRead(path string) bool {
	return slices.ContainsFunc(q.filesRead(q.orderFile, *q.previous, *q.ids), func(name string) bool { return sameFile(name, path) })
}

// setAsideOldOrders renames those of an earlier plan that this one has not replaced, so that nothing is ordered twice.
func (q *quoteRun) setAsideOldOrders(written []string) error {
	for _, in := range q.list {
		for _, format := range []report.Format{report.CSV, report.XLSX} {
			path := filepath.Join(q.folder, report.FileName(in.name, format))
			if slices.Contains(written, path) || !sameFile(path, path) || q.isRead(path) {
				continue
			}
			if err := os.Rename(path, path+".old"); err != nil {
				return err
			}
			fmt.Fprintf(q.flags.Console.Log, "%s is no part of this plan, and is now %[1]s.old\n", cli.Printable(path))
		}
	}
	return nil
}
