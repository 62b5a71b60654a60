package columns

import (
	"cmp"
	"fmt"
	"slices"
)

// A Reading gives columns their roles. Columns are counted from 0.
type Reading struct {
	// Roles has the best column first. Only the brand and the barcode use more than one.
	Roles map[Role][]int
	// Warehouses each hold one place's stock.
	Warehouses []int
	Breaks     []PriceBreak
	// UnitsPriced is how many units the cost's header says that it is for, or 0.
	UnitsPriced int

	// Why explains each column's role.
	Why map[int]string
	// Candidates are the other columns that might have a role, likeliest first.
	Candidates map[Role][]int
	Doubts     []Doubt
}

// A PriceBreak is a column of prices from a quantity up. That is From, or else in FromColumn.
type PriceBreak struct{ Column, From, FromColumn int }

type recogniser struct {
	Reading
	columns []*column
	// given roles were settled by the user, with a column or with none.
	given map[Role]bool
	taken map[int]bool
}

// Recognise completes what the user has settled. A role with an empty list is to have no column.
func (v *Vocabulary) Recognise(file []Column, settled Reading) Reading {
	r := v.newRecogniser(file, settled)
	r.findBreakColumns()
	r.assignByWords()
	r.findBarcodesByValue()
	r.settleKey()
	r.findBreakRows()
	r.findWarehouses()
	r.settlePrices()
	r.findRelations()
	r.listCandidates()
	r.raiseDoubts()
	r.findSecondNumber()
	return r.Reading
}

func (v *Vocabulary) newRecogniser(file []Column, settled Reading) *recogniser {
	r := &recogniser{Reading: settled, given: map[Role]bool{}, taken: map[int]bool{}}
	r.Roles, r.Why, r.Candidates = map[Role][]int{}, map[int]string{}, map[Role][]int{}
	var texts []string
	for _, c := range file {
		texts = append(texts, c.Header)
	}
	for i, h := range v.readAll(texts) {
		r.columns = append(r.columns, newColumn(i, file[i], h))
		r.taken[i] = file[i].Twin
	}
	const bySetting = "named in the settings"
	for role, indexes := range settled.Roles {
		r.given[role] = true
		for _, i := range indexes {
			r.give(role, r.columns[i], bySetting)
		}
	}
	for _, i := range settled.Warehouses {
		r.given[Stock] = true
		r.take(r.columns[i], bySetting)
	}
	for _, b := range settled.Breaks {
		r.take(r.columns[b.Column], bySetting)
		if b.From == 0 {
			r.take(r.columns[b.FromColumn], bySetting)
		}
	}
	return r
}

func (r *recogniser) take(c *column, why string) {
	r.taken[c.index] = true
	r.Why[c.index] = why
}

func (r *recogniser) give(role Role, c *column, why string) {
	r.Roles[role] = append(r.Roles[role], c.index)
	r.take(c, why)
}

func (r *recogniser) release(role Role) {
	for _, i := range r.Roles[role] {
		delete(r.taken, i)
		delete(r.Why, i)
	}
	delete(r.Roles, role)
}

// column returns a role's best column, or nil.
func (r *recogniser) column(role Role) *column {
	if len(r.Roles[role]) == 0 {
		return nil
	}
	return r.columns[r.Roles[role][0]]
}

func (r *recogniser) isOpen(role Role) bool { return !r.given[role] && r.column(role) == nil }

// free returns the columns without a role that pass a test.
func (r *recogniser) free(test func(*column) bool) (found []*column) {
	for _, c := range r.columns {
		if !r.taken[c.index] && test(c) {
			found = append(found, c)
		}
	}
	return found
}

// fit weighs a column's words and values for a role. It is 0 if they rule it out.
func (c *column) fit(role Role) int {
	points := c.points(role)
	switch {
	case c.usual == role:
		points = max(points, fair) + 1
	case points < weak || !c.holds(role):
		return 0
	}
	// An empty column comes last of all. If its header is plain, it is read still, in case later rows fill it.
	if c.isEmpty() && (c.usual == role || points >= certain || role == MinOrder || role == Multiple) {
		return 1
	} else if c.isEmpty() {
		return 0
	}
	return max(points+c.valuePoints(role), 2)
}

func (r *recogniser) assignByWords() {
	type claim struct {
		role   Role
		column *column
		points int
	}
	var claims []claim
	for _, w := range wordings {
		for _, c := range r.columns {
			if points := r.claimPoints(w.role, c); points > 0 && !r.given[w.role] {
				claims = append(claims, claim{w.role, c, points})
			}
		}
	}
	// Of "Net 2" and "Net 1", the first tier is taken, wherever it stands.
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.points, a.points), slices.Compare(a.column.numbers, b.column.numbers))
	})
	for _, c := range claims {
		// A column that the user named as the part number can be the SKU too.
		shared := c.role == SKU && c.column.usual == SKU && r.given[MPN] && r.column(MPN) == c.column
		several := c.role == GTIN || c.role == Brand && c.column.has(brand|maker)
		if (!r.taken[c.column.index] || shared) && (several || r.column(c.role) == nil) {
			r.give(c.role, c.column, c.column.explain())
		}
	}
}

func (r *recogniser) claimPoints(role Role, c *column) int {
	points := c.fit(role)
	switch {
	case role == SKU && points > 0 && c.usual != SKU && (!c.isFull() || c.mostly(IsBarcode) && !c.has(sku|item|own)):
		return 0
	case role == SKU && points > 0 && c.usual == SKU && c.points(SKU) < certain:
		return points - 1 // among equals the first, which is where sellers put their own
	case role == SKU && c.has(part|article) && !c.has(vendor|own|sku) && !c.isUnique():
		return 0
	}
	return points
}

func (c *column) explain() string {
	if c.isEmpty() {
		return fmt.Sprintf("its header means %s, but it is empty in the first rows", c.meaning)
	}
	return fmt.Sprintf("its header means %s, and its values fit", c.meaning)
}

// findBarcodesByValue takes a column whose check digits hold throughout, whatever it is called.
func (r *recogniser) findBarcodesByValue() {
	const enough, nearlyAll = 5, 0.8
	if !r.isOpen(GTIN) {
		return
	}
	found := r.free(func(c *column) bool {
		return c.distinct >= enough && c.share(IsBarcode) >= nearlyAll && !c.has(other|pack|carton)
	})
	if len(found) > 0 {
		r.give(GTIN, found[0], "its values are barcodes")
	}
}

// settleKey makes sure that what names the rows is in all of them.
func (r *recogniser) settleKey() {
	own, number := r.column(SKU), r.column(MPN)
	// Beside a column for the maker's number, even an empty one, "Part Number" is the seller's own.
	if r.isOpen(SKU) && number != nil && !r.given[MPN] && number.isUnique() && number.isFull() &&
		len(r.free(func(c *column) bool { return c.isEmpty() && c.points(MPN) >= certain && number.points(MPN) < certain })) > 0 {
		r.give(SKU, number, "the maker's number has a column of its own, which is empty")
		return
	}
	if own != nil && !r.given[SKU] && 2*own.filled <= len(own.cells) && len(own.cells) > 0 {
		if full := r.fullKey(); full != nil || number != nil && number.isFull() {
			r.release(SKU)
			r.take(own, "too many of its cells are blank for it to name the rows")
			r.doubt(SparseKey, SKU, own)
			if full != nil {
				r.give(SKU, full, "it names every row")
			}
		}
	}
	if gtin := r.column(GTIN); r.isOpen(SKU) && (number == nil || number.isSparse()) && (gtin == nil || !gtin.isFull()) {
		if full := r.fullKey(); full != nil && (gtin != nil || number != nil) {
			r.give(SKU, full, "it names every row, where the other numbers are sparse")
		}
	}
	if own = r.column(SKU); own != nil && own.isSharedWord() && !r.given[MPN] && (number == nil || number.isEmpty()) {
		r.release(MPN)
		r.give(MPN, own, "its header is used for both a seller's and a maker's number, and there is no other")
		r.doubt(SharedNumber, MPN, own)
	}
}

// fullKey returns an unused column with a different code in every row, or nil.
func (r *recogniser) fullKey() *column {
	found := r.free(func(c *column) bool {
		return c.filled > 0 && c.isFull() && c.isUnique() && c.mostly(isCode) && !c.mostly(IsPriced) &&
			!c.has(other|money|counts|terms) && (c.has(identifier|part|item|model) || !c.mostly(IsMoney))
	})
	if len(found) == 0 {
		return nil
	}
	return slices.MaxFunc(found, func(a, b *column) int { return cmp.Compare(a.points(SKU), b.points(SKU)) })
}

// findSecondNumber takes the likeliest unused column that is named like a number, as "Model" is beside "Order Code".
// It comes last, since that column is still a candidate for the first number.
func (r *recogniser) findSecondNumber() {
	found := r.free(func(c *column) bool {
		isNamed := c.has(model|mpn|article|reference|sku) || c.has(part|item|maker|vendor) && c.has(code)
		isOtherThing := c.has(other | money | counts | terms | barcode | tax | url | warehouse)
		// Under a header that says nothing, such as "Type", only the values can show it.
		looksIt := c.meaning&^filler == 0 && c.text != "" && c.isUnique() && !c.isSparse() && c.share(IsMoney|IsStock|isWords) < 0.2
		return (isNamed || looksIt) && !isOtherThing && c.filled > 0 && c.isVaried() && c.mostly(isCode)
	})
	if !r.isOpen(SecondMPN) || len(found) == 0 {
		return
	}
	fit := func(c *column) int { return max(c.points(MPN), when(model, likely)(c.header)) }
	best := slices.MaxFunc(found, func(a, b *column) int { return cmp.Compare(fit(a), fit(b)) })
	r.give(SecondMPN, best, "it may hold the maker's number too, which learning can tell")
}
