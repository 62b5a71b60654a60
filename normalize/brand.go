package normalize

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the letters that Unicode does not decompose, and drops trademark signs
// before decomposition would turn them into letters.
var plainLetters = strings.NewReplacer("ß", "SS", "ẞ", "SS", "ø", "O", "Ø", "O", "ł", "L", "Ł", "L",
	"æ", "AE", "Æ", "AE", "œ", "OE", "Œ", "OE", "đ", "D", "Đ", "D", "™", "", "℠", "")

func foldBrand(name string) string {
	if name == "" {
		return ""
	}
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			return foldRune(r)
		case unicode.IsSpace(r) || r == ',':
			return ' '
		}
		return -1
	}, norm.NFKD.String(plainLetters.Replace(name))))
	for len(words) > 1 && isLegalSuffix(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for i := 1; i < len(words); i++ {
		if words[i] == "AND" || words[i] == "UND" { // as "&" is dropped
			words[i] = ""
		}
	}
	switch key := strings.Join(words, ""); key {
	case "GENERIC", "UNBRANDED", "UNBRANDEDGENERIC", "NOBRAND", "NONAME", "NONE", "NA", "NULL", "UNKNOWN",
		"DOESNOTAPPLY", "TBD", "VARIOUS", "0":
		return ""
	default:
		return key
	}
}

func isLegalSuffix(word string) bool {
	switch word {
	case "INC", "INCORPORATED", "LLC", "LTD", "LIMITED", "CO", "CORP", "CORPORATION", "COMPANY", "PLC", "PTY",
		"GMBH", "AG", "KG", "KGAA", "SA", "SAS", "SARL", "SPA", "SRL", "BV", "NV", "OY", "AB":
		return true
	}
	return false
}

func compileAliases(rules []Rule) (map[scopeName]string, error) {
	n := Normalizer{aliases: map[scopeName]string{}}
	var aliases []Rule
	for _, r := range rules {
		if from, to := foldBrand(r.Text), foldBrand(r.Brand); r.Kind == Alias && from != to {
			name := scopeName{r.Supplier, from}
			if old, ok := n.aliases[name]; !ok || to < old {
				n.aliases[name] = to
			}
			aliases = append(aliases, r)
		}
	}
	for _, r := range aliases {
		end := n.resolveBrand(r.Supplier, foldBrand(r.Text))
		if _, loops := n.alias(r.Supplier, end); loops {
			return nil, fmt.Errorf("%w: the alias of %q leads in a circle", ErrRule, r.Text)
		}
		if end != n.resolveBrand(r.Supplier, foldBrand(r.Brand)) {
			return nil, fmt.Errorf("%w: %q is an alias of %q and of another brand", ErrRule, r.Text, r.Brand)
		}
	}
	return n.aliases, nil
}

func (n *Normalizer) alias(supplier, brand string) (string, bool) {
	if to, ok := n.aliases[scopeName{supplier, brand}]; ok {
		return to, true
	}
	to, ok := n.aliases[scopeName{"", brand}]
	return to, ok
}

// resolveBrand follows a chain of aliases. The bound ends a circle.
func (n *Normalizer) resolveBrand(supplier, brand string) string {
	for range len(n.aliases) {
		to, ok := n.alias(supplier, brand)
		if !ok {
			break
		}
		brand = to
	}
	return brand
}
