// Command metasearch sends one query to several sources at once, and prints one merged answer.
// With no -source it asks sample sources of its own. See docs/metasearch.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "metasearch:", cli.Printable(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	var request match.Request
	var sources []source
	flags := flag.NewFlagSet("metasearch [flags] NUMBER", flag.ContinueOnError)
	flags.StringVar(&request.Brand, "brand", "", "the part's `BRAND`, which tells each source's code for it")
	flags.BoolVar(&request.Reman, "reman", false, "let remanufactured parts answer too")
	deadline := flags.Duration("deadline", time.Second, "how long to wait for all the sources")
	rulesFile := flags.String("rules", "", "the rule `FILE` that \"partmatch learn\" wrote")
	flags.Func("source", "ask `NAME=URL`, with the number added as the parameter q; repeatable", func(text string) error {
		s, err := parseSource(text)
		sources = append(sources, s)
		return err
	})
	if err := flags.Parse(args); err != nil {
		return err
	}
	if request.Query = strings.Join(flags.Args(), " "); normalize.Number(request.Query).IsZero() {
		return errors.New("give a part number after the flags, such as: -brand Acme 18-B5032")
	}
	rules, err := cli.ReadFile(*rulesFile, normalize.ReadRules)
	if err != nil {
		return err
	}
	if len(sources) == 0 {
		var stop func()
		sources, stop = startSamples()
		defer stop()
		rules = append(rules, sampleRules...)
	}
	if request.Normalizer, err = normalize.New(normalize.Options{Rules: rules}); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(ctx, *deadline)
	defer cancel()
	results, troubles := askAll(ctx, sources, request)
	answer := match.Merge(request, results, result.row)
	return show(out, answer, append(troubles, answer.Rejected...))
}

func show(out io.Writer, answer match.Answer[result], troubles []error) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		for i := range cells {
			cells[i] = cli.Printable(cells[i])
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t "))
	}
	list := func(heading string, hits []match.Hit[result]) {
		for _, hit := range hits {
			line(heading + ": " + strings.Join(strings.Fields(hit.Brand+" "+hit.MPN+" "+hit.Title), " "))
			for _, o := range hit.Offers {
				note := o.Payload.Delivery
				if o.SuspectPrice {
					note += " (far below the others: it may be another part)"
				}
				line("", o.Supplier, o.MPN, o.Cost.String(), "stock "+o.Stock.String(), note)
			}
		}
	}
	if len(answer.Exact) == 0 {
		line("No source that answered has that very part.")
	}
	list("Found", answer.Exact)
	list("Near, but not it", answer.Near)
	list("Remanufactured or used", answer.Reman)
	list("Something else", answer.Other)
	for _, trouble := range troubles {
		line(trouble.Error())
	}
	return table.Flush()
}
