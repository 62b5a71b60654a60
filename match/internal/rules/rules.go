// Package rules turns one component of rows into products. It is the only place where matching
// rules live: each has a file here, and a sentence in docs/matching.md.
//
// The code is plain and single-threaded. It may take the rows of any number of whole components
// at once, and gives each the same result as it would alone.
package rules

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// Rules are the settings under which rows are read and matched.
type Rules struct {
	// Scope returns the rule table as it applies to a supplier's rows of one brand.
	Scope func(supplier, brand string) normalize.Scope
	// RuledBrands are the brands for which the table has prefixes or markers of their own.
	RuledBrands []string
	// Brandless lets a row with no brand join by its number.
	Brandless bool
	// Titles looks in the title of a row that has no number.
	Titles bool
	// KeysByBrand puts the brand into a number's key, which makes smaller components. It is safe
	// unless a row looks for its number under any brand, as with Brandless, Titles and some rules of the table.
	KeysByBrand bool
	// Reused has the keys of barcodes that rows outside the component have discredited.
	Reused map[Key]bool
}

// Findings are what matching says beside each row's Outcome.
type Findings struct {
	Doubts []Doubt
	// ReusedBarcodes counts, on each row, the barcodes that a supplier puts on different parts.
	ReusedBarcodes int
	// Discredited has their keys.
	Discredited []Key
	// Respelled counts the matched products whose number is not written the same by all.
	Respelled int
}

// A component is the rows being matched.
type component struct {
	*Rules
	rows []*Row
	Findings
	room
}

// room is memory that one component after another can use.
type room struct {
	gathered []*Row   // see rowsOfProducts
	members  []member // see blankMembers
	texts    texts
}

// A Matcher matches components one after another, on one goroutine.
type Matcher struct{ c component }

// NewMatcher returns one that uses these rules.
func (rules *Rules) NewMatcher() *Matcher { return &Matcher{component{Rules: rules}} }

// Read is [Rules.Read] for a row that this Matcher is about to match.
func (m *Matcher) Read(row *Row, offer *feed.Row, scope normalize.Scope) {
	row.texts = &m.c.texts
	m.c.Read(row, offer, scope)
}

// Match sets the Outcome of each row, and the Objection of each decision.
// The rows come from Read, ordered by Seller and SKU; the decisions are ordered by their rows.
func (m *Matcher) Match(rows []*Row, decisions []Decision) Findings {
	c := &m.c
	c.rows, c.Findings = rows, Findings{}
	for place, row := range rows {
		row.Place, row.texts = place, &c.texts
	}

	// First settle what each row is.
	c.resolveBrands()
	barcodes := c.discreditBarcodes(sharedBarcodes(rows))
	inheritConditions(barcodes)
	families := familiesOf(rows)
	for _, family := range families {
		readFinalLetters(family)
	}

	for _, row := range rows {
		row.readPrice()
	}

	// Then join rows, on the strongest evidence first.
	startProducts(rows)
	applyDecisions(decisions)
	markLooseChains(rows, barcodes)
	for _, carriers := range barcodes {
		c.linkByBarcode(carriers)
	}
	for _, family := range families {
		c.linkByNumber(family, ByNumber)
	}
	c.linkAcrossBrandNames()
	c.linkByMentions()

	c.gradeProducts()
	return c.Findings
}
