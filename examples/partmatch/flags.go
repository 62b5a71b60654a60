package main

import (
	"errors"
	"slices"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

// flags is a command's flag set, with methods that add the flags that commands share.
type flags struct{ *cli.Flags }

func newFlags(c cli.Console, synopsis, about string) *flags {
	return &flags{cli.NewFlags(c, synopsis, about)}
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
