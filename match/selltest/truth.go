package selltest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// The last supplier has its stock in a file of its own.
var suppliers = []string{"north", "south", "west"}

const withStockFile = "west"

// A part is a true one. Several differ in only one thing, so that each can be taken for another.
type part struct {
	brand, number string
	condition     feed.Condition
	barcode       string
	// hasTwin says that only its barcode tells it from another, so that every supplier gives that.
	hasTwin bool
	// southsBrand is that supplier's own name for its maker, if it has one.
	southsBrand string
}

var parts = []part{
	{brand: "Acme", number: "D-1210"},
	{brand: "Acme", number: "D-1210", condition: feed.Used},
	{brand: "Nordic", number: "D-1210"},
	{brand: "Acme", number: "F2205", barcode: "4009026000014"},
	{brand: "Nordic", number: "F2205"},
	{brand: "Brembo", number: "P34007", barcode: "4009026000021", hasTwin: true},
	{brand: "Brembo", number: "P34007", barcode: "4009026000038", hasTwin: true},
	{brand: "Mahle", number: "OC4711", southsBrand: "Knecht"},
	{brand: "Mahle", number: "OC47110", southsBrand: "Knecht"},
}

// A rule that a person may accept. It is wrong if it says that two parts are one.
type rule struct {
	normalize.Rule
	merges [][2]int
}

var rules = []rule{
	{normalize.Rule{Kind: normalize.Alias, Text: "Nordic", Brand: "Acme"}, [][2]int{{0, 2}, {3, 4}}},
	{normalize.Rule{Kind: normalize.Alias, Text: "Knecht", Brand: "Mahle"}, nil},
}

const rightAlias = 1

// An offer is a supplier's. It lives on under a new SKU when it is renamed.
type offer struct {
	match.Ref
	part, pack, packs int
	showsBarcode      bool
	isListed          bool
}

func (o *offer) brand() string {
	if p := parts[o.part]; o.Supplier == "south" && p.southsBrand != "" {
		return p.southsBrand
	}
	return parts[o.part].brand
}

func (o *offer) row() feed.Row {
	p := parts[o.part]
	row := feed.Row{Supplier: o.Supplier, SKU: o.SKU, Brand: o.brand(), MPN: p.number, Condition: p.condition, Pack: o.pack, Stock: feed.StockOf(o.packs)}
	if p.barcode != "" && (o.showsBarcode || p.hasTwin) {
		row.GTINs = []gtin.GTIN{gtin.MustParse(p.barcode)}
	}
	return row
}

func (o *offer) String() string {
	row := o.row()
	return fmt.Sprint(o.SKU, "=#", o.part, " ", row.Brand, " ", row.MPN, " ", row.Condition, row.GTINs, " ", o.packs, "x", o.pack)
}

// A partSet has a bit for each part.
type partSet uint

func setOf(part int) partSet { return 1 << part }

// A decision is one that stands.
type decision struct {
	// same are the parts that it calls one, and about all those that it speaks of.
	same, about partSet
	undo        func()
}

// A listing is what the shop meant to sell.
type listing struct {
	// parts has one, unless it was of a product that had several.
	parts partSet
	pack  int
	// offer is nil for a listing of a product, and sku is the one that it had then.
	offer *offer
	sku   match.Ref
	id    string
	// mostBefore is what its part had at the last check.
	mostBefore int
}

// truth is what the history knows, and the shop does not.
type truth struct {
	offers    map[match.Ref]*offer
	delisted  []*offer
	decisions []*decision
	isRuled   [2]bool
	listings  map[string]*listing
	// ids has the parts that each id may name.
	ids map[string]partSet
	// everDisturbed are the parts that some decision or rule has spoken of.
	everDisturbed partSet
}

func newTruth() *truth {
	return &truth{offers: map[match.Ref]*offer{}, listings: map[string]*listing{}, ids: map[string]partSet{}}
}

// offersOf returns those of a supplier, or all for "", in a fixed order.
func (t *truth) offersOf(supplier string) (offers []*offer) {
	for _, ref := range slices.SortedFunc(maps.Keys(t.offers), match.Ref.Compare) {
		if supplier == "" || ref.Supplier == supplier {
			offers = append(offers, t.offers[ref])
		}
	}
	return offers
}

// calledOne returns the parts that standing decisions and rules call one with some.
func (t *truth) calledOne(with partSet) partSet {
	var merges []partSet
	for _, d := range t.decisions {
		merges = append(merges, d.same)
	}
	for i, r := range rules {
		for j := 0; j < len(r.merges) && t.isRuled[i]; j++ {
			merges = append(merges, setOf(r.merges[j][0])|setOf(r.merges[j][1]))
		}
	}
	for range merges {
		for _, merged := range merges {
			if merged&with != 0 {
				with |= merged
			}
		}
	}
	return with
}

// disturbed returns the parts that standing decisions and wrong rules speak of, with those that differ from them only by barcode or condition.
func (t *truth) disturbed() (all partSet) {
	for _, d := range t.decisions {
		all |= d.about
	}
	for i := range parts {
		if t.calledOne(setOf(i)) != setOf(i) {
			all |= setOf(i)
		}
	}
	for i, p := range parts {
		for j, q := range parts {
			if all&setOf(i) != 0 && p.number == q.number && (p.brand == q.brand || t.isRuled[0]) {
				all |= setOf(j)
			}
		}
	}
	return all
}
