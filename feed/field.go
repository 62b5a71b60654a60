package feed

import "github.com/partmatch/partmatch/feed/internal/columns"

// A Field is what a column can say of an offer.
type Field string

// The fields that fill the part of a Row with their name.
const (
	FieldSKU       Field = "sku"
	FieldBrand     Field = "brand"
	FieldMPN       Field = "mpn"
	FieldGTIN      Field = "gtin"
	FieldTitle     Field = "title"
	FieldCost      Field = "cost"
	FieldList      Field = "list"
	FieldCore      Field = "core"
	FieldCurrency  Field = "currency"
	FieldPack      Field = "pack"
	FieldStock     Field = "stock"
	FieldCondition Field = "condition"
	FieldURL       Field = "url"
	FieldMinOrder  Field = "min_order"
	FieldMultiple  Field = "multiple"
)

// The fields that say how to read a row's other cells.
const (
	FieldPer        Field = "per"         // what the prices are quoted for: 100, C, dozen
	FieldDiscount   Field = "discount"    // a percentage off the cost or, without one, off the list price
	FieldBreak      Field = "break"       // the quantity from which the row's cost holds
	FieldWarehouse  Field = "warehouse"   // where the row's stock is
	FieldSale       Field = "sale"        // a price that replaces the cost
	FieldSaleDates  Field = "sale_dates"  // when it does, as "start/end" or in two columns
	FieldUnit       Field = "unit"        // what the row is sold in: EA, DZ, BX/10, m
	FieldWithTax    Field = "with_tax"    // yes if the row's prices include tax, and no if they are net
	FieldValidFrom  Field = "valid_from"  // the first day on which they hold
	FieldValidUntil Field = "valid_until" // the last
)

// The fields that can only lower the stock. Each may have several columns.
const (
	FieldAvailability Field = "availability" // another word or count for the same stock
	FieldOutOfStock   Field = "out_of_stock" // yes if none can be shipped
	FieldCommitted    Field = "committed"    // how many of those on hand cannot be shipped
)

// The fields that name other parts, several to a cell, and fill Row.Relations.
const (
	FieldReplacedBy Field = "replaced_by"
	FieldReplaces   Field = "replaces"
	FieldOE         Field = "oe"         // a vehicle maker's number
	FieldEquivalent Field = "equivalent" // another maker's part
)

// FieldDiscontinued is a column of yes and no, or of states such as "obsolete".
const FieldDiscontinued Field = "discontinued"

// FieldSecondMPN is a second column of numbers, which fills Row.SecondMPN.
const FieldSecondMPN Field = "second_mpn"

// The fields that only an order has, beside FieldBrand, FieldMPN, FieldSKU, FieldGTIN and FieldTitle. See [OrderLine].
const (
	FieldQuery          Field = "query" // a number that may be the maker's or a supplier's
	FieldSupplier       Field = "supplier"
	FieldQuantity       Field = "quantity"
	FieldDesignators    Field = "designators"
	FieldNotFitted      Field = "not_fitted" // anything but a blank or a no skips the line
	FieldFitted         Field = "fitted"     // a no skips it
	FieldAlternateMPN   Field = "alternate_mpn"
	FieldAlternateBrand Field = "alternate_brand"
)

// Fields returns every field of a feed.
func Fields() (all []Field) {
	for f := range columns.FieldCount {
		all = append(all, fieldOf(f))
	}
	return all
}

func fieldOf(f columns.Field) Field { return Field(f.String()) }
