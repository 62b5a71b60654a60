package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/config"
)

// inputs are the feeds of one run, and the flags that describe them.
type inputs struct {
	flags      *flags
	configFile string
	given      config.File    // by flags, which override the config file
	dialect    source.Dialect // likewise

	rejects, badCells, skipped problemFile
	outputs                    []*string

	settings config.File
	list     []*input
	// learns is true of a run that looks for numbers in other places than their column.
	learns bool
	// namedIn has, for each supplier that some setting is meant for, a file that names it.
	namedIn map[string]string
}

func (f *flags) inputs() *inputs {
	in := &inputs{flags: f, namedIn: map[string]string{}}
	in.outputs = []*string{&in.rejects.name, &in.badCells.name, &in.skipped.name}
	d := &in.dialect
	f.StringVar(&in.configFile, "config", "", "TOML `FILE` of per-supplier settings; with no FEED, its suppliers are read")
	f.StringVar(&d.Encoding, "encoding", "", "`NAME` of the text encoding, such as latin1 or windows-1251 (default UTF-8)")
	f.StringVar(&d.Delimiter, "delimiter", "", "the `CHAR` between cells, or tab (default: found from the header)")
	f.StringVar(&d.DecimalMark, "decimal", "", "the decimal `MARK`, . or , (default: found from the prices)")
	f.StringVar(&d.Currency, "currency", "", "the `CODE` of prices that name no currency (default: unknown)")
	f.Float64Var(&d.TaxRate, "tax-rate", 0, "take this `PERCENT` of tax off prices that are not stated to be net")
	f.Func("only", "read only the rows with this `HEADER=VALUE`; repeatable", func(text string) error {
		header, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("write it as Country=Germany")
		}
		d.Only = merged(d.Only, map[string]string{header: value})
		return nil
	})
	f.Func("sheet", "`NAME` of a workbook sheet to read, repeatable; * is all that hold offers", func(name string) error {
		d.Sheets = append(d.Sheets, name)
		return nil
	})
	f.StringVar(&d.Record, "record", "", "the XML `ELEMENT` that holds one offer (default: found from the file)")
	f.IntVar(&d.ImpliedDecimals, "implied-decimals", 0, "prices with no decimal mark have `N` decimals, as 967 is 9.67 with 2")
	f.BoolVar(&d.NoHeader, "no-header", false, "the first row is data; give positions, as in -col sku=#1")
	f.BoolVar(&d.ShortRows, "short-rows", false, "accept rows that leave off their last cells")
	f.BoolVar(&d.RepairBarcodes, "repair", false, "put back barcodes' lost leading zeros; such links are probable at most")
	f.BoolVar(&d.KeepExtra, "extra", false, "pass unrecognised columns through")
	f.Columns(d)
	f.StringVar(&in.given.Backfills, "backfills", "", "CSV `FILE` of barcodes saved by the backfill command")
	f.StringVar(&in.rejects.name, "rejects", "", "write each refused row, with its line and cause, to this CSV `FILE`")
	f.StringVar(&in.badCells.name, "bad-cells", "", "write each refused cell, with its line and cause, to this CSV `FILE`")
	f.StringVar(&in.skipped.name, "skipped", "", "write each skipped line, such as a heading, with its reason, to this CSV `FILE`")
	return in
}

func (f *flags) rules(m *config.Matching) {
	f.StringVar(&m.Rules, "rules", "", "CSV `FILE` of rules to add to the defaults")
	f.BoolVar(&m.NoDefaultRules, "no-default-rules", false, "use only the rules of -rules")
}

func (in *inputs) outputFlag(name, usage string) *string {
	in.outputs = append(in.outputs, in.flags.String(name, "", usage))
	return in.outputs[len(in.outputs)-1]
}

func merged[M ~map[K]V, K comparable, V any](base, over M) M {
	out := M{}
	maps.Copy(out, base)
	maps.Copy(out, over)
	return out
}

// plan reads the config file and settles each feed's settings.
func (in *inputs) plan(paths []string) (err error) {
	if in.configFile != "" {
		if in.settings, err = config.Load(in.configFile); err != nil {
			return err
		}
	}
	s, g := &in.settings, in.given
	s.Rules, s.Decisions, s.Backfills = cmp.Or(g.Rules, s.Rules), cmp.Or(g.Decisions, s.Decisions), cmp.Or(g.Backfills, s.Backfills)
	s.Brandless, s.NoDefaultRules = s.Brandless || g.Brandless, s.NoDefaultRules || g.NoDefaultRules
	s.Titles, s.Prefer = s.Titles || g.Titles, cmp.Or(g.Prefer, s.Prefer)
	if len(paths) == 0 {
		paths = slices.Sorted(maps.Keys(s.Suppliers))
	}
	if len(paths) == 0 {
		return in.flags.Misuse("give a FEED, or a -config with suppliers")
	}
	for _, path := range paths {
		name, supplier := in.supplierFor(path)
		if !namesAFeed(supplier) {
			return fmt.Errorf("supplier %s has no file in %s; add one, or name the feeds to read", name, in.configFile)
		}
		if i := slices.IndexFunc(in.list, func(other *input) bool { return other.name == name }); i >= 0 {
			return fmt.Errorf("%s and %s are both the supplier %s; rename one", in.list[i].File, path, name)
		}
		supplier.Dialect = in.override(supplier.Dialect, len(paths) > 1)
		in.list = append(in.list, &input{name: name, Supplier: supplier})
	}
	return nil
}

// supplierFor takes a configured supplier's name, or a file.
func (in *inputs) supplierFor(path string) (string, source.Supplier) {
	suppliers := in.settings.Suppliers
	if s, ok := suppliers[path]; ok && (namesAFeed(s) || !sameFile(path, path)) {
		return path, s
	}
	for _, name := range slices.Sorted(maps.Keys(suppliers)) {
		if sameFile(suppliers[name].File, path) {
			return name, suppliers[name]
		}
	}
	name := source.SupplierOf(path)
	s := suppliers[name]
	s.File, s.Scrape = path, nil
	return name, s
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && x.Mode().IsRegular() && os.SameFile(x, y)
}

func (in *inputs) override(d source.Dialect, severalFeeds bool) source.Dialect {
	g := in.dialect
	d.Encoding, d.Delimiter, d.DecimalMark = cmp.Or(g.Encoding, d.Encoding), cmp.Or(g.Delimiter, d.Delimiter), cmp.Or(g.DecimalMark, d.DecimalMark)
	d.Currency, d.Record, d.ImpliedDecimals = cmp.Or(g.Currency, d.Currency), cmp.Or(g.Record, d.Record), cmp.Or(g.ImpliedDecimals, d.ImpliedDecimals)
	d.TaxRate = cmp.Or(g.TaxRate, d.TaxRate)
	if g.Only != nil {
		d.Only = merged(d.Only, g.Only)
	}
	if g.Sheets != nil {
		d.Sheet, d.Sheets = "", g.Sheets
	}
	if g.Warehouses != nil {
		d.Warehouses = g.Warehouses
	}
	d.NoHeader, d.ShortRows = d.NoHeader || g.NoHeader, d.ShortRows || g.ShortRows
	d.RepairBarcodes, d.KeepExtra = d.RepairBarcodes || g.RepairBarcodes, d.KeepExtra || g.KeepExtra
	d.Columns, d.Names = merged(d.Columns, nil), map[feed.Field]string{}
	for field, header := range g.Columns {
		if severalFeeds && isHeader(header) { // it applies to the feeds that have it
			d.Names[field] = header
		} else {
			d.Columns[field] = header
		}
	}
	return d
}

func isHeader(column string) bool { return column != "-" && !strings.HasPrefix(column, "#") }

// rules reads the rule file.
func (in *inputs) rules() (config.Rules, error) {
	rules, err := in.settings.ReadRules()
	for _, each := range in.list {
		each.Normalizer = rules.Normalizer
	}
	for _, r := range rules.Learn.Table.Rules {
		if r.Supplier != "" {
			in.namedIn[r.Supplier] = in.settings.Rules
		}
	}
	return rules, err
}

// filesRead returns the names of those that no output may replace, with some more.
func (in *inputs) filesRead(more ...string) []string {
	s := in.settings
	read := append(more, in.configFile, s.Rules, s.Decisions, s.Backfills)
	for _, each := range in.list {
		read = append(read, each.File, each.Stock.File)
	}
	return read
}

// createProblemFiles first checks all outputs. alsoRead are further files that none may overwrite.
func (in *inputs) createProblemFiles(alsoRead ...string) error {
	read := in.filesRead(alsoRead...)
	for i, out := range in.outputs {
		if slices.ContainsFunc(read, func(name string) bool { return sameFile(name, *out) }) {
			return fmt.Errorf("%s is read by this run, so writing to it would lose it; name another file", *out)
		}
		if *out != "" && slices.ContainsFunc(in.outputs[:i], func(other *string) bool { return *other == *out }) {
			return fmt.Errorf("%s is named for two outputs", *out)
		}
	}
	return cmp.Or(in.rejects.create(), in.badCells.create(), in.skipped.create())
}

func (in *inputs) closeProblemFiles(failure error) error {
	return cmp.Or(in.rejects.close(failure), in.badCells.close(failure), in.skipped.close(failure))
}

// open opens every feed.
func (in *inputs) open(ctx context.Context, alsoRead ...string) error {
	s := in.settings
	if err := in.createProblemFiles(alsoRead...); err != nil {
		return err
	}
	backfills, err := s.ReadBackfills()
	if err != nil {
		return err
	}
	for ref := range backfills {
		in.namedIn[ref.Supplier] = s.Backfills
	}
	for _, each := range in.list {
		if err := each.open(ctx, in, backfills); err != nil {
			return err
		}
	}
	return nil
}

// finish closes the files and, if the feeds were read, reports on them. It returns the first error.
func (in *inputs) finish(readErr error) error {
	for _, each := range in.list {
		each.close()
	}
	if err := cmp.Or(readErr, in.closeProblemFiles(readErr)); err != nil {
		return err
	}
	currencyMatters := in.statesAnyCurrency()
	for _, each := range in.list {
		each.report(in.flags.Console.Log, in, currencyMatters)
	}
	for _, field := range slices.Sorted(maps.Keys(in.dialect.Columns)) {
		header := in.dialect.Columns[field]
		if len(in.list) > 1 && isHeader(header) && !slices.ContainsFunc(in.list, func(each *input) bool { return each.reads(field, header) }) {
			return fmt.Errorf("-col %s=%s: no feed has that column", field, header)
		}
	}
	if len(in.list) > 1 {
		in.warnOfAbsentSuppliers()
	}
	return nil
}

// warnOfAbsentSuppliers catches a feed whose file was renamed, and so lost its rules or settings.
func (in *inputs) warnOfAbsentSuppliers() {
	for name, s := range in.settings.Suppliers {
		if namesAFeed(s) { // so it is read, or was left out on purpose
			delete(in.namedIn, name)
		} else {
			in.namedIn[name] = in.configFile
		}
	}
	for _, each := range in.list {
		delete(in.namedIn, each.name)
	}
	for _, name := range slices.Sorted(maps.Keys(in.namedIn)) {
		fmt.Fprintf(in.flags.Console.Log, "warning: no feed is named %.50q, so what %s says of it was not used\n", name, in.namedIn[name])
	}
}

// namesAFeed is false for settings that wait for a feed to be named on the command line.
func namesAFeed(s source.Supplier) bool { return s.File != "" || s.Scrape != nil }
