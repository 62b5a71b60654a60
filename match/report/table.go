package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// A Table is a report of rows and columns, which can be written in any Format.
type Table struct {
	Name string
	// Rows calls add for each row. It is called once for each writing.
	Rows func(add func(cells ...string)) error

	columns []column
}

type column struct {
	Name string
	Kind columnKind
}

// A columnKind says what a column holds, and so what a workbook makes of its cells.
type columnKind uint8

const (
	textKind  columnKind = iota // also digits, as in a part number
	proseKind                   // text that needs a wide column
	// numberKind is money or a count. A cell that is no plain number, such as "10+", stays text.
	numberKind
)

// Header returns the names of the columns.
func (t Table) Header() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.Name
	}
	return names
}

// Write writes tables. A workbook gets a sheet for each; the other formats have room only for the first.
// JSON Lines has an object of strings for each row.
func Write(w io.Writer, format Format, tables ...Table) error {
	switch format {
	case CSV, "":
		return tables[0].writeCSV(w)
	case JSONLines:
		return tables[0].writeJSON(w)
	case XLSX:
		return writeWorkbook(w, maxRows, tables...)
	}
	return fmt.Errorf("%w: %q", errFormat, format)
}

func (t Table) writeCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	add := func(cells ...string) {
		_, _ = out.Write(appendRecord(out.AvailableBuffer(), cells)) // Flush reports it
	}
	add(t.Header()...)
	if err := t.Rows(add); err != nil {
		return err
	}
	return out.Flush()
}

func (t Table) writeJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	err := t.Rows(func(cells ...string) {
		_ = enc.Encode(t.object(cells)) // Flush reports it
	})
	return cmp.Or(err, out.Flush())
}

func (t Table) object(cells []string) map[string]string {
	object := map[string]string{}
	for i, cell := range cells {
		if cell != "" {
			object[t.columns[i].Name] = cell
		}
	}
	return object
}

// Objects returns the rows as JSON Lines has them.
func (t Table) Objects() ([]map[string]string, error) {
	objects := []map[string]string{}
	err := t.Rows(func(cells ...string) { objects = append(objects, t.object(cells)) })
	return objects, err
}

func joinAll[T any](items []T, separator string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return strings.Join(texts, separator)
}
