package feed

import "slices"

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
	FieldPer       Field = "per"        // how many units the prices are for
	FieldDiscount  Field = "discount"   // a percentage off the cost or, without one, off the list price
	FieldBreak     Field = "break"      // the quantity from which the row's cost holds
	FieldWarehouse Field = "warehouse"  // where the row's stock is
	FieldSale      Field = "sale"       // a price that replaces the cost
	FieldSaleDates Field = "sale_dates" // when it does, as "start/end"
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

// Fields returns every field.
func Fields() []Field { return slices.Clone(fields[:]) }

// The fields by index, as the hot path holds them.
const (
	iSKU = iota
	iBrand
	iMPN
	iGTIN
	iTitle
	iCost
	iList
	iCore
	iCurrency
	iPack
	iStock
	iCondition
	iURL
	iMinOrder
	iMultiple
	iPer
	iDiscount
	iBreak
	iWarehouse
	iSale
	iSaleDates
	iReplacedBy
	iReplaces
	iOE
	iEquivalent
	iDiscontinued
	iSecondMPN
	fieldCount
)

var fields = [fieldCount]Field{FieldSKU, FieldBrand, FieldMPN, FieldGTIN, FieldTitle, FieldCost, FieldList,
	FieldCore, FieldCurrency, FieldPack, FieldStock, FieldCondition, FieldURL, FieldMinOrder, FieldMultiple,
	FieldPer, FieldDiscount, FieldBreak, FieldWarehouse, FieldSale, FieldSaleDates,
	FieldReplacedBy, FieldReplaces, FieldOE, FieldEquivalent, FieldDiscontinued, FieldSecondMPN}
