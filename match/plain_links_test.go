package match_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

func (all plainRows) productOf(r *plainRow) plainRows {
	return all.where(func(o *plainRow) bool { return o.product == r.product })
}

func (all plainRows) merge(a, b *plainRow) {
	for _, r := range all.productOf(b) {
		r.product = a.product
	}
}

func (all plainRows) areDecidedApart(a, b *plainRow) bool {
	return all.productOf(a).has(func(r *plainRow) bool {
		return r.apart.has(func(o *plainRow) bool { return o.product == b.product })
	})
}

func (all plainRows) decide(decisions []match.Decision) {
	decided := func(same bool, do func(a, b *plainRow)) {
		for i, a := range all {
			for _, b := range all[i+1:] {
				pair := (match.Decision{A: refOf(a.Row), B: refOf(b.Row)}).PairID()
				if slices.ContainsFunc(decisions, func(d match.Decision) bool {
					return d.Same == same && (match.Decision{A: d.A, B: d.B}).PairID() == pair
				}) {
					do(a, b)
				}
			}
		}
	}
	decided(false, func(a, b *plainRow) { a.apart, b.apart = append(a.apart, b), append(b.apart, a) })
	decided(true, func(a, b *plainRow) {
		if a.condition == b.condition && !all.areDecidedApart(a, b) {
			all.merge(a, b)
		}
	})
}

// join merges the rows of a group that conflict with the very same others.
func (all plainRows) join(group plainRows, conflict func(a, b *plainRow) bool) {
	conflicts, areOpposed := map[*plainRow][]bool{}, all.opposition(group)
	for _, a := range group {
		for _, b := range group {
			conflicts[a] = append(conflicts[a], a.product != b.product && (all.areDecidedApart(a, b) || conflict(a, b) || areOpposed(a, b)))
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

func (all plainRows) linkByBarcodes() {
	loose := all.looseChains()
	done := map[gtin.GTIN]bool{}
	for _, first := range all {
		for _, code := range first.listedCodes() {
			if !first.carries(code) || done[code] {
				continue
			}
			done[code] = true
			carriers := all.where(func(r *plainRow) bool { return r.carries(code) })
			for _, group := range carriers.groups(func(a, b *plainRow) bool {
				sameCodes := maps.EqualFunc(a.codes, b.codes, func(_, _ match.Tier) bool { return true })
				return a.condition == b.condition && (sameCodes || !slices.Contains(loose, a))
			}) {
				all.join(group, func(_, _ *plainRow) bool { return false })
				group.grade(code)
			}
		}
	}
}

func (all plainRows) looseChains() (loose plainRows) {
	for _, chain := range all.groups(func(a, b *plainRow) bool { return a.condition == b.condition && a.sharesCode(b) }) {
		unbridged := func(a, b *plainRow) bool {
			return !chain.has(func(o *plainRow) bool { return o.sharesCode(a) && o.sharesCode(b) })
		}
		if chain.hasPair(unbridged) {
			loose = append(loose, chain...)
		}
	}
	return loose
}

func (all plainRows) grade(code gtin.GTIN) {
	for _, a := range all {
		for _, b := range all.productOf(a) {
			if a.Supplier != b.Supplier {
				a.link = max(a.link, min(a.codes[code], b.codes[code]))
			}
		}
	}
}

func (r *plainRow) isCaseOnly() bool {
	isUnit := func(code gtin.GTIN) bool { return r.carries(code) && !code.IsCase() }
	return len(r.codes) > 0 && r.Pack == 0 && !slices.ContainsFunc(r.listedCodes(), isUnit)
}

func (all plainRows) linkByNumbers(family plainRows) {
	family = family.where(func(r *plainRow) bool { return !r.isCaseOnly() })
	hasMoreInCell := func(r *plainRow) bool { return r.scope.ReadCell(r.MPN).Number != r.MPN }
	for _, w := range allWays {
		if w == asWritten && !family.has((*plainRow).isCoded) || w == codeOff && !family.has(hasMoreInCell) {
			continue
		}
		losesSomething := func(r *plainRow) bool { return r.rest(w) != r.MPN }
		follows := map[*plainRow]*plainRow{}
		for _, r := range family {
			if coded := family.productOf(r).where(losesSomething); len(coded) > 0 && !losesSomething(r) && w != asWritten {
				follows[r] = coded[0]
			}
		}
		all.linkByReading(family, w, follows)
	}
}

// follows has, for a row with no code, the coded row that it has joined.
func (all plainRows) linkByReading(family plainRows, w way, follows map[*plainRow]*plainRow) {
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks; step++ {
		groups := family.groups(func(a, b *plainRow) bool { return a.condition == b.condition && a.number(w, step) == b.number(w, step) })
		slices.SortFunc(groups, func(a, b plainRows) int { return cmp.Compare(a[0].number(w, step), b[0].number(w, step)) })
		for _, group := range groups {
			watching := family.where(func(r *plainRow) bool { return slices.Contains(group, r) || slices.Contains(group, follows[r]) })
			if !watching.aSellerTellsApart(w) && !group.prefixesDisagree(w, step) && (step < normalize.IgnoreMarks || group.marksAgree(w)) {
				all.joinByNumber(group, w)
			}
		}
	}
}

func (all plainRows) differIn(what func(*plainRow) string) bool {
	return all.hasPair(func(a, b *plainRow) bool { return what(a) != what(b) })
}

func (all plainRows) aSellerTellsApart(w way) bool {
	spelling := func(step normalize.Step) func(*plainRow) string {
		return func(r *plainRow) string {
			rest, _ := r.scope.CutCode(rulekind.Suffix, r.MPN)
			return fmt.Sprint(r.number(w, step), w == bare && rest != r.MPN)
		}
	}
	return all.has(func(r *plainRow) bool {
		own := all.where(func(o *plainRow) bool { return o.Supplier == r.Supplier })
		isOneNumber := !own.differIn(spelling(normalize.IgnoreSeparators)) && own.describeOnePart()
		return own.differIn(spelling(normalize.IgnoreCase)) && own.aSellerHasTwo() && !isOneNumber
	})
}

func (r *plainRow) hasLongNumber() bool {
	return rules.Distinctiveness(withoutLetter(r.core(bare))) >= 10
}

func (all plainRows) describeOnePart() bool {
	first := all[0]
	if first.hasLongNumber() {
		return !all.has(func(r *plainRow) bool { return rules.CompareWording(first.Title, r.Title, first.name) == rules.Against })
	}
	return first.Title != "" && !all.differIn(func(r *plainRow) string { return strings.ToUpper(r.Title) })
}

func (all plainRows) prefixesDisagree(w way, step normalize.Step) bool {
	prefix := func(r *plainRow) string {
		return strings.TrimSuffix(r.number(w, normalize.IgnoreZeros), r.number(w, normalize.IgnorePrefix))
	}
	if step < normalize.IgnorePrefix || rules.Distinctiveness(all[0].number(w, step)) >= 7 {
		return false
	}
	hasBare := all.has(func(r *plainRow) bool { return prefix(r) == "" })
	firsts := all.where(func(r *plainRow) bool {
		return r == all.where(func(o *plainRow) bool { return prefix(o) == prefix(r) })[0]
	})
	return firsts.hasPair(func(a, b *plainRow) bool {
		areTwo := !strings.HasPrefix(prefix(a), prefix(b)) && !strings.HasPrefix(prefix(b), prefix(a)) && a.product != b.product
		return areTwo && (voteOfTitles(a, b) == rules.Against || voteOfTitles(a, b) == rules.Silent && !hasBare)
	})
}

const punctuation = " -./+"

// placesOf says where some characters stand in the row's number, by the letters and digits after them.
func (r *plainRow) placesOf(w way, characters string) (places []int) {
	for i, char := range r.rest(w) {
		if strings.ContainsRune(characters, char) {
			places = append(places, len(strings.Join(strings.FieldsFunc(r.rest(w)[i:], func(c rune) bool { return strings.ContainsRune(punctuation, c) }), "")))
		}
	}
	return places
}

func (all plainRows) marksAgree(w way) bool {
	withMarks := func(r *plainRow) string { return r.number(w, normalize.IgnorePrefix) }
	punctuated := all.where(func(r *plainRow) bool { return strings.ContainsAny(r.rest(w), punctuation) })
	breakElsewhere := punctuated.hasPair(func(a, b *plainRow) bool {
		lacks := func(place int) bool { return !slices.Contains(b.placesOf(w, punctuation), place) }
		return slices.ContainsFunc(a.placesOf(w, "/+"), lacks) || !slices.Equal(a.placesOf(w, "+"), b.placesOf(w, "+"))
	})
	return all.differIn(withMarks) && (!punctuated.differIn(withMarks) || !breakElsewhere)
}

// linkAcrossBrandNames joins long numbers under names that are all akin to each other, and to no other.
func (all plainRows) linkAcrossBrandNames() {
	long := all.where(func(r *plainRow) bool { return r.hasBrand() && r.hasLongNumber() })
	for _, family := range long.groups(func(a, b *plainRow) bool { return withoutLetter(a.core(bare)) == withoutLetter(b.core(bare)) }) {
		name := func(r *plainRow) string {
			return family.where(func(o *plainRow) bool { return o.brand == r.brand })[0].name
		}
		areAkin := func(a, b *plainRow) bool { return a.brand == b.brand || rules.NamesAkin(name(a), name(b)) }
		for _, kin := range family.groups(areAkin) {
			isMixed := kin.hasPair(func(a, b *plainRow) bool { return !areAkin(a, b) || a.Supplier == b.Supplier && a.brand != b.brand })
			if !isMixed && kin.differIn(func(r *plainRow) string { return r.brand }) {
				all.linkByNumbers(kin)
			}
		}
	}
}

func (all plainRows) areBothBarcoded(a, b *plainRow) bool {
	hasCode := func(r *plainRow) bool { return len(r.codes) > 0 }
	return all.productOf(a).has(hasCode) && all.productOf(b).has(hasCode)
}

func (all plainRows) joinByNumber(group plainRows, w way) {
	lettersDiffer := func(a, b *plainRow) bool {
		_, x := a.form(w, normalize.IgnoreMarks)
		_, y := b.form(w, normalize.IgnoreMarks)
		return a.isMarked && b.isMarked && x.Letter != y.Letter && min(x.Letter, y.Letter) != 0
	}
	lettersShownEqual := group.hasPair(func(a, b *plainRow) bool { return a.product == b.product && lettersDiffer(a, b) })
	all.join(group, func(a, b *plainRow) bool {
		acrossLetters := group.hasPair(func(x, y *plainRow) bool {
			return x.product == a.product && y.product == b.product && lettersDiffer(x, y)
		})
		return all.areBothBarcoded(a, b) || acrossLetters && !lettersShownEqual
	})
}

// tier is for the rows of one product.
func (all plainRows) tier() match.Tier {
	if !all.hasPair(func(a, b *plainRow) bool { return a.Supplier != b.Supplier }) {
		return match.None
	}
	for _, tier := range []match.Tier{match.Exact, match.Verified} {
		held := all.groups(func(a, b *plainRow) bool {
			return slices.ContainsFunc(a.listedCodes(), func(code gtin.GTIN) bool {
				strong := all.where(func(r *plainRow) bool { return r.codes[code] >= tier })
				isShared := strong.has(func(r *plainRow) bool { return r.Supplier != a.Supplier })
				return isShared && slices.Contains(strong, a) && slices.Contains(strong, b)
			})
		})
		if len(held) == 1 && !all.has(func(r *plainRow) bool { return r.link < tier }) {
			return tier
		}
	}
	return match.Probable
}
