package feed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A Relation is another part number that a supplier names beside an offer. It never makes two rows one product.
type Relation struct {
	// Kind is FieldReplacedBy, FieldReplaces, FieldOE or FieldEquivalent.
	Kind   Field
	Number string
	Brand  string // if the supplier gave one
}

// String gives "NUMBER (BRAND)", which a reader takes back.
func (r Relation) String() string {
	if r.Brand == "" {
		return r.Number
	}
	return r.Number + " (" + r.Brand + ")"
}

// maxRelations is how many of one offer are kept.
const maxRelations = 1000

func (t *typer) readRelations(rec *Record, c *cells, row *Row) {
	for _, r := range rec.Relations {
		row.addRelation(r)
	}
	for f := iReplacedBy; f <= iEquivalent; f++ {
		for i, column := range t.layout.columns[f] {
			cell := c[f]
			if i > 0 {
				cell = rec.cell(column)
			}
			for _, item := range splitNumbers(unwrap(cell)) {
				row.addRelation(parseRelation(fields[f], item))
			}
		}
	}
	row.Discontinued = rec.Discontinued || c[iDiscontinued] != "" && t.saysDiscontinued(c[iDiscontinued])
}

func (r *Row) addRelation(relation Relation) {
	relation.Number, relation.Brand = trim(storable(relation.Number)), trim(storable(relation.Brand))
	isNumber := strings.ContainsAny(relation.Number, digits[1:]) && len(relation.Number)+len(relation.Brand) <= maxIdentifier
	if isNumber && len(r.Relations) < maxRelations && !slices.Contains(r.Relations, relation) {
		r.Relations = append(r.Relations, relation)
	}
}

// splitNumbers leaves alone what is in brackets, and a slash that may be part of a number, as in W 712/75.
func splitNumbers(cell string) (items []string) {
	const shortestNumber = 5
	depth := 0
	isBreak := func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		return depth == 0 && strings.ContainsRune("|;,\n", r)
	}
	for item := range strings.FieldsFuncSeq(cell, isBreak) {
		pieces := strings.Split(strings.Trim(item, "/ "), "/")
		isShort := func(piece string) bool { return len(trim(piece)) < shortestNumber }
		if strings.Contains(item, "(") || slices.ContainsFunc(pieces, isShort) && !strings.Contains(item, " / ") {
			pieces = []string{item}
		}
		items = append(items, pieces...)
	}
	return items
}

var (
	brandAfter  = regexp.MustCompile(`^(.+?)\s*\((.+)\)$`)
	brandBefore = regexp.MustCompile(`^(\D+?)\s*:\s*(.+)$`)
)

func parseRelation(kind Field, item string) Relation {
	item = trim(item)
	if found := brandAfter.FindStringSubmatch(item); found != nil {
		return Relation{kind, found[1], found[2]}
	}
	if found := brandBefore.FindStringSubmatch(item); found != nil {
		return Relation{kind, found[2], found[1]}
	}
	return Relation{Kind: kind, Number: item}
}

// saysDiscontinued takes a plain yes only in a column that is not one of statuses.
func (t *typer) saysDiscontinued(cell string) bool {
	header := t.layout.names[t.layout.first[iDiscontinued]]
	isYes := slices.Contains([]string{"y", "yes", "true", "1", "x", "ja", "oui", "si", "tak", "да"}, foldName(cell))
	return columns.SaysDiscontinued(cell) || isYes && !columns.IsStatusHeader(header)
}
