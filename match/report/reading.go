package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
)

// OrderRemarks puts into words how an order was read, so that a wrong choice of sheet or column shows.
// It takes what a dialect's OnTable and OnSkip were given.
func OrderRemarks(tables []feed.Table, skips []feed.Skip) (remarks []string) {
	const mostLines = 10
	for _, t := range tables {
		remarks = append(remarks, remarksOn(t)...)
	}
	lines := group.Where(skips, func(s feed.Skip) bool { return s.Line != 0 })
	for _, s := range group.Where(skips, func(s feed.Skip) bool { return s.Line == 0 }) {
		remarks = append(remarks, fmt.Sprintf("sheet %q is not read", s.Sheet))
	}
	for _, s := range lines[:min(len(lines), mostLines)] {
		remarks = append(remarks, fmt.Sprintf("line %d is skipped (%s): %.60q", s.Line, s.Reason, strings.Trim(s.Text, ",;\t")))
	}
	if len(lines) > mostLines {
		remarks = append(remarks, fmt.Sprintf("%d more lines are skipped", len(lines)-mostLines))
	}
	return remarks
}

// remarksOn names the sheet, and the columns that are read or might have been.
func remarksOn(t feed.Table) (remarks []string) {
	if t.Sheet != "" {
		remarks = append(remarks, fmt.Sprintf("sheet %q is read", t.Sheet))
	}
	var read, rivals []string
	for _, c := range t.Columns {
		if len(c.Fields) > 0 {
			read = append(read, fmt.Sprintf("%s from %.60q", c.Fields[0], c.Name))
		} else if c.RivalFor != "" {
			rivals = append(rivals, fmt.Sprintf("%.60q is not read, but may be the %s", c.Name, c.RivalFor))
		}
	}
	if len(read) == 0 {
		return remarks
	}
	return slices.Concat(remarks, []string{strings.Join(read, ", ")}, rivals)
}
