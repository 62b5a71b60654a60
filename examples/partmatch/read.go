package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/report"
)

func runRead(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "read [flags] FEED", "It prints the rows as they are understood, and says which column filled each field.")
	in, format := f.inputs(), f.format()
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if err := in.plan(paths); err != nil {
		return err
	}
	if len(in.list) != 1 {
		return f.Misuse("give one FEED")
	}
	if err = in.open(ctx); err == nil {
		err = map[string]func(io.Writer, *inputs) error{"table": readTable, "csv": readCSV, "jsonl": readJSON}[*format](c.Out, in)
	}
	if err := in.finish(err); err != nil {
		return err
	}
	var sources []string
	columns := in.list[0].supply.Feed.Columns()
	for _, field := range feed.Fields() {
		if header := columns[field]; header != "" {
			sources = append(sources, fmt.Sprintf("%s=%q", field, header))
		}
	}
	fmt.Fprintln(c.Log, "columns:", strings.Join(sources, " "))
	return nil
}

func readTable(w io.Writer, in *inputs) error {
	t := newTable(w)
	t.line("LINE", "SKU", "BRAND", "MPN", "GTIN", "COST", "LIST", "CORE", "PACK", "STOCK", "CONDITION", "TITLE")
	for r, err := range in.list[0].rows {
		if err != nil {
			return cmp.Or(err, t.flush())
		}
		t.line(strconv.Itoa(r.Line), r.SKU, r.Brand, r.MPN, strings.Trim(fmt.Sprint(r.GTINs), "[]"), r.Cost.String(), r.List.String(),
			r.Core.String(), cmp.Or(string(r.Unit), strings.TrimPrefix(strconv.Itoa(r.Pack), "0")), r.Stock.String(), string(r.Condition), r.Title)
	}
	return t.flush()
}

func readCSV(w io.Writer, in *inputs) error {
	var out *report.Writer[feed.Row] // it starts at the first row, when the extra columns are known
	var extra []string
	for r, err := range in.list[0].rows {
		if out == nil && err != nil {
			return err
		}
		if out == nil {
			extra = in.extraColumns()
			out = report.NewRowWriter(w, report.Options{Extra: extra})
		}
		if err == nil && len(in.list[0].extra) > len(extra) {
			err = fmt.Errorf("line %d has a column that the first row lacks; use -format jsonl", r.Line)
		}
		if err == nil {
			err = out.Write(&r)
		}
		if err != nil {
			return cmp.Or(err, out.Flush())
		}
	}
	if out == nil {
		out = report.NewRowWriter(w, report.Options{})
	}
	return out.Flush()
}

func readJSON(w io.Writer, in *inputs) error {
	out := report.NewRowWriter(w, report.Options{Format: report.JSONLines})
	for r, err := range in.list[0].rows {
		if err == nil {
			err = out.Write(&r)
		}
		if err != nil {
			return cmp.Or(err, out.Flush())
		}
	}
	return out.Flush()
}
