package main

import (
	"context"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

func runExport(ctx context.Context, c cli.Console, args []string) error {
	cmd := newCommand(c, "export [flags]", `Prints the catalog as "partmatch match -format csv" would for the same files.`)
	if _, err := cmd.parse(args, false); err != nil {
		return err
	}
	return cmd.withStore(ctx, func(db *store.Store) error {
		if err := cmd.configure(ctx, db); err != nil {
			return err
		}
		return db.Export(ctx, c.Out)
	})
}
