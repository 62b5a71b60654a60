package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match/config"
	"github.com/partmatch/partmatch/normalize"
)

func runSpell(_ context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "spell -rules FILE -supplier NAME [-brand BRAND] [NUMBER...]",
		"It prints a line for each number: the supplier's likely spellings of it, best first, with tabs between.\n"+
			"With no NUMBER it reads standard input, one to a line. Get the rules from \"partmatch learn\".")
	var m config.Matching
	f.rules(&m)
	supplier := f.String("supplier", "", "spell as the supplier with this `NAME` does")
	brand := f.String("brand", "", "the `BRAND` of the numbers, which tells the supplier's code")
	numbers, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if *supplier == "" {
		return f.Misuse("name a supplier with -supplier")
	}
	rules, err := m.ReadRules()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.Out)
	areWhole := true
	err = eachArgumentOrLine(c, numbers, func(number string) {
		spellings, isWhole := rules.Normalizer.Spellings(*supplier, *brand, number)
		areWhole = areWhole && isWhole
		for i := range spellings {
			spellings[i] = cli.Printable(spellings[i])
		}
		fmt.Fprintln(out, strings.Join(spellings, "\t"))
	})
	err = cmp.Or(out.Flush(), err)

	isNamed := slices.ContainsFunc(rules.Entries, func(e normalize.Entry) bool { return e.Supplier == *supplier })
	switch {
	case !isNamed:
		fmt.Fprintf(c.Log, "no rule names the supplier %q, so these are only the usual spellings\n", *supplier)
	case !areWhole && *brand == "":
		fmt.Fprintf(c.Log, "the list is not whole: %q has a code for each brand, so give -brand\n", *supplier)
	case !areWhole:
		fmt.Fprintf(c.Log, "the list is not whole: %q has a code for each brand, and the rules have none for %q\n", *supplier, *brand)
	}
	return err
}
