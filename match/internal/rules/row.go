package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// A Row is an offer as the rules see it.
type Row struct {
	// What the rules ask of every row, again and again, comes first. That keeps a very large component in the processor's cache.

	// Seller tells suppliers apart. The caller sets it before Match.
	Seller int
	// Place is the row's index in its component.
	Place int
	Outcome

	coded      bool // something comes off its number: see readings
	hasDot     bool // in mpn, as few have
	lettered   bool // its number ends in a bare marker letter
	stated     bool // its Condition is a supplier's word
	brandless  bool // it links by number alone, under Rules.Brandless or its supplier's rule
	looseChain bool // see markLooseChains

	// These are worked out only for rows that share a key.
	priced       bool
	remarks      remarks
	remarksKnown bool
	priceStep    float64 // of one unit
	next         *Row    // in its product
	own          product // see Row.product
	titlePack    int     // see unitsInTitle

	core     string           // its number at the coarsest step, or blank if it has none
	marker   normalize.Marker // that which came off core
	coreFrom normalize.Step   // from this step on, its form is known to be core
	texts    *texts           // of the last Matcher that had the row

	// Identity is whose part it is, and how its number is read.
	Identity
	title    string
	barcodes []barcode // those that count
	mentions []mention // other numbers that may be its own
	mpn      string    // the text that it has its number in: see Outcome.NumberFrom
	cell     string    // the part of mpn that is the number
	pack     int
	cost     feed.Money // unless it is that of a bulk offer

	supplier, sku     string
	statedMPN, second string
	statedCondition   feed.Condition

	// First is the Place of its product's first row.
	First int
	// Junk counts the row's barcodes that can identify nothing.
	Junk Junk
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
	// NumberFrom is the place of the number by which it links. For a title, InTitle is that word.
	NumberFrom rowplace.Place
	InTitle    Span
	// BrandFrom is the SKU or the title, if its brand was worked out from there.
	BrandFrom rowplace.Place
	// PackInTitle says that the pack size in its title counts.
	PackInTitle bool
}

// IsPossibleFor checks an outcome that was stored with an offer.
func (o *Outcome) IsPossibleFor(offer *feed.Row) bool {
	pointsIntoTitle := o.InTitle.From <= o.InTitle.To && int(o.InTitle.To) <= len(offer.Title)
	return pointsIntoTitle && o.Link <= ByOwnOffer && o.Tier <= Exact && o.Condition <= Used
}

// Read fills row with all that follows from one offer alone. scope is that of its supplier and brand.
func (rules *Rules) Read(row *Row, offer *feed.Row, scope normalize.Scope) {
	barcodes, texts := row.barcodes[:0], row.texts
	*row = Row{}
	row.barcodes, row.texts = barcodes, texts
	row.supplier, row.sku = offer.Supplier, offer.SKU
	row.statedMPN, row.mpn = offer.MPN, offer.MPN
	row.second, row.title = offer.SecondMPN, offer.Title
	row.statedCondition = offer.Condition
	row.pack = offer.Pack
	if !IsBulk(offer) {
		row.cost = offer.Cost
	}
	row.Brand, row.Scope = offer.Brand, scope
	row.readBarcodes(offer, rules.Reused)
	row.readCell()
	places := rules.placesToRead(row)
	if rowplace.Any(places) && !row.isNumbered() {
		row.findNumberIn(places)
	}
	rules.findOwnBrand(row)
	if rowplace.Any(places) {
		row.readMentions(places)
	}
}

// ReadAlike reports whether Read makes the same of two versions of an offer, as it does when only
// the stock has changed, or the price a little. Whatever Read looks at must be compared here.
func ReadAlike(a, b *feed.Row) bool {
	sameText := a.Brand == b.Brand && a.MPN == b.MPN && a.SecondMPN == b.SecondMPN && a.Title == b.Title
	sameBarcodes := slices.Equal(a.GTINs, b.GTINs) && slices.Equal(a.Repaired, b.Repaired) && a.Backfill.GTIN == b.Backfill.GTIN
	samePrice := a.Pack == b.Pack && a.Unit == b.Unit && IsBulk(a) == IsBulk(b) && pricesAlike(a.Cost, b.Cost)
	return sameText && sameBarcodes && samePrice && a.Condition == b.Condition
}

// readCell reads the row's number and condition under the rules of its Identity.
func (r *Row) readCell() {
	r.cell = r.Scope.ReadCell(r.mpn).Number
	r.InCell = r.cell != r.mpn
	r.hasDot = strings.Contains(r.mpn, ".")
	r.coded = r.InCell || r.hasLineCode()
	r.core, r.marker = r.makeForm(bare, normalize.IgnoreMarks)
	r.coreFrom = normalize.IgnoreMarks
	if r.core == r.cell {
		r.coreFrom = normalize.IgnoreCase
	}
	r.lettered = r.marker.Letter != 0
	r.readCondition(r.marker)
}

func (r *Row) isNumbered() bool { return r.core != "" }

// usualNumber is room for nearly every part number.
const usualNumber = 64

// form returns the row's number as it is compared at a step, and its marker apart.
func (r *Row) form(way reading, step normalize.Step) (string, normalize.Marker) {
	isBare := way == bare || !r.coded
	if isBare && step >= r.coreFrom {
		return r.core, r.marker
	}
	form, marker := r.makeForm(way, step)
	if isBare && form == r.core { // a coarser step only takes more off, and there is no more
		r.coreFrom = step
	}
	return form, marker
}

func (r *Row) makeForm(way reading, step normalize.Step) (string, normalize.Marker) {
	var room [usualNumber]byte
	written := r.textFor(way)
	text, marker := r.scopeFor(way).AppendForm(room[:0], written, step)
	if spare := len(written) - len(text); spare >= 0 && written[spare:] == string(text) { // which saves a copy
		return written[spare:], marker
	}
	return r.texts.keep(text), marker
}

// number is form with the final letter put back, unless that means remanufactured.
// In that case it returns the letter apart.
func (r *Row) number(way reading, step normalize.Step) (number string, letter byte) {
	number, marker := r.form(way, step)
	if r.LetterCounts || marker.Letter == 0 {
		return number, marker.Letter
	}
	var room [usualNumber]byte
	return r.texts.keep(append(append(room[:0], number...), marker.Letter)), 0
}
