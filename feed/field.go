package feed

import "github.com/partmatch/partmatch/feed/internal/columns"

// A Field is what a column can say of an offer, by the name that the config file has for it. [Fields] lists
// those of a feed, and docs/feeds.md in the repository says what each means. The usual ones have constants.
type Field string

// The usual fields. Each fills the part of a Row with its name.
const (
	FieldSKU   Field = "sku"
	FieldBrand Field = "brand"
	FieldMPN   Field = "mpn"
	FieldGTIN  Field = "gtin"
	FieldTitle Field = "title"
	FieldCost  Field = "cost"
	FieldStock Field = "stock"
)

// The fields that name other parts, several to a cell. They are the kinds of [Relation].
const (
	FieldReplacedBy Field = "replaced_by"
	FieldReplaces   Field = "replaces"
	FieldOE         Field = "oe"         // a vehicle maker's number
	FieldEquivalent Field = "equivalent" // another maker's part
)

// Fields returns every field of a feed.
func Fields() (all []Field) {
	for f := range columns.FieldCount {
		all = append(all, fieldOf(f))
	}
	return all
}

func fieldOf(f columns.Field) Field { return Field(f.String()) }
