package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

func runBackfill(ctx context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "backfill -backfills FILE [flags] FEED...", "It fetches the product page of each row that has no barcode, and adds what it finds to the\n"+
		"-backfills file, for match to use. Say where the pages are with -url or -host, or in -config.")
	in := f.inputs()
	var given source.BackfillSite
	f.StringVar(&given.URL, "url", "", "the pages' `TEMPLATE`, with {sku}, {mpn} or {brand} in it")
	f.Func("host", "fetch the URLs in the feed's url column that are on this `HOST`; repeatable", func(host string) error {
		given.Hosts = append(given.Hosts, host)
		return nil
	})
	f.DurationVar(&given.Delay.Duration, "delay", 0, "the least `TIME` between requests (default 1s)")
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if err := in.plan(paths); err != nil {
		return err
	}
	name := in.settings.Backfills
	if name == "" {
		return f.Misuse("name the file to save to with -backfills")
	}
	if given.URL != "" || given.Hosts != nil {
		for _, each := range in.list {
			each.Backfill = &given
		}
	}
	if in.list = slices.DeleteFunc(in.list, func(each *input) bool { return each.Backfill == nil }); len(in.list) == 0 {
		return f.Misuse("say where the pages are with -url, -host or a backfill table in -config")
	}
	saved, err := cli.ReadFile(name, backfill.Read)
	if errors.Is(err, os.ErrNotExist) {
		saved, in.settings.Backfills, err = backfill.Saved{}, "", nil
	} else if err != nil {
		return err
	}
	// An interrupted run keeps what it found.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	if err := in.open(ctx); err != nil {
		return in.finish(err)
	}
	for _, each := range in.list {
		each.Backfill.Delay = cmp.Or(given.Delay, each.Backfill.Delay)
		err = errors.Join(err, findBarcodes(ctx, c.Log, each, saved))
	}
	return cmp.Or(writeFile(name, saved.Write), in.finish(err))
}

func findBarcodes(ctx context.Context, log io.Writer, in *input, saved backfill.Saved) error {
	tally, err := in.Backfill.Fetch(ctx, in.rows, func(row *feed.Row, found feed.Backfill, err error) {
		if err != nil {
			fmt.Fprintln(log, cli.Printable(fmt.Sprintf("%s SKU %q: %v", row.Supplier, row.SKU, err)))
		} else {
			saved[match.RefOf(row)] = backfill.EntryFor(row, found)
		}
	})
	fmt.Fprintf(log, "%s: %d barcodes found, %d pages had none to take, %d failed\n", in.name, tally.Found, tally.Without, tally.Failed)
	if err == nil && tally.Failed > 0 {
		err = fmt.Errorf("%s: %d pages could not be fetched; run it again to retry them", in.name, tally.Failed)
	}
	return err
}
