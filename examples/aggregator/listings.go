package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

func runListings(ctx context.Context, c cli.Console, args []string) error {
	cmd := newCommand(c, "listings -channel NAME [flags] FILE",
		"Imports a CSV file with the columns sku (the channel's), then supplier and supplier_sku or else\nproduct, and optionally pack (the units in one sale).")
	name := cmd.String("channel", "", "the channel's `NAME`; that of serve -webhook is webhook")
	replace := cmd.Bool("replace", false, "remove the channel's other listings; each gets a last zero")
	file, err := cmd.parse(args, true)
	if err != nil {
		return err
	} else if *name == "" || file == "" {
		return cmd.Misuse("give -channel NAME and a FILE")
	} else if _, known := cmd.Channels[*name]; !known && cmd.configFile != "" && *name != "webhook" {
		return fmt.Errorf("%s has no channel %s", cmd.configFile, *name)
	}
	listings, err := cli.ReadFile(file, guard.ReadListings)
	if err != nil {
		return err
	}
	return cmd.withStore(ctx, func(db *store.Store) error {
		unknown, err := guard.ImportListings(ctx, db, *name, listings, *replace)
		if err != nil {
			return err
		}
		fmt.Fprintf(c.Out, "%s: %d listings imported, of which %d name nothing in the catalog and sell none until they do\n", *name, len(listings), len(unknown))
		for _, l := range unknown[:min(len(unknown), 20)] {
			fmt.Fprintf(c.Out, "  line %d: %q: no %s %q\n", l.Line, l.SKU, cli.Printable(cmp.Or(l.Offer.Supplier, "product")), cmp.Or(l.Offer.SKU, l.Product))
		}
		return nil
	})
}
