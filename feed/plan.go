package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Table is the plan by which a file, or one sheet of it, is read. It accounts for every column, so that
// a service can show its own mapping screen. [Reader.Warnings] are a view of it.
type Table struct {
	Sheet   string
	Columns []Column
	// Candidates are the other columns that a person might choose for a field, likeliest first.
	Candidates map[Field][]string
	// Warehouses and Breaks are what the settings of those names would have to say.
	Warehouses []string
	Breaks     []BreakColumn
}

// A Column is one column of a Table.
type Column struct {
	// Name is its header or, where that is blank or repeated, its position, such as "#3". The settings take either.
	Name    string
	Samples []string // its first few different values
	// Outcome is "read", "unread" or "rival". A rival is not read, but may be the right one: a warning names it.
	Outcome string
	// Fields are what it is read as. Only a column that is read has any.
	Fields []Field
	// RivalFor is the field that a rival may be.
	RivalFor Field
	// Why is the reason for its outcome, in words. It is never blank.
	Why string
}

// Tables returns the plan of each table that has been begun, which the first has by its first row.
// It includes a table whose header ended the feed.
func (r *Reader) Tables() (tables []Table) {
	for _, t := range r.tables {
		tables = append(tables, t.public())
	}
	return tables
}

func (t *table) public() Table {
	table := Table{Sheet: t.sheet, Candidates: map[Field][]string{}, Warehouses: t.Labels(t.Warehouses)}
	for _, c := range t.Columns {
		table.Columns = append(table.Columns, columnOf(c))
	}
	for f := range columns.FieldCount {
		if found := t.Candidates[f]; len(found) > 0 {
			table.Candidates[fieldOf(f)] = t.Labels(found)
		}
	}
	for _, b := range t.Breaks {
		column := BreakColumn{Price: t.Columns[b.Column].Label, From: b.From}
		if b.From == 0 {
			column.FromColumn = t.Columns[b.FromColumn].Label
		}
		table.Breaks = append(table.Breaks, column)
	}
	return table
}

func columnOf(c columns.Column) Column {
	column := Column{Name: c.Label, Samples: slices.Clone(c.Samples), Outcome: "unread", Why: c.Reason}
	switch c.Outcome {
	case columns.Rival:
		column.Outcome, column.RivalFor = "rival", fieldOf(c.Fields[0])
	case columns.Read:
		column.Outcome = "read"
		for _, f := range c.Fields {
			column.Fields = append(column.Fields, fieldOf(f))
		}
	case columns.Unread:
	}
	return column
}

// Columns returns the header that fills each field, once the header has been read.
// Several are joined by commas, and a column with no header is given by position.
func (r *Reader) Columns() map[Field]string {
	headers := map[Field][]string{}
	add := func(t *table, field Field, found []int) {
		for _, i := range found {
			if name := cmp.Or(t.Columns[i].Name, t.Columns[i].Label); !slices.Contains(headers[field], name) {
				headers[field] = append(headers[field], name)
			}
		}
	}
	for _, t := range r.tables {
		for f := range columns.FieldCount {
			add(t, fieldOf(f), t.Fields[f])
		}
		if !t.Has(columns.Stock) {
			add(t, FieldStock, t.Warehouses)
		}
		for _, b := range t.Breaks {
			add(t, "break", []int{b.Column})
		}
	}
	joined := map[Field]string{}
	for field, names := range headers {
		joined[field] = strings.Join(names, ", ")
	}
	return joined
}

// Proposal returns, after a feed ended in [ErrHeader], the Reader's Config with the next settings
// to try: Widths if its lines are in fixed columns, and else Columns, with NoHeader and ImpliedDecimals
// where they are called for. What headers say is kept. The rest are guesses, for a person to check.
func (r *Reader) Proposal() (cfg Config, ok bool) {
	cfg = r.cfg
	if len(r.unread) == 0 || len(cfg.Columns) > 0 {
		return cfg, false
	}
	if widths := text.ProposeWidths(r.unread); len(cfg.Widths) == 0 && len(widths) > usualWidth(r.unread) {
		cfg.Widths = widths
		return cfg, true
	}
	guess := r.settings.Guess(r.unread)
	cfg.NoHeader, cfg.Columns = guess.NoHeader, map[Field]string{}
	for f, label := range guess.Columns {
		cfg.Columns[fieldOf(f)] = label
	}
	if guess.InCents {
		cfg.ImpliedDecimals = 2
	}
	return cfg, cfg.Columns[FieldSKU]+cfg.Columns[FieldMPN]+cfg.Columns[FieldGTIN] != ""
}

// usualWidth is the median number of cells.
func usualWidth(records []text.Record) int {
	var widths []int
	for _, rec := range records {
		widths = append(widths, len(rec.Cells))
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}
