package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/normalize"
)

// An Identity is the brand under which a row is read: the stated one, or one that the rules gave it.
type Identity struct {
	Brand string
	Scope normalize.Scope
}

// noBrand is the brand under which rows link when no brand at all has their number.
const noBrand = "\x00"

// BrandKey is equal for rows of one brand, and blank for a row that cannot link by its number.
func (id *Identity) BrandKey() string {
	if id.Brand == noBrand {
		return noBrand
	}
	return id.Scope.Brand()
}

// HasName is false for no brand, and for the placeholder of a line that nobody names.
func (id *Identity) HasName() bool {
	return id.Scope.Brand() != "" && !normalize.IsUnnamedLine(id.Scope.Brand())
}

func (rules *Rules) giveBrand(row *Row, brand string) {
	row.readAs(Identity{Brand: brand, Scope: rules.Scope(row.supplier, brand)})
}

// codeBrands returns the brands that a row's line code names, if the row has no brand yet.
func (r *Row) codeBrands() []string {
	if !r.coded || !r.isNumbered() || r.Scope.Brand() != "" {
		return nil
	}
	_, brands := r.Scope.CutLineCode(r.cell)
	return brands
}

// findOwnBrand gives a row that states no brand the one that its line code names.
// Under Brandless, a row with neither and a distinctive number is of noBrand until some brand turns out to have its number.
func (rules *Rules) findOwnBrand(row *Row) {
	if row.Scope.Brand() != "" || !row.isNumbered() {
		return
	}
	named := row.codeBrands()
	switch {
	case len(named) == 1:
		rules.giveBrand(row, named[0])
	case len(named) == 0 && rules.Brandless && Distinctiveness(row.core) >= distinctiveAlone:
		row.Brand = noBrand
		row.brandless = true
	}
}

// possibleBrands returns the brands that resolveBrands might give a row, as far as they change how it is read.
func (rules *Rules) possibleBrands(row *Row) []string {
	if row.brandless {
		return slices.Concat(rules.RuledBrands, row.brandsInCell())
	}
	return slices.Concat(row.codeBrands(), row.brandsInCell())
}

// resolveBrands settles the rows whose brand depends on who else has their number.
func (c *component) resolveBrands() {
	if rows := group.Where(c.rows, func(r *Row) bool { return len(r.codeBrands()) > 1 }); len(rows) > 0 {
		c.resolveSharedCodes(rows)
	}
	if rows := group.Where(c.rows, func(r *Row) bool { return len(r.brandsInCell()) > 0 }); len(rows) > 0 {
		c.resolveBrandsInCells(rows)
	}
	if rows := group.Where(c.rows, func(r *Row) bool { return r.brandless }); len(rows) > 0 {
		c.resolveBrandless(rows)
	}
}

// resolveSharedCodes: a code with several brands resolves only where exactly one of them has the number.
func (c *component) resolveSharedCodes(rows []*Row) {
	holders := holdersOfNumbers(c.rows)
	for _, row := range rows {
		all := holders[row.core]
		named := slices.DeleteFunc(slices.Clone(all), func(holder *Row) bool { return !c.codeNames(row, holder) })
		if len(named) == 1 && len(all) < manyBrands {
			c.giveBrand(row, named[0].Scope.Brand())
		} else {
			c.doubtBrand(row, named)
		}
	}
}

// codeNames reports whether a row's line code names the brand of another row.
func (rules *Rules) codeNames(row, other *Row) bool {
	return slices.ContainsFunc(row.codeBrands(), func(brand string) bool {
		return rules.Scope(row.supplier, brand).Brand() == other.Scope.Brand()
	})
}

// resolveBrandless: a row with no brand joins where at most one brand has its number.
func (c *component) resolveBrandless(rows []*Row) {
	holders := holdersOfNumbers(c.rows)
	for _, row := range rows {
		found := holders[row.core]
		switch {
		case len(found) == 1:
			c.giveBrand(row, found[0].Scope.Brand())
		case len(found) > 1:
			row.Brand = ""
			row.brandless = false
			c.doubtBrand(row, found)
		}
	}
}

// manyBrands is how many brands it takes for a number to tell nothing.
const manyBrands = 32

// holdersOfNumbers returns, for each number, one row of each brand that has it.
func holdersOfNumbers(rows []*Row) map[string][]*Row {
	holders := map[string][]*Row{}
	for _, row := range rows {
		brand := row.Scope.Brand()
		if brand == "" || !row.isNumbered() {
			continue
		}
		for _, way := range row.readings() {
			core, _ := row.form(way, normalize.IgnoreMarks)
			known := holders[core]
			isKnown := slices.ContainsFunc(known, func(holder *Row) bool { return holder.Scope.Brand() == brand })
			if !isKnown && len(known) < manyBrands {
				holders[core] = append(known, row)
			}
		}
	}
	return holders
}

func (c *component) doubtBrand(row *Row, holders []*Row) {
	const worthAsking = 3
	for _, holder := range holders[:min(len(holders), worthAsking)] {
		c.doubt(row, holder, Ambiguous)
	}
}
