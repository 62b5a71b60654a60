package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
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

// IsBrandless is true if the row may link with no brand, and no brand has its number.
func (id Identity) IsBrandless() bool { return id.Brand == noBrand }

// IsNamed takes a brand's key. It is false for no brand, and for the placeholder of a line that nobody names.
func IsNamed(brand string) bool { return brand != "" && !normalize.IsUnnamedLine(brand) }

// HasName reports whether the brand [IsNamed].
func (id *Identity) HasName() bool { return IsNamed(id.Scope.Brand()) }

func (r *Row) lacksBrand() bool { return r.Scope.Brand() == "" }

func (rules *Rules) giveBrand(row *Row, brand string) {
	scope := rules.Scope(row.supplier, brand)
	readsAlike := rules.readsAlikeAs(row, scope)
	row.Brand, row.Scope = brand, scope
	if !readsAlike {
		row.readCell()
	}
}

// readsAlikeAs only saves time. It is true where a row that has no brand would be read the same under one.
func (rules *Rules) readsAlikeAs(row *Row, scope normalize.Scope) bool {
	hasOwnRules := slices.Contains(rules.RuledBrands, scope.Brand())
	return row.lacksBrand() && !row.coded && !hasOwnRules && scope.ReadCell(row.mpn).Number == row.mpn
}

// brandFor returns a name under which a row has another's brand: that one's own, unless an alias of one supplier changes it.
func (rules *Rules) brandFor(row, other *Row) string {
	if rules.Scope(row.supplier, other.Brand).Brand() == other.Scope.Brand() {
		return other.Brand
	}
	return other.Scope.Brand()
}

// codeBrands returns the brands that a row's codes name, if the row has no brand yet.
func (r *Row) codeBrands() []string {
	brands, _ := r.codeBrandsAndPlace()
	return brands
}

// codeBrandsAndPlace looks for a code before the number, then after it, and then in the SKU.
func (r *Row) codeBrandsAndPlace() (brands []string, from rowplace.Place) {
	if r.Scope.Brand() != "" {
		return nil, rowplace.InNumber
	}
	if r.coded && r.isNumbered() {
		if _, brands = r.Scope.CutCode(normalize.Prefix, r.cell); len(brands) == 0 {
			_, brands = r.Scope.CutCode(rulekind.Suffix, r.mpn)
		}
	}
	if len(brands) > 0 {
		return brands, rowplace.InNumber
	}
	_, brands = r.Scope.CutCode(rulekind.SKUCode, r.sku)
	return brands, rowplace.InSKU
}

func (rules *Rules) giveBrandOfCode(row *Row, brand string) {
	_, row.BrandFrom = row.codeBrandsAndPlace()
	rules.giveBrand(row, brand)
}

// findOwnBrand gives a row that states no brand the one that its code names. Under Brandless, or
// its supplier's rule, a row with neither and a distinctive number is of noBrand until some brand turns out to have its number.
func (rules *Rules) findOwnBrand(row *Row) {
	if row.Scope.Brand() != "" {
		return
	}
	named := row.codeBrands()
	mayLackBrand := rules.Brandless || row.Scope.Habits().BrandIn.Number
	switch {
	case len(named) == 1:
		rules.giveBrandOfCode(row, named[0])
	case len(named) == 0 && mayLackBrand && Distinctiveness(row.core) >= distinctiveAlone:
		row.Brand = noBrand
		row.brandless = true
	}
}

// possibleBrands returns the brands that resolveBrands might give a row, as far as they change how it is read.
func (rules *Rules) possibleBrands(row *Row) []string {
	if !row.lacksBrand() {
		return nil
	}
	if row.seeksBrandByNumber() || row.seeksBrandInTitle() {
		return slices.Concat(rules.RuledBrands, row.codeBrands(), row.brandsInCell())
	}
	return slices.Concat(row.codeBrands(), row.brandsInCell())
}

// resolveBrands settles the rows whose brand depends on who else has their number.
func (c *component) resolveBrands() {
	if !slices.ContainsFunc(c.rows, (*Row).lacksBrand) {
		return
	}
	if rows := group.Where(c.rows, func(r *Row) bool { return len(r.codeBrands()) > 1 }); len(rows) > 0 {
		c.resolveSharedCodes(rows)
	}
	if rows := group.Where(c.rows, func(r *Row) bool { return len(r.brandsInCell()) > 0 }); len(rows) > 0 {
		c.resolveBrandsInCells(rows)
	}
	if rows := group.Where(c.rows, (*Row).seeksBrandInTitle); len(rows) > 0 {
		c.resolveBrandsInTitles(rows)
	}
	if rows := group.Where(c.rows, (*Row).seeksBrandByNumber); len(rows) > 0 {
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
			c.giveBrandOfCode(row, c.brandFor(row, named[0]))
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

func (r *Row) seeksBrandByNumber() bool {
	return r.brandless || r.Scope.Habits().CarriedBrands != nil && r.lacksBrand() && r.isNumbered() && r.codeBrands() == nil
}

// resolveBrandless: a row with no brand joins where at most one brand has its number. If that
// number is not distinctive, a rule must say that the supplier carries the brand.
func (c *component) resolveBrandless(rows []*Row) {
	holders := holdersOfNumbers(c.rows)
	for _, row := range rows {
		found := holders[row.core]
		switch {
		case len(found) == 1 && (row.brandless || slices.Contains(row.Scope.Habits().CarriedBrands, found[0].Scope.Brand())):
			c.giveBrand(row, found[0].Scope.Brand())
			row.brandless = true
		case len(found) > 1 && row.brandless:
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
	holders := make(map[string][]*Row, min(len(rows)/2, manyBrands))
	for i, row := range rows {
		brand := row.Scope.Brand()
		if brand == "" || !row.isNumbered() {
			continue
		}
		for _, way := range row.readings() {
			core, _ := row.form(way, normalize.IgnoreMarks)
			known := holders[core]
			isKnown := slices.ContainsFunc(known, func(holder *Row) bool { return holder.Scope.Brand() == brand })
			if known == nil {
				holders[core] = rows[i : i+1 : i+1] // append will copy it
			} else if !isKnown && len(known) < manyBrands {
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
