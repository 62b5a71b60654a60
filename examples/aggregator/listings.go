package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
)

func (p program) runListings(ctx context.Context, c cli.Console, args []string) error {
	cmd := p.newCommand(c, "listings -channel NAME [flags] FILE",
		"Imports a CSV file with the columns sku (the channel's), then supplier and supplier_sku or else\nproduct, and optionally pack (the units in one sale).")
	name := cmd.String("channel", "", "the channel's `NAME`; that of serve -webhook is webhook")
	var opts guard.ImportOptions
	cmd.BoolVar(&opts.Repin, "repin", false, "have each listing sell what its SKU names now, even if that is another part than it did")
	cmd.BoolVar(&opts.Replace, "replace", false, "remove the channel's other listings; each gets a last zero")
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
		standings, err := guard.ImportListings(ctx, db, *name, listings, opts)
		if err == nil {
			printImport(c.Out, *name, listings, standings)
		}
		return err
	})
}

func printImport(w io.Writer, channel string, listings []guard.Listing, standings []match.Standing) {
	const mostShown = 20
	byStanding := map[match.Standing][]guard.Listing{}
	for i, l := range listings {
		byStanding[standings[i]] = append(byStanding[standings[i]], l)
	}
	unknown, lapsed := byStanding["unknown"], byStanding["lapsed"]
	fmt.Fprintf(w, "%s: %d listings imported, of which %d name nothing in the catalog and sell none until they do\n", channel, len(listings), len(unknown))
	for _, l := range unknown[:min(len(unknown), mostShown)] {
		fmt.Fprintf(w, "  line %d: %q: no %s %q\n", l.Line, l.SKU, cli.Printable(cmp.Or(l.Offer.Supplier, "product")), cmp.Or(l.Offer.SKU, l.Product))
	}
	if len(lapsed) > 0 {
		fmt.Fprintf(w, "%s lapsed, and will sell none; status says why, and -repin sells what the SKUs name now\n", cli.Count(len(lapsed), "listing"))
	}
	for _, l := range lapsed[:min(len(lapsed), mostShown)] {
		fmt.Fprintf(w, "  line %d: %q: its SKU names another part\n", l.Line, l.SKU)
	}
}

func (p program) runRetire(ctx context.Context, c cli.Console, args []string) error {
	cmd := p.newCommand(c, "retire -channel NAME [flags]", "Forgets a channel that is no longer in the config, and deletes its listings.")
	name := cmd.String("channel", "", "the channel's `NAME`")
	to := cmd.String("to", "", "for a channel that was renamed, move its listings to this `NAME`")
	if _, err := cmd.parse(args, false); err != nil {
		return err
	} else if *name == "" || *name == *to {
		return cmd.Misuse("give -channel NAME, and another name with -to")
	}
	return cmd.withStore(ctx, func(db *store.Store) error {
		if err := guard.Retire(ctx, db, *name, *to); err != nil {
			return err
		}
		fmt.Fprintf(c.Out, "%s is retired\n", *name)
		return nil
	})
}
