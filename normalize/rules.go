package normalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrRule is wrapped by every error about a bad rule or rule file.
var ErrRule = errors.New("bad rule")

// A Kind says what a Rule does with its text. It is the word in a rule file's kind column.
//
// Beside those with constants, there are kinds that say how one Supplier fills its rows. Learning finds them,
// they change no key, and docs/rules.md in the repository has an example of each:
//
//   - "number": a row that states no number has it in the "sku", the "title" or the "second_mpn" column.
//   - "also": any row may have the maker's number in such a place, whatever number it states.
//   - "brand": a row that states no brand has it in its "title", or is known by its "number" alone.
//     That must be a distinctive number, unless the rule names the Brand that has it.
//   - "barcode", with the Text "sku": a SKU that is a valid barcode is the part's.
//   - "sku_code": a SKU that starts with Text is of Brand.
//   - "suffix": Text is a line code that follows the number, as in 28059-MOS.
//   - "prices": its prices are usually Text times those of a supplier whose rule says 1. No price is ever converted by it.
//   - "spelling": Text has patterns for [Normalizer.Spellings], such as "{CODE}-{NUMBER} | {CODE}{PLAIN}".
type Kind string

// The kinds of rule that change keys.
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

const (
	kindNumberIn  Kind = "number"
	kindAlsoIn    Kind = "also"
	kindBrandIn   Kind = "brand"
	kindBarcodeIn Kind = "barcode"
	kindSKUCode   Kind = "sku_code"
	kindSuffix    Kind = "suffix"
	kindPrices    Kind = "prices"
	kindSpelling  Kind = "spelling"
)

var kinds = []Kind{Prefix, Alias, Reman, Keep, kindNumberIn, kindAlsoIn, kindBrandIn, kindBarcodeIn, kindSKUCode, kindSuffix, kindPrices, kindSpelling}

// A Rule is one row of the table. A blank Brand or Supplier means any.
// Brands are compared after folding and aliases, suppliers exactly.
type Rule struct {
	Kind     Kind
	Text     string
	Brand    string
	Supplier string
}

func defaultRules() []Rule {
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
	case r.isHabit():
		return r.describeHabit()
	case r.Kind == kindSpelling && brand != "":
		return fmt.Sprintf("numbers of %s%s are written %s", brand, where, r.Text)
	case r.Kind == kindSpelling:
		return fmt.Sprintf("numbers%s are written %s", where, r.Text)
	case r.Kind == kindSKUCode && brand != "":
		return fmt.Sprintf("a SKU%s that starts %q is of %s", where, r.Text, brand)
	case r.Kind == kindSuffix && brand != "":
		return fmt.Sprintf("%q after a number%s is the code for %s", r.Text, where, brand)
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
	case kindSKUCode:
		return fmt.Sprintf("%q comes off the start of SKUs%s", r.Text, where)
	case kindSuffix:
		return fmt.Sprintf("%q comes off the end of numbers%s", r.Text, where)
	case Keep:
		return fmt.Sprintf("%q is part of the numbers%s", r.Text, where)
	}
	return fmt.Sprintf("%q comes off the start of numbers%s", r.Text, where)
}

func (r Rule) isLineCode() bool { return r.Kind == Prefix && r.Supplier != "" }

func (r Rule) check() error {
	switch {
	case !slices.Contains(kinds, r.Kind):
		return fmt.Errorf("%w: kind %q is not one of %v", ErrRule, r.Kind, kinds)
	case r.Kind == Alias && (foldBrand(r.Text) == "" || foldBrand(r.Brand) == ""):
		return fmt.Errorf("%w: an alias needs a brand name in both text (%q) and brand (%q)", ErrRule, r.Text, r.Brand)
	case len(appendFormat(nil, r.Text)) == 0:
		return fmt.Errorf("%w: the text %q of a %s rule has no letter or digit", ErrRule, r.Text, r.Kind)
	case strings.TrimSpace(r.Brand) != "" && foldBrand(r.Brand) == "":
		return fmt.Errorf("%w: %q is no brand; leave it blank for any brand", ErrRule, r.Brand)
	case r.isSellers():
		return r.checkSellers()
	}
	return nil
}
