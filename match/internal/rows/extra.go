package rows

import (
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

// An extra has what neither a record nor its text has room for.
type extra struct {
	gtins, repaired []gtin.GTIN
	backfill        feed.Backfill
	list, core      feed.Money
	columns         map[string]string

	formerSKUs []string
	breaks     []feed.Break
	warehouses []feed.Warehouse
	relations  []feed.Relation
}

func needsExtra(r *feed.Row) bool {
	hasMoreBarcodes := len(r.GTINs) > 1 || len(r.Repaired) > 0 || !r.Backfill.GTIN.IsZero()
	isForeign := func(price feed.Money) bool { return !price.IsZero() && price.Currency != currencyOf(r) }
	hasMorePrices := len(r.Breaks) > 0 || isForeign(r.List) || isForeign(r.Core)
	hasLists := len(r.Warehouses) > 0 || len(r.Relations) > 0 || len(r.Extra) > 0
	return hasMoreBarcodes || hasMorePrices || hasLists || r.FormerSKU != "" || r.OlderSKU != ""
}

func extraOf(r *feed.Row) *extra {
	return &extra{
		gtins: slices.Clip(slices.Clone(r.GTINs)), repaired: slices.Clone(r.Repaired), backfill: r.Backfill,
		list: r.List, core: r.Core, columns: maps.Clone(r.Extra), formerSKUs: cloneAll(r.FormerSKUs()),
		breaks: slices.Clone(r.Breaks), warehouses: slices.Clone(r.Warehouses), relations: cloneRelations(r.Relations),
	}
}

func (e *extra) unpack(out *feed.Row) {
	out.GTINs, out.Repaired, out.Backfill = e.gtins, e.repaired, e.backfill
	out.List, out.Core, out.Breaks = e.list, e.core, e.breaks
	out.Warehouses, out.Relations, out.Extra = e.warehouses, e.relations, e.columns
	var former [2]string
	copy(former[:], e.formerSKUs)
	out.FormerSKU, out.OlderSKU = former[0], former[1]
}

func cloneAll(texts []string) []string {
	for i := range texts {
		texts[i] = strings.Clone(texts[i])
	}
	return texts
}

// cloneRelations frees the reader's block.
func cloneRelations(relations []feed.Relation) (clones []feed.Relation) {
	for _, r := range relations {
		clones = append(clones, feed.Relation{Kind: r.Kind, Number: strings.Clone(r.Number), Brand: strings.Clone(r.Brand)})
	}
	return clones
}
