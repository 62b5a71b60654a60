package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
)

// A long number does not recur by chance. So it links across two forms of a brand's name, such as
// ALPS and Alps Alpine, unless one supplier lists it under both.

func (r *Row) hasLongNumber() bool { return isLong(r.core) }

func isLong[T text](core T) bool {
	return len(core)+lettersCountedTwice >= distinctiveAcrossNames && Distinctiveness(familyOf(core)) >= distinctiveAcrossNames
}

func (c *component) linkAcrossBrandNames() {
	if group.AllSame(c.rows, (*Row).BrandKey) {
		return
	}
	long := group.Where(c.rows, func(r *Row) bool { return r.hasLongNumber() && r.HasName() })
	for family := range group.By(long, func(r *Row) string { return familyOf(r.core) }) {
		for _, kin := range kinByName(family) {
			c.linkByNumber(kin, ByFormOfBrand)
		}
	}
}

// kinByName returns the rows of each set of several brands whose names are all akin, and akin to no other.
func kinByName(family []*Row) (sets [][]*Row) {
	brands := slices.Collect(group.By(family, (*Row).BrandKey))
	if len(brands) == 1 || len(brands) > manyBrands {
		return nil
	}
	kin := make([]kindSet, len(brands))
	for i, a := range brands {
		for j, b := range brands {
			if i == j || NamesAkin(a[0].Brand, b[0].Brand) {
				kin[i].add(j)
			}
		}
	}
	for i := range brands {
		var members kindSet
		var ofKin [][]*Row
		for j := range brands {
			if kin[j] == kin[i] {
				members.add(j)
				ofKin = append(ofKin, brands[j])
			}
		}
		isFirstOfSeveral := slices.Index(kin, kin[i]) == i && len(ofKin) > 1
		if !isFirstOfSeveral || members != kin[i] {
			continue
		}
		if rows := slices.Concat(ofKin...); !aSellerHasTwo(rows, (*Row).BrandKey) {
			sets = append(sets, rows)
		}
	}
	return sets
}

// resolveBrandsInTitles: a row with no brand takes the one that has its number and is named in its title.
func (c *component) resolveBrandsInTitles(rows []*Row) {
	holders := holdersOfNumbers(c.rows)
	for _, row := range rows {
		named := group.Where(holders[row.core], func(holder *Row) bool {
			return holder.HasName() && (TitleNames(row.title, holder.Brand) || TitleNames(row.title, holder.Scope.Brand()))
		})
		if len(named) == 1 {
			c.giveBrand(row, c.brandFor(row, named[0]))
			row.brandless = false
			row.BrandFrom = rowplace.InTitle
		}
	}
}

func (r *Row) seeksBrandInTitle() bool {
	return r.Scope.Habits().BrandIn.Title && r.lacksBrand() && r.isNumbered() && r.title != ""
}
