package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/warn"
)

// WriteConfig writes a config file for the reading that was inspected, with the other
// candidates and the warnings as comments.
func (in Inspection) WriteConfig(w io.Writer) error {
	var out strings.Builder
	if in.Guessed {
		out.WriteString(comment("Some of these settings are guesses from the values. Check them."))
	}
	if in.Err != nil {
		out.WriteString(comment("These settings do not yet read the file: " + in.Err.Error()))
	}
	for _, warning := range in.Warnings {
		out.WriteString(comment("To check: " + warning.Text))
	}
	type file struct {
		File string `toml:"file"`
		Dialect
	}
	var settings strings.Builder
	encoder := toml.NewEncoder(&settings)
	encoder.Indent = ""
	if err := encoder.Encode(map[string]map[string]file{"suppliers": {in.Supplier: {in.File, in.pinned()}}}); err != nil {
		return err
	}
	heading, keys, _ := strings.Cut(strings.TrimPrefix(settings.String(), "[suppliers]\n"), "\n")
	fileKey, keys, _ := strings.Cut(keys, "\n")
	fmt.Fprintf(&out, "%s\n%s\n%s%s\n[%s]\n", heading, fileKey, in.suggestions(), keys, toml.Key{"suppliers", in.Supplier, "columns"})
	for _, field := range feed.Fields() {
		out.WriteString(in.columnLines(field))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// pinned is the dialect with what was recognised written out, but for its columns.
func (in Inspection) pinned() Dialect {
	d := in.Dialect
	d.Columns = nil
	if len(in.Tables) == 1 {
		d.Warehouses, d.Breaks = in.Tables[0].Warehouses, in.Tables[0].Breaks
	}
	if d.Sheet == "" && len(d.Sheets) == 0 {
		for _, table := range in.Tables {
			if table.Sheet != "" {
				d.Sheets = append(d.Sheets, table.Sheet)
			}
		}
	}
	return d
}

// suggestions are the settings that only a person can give.
func (in Inspection) suggestions() (lines string) {
	if in.Stats.Rejects[feed.ErrEncoding] > 0 || errors.Is(in.Err, feed.ErrEncoding) {
		lines += comment(`encoding = "windows-1252"  # some rows are not in the expected encoding: say which it is`)
	}
	warns := func(kind string, about string) bool {
		return slices.ContainsFunc(in.Warnings, func(w feed.Warning) bool { return w.Kind == kind && strings.Contains(w.Text, about) })
	}
	if warns(warn.UnknownCurrency, "") {
		lines += comment(`currency = "USD"  # nothing in the file says which it is`)
	}
	if warns(warn.DoubtfulPrices, "tax_rate") {
		lines += comment(`tax_rate = 20  # the percentage that the costs include`)
	}
	if warns(warn.RepeatedSKUs, "") {
		lines += comment(`only = { "HEADER" = "VALUE" }  # to read only some of the rows`)
	}
	if in.Dialect.Brand == "" && !in.reads(feed.FieldBrand) && in.reads(feed.FieldMPN) {
		lines += comment(`brand = ""  # if every offer is of one brand`)
	}
	return lines
}

func (in Inspection) reads(field feed.Field) bool {
	return slices.ContainsFunc(in.Tables, func(t feed.Table) bool {
		return slices.ContainsFunc(t.Columns, func(c feed.Column) bool { return slices.Contains(c.Fields, field) })
	})
}

// isBestLeftOpen is true of a field that would be read differently if the config named its column.
func (in Inspection) isBestLeftOpen(field feed.Field) bool {
	switch field {
	case feed.FieldGTIN: // naming it would turn off the check that it holds barcodes
		return true
	case feed.FieldStock, "availability": // naming one would silence the others
		return in.reads("availability")
	case feed.FieldReplacedBy, "discontinued": // these may be remarks, of which only some phrases count
		return true
	}
	return false
}

func (in Inspection) columnLines(field feed.Field) (lines string) {
	var read, candidates []string
	inEveryTable := true
	for _, table := range in.Tables {
		found := false
		for _, c := range table.Columns {
			if slices.Contains(c.Fields, field) && len(c.Samples) > 0 && !isListed(table, c.Name) {
				read, found = appendNew(read, c.Name), true
			}
		}
		inEveryTable = inEveryTable && found
		for _, name := range table.Candidates[field] {
			candidates = appendNew(candidates, name)
		}
	}
	given := cmp.Or(in.Dialect.Columns[field], in.Dialect.Names[field])
	switch {
	case given != "":
		lines = setting(field, given)
	case len(read) == 1 && inEveryTable && !in.isBestLeftOpen(field):
		lines = setting(field, read[0])
	default:
		for _, name := range read {
			lines += comment(strings.TrimSpace(setting(field, name)) + "  # read as it is")
		}
	}
	const mostCandidates = 12
	candidates = slices.DeleteFunc(candidates, func(name string) bool { return name == given || slices.Contains(read, name) })
	for _, name := range candidates[:min(len(candidates), mostCandidates)] {
		lines += comment(setting(field, name))
	}
	return lines
}

// isListed is true of a column that the warehouses or the breaks setting names.
func isListed(table feed.Table, name string) bool {
	return slices.Contains(table.Warehouses, name) ||
		slices.ContainsFunc(table.Breaks, func(b feed.BreakColumn) bool { return b.Price == name || b.FromColumn == name })
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func setting(field feed.Field, column string) string {
	line, _ := toml.Marshal(map[feed.Field]string{field: column}) // text cannot fail
	return string(line)
}

// comment keeps a supplier's text from ending the line, and so from becoming a setting.
func comment(text string) string {
	return "# " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.TrimSpace(text)) + "\n"
}
