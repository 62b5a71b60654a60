// Command aggregator keeps suppliers' feeds in PostgreSQL as one matched catalog, and keeps sales
// channels from selling what is out of stock. Run it with -h, or see docs/aggregator.md.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed/stock"
)

const usage = `aggregator keeps suppliers' feeds in PostgreSQL as one matched catalog.

Usage:
  aggregator load -supplier NAME [flags] [FILE]  load a feed or a stock file, and match
  aggregator export                              print the catalog as CSV
  aggregator serve [flags]                       run the pages, the schedules and the oversell guard
  aggregator status                              show stock ages, held feeds and channels
  aggregator listings -channel NAME FILE         map a channel's SKUs to offers or products
  aggregator retire -channel NAME                forget a channel that was renamed or removed

It uses DATABASE_URL, or else a private PostgreSQL in ./aggregator-data.
Run "aggregator COMMAND -h" for a command's flags.
`

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50) // a large feed's peak memory matters more than a little time
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	p := program{getenv: os.Getenv, useStore: openAndClose}
	os.Exit(p.run(ctx, cli.Console{Out: os.Stdout, Log: os.Stderr}, os.Args[1:]))
}

// A program is all that the commands take from their surroundings, beside the console.
type program struct {
	getenv   func(name string) string
	useStore func(ctx context.Context, db database, do func(*store.Store) error) error
}

// A database is what store.Open takes.
type database struct {
	url, dataDir string
	rule         stock.Rule
}

func openAndClose(ctx context.Context, db database, do func(*store.Store) error) error {
	opened, err := store.Open(ctx, db.url, db.dataDir, db.rule)
	if err != nil {
		return err
	}
	return errors.Join(do(opened), opened.Close())
}

func (p program) run(ctx context.Context, c cli.Console, args []string) (exitCode int) {
	c.Program = "aggregator"
	return cli.Run(ctx, c, usage, map[string]cli.Command{
		"load": p.runLoad, "export": p.runExport, "serve": p.runServe, "status": p.runStatus, "listings": p.runListings, "retire": p.runRetire,
	}, args)
}
