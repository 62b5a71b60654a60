package normalize

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrRule is wrapped by every error about a bad rule or rule file.
var ErrRule = errors.New("bad rule")

// A Kind says what a Rule does with its text.
type Kind string

// The kinds of rule.
const (
	// Prefix strips Text from the start of a number where a digit follows. With a Supplier it
	// is a line code: anything may follow, and Brand is the brand that the code names.
	Prefix Kind = "prefix"
	// Alias makes Text another spelling of Brand.
	Alias Kind = "alias"
	// Reman makes a final Text a remanufactured marker: a bare letter, or a word if longer.
	Reman Kind = "reman"
	// Keep makes the marker or prefix Text part of the number.
	Keep Kind = "keep"
)

// A Rule is one row of the table. A blank Brand or Supplier means any.
// Brands are compared after folding and aliases, suppliers exactly.
type Rule struct {
	Kind     Kind
	Text     string
	Brand    string
	Supplier string
}

// DefaultRules returns a new copy of the default table.
func DefaultRules() []Rule {
	var rules []Rule
	for _, text := range []string{"WK", "AC", "ACD", "ACDEL", "ACDelco", "ACN", "BRK", "FDX"} {
		rules = append(rules, Rule{Kind: Prefix, Text: text})
	}
	for _, text := range []string{"REMAN", "REMFG", "REMANUFACTURED", "X", "R"} {
		rules = append(rules, Rule{Kind: Reman, Text: text})
	}
	return rules
}

func (r Rule) isLineCode() bool { return r.Kind == Prefix && r.Supplier != "" }

func (r Rule) check() error {
	switch {
	case !slices.Contains([]Kind{Prefix, Alias, Reman, Keep}, r.Kind):
		return fmt.Errorf("%w: kind %q is not prefix, alias, reman or keep", ErrRule, r.Kind)
	case r.Kind == Alias && (foldBrand(r.Text) == "" || foldBrand(r.Brand) == ""):
		return fmt.Errorf("%w: an alias needs a brand name in both text (%q) and brand (%q)", ErrRule, r.Text, r.Brand)
	case len(appendFormat(nil, r.Text)) == 0:
		return fmt.Errorf("%w: the text %q of a %s rule has no letter or digit", ErrRule, r.Text, r.Kind)
	case strings.TrimSpace(r.Brand) != "" && foldBrand(r.Brand) == "":
		return fmt.Errorf("%w: %q is no brand; leave it blank for any brand", ErrRule, r.Brand)
	}
	return nil
}

const maxRuleFile = 16 << 20

// ReadRules reads a CSV file with the columns kind, text, brand and supplier, in any order;
// the last two may be missing, and others are ignored. It takes the file as a spreadsheet saves
// it: with commas, semicolons, tabs or pipes, a byte-order mark, and rows above the header.
// Rows that start with # are comments. The limit is 16 MiB.
func ReadRules(r io.Reader) ([]Rule, error) {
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
	for i, line := range lines[:min(len(lines), 50)] {
		for _, comma := range ",;\t|" {
			header, _ := newRuleReader(strings.ToLower(line), comma).Read() // a title row need not parse
			header = trimCells(header)
			if slices.Contains(header, "kind") && slices.Contains(header, "text") {
				body := strings.Repeat("\n", i+1) + strings.Join(lines[i+1:], "\n") // keeps line numbers
				return readRuleRows(newRuleReader(body, comma), header)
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

func readRuleRows(r *csv.Reader, header []string) ([]Rule, error) {
	var rules []Rule
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rules, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrRule, err)
		}
		cells = trimCells(cells)
		cell := func(name string) string {
			if i := slices.Index(header, name); i >= 0 && i < len(cells) {
				return cells[i]
			}
			return ""
		}
		rule := Rule{Kind(strings.ToLower(cell("kind"))), cell("text"), cell("brand"), cell("supplier")}
		if rule == (Rule{}) {
			continue
		}
		if err := rule.check(); err != nil {
			line, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		rules = append(rules, rule)
	}
}
