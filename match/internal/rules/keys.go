package rules

import (
	"slices"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// A Key is something that two rows must share, directly or through others, for one to bear on the other.
type Key uint64

// Version must rise with any change to a key, or to what a rule makes of the same rows.
const Version = 5

// Each kind of key has its own seed.
const (
	numberSeed   = 2
	barcodeSeed  = 3
	likenessSeed = 4
)

// AppendKeys appends the keys of a row that comes from Read: each barcode that counts, and its
// number's family under every brand that the row may turn out to have. Some may come twice.
//
// A rule that compares two rows must see to it here that they share a key.
func (rules *Rules) AppendKeys(keys []Key, row *Row) []Key {
	for _, b := range row.barcodes {
		keys = append(keys, BarcodeKey(b.code))
	}
	for _, m := range row.mentions {
		keys = append(keys, numberKey(rules, row.Scope, m.key))
	}
	if !row.isNumbered() {
		return keys
	}
	keys = append(keys, numberKey(rules, row.Scope, row.core))
	if row.coded {
		keys = rules.appendNumberKey(keys, row.Scope, row.mpn)
		keys = rules.appendNumberKey(keys, row.Scope.AsWritten(), row.mpn)
	}
	for _, brand := range rules.possibleBrands(row) {
		scope := rules.Scope(row.supplier, brand)
		keys = rules.appendNumberKey(keys, scope, scope.ReadCell(row.mpn).Number)
		keys = rules.appendNumberKey(keys, scope, row.mpn)
		keys = rules.appendNumberKey(keys, scope.AsWritten(), row.mpn)
	}
	return keys
}

// LikenessKey is shared by the rows with one number under any brand. It links nothing.
func (r *Row) LikenessKey() (key Key, hasNumber bool) {
	return Key(ids.Hash(familyOf(r.core), likenessSeed)), r.isNumbered()
}

// BarcodeKey returns the key of the rows that carry a barcode.
func BarcodeKey(code gtin.GTIN) Key { return Key(ids.Mix(code.Uint64() + barcodeSeed)) }

func numberKey[T text](rules *Rules, scope normalize.Scope, core T) Key {
	seed := uint64(numberSeed)
	if rules.KeysByBrand && !isLong(core) {
		seed = ids.Hash(scope.Brand(), seed)
	}
	return Key(ids.Hash(familyOf(core), seed))
}

func (rules *Rules) appendNumberKey(keys []Key, scope normalize.Scope, number string) []Key {
	core, _ := scope.AppendForm(nil, number, normalize.IgnoreMarks)
	return append(keys, numberKey(rules, scope, core))
}

// LookAcrossBrands reports whether the rules of a table let some row find its brand, or a partner, by its number alone.
func LookAcrossBrands(table *normalize.Normalizer) bool {
	return slices.ContainsFunc(table.Options().Rules, func(r normalize.Rule) bool {
		habits := table.For(r.Supplier, "").Habits()
		looksElsewhere := rowplace.Any(habits.NumberIn) || rowplace.Any(habits.AlsoIn) || rowplace.Any(habits.BrandIn)
		return looksElsewhere || habits.CarriedBrands != nil || habits.HasSharedCode
	})
}
