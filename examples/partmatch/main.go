// Command partmatch matches suppliers' price files. Run it with -h, or see docs/command.md.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

const usage = `partmatch finds the rows of suppliers' price files that are the same part.

Usage:
  partmatch match [flags] FEED...         each part once, with every supplier's offer
  partmatch audit [flags] FEED...         how right that match is: precision and recall
  partmatch search [flags] QUERY FEED...  find a part by number, brand, SKU, barcode or title, with what replaces it
  partmatch compare [flags] FEED...       who is cheapest for each part
  partmatch quote [flags] ORDER FEED...   price an order
  partmatch changes [flags] FEED...       what has changed since an earlier result
  partmatch decide [flags] FEED...        take an offer out of its product, or join two products
  partmatch inspect [flags] FILE          what each column is taken for, and a config for the file
  partmatch read [flags] FEED             a feed's rows as they are understood
  partmatch learn [flags] FEED...         propose rules: where the numbers are, sellers' codes, brand aliases
  partmatch backfill [flags] FEED...      fetch missing barcodes from product pages
  partmatch normalize [flags] NUMBER...   the key of each part number
  partmatch spell [flags] NUMBER...       how a supplier is likely to write each
  partmatch gtin [flags] CODE...          check barcodes

A FEED is delimited text, JSON, XML or an Excel workbook, plain or in .gz or .zip. Its name
without the extension is its supplier. Run "partmatch COMMAND -h" for a command's flags.
`

func main() {
	defer runtime.KeepAlive(tuneCollector(os.Args))
	os.Exit(run(context.Background(), cli.Console{In: os.Stdin, Out: os.Stdout, Log: os.Stderr}, os.Args[1:]))
}

// tuneCollector returns a ballast, which is never touched and so takes no memory. While it is kept, the collector
// does not run all the time on a small heap.
func tuneCollector(args []string) (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	// A catalog has few pointers, so collecting often costs less than fresh memory. What learning holds has many.
	percent := 20
	if slices.ContainsFunc(args, func(arg string) bool { return strings.TrimLeft(arg, "-") == "learn" }) {
		percent = 50
	}
	debug.SetGCPercent(percent)
	return make([]byte, 64<<20)
}

func run(ctx context.Context, c cli.Console, args []string) (exitCode int) {
	c.Program = "partmatch"
	return cli.Run(ctx, c, usage, map[string]cli.Command{
		"match": runMatch, "audit": runAudit, "search": runSearch, "read": runRead, "learn": runLearn, "decide": runDecide,
		"compare": runCompare, "quote": runQuote, "changes": runChanges,
		"inspect": runInspect, "backfill": runBackfill, "normalize": runNormalize, "spell": runSpell, "gtin": runGTIN,
	}, args)
}
