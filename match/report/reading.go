package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// An OrderReading puts into words how an order was read. Give its Add methods to a dialect's OnTable and OnSkip.
type OrderReading struct {
	tables, sheets, skips []string
	skipped               int
}

// AddTable notes the sheet, and the columns that are read or might have been.
func (r *OrderReading) AddTable(t feed.Table) {
	if t.Sheet != "" {
		r.tables = append(r.tables, fmt.Sprintf("sheet %q is read", t.Sheet))
	}
	var read, rivals []string
	for _, c := range t.Columns {
		switch c.Outcome {
		case "unread":
		case "read":
			read = append(read, fmt.Sprintf("%s from %.60q", c.Fields[0], c.Name))
		case "rival":
			rivals = append(rivals, fmt.Sprintf("%.60q is not read, but may be the %s", c.Name, c.RivalFor))
		}
	}
	if len(read) > 0 {
		r.tables = append(append(r.tables, strings.Join(read, ", ")), rivals...)
	}
}

// AddSkip notes a sheet or a line that is left out.
func (r *OrderReading) AddSkip(s feed.Skip) {
	const mostNamed = 10
	switch {
	case s.Line == 0:
		r.sheets = append(r.sheets, fmt.Sprintf("sheet %q is not read", s.Sheet))
	case len(r.skips) < mostNamed:
		r.skips = append(r.skips, fmt.Sprintf("line %d is skipped (%s): %.60q", s.Line, s.Reason, strings.Trim(s.Text, ",;\t")))
	default:
		r.skipped++
	}
}

// Remarks returns a sentence for each thing that was noted.
func (r *OrderReading) Remarks() []string {
	remarks := slices.Concat(r.tables, r.sheets, r.skips)
	if r.skipped > 0 {
		remarks = append(remarks, fmt.Sprintf("%d more lines are skipped", r.skipped))
	}
	return remarks
}
