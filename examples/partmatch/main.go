// Command partmatch matches suppliers' price files. Run it with -h, or see docs/command.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
)

const usage = `partmatch finds the rows of suppliers' price files that are the same part.

Usage:
  partmatch match [flags] FEED...         each part once, with every supplier's offer
  partmatch search [flags] QUERY FEED...  find a part by any spelling of its number, or by barcode
  partmatch read [flags] FEED             a feed's rows as they are understood
  partmatch learn [flags] FEED...         propose rules: prefixes, line codes, brand aliases
  partmatch backfill [flags] FEED...      fetch missing barcodes from product pages
  partmatch normalize [flags] NUMBER...   the key of each part number
  partmatch gtin [flags] CODE...          check barcodes

A FEED is delimited text, .jsonl, .xlsx or PIES .xml, plain or in .gz or .zip. Its name without
the extension is its supplier. Run "partmatch COMMAND -h" for a command's flags.
`

// A console is where a command reads and writes.
type console struct {
	in       io.Reader
	out, log io.Writer
}

// errUsage is a mistake in the command line, which has been explained already.
var errUsage = errors.New("usage")

func main() {
	os.Exit(run(context.Background(), console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

func run(ctx context.Context, c console, args []string) (exitCode int) {
	commands := map[string]func(context.Context, console, []string) error{
		"match": runMatch, "search": runSearch, "read": runRead, "learn": runLearn,
		"backfill": runBackfill, "normalize": runNormalize, "gtin": runGTIN,
	}
	switch {
	case len(args) == 0:
		fmt.Fprint(c.log, usage)
		return 2
	case len(args) == 2 && args[0] == "help" && commands[args[1]] != nil:
		args = []string{args[1], "-h"}
	case slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]):
		fmt.Fprint(c.out, usage)
		return 0
	case commands[args[0]] == nil:
		fmt.Fprintf(c.log, "partmatch: unknown command %q\n\n%s", args[0], usage)
		return 2
	}
	switch err := commands[args[0]](ctx, c, args[1:]); {
	case err == nil || errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	default:
		fmt.Fprintln(c.log, "partmatch:", printable(err.Error()))
		return 1
	}
}
