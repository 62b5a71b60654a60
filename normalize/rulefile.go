package normalize

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Status says whether a rule in a file applies. Learning writes "sure" or "doubtful", and a person changes that to
// "accepted" or "rejected". The zero value is a rule that a person wrote.
//
// A rejected rule does not apply, and is not proposed again. Nor does a doubtful one apply, unless it is a spelling, which merges nothing.
type Status string

const (
	sure     Status = "sure"
	doubtful Status = "doubtful"
	accepted Status = "accepted"
	rejected Status = "rejected"
)

// An Entry is a row of a rule file: a rule, and what is known of it.
type Entry struct {
	Rule
	Status   Status
	Support  int      // how many parts speak for it
	Examples []string // some of them
	Evidence string   // in words
}

// InForce returns the rules that apply, by their [Status].
func InForce(entries []Entry) []Rule {
	var rules []Rule
	for _, e := range entries {
		if e.Status != rejected && (e.Status != doubtful || e.Kind == kindSpelling) {
			rules = append(rules, e.Rule)
		}
	}
	return rules
}

const (
	maxRuleFile      = 16 << 20
	maxRowsAbove     = 50
	exampleSeparator = " | "
	// statusColumn is not just "status", which people may have in their files for ends of their own.
	statusColumn = "rule_status"
)

// ReadRules returns the rules in force in a file that [ReadEntries] reads.
func ReadRules(r io.Reader) ([]Rule, error) {
	entries, err := ReadEntries(r)
	return InForce(entries), err
}

// ReadEntries reads a CSV file with the columns kind and text, and perhaps brand, supplier,
// support, examples, rule_status and evidence, in any order; others are ignored. It takes the
// file as a spreadsheet saves it: with commas, semicolons, tabs or pipes, a byte-order mark, and
// rows above the header. Rows that start with # are comments. The limit is 16 MiB.
func ReadEntries(r io.Reader) ([]Entry, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxRuleFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxRuleFile {
		return nil, fmt.Errorf("%w: the file is over 16 MiB", ErrRule)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	if i := slices.IndexFunc(lines, func(s string) bool { return !utf8.ValidString(s) }); i >= 0 {
		return nil, fmt.Errorf("line %d: %w: not UTF-8; save the file in that encoding", i+1, ErrRule)
	}
	for i, line := range lines[:min(len(lines), maxRowsAbove)] {
		for _, comma := range ",;\t|" {
			header, _ := newRuleReader(strings.ToLower(line), comma).Read() // a title row need not parse
			header = trimCells(header)
			if slices.Contains(header, "kind") && slices.Contains(header, "text") {
				body := strings.Repeat("\n", i+1) + strings.Join(lines[i+1:], "\n") // keeps line numbers
				return readEntryRows(newRuleReader(body, comma), header)
			}
		}
	}
	return nil, fmt.Errorf("%w: no header row; expected kind,text,brand,supplier", ErrRule)
}

func newRuleReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = comma, '#', -1, comma != '\t'
	return r
}

// trimCells also drops the apostrophe that keeps a cell from running as a formula.
func trimCells(cells []string) []string {
	for i, c := range cells {
		cells[i] = strings.TrimPrefix(strings.TrimSpace(c), "'")
	}
	return cells
}

func readEntryRows(r *csv.Reader, header []string) ([]Entry, error) {
	// Lest doubtful rules apply because the header was typed again in another way.
	for i, name := range header {
		if string(appendFormat(nil, name)) == "RULESTATUS" {
			header[i] = statusColumn
		}
	}
	var entries []Entry
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrRule, err)
		}
		entry := entryOf(header, trimCells(cells))
		if entry.Rule == (Rule{}) {
			continue
		}
		if err := entry.check(); err != nil {
			line, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		entries = append(entries, entry)
	}
}

func entryOf(header, cells []string) Entry {
	cell := func(name string) string {
		if i := slices.Index(header, name); i >= 0 && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	e := Entry{
		Rule:     Rule{Kind(strings.ToLower(cell("kind"))), cell("text"), cell("brand"), cell("supplier")},
		Status:   Status(strings.ToLower(cell(statusColumn))),
		Evidence: cell("evidence"),
	}
	e.Support, _ = strconv.Atoi(cell("support")) // it is only a note
	if examples := cell("examples"); examples != "" {
		e.Examples = strings.Split(examples, exampleSeparator)
	}
	return e
}

func (e Entry) check() error {
	if !slices.Contains([]Status{"", sure, doubtful, accepted, rejected}, e.Status) {
		return fmt.Errorf("%w: %s %q is not sure, doubtful, accepted or rejected", ErrRule, statusColumn, e.Status)
	}
	return e.Rule.check()
}

// WriteEntries writes a rule file that [ReadEntries] reads back, and that is safe to open in a
// spreadsheet. If an entry is bad it writes nothing, and the error wraps [ErrRule].
func WriteEntries(w io.Writer, entries []Entry) error {
	records := [][]string{{"kind", "text", "brand", "supplier", "support", "examples", statusColumn, "evidence"}}
	for _, e := range entries {
		if err := e.check(); err != nil {
			return err
		}
		support := ""
		if e.Support > 0 {
			support = strconv.Itoa(e.Support)
		}
		examples := strings.Join(e.Examples, exampleSeparator)
		records = append(records, []string{string(e.Kind), e.Text, e.Brand, e.Supplier, support, examples, string(e.Status), e.Evidence})
	}
	var file strings.Builder
	for _, record := range records {
		file.WriteString(csvLine(record...) + "\n")
	}
	_, err := io.WriteString(w, file.String())
	return err
}

// CSV returns the rule as a line of a file with the columns kind, text, brand and supplier.
func (r Rule) CSV() string { return csvLine(string(r.Kind), r.Text, r.Brand, r.Supplier) }

func csvLine(cells ...string) string {
	for i, cell := range cells {
		cells[i] = spreadsheetText(cell)
	}
	return strings.Join(cells, ",")
}

// spreadsheetText keeps a cell from running as a formula. It quotes semicolons and tabs too,
// which encoding/csv does not, because some spreadsheets split at them.
func spreadsheetText(cell string) string {
	if strings.IndexAny(cell, "=+-@'\t\r") == 0 {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}
