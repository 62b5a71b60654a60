package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/normalize"
)

// A Tier is a match.Tier.
type Tier uint8

// The tiers, weakest first.
const (
	None Tier = iota
	Probable
	Verified
	Exact
)

// A Link is a row's evidence for being in its product.
type Link uint8

// The links, strongest first. Stored records have these numbers: to put a link between two, translate the old ones in batch.ReadMatched.
const (
	NoLink Link = iota
	ByOwnBarcode
	ByBackfilledBarcode
	ByNumber
	ByNumberButSeparators
	ByNumberButZeros
	ByNumberButPrefix
	ByNumberButMarks
	ByNumberInCell
	ByNumberLessSuffix
	ByFormOfBrand
	ByNumberInSecondMPN
	ByNumberInSKU
	ByBrandInSKU
	ByBrandInTitle
	ByRepairedBarcode
	ByBarcodeInSKU
	ByBrandlessNumber
	ByNumberInTitle
	ByDecision
	ByOwnOffer
)

var numberLinks = [...]Link{
	normalize.IgnoreCase:       ByNumber,
	normalize.IgnoreSeparators: ByNumberButSeparators,
	normalize.IgnoreZeros:      ByNumberButZeros,
	normalize.IgnorePrefix:     ByNumberButPrefix,
	normalize.IgnoreMarks:      ByNumberButMarks,
}

var (
	linksByNumberPlace = [...]Link{
		rowplace.InNumber: ByNumber, rowplace.InSecondMPN: ByNumberInSecondMPN, rowplace.InSKU: ByNumberInSKU, rowplace.InTitle: ByNumberInTitle,
	}
	linksByBrandPlace = [...]Link{rowplace.InSKU: ByBrandInSKU, rowplace.InTitle: ByBrandInTitle}
)

// Tier returns the label that a link earns.
func (l Link) Tier() Tier {
	switch l {
	case NoLink:
		return None
	case ByOwnBarcode:
		return Exact
	case ByBackfilledBarcode:
		return Verified
	}
	return Probable
}

func weaker(a, b Link) Link { return max(a, b) }

// linkBy keeps the row's strongest link.
func (r *Row) linkBy(link Link) {
	if r.Link == NoLink || link < r.Link {
		r.Link = link
	}
}

func (c *component) gradeProducts() {
	for rows := range group.By(c.rows, (*Row).product) {
		tier := tierOf(rows)
		for _, row := range rows {
			row.First = rows[0].Place
			row.Tier = tier
			if tier == None {
				row.Link = NoLink
			}
		}
		markUnsizedCases(rows)
		markPacksInTitles(rows)
		if tier != None && isRespelled(rows) {
			c.Respelled++
		}
	}
}

func isRespelled(rows []*Row) bool {
	written := group.Where(rows, func(r *Row) bool { return r.mpn != "" })
	return !group.AllSame(written, func(r *Row) string { return r.mpn })
}

// tierOf: a product's tier is the weakest link needed to hold it together.
// One supplier makes no match, even if it lists the part twice.
func tierOf(rows []*Row) Tier {
	if group.AllSame(rows, func(r *Row) int { return r.Seller }) {
		return None
	}
	tier := Exact
	for _, row := range rows {
		row.linkBy(ByOwnOffer)
		tier = min(tier, row.Link.Tier())
	}
	// Every offer may have a strong link, and the product still hang on a weak one.
	for tier > Probable && !isHeldByBarcodes(rows, tier) {
		tier--
	}
	return tier
}

// isHeldByBarcodes reports whether barcodes of a tier, each shared between suppliers, connect all the rows.
func isHeldByBarcodes(rows []*Row, tier Tier) bool {
	indexOf := func(c carrier) uint32 {
		i, _ := slices.BinarySearchFunc(rows, c.Place, func(r *Row, place int) int { return r.Place - place })
		return uint32(i)
	}
	held := group.NewForest(len(rows))
	for _, carriers := range sharedBarcodes(rows) {
		strong := group.Where(carriers, func(c carrier) bool { return c.origin.Tier() >= tier })
		if group.AllSame(strong, func(c carrier) int { return c.Seller }) {
			continue
		}
		for _, each := range strong {
			held.Unite(indexOf(strong[0]), indexOf(each))
		}
	}
	return group.AllSame(held, held.Root)
}
