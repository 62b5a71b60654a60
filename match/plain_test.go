package match_test

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// The plain matcher states the rules over all pairs, with no index and no care for speed.
// It covers the default rules, and rows with at most one barcode.

type plainRow struct {
	feed.Row
	brand     string
	barcode   gtin.GTIN // if it counts
	marker    normalize.Marker
	letter    byte // a bare marker that counts
	condition feed.Condition
	product   int
}

type plainRows []*plainRow

func (r *plainRow) core(step normalize.Step) string {
	form, _ := normalize.Scope{}.AppendForm(nil, r.MPN, step)
	return string(form)
}

func (r *plainRow) number(step normalize.Step) string {
	if r.marker.Letter != 0 && r.letter == 0 {
		return r.core(step) + string(rune(r.marker.Letter))
	}
	return r.core(step)
}

func (all plainRows) where(keep func(*plainRow) bool) plainRows {
	return slices.DeleteFunc(slices.Clone(all), func(r *plainRow) bool { return !keep(r) })
}

func (all plainRows) has(test func(*plainRow) bool) bool { return slices.ContainsFunc(all, test) }

func (all plainRows) hasPair(test func(a, b *plainRow) bool) bool {
	return all.has(func(a *plainRow) bool { return all.has(func(b *plainRow) bool { return test(a, b) }) })
}

func (all plainRows) merge(a, b *plainRow) {
	for _, r := range all.where(func(r *plainRow) bool { return r.product == b.product }) {
		r.product = a.product
	}
}

func plainMatch(given []feed.Row) (all plainRows) {
	for i, row := range given {
		r := &plainRow{Row: row, brand: normalize.Brand(row.Brand), marker: normalize.Explain(row.MPN).Marker, condition: row.Condition, product: i}
		for _, g := range slices.Concat(row.GTINs, row.Repaired, []gtin.GTIN{row.Backfill.GTIN}) {
			if g.Identifies() {
				r.barcode = g
			}
		}
		if r.condition == "" && (r.marker.Word != "" || normalize.SaysReman(r.Title)) {
			r.condition = feed.Reman
		}
		all = append(all, r)
	}
	all.discredit()
	all.settleConditions()
	for _, a := range all {
		for _, b := range all {
			if !a.barcode.IsZero() && a.barcode == b.barcode && a.condition == b.condition {
				all.merge(a, b)
			}
		}
	}
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks; step++ {
		done := map[*plainRow]bool{}
		for _, a := range all {
			group := all.where(func(b *plainRow) bool {
				return !done[b] && a.brand != "" && a.brand == b.brand && a.condition == b.condition && a.number(step) == b.number(step)
			})
			for _, r := range group {
				done[r] = true
			}
			all.link(group, step)
		}
	}
	return all
}

func (all plainRows) discredit() {
	for _, r := range all {
		carriers := all.where(func(o *plainRow) bool { return o.barcode == r.barcode })
		if carriers.hasPair(func(a, b *plainRow) bool {
			return a.Supplier == b.Supplier && (a.brand != b.brand || a.number(normalize.IgnorePrefix) != b.number(normalize.IgnorePrefix))
		}) {
			for _, c := range carriers {
				c.barcode = gtin.GTIN{}
			}
		}
	}
}

func (all plainRows) settleConditions() {
	stated := all.where(func(r *plainRow) bool { return r.condition != "" })
	for _, r := range all {
		twins := stated.where(func(o *plainRow) bool {
			return !r.barcode.IsZero() && o.barcode == r.barcode && o.marker == r.marker && o.core(normalize.IgnoreSeparators) == r.core(normalize.IgnoreSeparators)
		})
		if r.condition == "" && len(twins) > 0 && !twins.hasPair(func(a, b *plainRow) bool { return a.condition != b.condition }) {
			r.condition = twins[0].condition
		}
	}
	for _, r := range all {
		unlettered := all.where(func(o *plainRow) bool { return r.brand != "" && o.brand == r.brand && o.marker.Letter == 0 })
		core := r.core(normalize.IgnorePrefix)
		twin := unlettered.has(func(o *plainRow) bool { return o.core(normalize.IgnorePrefix) == core })
		side := unlettered.has(func(o *plainRow) bool {
			last, ok := strings.CutPrefix(o.core(normalize.IgnorePrefix), core)
			return ok && len(last) == 1 && unicode.IsLetter(rune(last[0]))
		})
		if r.marker.Letter != 0 && twin && !side && (r.condition == "" || r.condition == feed.Reman) {
			r.letter, r.condition = r.marker.Letter, feed.Reman
		}
		if r.condition == "" {
			r.condition = feed.New
		}
	}
}

// link merges a group of rows whose numbers agree at a step.
func (all plainRows) link(group plainRows, step normalize.Step) {
	for _, r := range group {
		own := group.where(func(o *plainRow) bool { return o.Supplier == r.Supplier })
		if own.hasPair(func(a, b *plainRow) bool { return a.number(normalize.IgnoreCase) != b.number(normalize.IgnoreCase) }) &&
			own.hasPair(func(a, b *plainRow) bool { return a.product != b.product }) {
			return
		}
	}
	if step == normalize.IgnoreMarks {
		punctuated := group.where(func(r *plainRow) bool { return strings.ContainsAny(r.MPN, " -./+") })
		if len(punctuated) == len(group) || !punctuated.has(func(r *plainRow) bool { return strings.ContainsAny(r.MPN, "/+") }) ||
			punctuated.hasPair(func(a, b *plainRow) bool { return a.number(normalize.IgnorePrefix) != b.number(normalize.IgnorePrefix) }) {
			return
		}
	}
	lettersDiffer := func(a, b *plainRow) bool { return a.letter != 0 && b.letter != 0 && a.letter != b.letter }
	lettersShownEqual := group.hasPair(func(a, b *plainRow) bool { return a.product == b.product && lettersDiffer(a, b) })
	conflicts := map[*plainRow][]bool{}
	for _, a := range group {
		for _, b := range group {
			across := func(x, y *plainRow) bool {
				return x.product == a.product && y.product == b.product && x.product != y.product
			}
			conflicts[a] = append(conflicts[a],
				all.hasPair(func(x, y *plainRow) bool { return across(x, y) && !x.barcode.IsZero() && !y.barcode.IsZero() }) ||
					!lettersShownEqual && group.hasPair(func(x, y *plainRow) bool { return across(x, y) && lettersDiffer(x, y) }))
		}
	}
	for _, a := range group {
		for _, b := range group {
			if slices.Equal(conflicts[a], conflicts[b]) {
				all.merge(a, b)
			}
		}
	}
}

func (all plainRows) tier(product int) match.Tier {
	offers := all.where(func(r *plainRow) bool { return r.product == product })
	switch {
	case !offers.hasPair(func(a, b *plainRow) bool { return a.Supplier != b.Supplier }):
		return match.None
	case offers.has(func(r *plainRow) bool { return r.barcode.IsZero() || r.Repaired != nil }):
		return match.Probable
	case offers.has(func(r *plainRow) bool { return r.GTINs == nil }):
		return match.Verified
	}
	return match.Exact
}
