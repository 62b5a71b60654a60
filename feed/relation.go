package feed

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Relation is another part number that a supplier names beside an offer. It never makes two rows one product.
type Relation struct {
	// Kind is FieldReplacedBy, FieldReplaces, FieldOE or FieldEquivalent.
	Kind   Field  `json:"kind"`
	Number string `json:"number"`
	Brand  string `json:"brand,omitzero"` // if the supplier gave one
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

func (t *table) readRelations(row *Row) {
	typed := row.Relations
	row.Relations = nil
	for _, r := range typed {
		row.addRelation(r)
	}
	for f := columns.ReplacedBy; f <= columns.Equivalent; f++ {
		for _, column := range t.Fields[f] {
			cell := t.cell(f, column)
			if t.Columns[column].IsRemark && t.patterns[f] == nil {
				cell = cells.Replacement(cell)
			}
			for _, other := range cells.PartNumbers(cell) {
				row.addRelation(Relation{fieldOf(f), other.Number, other.Brand})
			}
		}
	}
	if cell := t.values[columns.Discontinued]; cell != "" {
		// A plain yes counts only in a column that is not one of statuses.
		yes, _ := cells.Flag(cell)
		row.Discontinued = row.Discontinued || columns.SaysDiscontinued(cell) || yes && !t.Columns[t.first[columns.Discontinued]].IsRemark
	}
}

func (r *Row) addRelation(relation Relation) {
	relation.Number, relation.Brand = text.Trim(text.Storable(relation.Number)), text.Trim(text.Storable(relation.Brand))
	isNumber := strings.ContainsAny(relation.Number, "123456789") && len(relation.Number)+len(relation.Brand) <= limits.Identifier
	isOwn := relation.Brand == "" && (relation.Number == r.SKU || relation.Number == r.MPN) && relation.Kind != FieldOE
	if isNumber && !isOwn && len(r.Relations) < maxRelations && !slices.Contains(r.Relations, relation) {
		r.Relations = append(r.Relations, relation)
	}
}
