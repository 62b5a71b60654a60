package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

// flags is a command's flag set, with methods that add the flags that commands share.
type flags struct{ *cli.Flags }

func newFlags(c cli.Console, synopsis, about string) *flags {
	return &flags{cli.NewFlags(c, synopsis, about)}
}

// format takes the formats that a command has beside the usual three.
func (f *flags) format(more ...string) *string {
	return f.formatAmong(append([]string{"table", "csv", "jsonl"}, more...)...)
}

func (f *flags) formatAmong(formats ...string) *string {
	format := "table"
	f.Func("format", "output as `"+strings.Join(formats, "|")+"` (default table)", func(s string) error {
		if format = s; !slices.Contains(formats, s) {
			return fmt.Errorf("choose %s or %s", strings.Join(formats[:len(formats)-1], ", "), formats[len(formats)-1])
		}
		return nil
	})
	return &format
}
