package feed

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A Repeat is a SKU that a supplier listed more than once, with different content.
type Repeat struct {
	Supplier, SKU         string
	KeptLine, DroppedLine int
	// KeptPart and DroppedPart give each row's brand and number where those show two different parts.
	KeptPart, DroppedPart string
}

// RepeatOf describes the dropping of one row for another with its SKU.
func RepeatOf(kept, dropped Row) Repeat {
	r := Repeat{Supplier: dropped.Supplier, SKU: dropped.SKU, KeptLine: kept.Line, DroppedLine: dropped.Line}
	otherBrand := kept.Brand != "" && dropped.Brand != "" && normalize.Brand(kept.Brand) != normalize.Brand(dropped.Brand)
	otherNumber := normalize.NamesAnotherPart(normalize.Number(kept.MPN).String(), normalize.Number(dropped.MPN).String())
	if otherBrand || otherNumber {
		r.KeptPart, r.DroppedPart = strings.TrimSpace(kept.Brand+" "+kept.MPN), strings.TrimSpace(dropped.Brand+" "+dropped.MPN)
	}
	return r
}

// CompareRepeats is the one policy for a repeated SKU: of its rows, the least is kept. That is
// one whose price is current and net, and then the row that promises least, by the highest cost and then the lowest stock; the rest of the
// content breaks ties. It returns 0 for rows that differ only in their Line.
func CompareRepeats(a, b Row) int {
	money := func(a, b Money) int {
		return cmp.Or(cmp.Compare(b.Micros, a.Micros), strings.Compare(b.Currency, a.Currency))
	}
	return cmp.Or(
		cmp.Compare(a.Caveats, b.Caveats), money(a.Cost, b.Cost), a.Stock.Compare(b.Stock), money(a.Core, b.Core), money(a.List, b.List), cmp.Compare(a.Pack, b.Pack),
		slices.CompareFunc(b.GTINs, a.GTINs, gtin.GTIN.Compare), slices.CompareFunc(b.Repaired, a.Repaired, gtin.GTIN.Compare),
		b.Backfill.GTIN.Compare(a.Backfill.GTIN), cmp.Compare(b.Condition, a.Condition),
		slices.Compare([]string{b.MPN, b.Brand, b.Title, b.URL, b.Backfill.URL}, []string{a.MPN, a.Brand, a.Title, a.URL, a.Backfill.URL}),
		slices.Compare(flatten(a.Extra), flatten(b.Extra)),
		cmp.Compare(b.MinOrder, a.MinOrder), cmp.Compare(b.Multiple, a.Multiple), strings.Compare(b.FormerSKU, a.FormerSKU),
		slices.CompareFunc(a.Breaks, b.Breaks, func(a, b Break) int { return cmp.Or(cmp.Compare(b.From, a.From), money(a.Cost, b.Cost)) }),
		slices.CompareFunc(a.Warehouses, b.Warehouses, func(a, b Warehouse) int {
			return cmp.Or(a.Stock.Compare(b.Stock), strings.Compare(a.Name, b.Name))
		}),
		compareRelations(&a, &b), strings.Compare(b.SecondMPN, a.SecondMPN),
		cmp.Compare(b.Unit, a.Unit), strings.Compare(b.OlderSKU, a.OlderSKU), cmp.Compare(b.QuotedPer, a.QuotedPer),
		trueFirst(a.StepsFromMinimum, b.StepsFromMinimum), trueFirst(a.PricesOnly, b.PricesOnly),
	)
}

func compareRelations(a, b *Row) int {
	if a.Discontinued == b.Discontinued && slices.Equal(a.Relations, b.Relations) {
		return 0
	}
	text := func(r *Row) string { return fmt.Sprintf("%t %#v", r.Discontinued, r.Relations) }
	return strings.Compare(text(b), text(a))
}

func flatten(m map[string]string) (pairs []string) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		pairs = append(pairs, key, m[key])
	}
	return pairs
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
