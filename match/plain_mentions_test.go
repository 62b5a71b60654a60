package match_test

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// The plain matcher's rules for numbers in other places than the number column.

// A plainMention is a number of a row: its own, or one that it mentions.
type plainMention struct {
	*plainRow
	key           string
	in            rowplace.Place
	isOwn, isWeak bool
}

func (r *plainRow) keyOf(text string) string {
	key, marker := r.scope.AppendForm(nil, r.scope.ReadCell(text).Number, normalize.IgnoreMarks)
	if marker.Letter != 0 {
		key = append(key, marker.Letter)
	}
	return string(key)
}

func (r *plainRow) ownWords() []string {
	own, _, _ := strings.Cut(r.Title, " for ")
	return strings.Fields(own)
}

// placesToRead are those beside the number column that the row's supplier is known to use.
func (r *plainRow) placesToRead(opts match.Options) normalize.Places {
	habits := r.scope.Habits()
	switch {
	case r.isNumbered():
		return habits.AlsoIn
	case opts.Titles:
		return rowplace.Either(rowplace.Either(habits.AlsoIn, habits.NumberIn), normalize.Places{Title: true})
	}
	return rowplace.Either(habits.AlsoIn, habits.NumberIn)
}

func (r *plainRow) cellIn(place rowplace.Place) string {
	switch {
	case place == rowplace.InSecondMPN:
		return r.SecondMPN
	case r.carries(r.skuCode):
		return ""
	case r.stated != "":
		sku, _ := r.scope.CutCode(rulekind.SKUCode, r.SKU)
		return sku
	}
	return r.SKU
}

var wholeCells = []rowplace.Place{rowplace.InSecondMPN, rowplace.InSKU}

func (r *plainRow) findNumber() {
	for _, place := range wholeCells {
		if !r.isNumbered() && place.IsAmong(r.places) && r.keyOf(r.cellIn(place)) != "" {
			r.MPN, r.place = r.cellIn(place), place
		}
	}
}

func (r *plainRow) findMentions() {
	add := func(text string, in rowplace.Place, least int, isWeak bool) {
		m := plainMention{plainRow: r, key: r.keyOf(text), in: in, isWeak: isWeak}
		isKnown := slices.ContainsFunc(r.numbers(), func(known plainMention) bool { return known.key == m.key })
		if in.IsAmong(r.places) && rules.Distinctiveness(m.key) >= least && !isKnown {
			r.mentions = append(r.mentions, m)
		}
	}
	for _, place := range wholeCells {
		if place != r.place && (place != rowplace.InSKU || r.SKU != r.stated) {
			add(r.cellIn(place), place, 4, false)
		}
	}
	for i, word := range strings.Fields(r.Title) {
		switch {
		case r.says("compatible"):
		case i < len(r.ownWords()):
			add(word, rowplace.InTitle, 5, false)
		case r.says("genuine"):
			add(word, rowplace.InTitle, 7, true)
		}
	}
	if !r.isNumbered() && slices.ContainsFunc(r.mentions, func(m plainMention) bool { return m.in == rowplace.InTitle && !m.isWeak }) {
		r.place = rowplace.InTitle
	}
}

func (r *plainRow) numbers() []plainMention {
	if !r.isNumbered() {
		return r.mentions
	}
	return append([]plainMention{{plainRow: r, key: r.keyOf(r.MPN), in: r.place, isOwn: true}}, r.mentions...)
}

func (all plainRows) linkByMentions(opts match.Options) {
	var numbers []plainMention
	for _, r := range all {
		numbers = append(numbers, r.numbers()...)
	}
	tried := map[[2]*plainRow]bool{}
	var linked plainRows
	for _, a := range numbers {
		var alike []plainMention
		var holders plainRows
		for _, b := range numbers {
			if !a.isOwn && a.key == b.key && (a.plainRow == b.plainRow || mayBeOnePart(opts, a, b)) {
				alike, holders = append(alike, b), append(holders, b.plainRow)
			}
		}
		for _, b := range alike {
			if !holders.aSellerHasTwo() && a.Supplier != b.Supplier && a.product != b.product && !differInDetail(a, b) {
				tried[[2]*plainRow{a.plainRow, b.plainRow}] = true
				linked = append(linked, a.plainRow, b.plainRow)
			}
		}
	}
	for _, group := range all.groups(func(a, b *plainRow) bool {
		return a.product == b.product || tried[[2]*plainRow{a, b}] || tried[[2]*plainRow{b, a}]
	}) {
		withOneNumber := group.where(func(r *plainRow) bool { return r.isNumbered() && r.mentions == nil })
		if !group.aSellerHasTwo() && !withOneNumber.hasPair(func(a, b *plainRow) bool { return a.product != b.product }) {
			all.join(group.where(func(r *plainRow) bool { return slices.Contains(linked, r) }), all.areBothBarcoded)
		}
	}
}

func (all plainRows) aSellerHasTwo() bool {
	return all.hasPair(func(a, b *plainRow) bool { return a.Supplier == b.Supplier && a.product != b.product })
}

func mayBeOnePart(opts match.Options, a, b plainMention) bool {
	sameGoods := a.condition == b.condition && !areOtherGoods(a.plainRow, b.plainRow)
	return sameGoods && !a.isCaseOnly() && !b.isCaseOnly() && (mayHaveBrandOf(opts, a, b) || mayHaveBrandOf(opts, b, a))
}

func mayHaveBrandOf(opts match.Options, a, b plainMention) bool {
	goesByNumber := func(m plainMention) bool {
		least := 7
		if m.in == rowplace.InTitle {
			least = 10
		}
		return m.scope.Habits().BrandIn.Number && rules.Distinctiveness(withoutLetter(m.key)) >= least
	}
	switch {
	case a.hasBrand():
		return b.hasBrand() && (a.brand == b.brand || strings.EqualFold(rules.FirstWord(a.name), rules.FirstWord(b.name)))
	case b.hasBrand():
		isNamed := slices.Contains(slices.Concat(a.codeBrands(opts), a.scope.Habits().CarriedBrands), b.brand)
		return isNamed || rules.TitleNames(a.Title, b.name) || goesByNumber(a)
	}
	return rules.TitleNames(a.Title, rules.FirstWord(b.Title)) || goesByNumber(a) && goesByNumber(b)
}

func differInDetail(a, b plainMention) bool {
	isDerived := func(m, other plainMention) bool {
		return m.says("refill") && !other.says("refill") && (other.Title != "" || m.in == rowplace.InTitle)
	}
	return isDerived(a, b) || isDerived(b, a) || haveOtherColours(a.plainRow, b.plainRow) || a.isWeak && b.isWeak ||
		voteOfPrices(a.plainRow, b.plainRow) == rules.Against || haveRivalNumbers(a.plainRow, b.plainRow)
}

func haveRivalNumbers(a, b *plainRow) bool {
	makers := func(r *plainRow) (keys []string) {
		for _, m := range r.numbers() {
			if m.isOwn && r.MPN != r.SKU || !m.isOwn && !m.isWeak && m.in != rowplace.InSKU {
				keys = append(keys, m.key)
			}
		}
		return keys
	}
	for _, x := range makers(a) {
		for _, y := range makers(b) {
			if !slices.Contains(makers(b), x) && !slices.Contains(makers(a), y) && areOfOneScheme(x, y) {
				return true
			}
		}
	}
	return false
}

func areOfOneScheme(a, b string) bool {
	letters := func(text string) string {
		return strings.Map(func(r rune) rune { return max(r, '9') }, text) // which makes all digits alike
	}
	same := 0
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			same++
		}
	}
	return len(a) == len(b) && (2*same >= len(a) || letters(a) == letters(b) && strings.Trim(a, "0123456789") != "")
}
