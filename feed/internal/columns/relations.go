package columns

import (
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// relationWords match a header's words, joined by spaces. The first that fits counts, since
// "replaced by" and "replaces" differ by little.
var relationWords = []struct {
	field Field
	words *regexp.Regexp
}{
	{ReplacedBy, anyOf(`(replaced|super[sc]eded) ?(by|to|with)|super[sc]ession|successor|replacement (part|number|no|sku)|^replacement$|` +
		`new (part |item )?(number|no|sku|code)|nachfolge\pL*|ersetzt durch|remplace par|sustituido|sostituito|vervangen door|zastapion\pL*|заменен\pL*|замінен\pL*`)},
	{Replaces, anyOf(`replaces|super[sc]edes|predecessor|(old|previous|former) (part |item )?(number|no|mpn|sku|code)|vorganger\pL*|ersetzt|remplace|sustituye|sostituisce|vervangt|заменяет`)},
	{OE, anyOf(`oem?(numbers?|nummern?|nr|nos?)?|oen|original(nummer)?n? ?(number|no|nr)s?|оем|` +
		`original (part|equipment) (number|no)s?|originalteil\pL*|(reference|ref|numero|codigo|codice) (d )?(origine|original|originale)|` +
		`origineel ?nummer|oryginal\pL*|оригинальн\pL* (номер|артикул|код)\pL*|оригінальн\pL* (номер|артикул|код)\pL*`)},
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

// isStatus is true of the words of a header over states of any kind.
func isStatus(words []string) bool { return statusWords.MatchString(strings.Join(words, " ")) }

func (p *planner) findRelations() {
	p.freeOriginalNumber()
	for _, c := range p.free(func(*column) bool { return true }) {
		if f, ok := c.relation(); ok && !p.given[f] && (f != Discontinued || p.isOpen(f)) {
			p.give(f, c, "its header says so")
			p.Columns[c.index].IsRemark = f == Discontinued && isStatus(c.words)
		}
	}
	for _, c := range p.columns {
		isRemark := !p.taken[c.index] || p.Columns[c.index].IsRemark || isStatus(c.words)
		if isRemark && !p.given[ReplacedBy] && c.any(func(text string) bool { return cells.Replacement(text) != "" }) {
			p.give(ReplacedBy, c, "some of its remarks name a replacement")
			p.Columns[c.index].IsRemark = true
		}
	}
}

// freeOriginalNumber gives up a part number whose header goes on to say that it is the original's, and so another part's.
func (p *planner) freeOriginalNumber() {
	number := p.column(MPN)
	if number == nil || p.given[MPN] {
		return
	}
	if f, ok := number.relation(); !ok || f != OE {
		return
	}
	others := p.free(func(c *column) bool { f, _ := c.relation(); return f != OE && c.claim(MPN) > 0 })
	if len(others) > 0 || p.Has(SKU) && p.column(SKU) != number {
		p.release(MPN)
		p.giveFirst(MPN, "its header means the part's own number", func(c *column) bool { return slices.Contains(others, c) })
	}
}

func (c *column) relation() (f Field, ok bool) {
	words := strings.Join(c.words, " ")
	if SaysDiscontinued(words) && !c.has(aside|money) || isStatus(c.words) && c.any(SaysDiscontinued) {
		return Discontinued, true
	}
	namesNumbers := c.filled == 0 || c.any(cells.HasDigit)
	if !namesNumbers || c.has(money|counts|brand|name|description|url) || slices.Contains(c.words, "date") {
		return 0, false
	}
	for _, kind := range relationWords {
		if kind.words.MatchString(words) {
			return kind.field, true
		}
	}
	return 0, false
}
