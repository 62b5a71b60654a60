package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/report"
)

// A problemFile takes the problems of feeds that are read at the same time.
type problemFile struct {
	name string
	mu   sync.Mutex
	file *outputFile
	csv  *report.Writer[[]string]
}

func (f *problemFile) create() (err error) {
	if f.name == "" {
		return nil
	}
	if f.file, err = createOutput(f.name); err == nil {
		f.csv = report.NewRecordWriter(f.file, "supplier", "file", "line", "field", "cause", "text")
	}
	return err
}

func (f *problemFile) write(cells ...string) {
	if f.csv != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		_ = f.csv.Write(&cells) // Flush reports it
	}
}

func (f *problemFile) close(failure error) error {
	if f.csv == nil {
		return nil
	}
	return f.file.finish(cmp.Or(failure, f.csv.Flush()))
}

// A problemLog passes one file's problems on, and keeps the first few of each cause.
type problemLog struct {
	supplier, file             string
	rejects, badCells, skipped *problemFile
	skippedLines               []string // the first few
	causes                     []causeLog
}

func (in *inputs) problemLog(supplier, file string) *problemLog {
	return &problemLog{supplier: supplier, file: file, rejects: &in.rejects, badCells: &in.badCells, skipped: &in.skipped}
}

type causeLog struct {
	first feed.Problem
	lines []string
	count int
}

const linesShown = 5

func (l *problemLog) add(p feed.Problem) {
	i := slices.IndexFunc(l.causes, func(c causeLog) bool {
		return c.first.Field == p.Field && c.first.Rejected == p.Rejected && errors.Is(p.Err, c.first.Err)
	})
	if i < 0 {
		i, l.causes = len(l.causes), append(l.causes, causeLog{first: p})
	}
	c := &l.causes[i]
	if c.count++; c.count <= linesShown {
		c.lines = append(c.lines, strconv.Itoa(p.Line)+inSheet(p.Sheet))
	}
	to := l.badCells
	if p.Rejected {
		to = l.rejects
	}
	to.write(l.supplier, l.file+inSheet(p.Sheet), strconv.Itoa(p.Line), string(p.Field), p.Err.Error(), p.Text)
}

func (l *problemLog) skip(s feed.Skip) {
	if len(l.skippedLines) < linesShown {
		l.skippedLines = append(l.skippedLines, strconv.Itoa(s.Line))
	}
	l.skipped.write(l.supplier, l.file+inSheet(s.Sheet), strconv.Itoa(s.Line), "", s.Reason, s.Text)
}

func inSheet(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf(" (sheet %q)", name)
}

func (l *problemLog) report(w io.Writer, name string, stats feed.Stats, warnings []feed.Warning) {
	fmt.Fprintf(w, "%s: %d rows read, %d accepted, %d rejected", cli.Printable(name), stats.Read, stats.Accepted, stats.Rejected)
	if stats.Skipped > 0 {
		lines := strings.Join(l.skippedLines, ", ")
		if stats.Skipped > linesShown {
			lines += ", …; -skipped FILE lists them"
		}
		fmt.Fprintf(w, "; %d skipped as no offers (line %s)", stats.Skipped, lines)
	}
	if stats.Folded > 0 {
		fmt.Fprintf(w, "; %d more rows gave price breaks or warehouses", stats.Folded)
	}
	fmt.Fprintln(w)
	for _, warning := range warnings {
		fmt.Fprintln(w, "  warning:", cli.Printable(warning.Text))
	}
	for _, c := range l.causes {
		what := "bad " + string(c.first.Field)
		if c.first.Rejected {
			what = strings.TrimSuffix("rejected for their "+string(c.first.Field), " for their ")
		} else if c.first.Field == feed.FieldGTIN {
			what = "junk barcodes"
		}
		fmt.Fprintf(w, "  %d %s: %v; line %s: %.60q", c.count, what, c.first.Err, c.lines[0], c.first.Text)
		if len(c.lines) > 1 {
			fmt.Fprintf(w, ", line %s", strings.Join(c.lines[1:], ", line "))
		}
		if c.count > linesShown {
			fmt.Fprint(w, ", …")
		}
		fmt.Fprintln(w)
	}
	words := slices.SortedFunc(maps.Keys(stats.StockWords), func(a, b string) int {
		return cmp.Or(stats.StockWords[b]-stats.StockWords[a], strings.Compare(a, b))
	})
	for _, word := range words[:min(len(words), 10)] {
		fmt.Fprintf(w, "    unmapped stock word %.60q: %d rows\n", word, stats.StockWords[word])
	}
}
