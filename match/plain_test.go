package match_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// The plain matcher states the rules over all pairs of rows, with no keys, no components and no
// care for speed. This file settles what each row is, and the other plain files join the rows.

type plainRow struct {
	feed.Row                           // whose MPN is the text that it has its number in
	stated    string                   // its number column
	place     rowplace.Place           // of its number
	places    normalize.Places         // see placesToRead
	mentions  []plainMention           // its other numbers
	scope     normalize.Scope          // the rules for its supplier and brand
	name      string                   // of its brand
	brand     string                   // its key, or "?" if no brand has its number
	codes     map[gtin.GTIN]match.Tier // the barcodes that count, with the most that each is worth
	skuCode   gtin.GTIN                // its SKU, if that is read as a barcode
	condition feed.Condition
	isMarked  bool // its final letter means remanufactured

	brandIsWorkedOut, goesWithoutBrand bool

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
	rest, _ := scope.CutCode(normalize.Prefix, number)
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

func (r *plainRow) isNumbered() bool { return r.core(bare) != "" }

func (r *plainRow) hasBrand() bool { return r.brand != "" && r.brand != "?" }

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
	return slices.Concat(r.GTINs, []gtin.GTIN{r.Backfill.GTIN, r.skuCode}, r.Repaired)
}

func plainMatch(opts match.Options, given []feed.Row) (all plainRows) {
	given = slices.SortedFunc(slices.Values(given), feed.CompareRepeats)
	slices.SortStableFunc(given, func(a, b feed.Row) int { return refOf(a).Compare(refOf(b)) })
	for i, row := range slices.CompactFunc(given, func(a, b feed.Row) bool { return refOf(a) == refOf(b) }) {
		r := &plainRow{Row: row, stated: row.MPN, codes: map[gtin.GTIN]match.Tier{}, product: i}
		r.setBrand(opts, row.Brand)
		r.readBarcodes()
		r.places = r.placesToRead(opts)
		r.findNumber()
		if named := r.codeNames(); len(named) == 1 {
			r.takeBrandOfCode(opts, named[0])
		}
		r.findMentions()
		all = append(all, r)
	}
	all.findBrands(opts)
	all.discredit()
	all.findConditions()
	families := all.where(func(r *plainRow) bool { return r.brand != "" && r.isNumbered() }).groups(areKin)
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
	all.linkAcrossBrandNames()
	all.linkByMentions(opts)
	return all
}

func (r *plainRow) readBarcodes() {
	if !slices.ContainsFunc(r.listedCodes(), func(code gtin.GTIN) bool { return !code.IsZero() }) && rowplace.Any(r.scope.Habits().BarcodeIn) && len(r.SKU) >= 12 {
		r.skuCode, _ = gtin.Parse(r.SKU)
	}
	weakest := append(slices.Clone(r.Repaired), r.skuCode)
	for tier, codes := range map[match.Tier][]gtin.GTIN{match.Exact: r.GTINs, match.Verified: {r.Backfill.GTIN}, match.Probable: weakest} {
		for _, code := range codes {
			if code.Identifies() {
				r.codes[code] = max(r.codes[code], tier)
			}
		}
	}
}

func (r *plainRow) setBrand(opts match.Options, name string) {
	r.name, r.scope = name, opts.Normalizer.For(r.Supplier, name)
	r.brand = r.scope.Brand()
}

func (r *plainRow) brandsOfNumber() []string {
	_, names := r.scope.CutCode(normalize.Prefix, r.scope.ReadCell(r.MPN).Number)
	if len(names) == 0 {
		_, names = r.scope.CutCode(rulekind.Suffix, r.MPN)
	}
	return names
}

// codeNames returns the brands that the codes of a row with none name.
func (r *plainRow) codeNames() []string {
	names := r.brandsOfNumber()
	if len(names) == 0 {
		_, names = r.scope.CutCode(rulekind.SKUCode, r.SKU)
	}
	if r.hasBrand() {
		return nil
	}
	return names
}

// codeBrands returns their keys.
func (r *plainRow) codeBrands(opts match.Options) (brands []string) {
	for _, name := range r.codeNames() {
		brands = append(brands, opts.Normalizer.For(r.Supplier, name).Brand())
	}
	return brands
}

func (r *plainRow) takeBrandOfCode(opts match.Options, brand string) {
	r.brandIsWorkedOut = len(r.brandsOfNumber()) == 0
	r.setBrand(opts, brand)
}

func (all plainRows) findBrands(opts match.Options) {
	// give sets each brand only after all have been chosen, so that no choice rests on another.
	give := func(choose func(r *plainRow, holders plainRows) plainRows, take func(r *plainRow, name string)) {
		chosen := map[*plainRow]string{}
		for _, r := range all.where(func(r *plainRow) bool { return r.brand == "" && r.isNumbered() }) {
			if found := choose(r, all.holdersOf(r.core(bare))); len(found) == 1 {
				chosen[r] = found[0].nameAt(opts, r.Supplier)
			}
		}
		for r, name := range chosen {
			take(r, name)
		}
	}
	give(func(r *plainRow, holders plainRows) plainRows {
		return holders.where(func(h *plainRow) bool { return slices.Contains(r.codeBrands(opts), h.brand) })
	}, func(r *plainRow, name string) { r.takeBrandOfCode(opts, name) })

	inCell := func(r *plainRow) string { return strings.Fields(r.MPN)[0] }
	give(func(r *plainRow, _ plainRows) plainRows {
		branded := *r
		branded.setBrand(opts, inCell(r))
		return all.holdersOf(branded.core(bare)).where(func(h *plainRow) bool {
			return inCell(r) != r.MPN && r.rest(codeOff) == r.MPN && h.brand == branded.brand
		})
	}, func(r *plainRow, _ string) { r.setBrand(opts, inCell(r)) })

	give(func(r *plainRow, holders plainRows) plainRows {
		return holders.where(func(h *plainRow) bool {
			return r.scope.Habits().BrandIn.Title && (rules.TitleNames(r.Title, h.name) || rules.TitleNames(r.Title, h.brand))
		})
	}, func(r *plainRow, name string) {
		r.setBrand(opts, name)
		r.brandIsWorkedOut = true
	})

	give(func(r *plainRow, holders plainRows) plainRows {
		mayLackBrand := opts.Brandless || r.scope.Habits().BrandIn.Number
		isDistinctive := mayLackBrand && rules.Distinctiveness(r.core(bare)) >= 7
		switch {
		case len(r.codeBrands(opts)) > 0:
		case len(holders) == 0 && isDistinctive:
			return plainRows{{brand: "?"}}
		case len(holders) == 1 && (isDistinctive || slices.Contains(r.scope.Habits().CarriedBrands, holders[0].brand)):
			return plainRows{{brand: holders[0].brand}}
		}
		return nil
	}, func(r *plainRow, name string) {
		r.setBrand(opts, name)
		r.brand = cmp.Or(r.brand, "?")
		r.goesWithoutBrand = true
	})
}

// nameAt returns a name that means the row's brand at a supplier.
func (r *plainRow) nameAt(opts match.Options, supplier string) string {
	if opts.Normalizer.For(supplier, r.name).Brand() == r.brand {
		return r.name
	}
	return r.brand
}

// holdersOf returns the first row of each brand that has a number.
func (all plainRows) holdersOf(core string) (holders plainRows) {
	for _, r := range all {
		hasIt := slices.ContainsFunc(allWays, func(w way) bool { return r.core(w) == core })
		if hasIt && r.brand != "" && !holders.has(func(h *plainRow) bool { return h.brand == r.brand }) {
			holders = append(holders, r)
		}
	}
	return holders
}

func (all plainRows) discredit() {
	for _, r := range all {
		for code := range r.codes {
			carriers := all.where(func(o *plainRow) bool { return o.carries(code) })
			isReused := carriers.hasPair(func(a, b *plainRow) bool {
				return a.Supplier == b.Supplier && (a.brand != b.brand || a.part() != b.part())
			})
			for _, c := range carriers {
				if isReused {
					delete(c.codes, code)
				}
			}
		}
	}
}

func (r *plainRow) part() string {
	return cmp.Or(r.number(bare, normalize.IgnorePrefix), "named "+cmp.Or(r.Title, r.SKU))
}

func (all plainRows) findConditions() {
	for _, r := range all {
		_, marker := r.form(bare, normalize.IgnoreMarks)
		r.condition = r.Condition
		if r.condition == "" && (marker.Word != "" || (normalize.Scope{}).SaysReman(r.Title) || marker.Letter == 0 && (normalize.Scope{}).SaysReman(r.MPN)) {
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
			if a != "" && a == b && markerA == markerB {
				return true
			}
		}
	}
	return false
}

var finalLetter = regexp.MustCompile(`(\d)[A-Z]$`)

func withoutLetter(core string) string { return finalLetter.ReplaceAllString(core, "$1") }

func areKin(a, b *plainRow) bool {
	agree := func(w way) bool { return withoutLetter(a.core(w)) == withoutLetter(b.core(w)) }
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
