package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
)

// flags is a command's flag set.
type flags struct {
	*flag.FlagSet
	console console
	help    string
}

func newFlags(c console, synopsis, about string) *flags {
	name, _, _ := strings.Cut(synopsis, " ")
	f := &flags{flag.NewFlagSet(name, flag.ContinueOnError), c, fmt.Sprintf("Usage: partmatch %s\n\n%s\n\nFlags:\n", synopsis, about)}
	f.SetOutput(c.log)
	f.Usage = func() {}
	return f
}

// parse returns the arguments. Flags may come after them too.
func (f *flags) parse(args []string) (positional []string, err error) {
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(f.console.out, f.help)
			f.SetOutput(f.console.out)
			f.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, f.misuse("")
		}
		rest := f.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(positional, rest...), nil
		}
		positional, args = append(positional, rest[0]), rest[1:]
	}
	return positional, nil
}

func (f *flags) misuse(why string) error {
	if why != "" {
		fmt.Fprintf(f.console.log, "partmatch %s: %s\n", f.Name(), why)
	}
	fmt.Fprintf(f.console.log, "Run \"partmatch %s -h\" for help.\n", f.Name())
	return errUsage
}

func (f *flags) format() *string {
	format := "table"
	f.Func("format", "output as `table|csv|jsonl` (default table)", func(s string) error {
		if format = s; !slices.Contains([]string{"table", "csv", "jsonl"}, s) {
			return errors.New("choose table, csv or jsonl")
		}
		return nil
	})
	return &format
}
