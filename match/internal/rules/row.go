package rules

import (
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A Row is an offer as the rules see it.
type Row struct {
	// Seller tells suppliers apart. The caller sets it before Match.
	Seller int
	// Place is the row's index in its component, and First that of its product's first row.
	Place, First int
	// Identity is whose part it is, and how its number is read.
	Identity
	Outcome
	// Junk counts the row's barcodes that can identify nothing.
	Junk Junk

	supplier, sku   string
	mpn, title      string
	statedCondition feed.Condition
	hasPack         bool
	barcodes        []barcode // those that count

	cell       string    // the part of mpn that is the number
	mentions   []mention // if it has no number
	core       string    // its number at the coarsest step, or blank if it has none
	coded      bool      // something comes off its number: see readings
	lettered   bool      // its number ends in a bare marker letter
	stated     bool      // its Condition is a supplier's word
	brandless  bool      // it links by number under Rules.Brandless
	looseChain bool      // see markLooseChains

	own product // see Row.product
}

// An Outcome is what matching says of a row. After Read, it holds for a row that is alone.
type Outcome struct {
	Condition Condition
	Link      Link // the row's strongest
	Tier      Tier // its product's
	// LetterCounts says that the final letter of its number means remanufactured.
	LetterCounts bool
	// Barcoded says that it has a barcode that counts.
	Barcoded bool
	// UnsizedCase marks a case of unstated size in a product of units.
	UnsizedCase bool

	// InCell says that the number's cell has more in it, and BrandInCell that the brand is from there.
	InCell, BrandInCell bool
	// InTitle is the number of a row that states none. BrandInTitle says that the title's first word is its brand.
	InTitle      Span
	BrandInTitle bool
}

// Read fills row with all that follows from one offer alone. scope is that of its supplier and brand.
func (rules *Rules) Read(row *Row, offer *feed.Row, scope normalize.Scope) {
	*row = Row{barcodes: row.barcodes[:0]}
	row.supplier, row.sku = offer.Supplier, offer.SKU
	row.mpn, row.title = offer.MPN, offer.Title
	row.statedCondition = offer.Condition
	row.hasPack = offer.Pack > 0
	row.readBarcodes(offer, rules.Reused)
	row.readAs(Identity{Brand: offer.Brand, Scope: scope})
	rules.findOwnBrand(row)
	if rules.Titles && !row.isNumbered() {
		row.readTitle()
	}
}

// ReadAlike reports whether Read makes the same of two versions of an offer, as it does when only
// a price or the stock has changed. Whatever Read looks at must be compared here.
func ReadAlike(a, b *feed.Row) bool {
	sameText := a.Brand == b.Brand && a.MPN == b.MPN && a.Title == b.Title
	sameBarcodes := slices.Equal(a.GTINs, b.GTINs) && slices.Equal(a.Repaired, b.Repaired) && a.Backfill.GTIN == b.Backfill.GTIN
	return sameText && sameBarcodes && a.Condition == b.Condition && (a.Pack > 0) == (b.Pack > 0)
}

// readAs reads the row's number and condition under a brand's rules.
func (r *Row) readAs(identity Identity) {
	r.Identity = identity
	r.cell = r.Scope.ReadCell(r.mpn).Number
	r.InCell = r.cell != r.mpn
	r.coded = r.InCell || r.hasLineCode()
	core, marker := r.form(bare, normalize.IgnoreMarks)
	r.core = core
	r.lettered = marker.Letter != 0
	r.readCondition(marker)
}

func (r *Row) isNumbered() bool { return r.core != "" }

// usualNumber is room for nearly every part number.
const usualNumber = 64

// form returns the row's number as it is compared at a step, and its marker apart.
func (r *Row) form(way reading, step normalize.Step) (string, normalize.Marker) {
	var room [usualNumber]byte
	text, marker := r.scopeFor(way).AppendForm(room[:0], r.textFor(way), step)
	return string(text), marker
}

// number is form with the final letter put back, unless that means remanufactured.
// In that case it returns the letter apart.
func (r *Row) number(way reading, step normalize.Step) (number string, letter byte) {
	number, marker := r.form(way, step)
	if r.LetterCounts || marker.Letter == 0 {
		return number, marker.Letter
	}
	return number + string(rune(marker.Letter)), 0
}
