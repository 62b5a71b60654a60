package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/postgres"
)

// loadAll matches once, after the last file. A file that is held stops nothing: its supplier's offers stay as they were.
func loadAll(ctx context.Context, catalog *postgres.Catalog, s settings, out io.Writer) error {
	for _, path := range s.files {
		file, err := read(path, out)
		if err != nil {
			return err
		}
		report, err := catalog.Take(ctx, file, postgres.TakeOptions{Force: s.force})
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if report.IsHeld() {
			fmt.Fprintf(out, "%s: %v. Apply it with -force.\n", file.Supplier, report.Err())
		} else {
			fmt.Fprintf(out, "%s: %v\n", file.Supplier, report.Counts)
		}
	}
	summary, err := catalog.Match(ctx)
	if err != nil {
		return err
	} else if summary != nil {
		fmt.Fprintln(out, "matched", summary)
	}
	suppliers, err := catalog.Suppliers(ctx)
	for _, supplier := range suppliers {
		if supplier.IsStale {
			fmt.Fprintf(out, "%s: its file is over %.0f hours old, so its stock counts as none\n", supplier.Name, supplier.Rule.MaxAge.Hours())
		}
	}
	return err
}

func read(path string, out io.Writer) (*intake.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	const mostShown = 10 // the counts tell of the rest
	problems := 0
	opened, err := source.Open("", path, source.Dialect{}, func(p feed.Problem) {
		if problems++; problems <= mostShown {
			fmt.Fprintf(out, "%s: %v\n", path, p)
		}
	})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	file, err := opened.Intake(intake.About{Date: info.ModTime()})
	for _, warning := range opened.Warnings() {
		fmt.Fprintf(out, "%s: warning: %q\n", path, warning.Text)
	}
	return file, err
}
