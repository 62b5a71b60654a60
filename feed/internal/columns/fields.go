package columns

// A Field is what a column can say of an offer. Package feed describes each under its name.
type Field int

// The fields.
const (
	SKU Field = iota
	Brand
	MPN
	GTIN
	Title
	Cost
	List
	Core
	Currency
	Pack
	Stock
	Condition
	URL
	MinOrder
	Multiple
	Per
	Discount
	Break
	Warehouse
	Sale
	SaleDates
	Unit
	Availability
	OutOfStock
	Committed
	WithTax
	ValidFrom
	ValidUntil
	ReplacedBy
	Replaces
	OE
	Equivalent
	Discontinued
	SecondMPN
	FieldCount
)

var fieldNames = [FieldCount]string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "currency", "pack", "stock",
	"condition", "url", "min_order", "multiple", "per", "discount", "break", "warehouse", "sale", "sale_dates",
	"unit", "availability", "out_of_stock", "committed", "with_tax", "valid_from", "valid_until",
	"replaced_by", "replaces", "oe", "equivalent", "discontinued", "second_mpn"}

func (f Field) String() string { return fieldNames[f] }

// FieldNamed returns the field with a name.
func FieldNamed(name string) (f Field, ok bool) {
	for f := range FieldCount {
		if fieldNames[f] == name {
			return f, true
		}
	}
	return 0, false
}

// Values has each field's text in one record.
type Values [FieldCount]string
