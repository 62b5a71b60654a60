package columns

import (
	"regexp"
	"slices"
	"strings"
)

// The roles of columns that name other parts. Several columns may have one.
const (
	ReplacedBy   Role = "replaced_by"
	Replaces     Role = "replaces"
	OE           Role = "oe"
	Equivalent   Role = "equivalent"
	Discontinued Role = "discontinued"
)

// relationWords match a header's words, joined by spaces. The first that fits counts, since
// "replaced by" and "replaces" differ by little.
var relationWords = []struct {
	role  Role
	words *regexp.Regexp
}{
	{ReplacedBy, anyOf(`(replaced|super[sc]eded) ?(by|to|with)|super[sc]ession|successor|replacement (part|number|no|sku)|^replacement$|` +
		`new (part )?(number|no)|nachfolge\pL*|ersetzt durch|remplace par|sustituido|sostituito|vervangen door|zastapion\pL*|заменен\pL*|замінен\pL*`)},
	{Replaces, anyOf(`replaces|super[sc]edes|predecessor|(old|previous|former) (part )?(number|no|mpn)|vorganger\pL*|ersetzt|remplace|sustituye|sostituisce|vervangt|заменяет`)},
	{OE, anyOf(`oem?(numbers?|nummern?|nr|nos?)?|oen|original(nummer)?n? ?(number|no|nr)s?|оем|оригинальн\pL* номер\pL*`)},
	{Equivalent, anyOf(`interchanges?|cross ?(ref\pL*)?|x ?refs?|equivalents?|vergleichs\pL*|equivalen\pL*|zamiennik\pL*|аналог\pL*|кросс\pL*`)},
}

func anyOf(words string) *regexp.Regexp { return regexp.MustCompile(`(^| )(` + words + `)( |$)`) }

var (
	discontinuedWords = anyOf(`discontinued|disco|obsolete|nla|no longer\pL*|end of life|eol|auslauf\pL*|nicht mehr lieferbar|eingestellt|` +
		`discontinu\pL*|descatalogado|fuori produzione|vervallen|wycofan\pL*|снят\pL*|знят\pL*`)
	statusWords = anyOf(`\pL*status|life ?cycle|statut|статус`)
)

// SaysDiscontinued reports whether a cell says in words that a part is no longer made.
func SaysDiscontinued(text string) bool {
	words := strings.Join(split(text), " ")
	return discontinuedWords.MatchString(words) && !strings.HasPrefix(words, "not ")
}

// IsStatusHeader reports whether a header is one over states of any kind.
func IsStatusHeader(text string) bool { return statusWords.MatchString(strings.Join(split(text), " ")) }

func (r *recogniser) findRelations() {
	for _, c := range r.free(func(*column) bool { return true }) {
		role := c.relation()
		if role != "" && !r.given[role] && (role != Discontinued || r.isOpen(role)) {
			r.give(role, c, "its header says so")
		}
	}
}

func (c *column) relation() Role {
	words := strings.Join(c.words, " ")
	if SaysDiscontinued(words) && !c.has(other|money) {
		return Discontinued
	}
	if IsStatusHeader(words) && slices.ContainsFunc(c.cells, func(cell Cell) bool { return SaysDiscontinued(cell.Text) }) {
		return Discontinued
	}
	hasDigit := func(cell Cell) bool { return strings.ContainsAny(cell.Text, "0123456789") }
	namesNumbers := c.isEmpty() || slices.ContainsFunc(c.cells, hasDigit)
	if !namesNumbers || c.has(money|counts|brand|name|description|url) || slices.Contains(c.words, "date") {
		return ""
	}
	for _, kind := range relationWords {
		if kind.words.MatchString(words) {
			return kind.role
		}
	}
	return ""
}
