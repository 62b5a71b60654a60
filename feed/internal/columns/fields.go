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

// The fields that only an order has.
const (
	Query Field = FieldCount + iota
	Supplier
	Quantity
	Designators
	NotFitted
	Fitted
	AlternateMPN
	AlternateBrand
	AllFields
)

var fieldNames = [AllFields]string{"sku", "brand", "mpn", "gtin", "title", "cost", "list", "core", "currency", "pack", "stock",
	"condition", "url", "min_order", "multiple", "per", "discount", "break", "warehouse", "sale", "sale_dates",
	"unit", "availability", "out_of_stock", "committed", "with_tax", "valid_from", "valid_until",
	"replaced_by", "replaces", "oe", "equivalent", "discontinued", "second_mpn",
	"query", "supplier", "quantity", "designators", "not_fitted", "fitted", "alternate_mpn", "alternate_brand"}

func (f Field) String() string { return fieldNames[f] }

// FieldNamed returns the field with a name, be it a feed's or an order's.
func FieldNamed(name string) (f Field, ok bool) {
	for f := range AllFields {
		if fieldNames[f] == name {
			return f, true
		}
	}
	return 0, false
}

// Values has each field's text in one record.
type Values [FieldCount]string
