package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

func runDecide(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "decide -decisions FILE [flags] FEED...",
		"It adds to FILE the decisions that take an offer out of its product, or that join two products.\nWith -pin, it notes in FILE what each offer is now, so that a decision lapses if its SKU is recycled.\nGive the flags and feeds that you match with.")
	m := newMatchRun(f)
	m.mayLackDecisions = true
	var out, join []match.Ref
	f.offers(&out, "take-out", "take the offer `SUPPLIER:SKU` out of its product")
	f.offers(&join, "join", "given twice, join the products of two offers, each `SUPPLIER:SKU`")
	pin := f.Bool("pin", false, "give every decision in the file the whole parts that its offers have now")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if counts := [2]int{len(out), len(join)}; *pin && counts != [2]int{} || !*pin && counts != [2]int{1, 0} && counts != [2]int{0, 2} {
		return f.Misuse("give -take-out once, or -join twice, or -pin")
	}
	catalog, err := m.catalog(ctx, paths)
	if err != nil {
		return err
	}
	if m.settings.Decisions == "" {
		return f.Misuse("name the -decisions FILE to add to")
	}
	if *pin {
		return pinDecisions(ctx, c.Log, catalog, m.settings.Decisions, m.opts.Decisions)
	}
	for _, ref := range slices.Concat(out, join) {
		if _, _, listed := catalog.Offer(ref); !listed {
			return fmt.Errorf("%s has no offer %q in these feeds", ref.Supplier, ref.SKU)
		}
	}
	var decisions []match.Decision
	if len(out) > 0 {
		_, decisions, err = catalog.Live().TakeOut(ctx, out[0])
	} else {
		_, decisions, err = catalog.Live().Join(ctx, join[0], join[1])
	}
	if err != nil {
		return err
	}
	if err := addDecisions(m.settings.Decisions, m.opts.Decisions, decisions); err != nil {
		return err
	}
	fmt.Fprintf(c.Log, "decisions added to %s: %d\n", m.settings.Decisions, len(decisions))
	return nil
}

func (f *flags) offers(refs *[]match.Ref, name, usage string) {
	f.Func(name, usage, func(text string) error {
		supplier, sku, ok := strings.Cut(text, ":")
		if !ok {
			return errors.New("write it as SUPPLIER:SKU")
		}
		*refs = append(*refs, match.Ref{Supplier: supplier, SKU: sku})
		return nil
	})
}

func pinDecisions(ctx context.Context, log io.Writer, catalog *match.Catalog, name string, decisions []match.Decision) error {
	decisions = slices.Clone(decisions)
	text, err := readDecisionsFile(name)
	if err = cmp.Or(err, catalog.PinDecisions(ctx, decisions)); err != nil {
		return err
	}
	if err := rewriteDecisions(name, text, decisions); err != nil {
		return err
	}
	fmt.Fprintf(log, "decisions in %s that have their parts: %d of %d\n", name, len(decisions)-len(slices.DeleteFunc(slices.Clone(decisions), match.Decision.IsPinned)), len(decisions))
	return nil
}

// readDecisionsFile returns no text for a file that is yet to be made.
func readDecisionsFile(name string) ([]byte, error) {
	if formatOf(name) == report.XLSX {
		return nil, fmt.Errorf("%s: only a CSV file can be added to; save it as one", name)
	}
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// addDecisions appends to a file with the columns that it writes. Any other it rewrites.
func addDecisions(name string, earlier, added []match.Decision) error {
	var more bytes.Buffer
	text, err := readDecisionsFile(name)
	if err = cmp.Or(err, report.WriteDecisions(&more, added)); err != nil {
		return err
	}
	header, records, _ := bytes.Cut(more.Bytes(), []byte("\n"))
	if !bytes.HasPrefix(text, append(header, '\n')) {
		return rewriteDecisions(name, text, slices.Concat(earlier, added))
	}
	return writeFile(name, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s\n%s", bytes.TrimRight(text, "\n"), records)
		return err
	})
}

// rewriteDecisions first makes a copy of the file's text.
func rewriteDecisions(name string, text []byte, decisions []match.Decision) error {
	if len(text) > 0 {
		if err := writeFile(name+".bak", func(w io.Writer) error { _, err := w.Write(text); return err }); err != nil {
			return err
		}
	}
	return writeFile(name, func(w io.Writer) error { return report.WriteDecisions(w, decisions) })
}
