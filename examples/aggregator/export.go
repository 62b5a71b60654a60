package main

import (
	"context"
	"io"

	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/report"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

func (p program) runExport(ctx context.Context, c cli.Console, args []string) error {
	cmd := p.newCommand(c, "export [flags]", `Prints the catalog as "partmatch match -format csv" would for the same files.`)
	if _, err := cmd.parse(args, false); err != nil {
		return err
	}
	return cmd.withStore(ctx, func(db *store.Store) error {
		if err := cmd.configure(ctx, db); err != nil {
			return err
		}
		if _, err := db.Match(ctx); err != nil {
			return err
		}
		return db.Catalog.WhenMatched(ctx, func(catalog *postgres.Catalog) error { return export(ctx, catalog, c.Out) })
	})
}

func export(ctx context.Context, catalog *postgres.Catalog, w io.Writer) error {
	extra, err := catalog.ExtraColumns(ctx)
	if err != nil {
		return err
	}
	csv := report.NewProductWriter(w, report.Options{Extra: extra})
	for p, err := range catalog.All(ctx) {
		if err == nil {
			err = csv.Write(&p.Product)
		}
		if err != nil {
			return err
		}
	}
	return csv.Flush()
}
