package feed

import (
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A Table says how a file, or one sheet of it, was read.
type Table struct {
	Sheet   string
	Columns []Column
	// Candidates are the other columns that might fill a field, likeliest first.
	Candidates map[Field][]string
	// Warehouses and Breaks are what the settings of those names would have to say.
	Warehouses []string
	Breaks     []BreakColumn
}

// A Column is one column of a Table.
type Column struct {
	// Name is its header or, where that is blank or repeated, its position, such as "#3".
	Name    string
	Samples []string // its first few different values
	Fields  []Field  // none if it is not read
	Why     string
}

// Tables describes what has been read so far. It includes a table whose header ended the feed.
func (r *Reader) Tables() (tables []Table) {
	for _, t := range r.tables {
		l := t.layout
		table := Table{Sheet: t.sheet, Candidates: map[Field][]string{}, Warehouses: l.labels(l.Warehouses)}
		for c := range l.names {
			table.Columns = append(table.Columns, Column{l.label(c), slices.Clone(l.samples[c]), l.fieldsOf(c), l.Why[c]})
		}
		for role, found := range l.Candidates {
			table.Candidates[Field(role)] = l.labels(found)
		}
		for _, b := range l.Breaks {
			column := BreakColumn{Price: l.label(b.Column), From: b.From}
			if b.From == 0 {
				column.FromColumn = l.label(b.FromColumn)
			}
			table.Breaks = append(table.Breaks, column)
		}
		tables = append(tables, table)
	}
	return tables
}

func (l *layout) keepSamples(file []columns.Column) {
	const samples, longest = 3, 200
	l.samples = make([][]string, len(file))
	for c, column := range file {
		for i := 0; i < len(column.Cells) && len(l.samples[c]) < samples; i++ {
			text := column.Cells[i].Text
			text = storable(text[:min(len(text), longest)])
			if text != "" && !slices.Contains(l.samples[c], text) {
				l.samples[c] = append(l.samples[c], strings.Clone(text))
			}
		}
	}
}

// Proposal returns, after a feed ended in [ErrHeader], the Reader's Config with the next settings
// to try: Widths if its lines are in fixed columns, and else Columns by what they hold, with
// NoHeader and ImpliedDecimals where they are called for. They are guesses, for a person to check.
func (r *Reader) Proposal() (cfg Config, ok bool) {
	cfg = r.cfg
	if len(r.unread) == 0 || len(cfg.Columns) > 0 {
		return cfg, false
	}
	s := r.judge.split(r.unread)
	if widths := proposeWidths(r.unread); len(cfg.Widths) == 0 && len(widths) > usualWidth(r.unread) {
		cfg.Widths = widths
		return cfg, true
	}
	cfg.NoHeader = s.headerRecord.Names == nil && slices.ContainsFunc(s.header, func(name string) bool { return !isProse(name) })
	if cfg.NoHeader {
		s = headerJudge{&cfg, r.judge.words}.split(r.unread)
	}
	roles, inCents := columns.ByValues(describe(s.header, s.offers(&cfg), &cfg))
	l := layout{names: s.header}
	cfg.Columns = map[Field]string{}
	for role := range maps.Keys(roles) {
		cfg.Columns[Field(role)] = l.label(roles[role])
	}
	if inCents {
		cfg.ImpliedDecimals = 2
	}
	return cfg, cfg.Columns[FieldSKU]+cfg.Columns[FieldMPN]+cfg.Columns[FieldGTIN] != ""
}

// usualWidth is the median number of cells.
func usualWidth(records []Record) int {
	var widths []int
	for _, rec := range records {
		widths = append(widths, len(rec.Cells))
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}
