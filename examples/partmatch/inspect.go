package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

func runInspect(_ context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "inspect [flags] FILE", "It shows each column with samples, its role and why. On standard output it prints a config\n"+
		"for -config: the best reading, with the other candidates as comments.")
	in := f.inputs()
	paths, err := f.Arguments(args)
	if err != nil {
		return err
	}
	if err := in.plan(paths); err != nil {
		return err
	}
	if len(in.list) != 1 || in.list[0].File == "" {
		return f.Misuse("give one FILE")
	}
	one := in.list[0]
	if err := in.createProblemFiles(); err != nil {
		return err
	}
	problems := in.problemLog(one.name, one.File)
	one.OnSkip = problems.skip
	inspection, readErr := source.Inspect(one.name, one.File, one.Dialect, problems.add)
	for _, table := range inspection.Tables {
		err = cmp.Or(err, showColumns(c.Log, table))
	}
	if err = cmp.Or(err, in.closeProblemFiles(nil)); err != nil || inspection.File == "" {
		return cmp.Or(err, readErr)
	}
	problems.report(c.Log, fmt.Sprintf("%s (%s)", one.name, cmp.Or(inspection.Format, "unread")), inspection.Stats, inspection.Warnings)
	if inspection.Guessed {
		fmt.Fprintln(c.Log, "  warning: no header names the rows, so some settings are guesses from the values; check them")
	}
	// Even a file that cannot be read gets a config, to start from.
	return cmp.Or(inspection.WriteConfig(c.Out), readErr)
}

func showColumns(w io.Writer, table feed.Table) error {
	t := newTable(w)
	if table.Sheet != "" {
		t.line(fmt.Sprintf("sheet %q", table.Sheet))
	}
	t.line("COLUMN", "ROLE", "SAMPLES", "WHY")
	for _, c := range table.Columns {
		var samples, roles []string
		for _, sample := range c.Samples {
			samples = append(samples, fmt.Sprintf("%.20q", sample))
		}
		for _, field := range c.Fields {
			roles = append(roles, string(field))
		}
		if c.Outcome == "rival" {
			roles = []string{string(c.RivalFor) + "?"}
		}
		t.line(fmt.Sprintf("%.40s", c.Name), cmp.Or(strings.Join(roles, ", "), "-"), strings.Join(samples, " "), c.Why)
	}
	t.line()
	return t.flush()
}
