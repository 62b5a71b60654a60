package match_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// The plain matcher states the rules over all pairs of rows, with no keys, no components and no
// care for speed. This file settles what each row is, and plain_links_test.go joins the rows.

type plainRow struct {
	feed.Row
	scope     normalize.Scope
	brand     string                   // its key, or "?" if no brand has its number
	codes     map[gtin.GTIN]match.Tier // the barcodes that count, with the most that each is worth
	condition feed.Condition
	isMarked  bool // its final letter means remanufactured

	product int
	link    match.Tier // its strongest by a barcode
	apart   plainRows
}

type plainRows []*plainRow

func (all plainRows) where(keep func(*plainRow) bool) plainRows {
	return slices.DeleteFunc(slices.Clone(all), func(r *plainRow) bool { return !keep(r) })
}

func (all plainRows) has(test func(*plainRow) bool) bool { return slices.ContainsFunc(all, test) }

func (all plainRows) hasPair(test func(a, b *plainRow) bool) bool {
	return all.has(func(a *plainRow) bool { return all.has(func(b *plainRow) bool { return test(a, b) }) })
}

// groups returns the sets of rows that a relation connects.
func (all plainRows) groups(related func(a, b *plainRow) bool) (groups []plainRows) {
	for len(all) > 0 {
		group := all[:1]
		for size := 0; size < len(group); {
			size = len(group)
			group = all.where(func(a *plainRow) bool {
				return group.has(func(b *plainRow) bool { return a == b || related(a, b) })
			})
		}
		groups = append(groups, group)
		all = all.where(func(r *plainRow) bool { return !slices.Contains(group, r) })
	}
	return groups
}

// A way is how much comes off a number's cell.
type way int

const (
	asWritten way = iota
	codeOff
	bare
)

var allWays = []way{asWritten, codeOff, bare}

func (r *plainRow) text(w way) (normalize.Scope, string) {
	switch w {
	case asWritten:
		return r.scope.AsWritten(), r.MPN
	case codeOff:
		return r.scope, r.MPN
	}
	return r.scope, r.scope.ReadCell(r.MPN).Number
}

func (r *plainRow) form(w way, step normalize.Step) (string, normalize.Marker) {
	scope, number := r.text(w)
	text, marker := scope.AppendForm(nil, number, step)
	return string(text), marker
}

// rest is the number as written, without what comes off.
func (r *plainRow) rest(w way) string {
	scope, number := r.text(w)
	rest, _ := scope.CutLineCode(number)
	return rest
}

func (r *plainRow) core(w way) string {
	text, _ := r.form(w, normalize.IgnoreMarks)
	return text
}

func (r *plainRow) number(w way, step normalize.Step) string {
	text, marker := r.form(w, step)
	if marker.Letter != 0 && !r.isMarked {
		return text + string(rune(marker.Letter))
	}
	return text
}

func (r *plainRow) isCoded() bool { return r.rest(bare) != r.MPN }

func (r *plainRow) carries(code gtin.GTIN) bool { return r.codes[code] != match.None }

func (r *plainRow) sharesCode(other *plainRow) bool {
	for code := range r.codes {
		if other.carries(code) {
			return true
		}
	}
	return false
}

func (r *plainRow) listedCodes() []gtin.GTIN {
	return slices.Concat(r.GTINs, []gtin.GTIN{r.Backfill.GTIN}, r.Repaired)
}

func plainMatch(opts match.Options, given []feed.Row) (all plainRows) {
	given = slices.SortedFunc(slices.Values(given), match.CompareRepeats)
	slices.SortStableFunc(given, func(a, b feed.Row) int { return refOf(a).Compare(refOf(b)) })
	for i, row := range slices.CompactFunc(given, func(a, b feed.Row) bool { return refOf(a) == refOf(b) }) {
		r := &plainRow{Row: row, codes: map[gtin.GTIN]match.Tier{}, product: i}
		r.setBrand(opts, row.Brand)
		for tier, codes := range map[match.Tier][]gtin.GTIN{match.Exact: r.GTINs, match.Verified: {r.Backfill.GTIN}, match.Probable: r.Repaired} {
			for _, code := range codes {
				if code.Identifies() {
					r.codes[code] = max(r.codes[code], tier)
				}
			}
		}
		all = append(all, r)
	}
	all.findBrands(opts)
	all.discredit()
	all.findConditions()
	families := all.where(func(r *plainRow) bool { return r.brand != "" }).groups(areKin)
	for _, family := range families {
		family.readLetters()
	}
	for _, r := range all.where(func(r *plainRow) bool { return r.condition == "" }) {
		r.condition = feed.New
	}
	all.decide(opts.Decisions)
	all.linkByBarcodes()
	for _, family := range families {
		all.linkByNumbers(family)
	}
	return all
}

func (r *plainRow) setBrand(opts match.Options, name string) {
	r.scope = opts.Normalizer.For(r.Supplier, name)
	r.brand = r.scope.Brand()
}

func (all plainRows) findBrands(opts match.Options) {
	codeNames := func(r *plainRow) (brands []string) {
		_, names := r.scope.CutLineCode(r.scope.ReadCell(r.MPN).Number)
		for _, name := range names {
			brands = append(brands, opts.Normalizer.For(r.Supplier, name).Brand())
		}
		return brands
	}
	// give sets each brand only after all have been chosen, so that no choice rests on another.
	give := func(choose func(r *plainRow, named, holders []string) []string) {
		chosen := map[*plainRow][]string{}
		for _, r := range all.where(func(r *plainRow) bool { return r.brand == "" }) {
			chosen[r] = choose(r, codeNames(r), all.brandsWith(r.core(bare)))
		}
		for r, brands := range chosen {
			if len(brands) == 1 {
				r.setBrand(opts, brands[0])
				r.brand = cmp.Or(r.brand, brands[0])
			}
		}
	}
	give(func(_ *plainRow, named, _ []string) []string { return named })
	give(func(_ *plainRow, named, holders []string) []string {
		return slices.DeleteFunc(holders, func(brand string) bool { return !slices.Contains(named, brand) })
	})
	give(func(r *plainRow, _, _ []string) []string {
		name, number, _ := strings.Cut(r.MPN, " ")
		scope := opts.Normalizer.For(r.Supplier, name)
		core, _ := scope.AppendForm(nil, scope.ReadCell(r.MPN).Number, normalize.IgnoreMarks)
		if number != "" && r.rest(codeOff) == r.MPN && slices.Contains(all.brandsWith(string(core)), scope.Brand()) {
			return []string{name}
		}
		return nil
	})
	give(func(r *plainRow, named, holders []string) []string {
		core := r.core(bare)
		letters := len(regexp.MustCompile(`\D`).FindAllString(core, 2))
		switch {
		case !opts.Brandless || len(named) > 0 || len(core)+letters < 7:
			return nil
		case len(holders) == 0:
			return []string{"?"}
		}
		return holders
	})
}

func (all plainRows) brandsWith(core string) (brands []string) {
	for _, r := range all {
		hasIt := slices.ContainsFunc(allWays, func(w way) bool { return r.core(w) == core })
		if hasIt && r.brand != "" && !slices.Contains(brands, r.brand) {
			brands = append(brands, r.brand)
		}
	}
	return brands
}

func (all plainRows) discredit() {
	for _, r := range all {
		for code := range r.codes {
			carriers := all.where(func(o *plainRow) bool { return o.carries(code) })
			isReused := carriers.hasPair(func(a, b *plainRow) bool {
				sameNumber := a.number(bare, normalize.IgnorePrefix) == b.number(bare, normalize.IgnorePrefix)
				return a.Supplier == b.Supplier && (a.brand != b.brand || !sameNumber)
			})
			for _, c := range carriers {
				if isReused {
					delete(c.codes, code)
				}
			}
		}
	}
}

func (all plainRows) findConditions() {
	for _, r := range all {
		_, marker := r.form(bare, normalize.IgnoreMarks)
		r.condition = r.Condition
		if r.condition == "" && (marker.Word != "" || normalize.SaysReman(r.Title)) {
			r.condition = feed.Reman
		}
	}
	stated := all.where(func(r *plainRow) bool { return r.condition != "" })
	for _, r := range all.where(func(r *plainRow) bool { return r.condition == "" }) {
		twins := stated.where(func(o *plainRow) bool { return r.sharesCode(o) && r.hasVeryNumberOf(o) })
		if len(twins) > 0 && !twins.hasPair(func(a, b *plainRow) bool { return a.condition != b.condition }) {
			r.condition = twins[0].condition
		}
	}
}

func (r *plainRow) hasVeryNumberOf(other *plainRow) bool {
	for _, x := range allWays {
		for _, y := range allWays {
			a, markerA := r.form(x, normalize.IgnoreSeparators)
			b, markerB := other.form(y, normalize.IgnoreSeparators)
			if a == b && markerA == markerB {
				return true
			}
		}
	}
	return false
}

var finalLetter = regexp.MustCompile(`(\d)[A-Z]$`)

func areKin(a, b *plainRow) bool {
	agree := func(w way) bool {
		return finalLetter.ReplaceAllString(a.core(w), "$1") == finalLetter.ReplaceAllString(b.core(w), "$1")
	}
	return a.brand == b.brand && slices.ContainsFunc(allWays, agree)
}

func (all plainRows) readLetters() {
	step := normalize.IgnorePrefix
	if all.has((*plainRow).isCoded) {
		step = normalize.IgnoreMarks
	}
	var unlettered []string
	for _, r := range all {
		for _, w := range allWays {
			text, _ := r.form(w, step)
			if _, marker := r.form(bare, step); marker.Letter == 0 || marker.Word != "" {
				unlettered = append(unlettered, text)
			}
		}
	}
	for _, r := range all {
		written, _ := r.form(asWritten, step)
		_, marker := r.form(bare, step)
		stems := []string{written}
		for _, o := range all {
			if text, _ := o.form(asWritten, step); text == written {
				stem, _ := o.form(bare, step)
				stems = append(stems, stem)
			}
		}
		hasTwin := slices.ContainsFunc(unlettered, func(text string) bool { return slices.Contains(stems, text) })
		hasOtherSide := slices.ContainsFunc(unlettered, func(text string) bool {
			return finalLetter.MatchString(text) && slices.Contains(stems, text[:len(text)-1])
		})
		if marker.Letter != 0 && hasTwin && !hasOtherSide && (r.condition == "" || r.condition == feed.Reman) {
			r.isMarked, r.condition = true, feed.Reman
		}
	}
}
