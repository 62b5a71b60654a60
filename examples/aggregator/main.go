// Command aggregator keeps suppliers' feeds in PostgreSQL as one matched catalog, and keeps sales
// channels from selling what is out of stock. Run it with -h, or see docs/aggregator.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/partmatch/partmatch/examples/internal/cli"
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
	os.Exit(run(ctx, cli.Console{Out: os.Stdout, Log: os.Stderr, Getenv: os.Getenv}, os.Args[1:]))
}

func run(ctx context.Context, c cli.Console, args []string) (exitCode int) {
	c.Program = "aggregator"
	return cli.Run(ctx, c, usage, map[string]cli.Command{
		"load": runLoad, "export": runExport, "serve": runServe, "status": runStatus, "listings": runListings, "retire": runRetire,
	}, args)
}
