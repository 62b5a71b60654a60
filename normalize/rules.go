package normalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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

// Describe says in a sentence what the rule does.
func (r Rule) Describe() string {
	brand := r.Brand
	if IsUnnamedLine(foldBrand(brand)) {
		brand = "a maker that no supplier names"
	}
	var where string
	if r.Supplier != "" {
		where = " at " + r.Supplier
	}
	switch {
	case r.Kind == Alias:
		return fmt.Sprintf("%q is another name for %s%s", r.Text, brand, where)
	case r.isLineCode() && brand != "":
		return fmt.Sprintf("%q%s is the code for %s", r.Text, where, brand)
	case brand != "":
		where = " of " + brand + where
	}
	switch r.Kind {
	case Reman:
		return fmt.Sprintf("%q marks a part%s as remanufactured", r.Text, where)
	case Keep:
		return fmt.Sprintf("%q is part of the numbers%s", r.Text, where)
	}
	return fmt.Sprintf("%q comes off the start of numbers%s", r.Text, where)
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
