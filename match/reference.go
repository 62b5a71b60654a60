package match

import (
	"cmp"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Part is what an offer was at some time, as its supplier wrote it. A blank field was not known.
// Store it as JSON.
type Part struct {
	Brand     string         `json:"brand,omitzero"`
	MPN       string         `json:"mpn,omitzero"`
	Condition feed.Condition `json:"condition,omitzero"`
	Barcode   gtin.GTIN      `json:"barcode,omitzero"`
	// Pack is the units in a pack, if they are more than one, and Unit is blank for pieces.
	Pack int       `json:"pack,omitzero"`
	Unit feed.Unit `json:"unit,omitzero"`
	// Title is kept only for an offer that states no number.
	Title string `json:"title,omitzero"`
}

// A Reference names a part: an offer, with what that was when the reference was made. Decisions,
// listings, backfills and ids all hold such. It follows its part to a new SKU of that supplier, and
// lapses when its SKU names another part.
type Reference struct {
	Ref
	Part Part
}

// RefOf returns the name of a row's offer.
func RefOf(row *feed.Row) Ref { return Ref{row.Supplier, row.SKU} }

// PartOf returns what a row says that it is.
func PartOf(row *feed.Row) Part {
	p := Part{Brand: row.Brand, MPN: row.MPN, Condition: rules.OwnCondition(row), Barcode: rules.OwnBarcode(row.GTINs), Unit: row.Unit}
	if row.Pack > 1 {
		p.Pack = row.Pack
	}
	if row.MPN == "" {
		p.Title = row.Title
	}
	return p
}

// Part returns what the offer is, with what matching has worked out where its supplier said nothing.
func (o *Offer) Part() Part { return PartOf(&o.Row).with(o.Inferred) }

func (p Part) with(inferred Inferred) Part {
	p.Brand, p.MPN = cmp.Or(p.Brand, inferred.Brand), cmp.Or(p.MPN, inferred.MPN)
	if p.Pack == 0 && inferred.Pack > 1 {
		p.Pack = inferred.Pack
	}
	return p
}

// partOf is [Offer.Part].
func partOf(row *batch.Matched) Part {
	var offer feed.Row
	row.Unpack(&offer)
	if row.Condition == rules.New { // which spares most rows the reading of their titles
		offer.Condition = feed.New
	}
	return PartOf(&offer).with(inferredOf(new(row.Settled()), &offer))
}

// IsStill reports whether an offer is still this part. It is not if its number, brand, condition or
// barcode is another or, where it has neither number nor barcode, its title is. A new spelling, a
// supplier's code before the number, or another pack leaves it the same. No rule of the table changes the answer.
func (p Part) IsStill(now *feed.Row) bool { return rules.IsStill(new(p.row("")), now) }

// isStill is [Part.IsStill] for two versions of an offer.
func isStill(before, after *feed.Row) bool { return PartOf(before).IsStill(after) }

// isStillAt is IsStill for a row that has been matched.
func (p Part) isStillAt(row *batch.Matched) bool {
	if p == partOf(row) {
		return true
	}
	var now feed.Row
	row.Unpack(&now)
	if p.Condition == row.Condition.Name() { // a result file has the product's, which other offers may have given it
		now.Condition = p.Condition
	}
	return p.IsStill(&now)
}

// row returns an offer of the part.
func (p Part) row(supplier string) feed.Row {
	row := feed.Row{Supplier: supplier, SKU: anySKU, Brand: p.Brand, MPN: p.MPN, Title: p.Title, Pack: p.Pack, Unit: p.Unit}
	row.Condition = rules.TidyCondition(p.Condition)
	if !p.Barcode.IsZero() {
		row.GTINs = []gtin.GTIN{p.Barcode}
	}
	return row
}

// isPinned is true of a part that was taken from an offer. One that a person typed has no condition.
func (p Part) isPinned() bool { return p.Condition != "" }

// or fills in from an earlier version what an offer has since left blank.
func (p Part) or(earlier Part) Part {
	p.Brand, p.MPN, p.Barcode = cmp.Or(p.Brand, earlier.Brand), cmp.Or(p.MPN, earlier.MPN), cmp.Or(p.Barcode, earlier.Barcode)
	return p
}

// String names the part for a person, such as "Acme D1210, used".
func (p Part) String() string {
	words := []string{strings.TrimSpace(p.Brand + " " + cmp.Or(p.MPN, p.Title))}
	if p.Condition != "" && p.Condition != feed.New {
		words = append(words, string(p.Condition))
	}
	if !p.Barcode.IsZero() {
		words = append(words, "barcode "+p.Barcode.String())
	}
	if p.Unit != "" {
		words = append(words, "by the "+string(p.Unit))
	}
	return strings.TrimPrefix(strings.Join(words, ", "), ", ")
}
