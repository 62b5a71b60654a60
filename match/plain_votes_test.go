package match_test

import (
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// The plain matcher's rules for rows that contradict each other. It knows only the words that
// randomRows puts in titles, and shares with the real one how words and names are compared.

func (r *plainRow) says(word string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(r.Title)), word)
}

func saysOtherwise(a, b *plainRow, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return a.says(word) != b.says(word) })
}

func areOtherGoods(a, b *plainRow) bool { return saysOtherwise(a, b, "compatible", "used") }

func haveOtherColours(a, b *plainRow) bool {
	return a.says("red") && b.says("black") || a.says("black") && b.says("red")
}

func voteOfTitles(a, b *plainRow) rules.Vote {
	switch {
	case a.Title == "" || b.Title == "":
		return rules.Silent
	case areOtherGoods(a, b), saysOtherwise(a, b, "refill", "kit"), haveOtherColours(a, b):
		return rules.Against
	}
	return rules.CompareWording(a.Title, b.Title, a.name, b.name, a.MPN, b.MPN)
}

func steps(ratio float64) float64 { return 3 * math.Log2(ratio) }

func (r *plainRow) units() int { return max(r.Pack, r.scope.ReadCell(r.MPN).Pack, 1) }

// priceGap says how many steps dearer a unit is at a than at b.
func priceGap(a, b *plainRow) (gap float64, known bool) {
	isPriced := func(r *plainRow) bool { return r.Cost.Micros > 0 && r.MinOrder <= 1 && !r.isCaseOnly() }
	step := func(r *plainRow) float64 {
		return math.Floor(steps(float64(r.Cost.Micros))) - steps(float64(r.units()))
	}
	gap, known = step(a)-step(b), isPriced(a) && isPriced(b)
	if x, y := a.scope.Habits().PriceLevel, b.scope.Habits().PriceLevel; x > 0 && y > 0 {
		return gap - steps(float64(x)) + steps(float64(y)), known
	}
	return gap, known && a.Cost.Currency == b.Cost.Currency
}

func voteOfPrices(a, b *plainRow) rules.Vote {
	gap, known := priceGap(a, b)
	if !known {
		return rules.Silent
	}
	dearer := a
	if gap < 0 {
		gap, dearer = -gap, b
	}
	if gap < 3 {
		return rules.For
	}
	if strings.Contains(dearer.Title, "pack of 3") && dearer.units() == 1 {
		gap -= steps(3)
	}
	if gap > 5 {
		return rules.Against
	}
	return rules.Silent
}

func voteOfNumbers(a, b *plainRow) rules.Vote {
	has := func(r, other *plainRow) bool {
		number := withoutLetter(other.core(bare))
		isIt := func(text string) bool { return withoutLetter(r.keyOf(text)) == number }
		isWithin := len(number) >= 4 && strings.Contains(withoutLetter(r.core(bare)), number)
		return isWithin || slices.ContainsFunc(append(r.ownWords(), r.MPN, r.SKU, r.SecondMPN), isIt)
	}
	mayBeSellers := func(r *plainRow) bool {
		return strings.EqualFold(r.MPN, r.SKU) || rowplace.Any(r.scope.Habits().AlsoIn)
	}
	switch {
	case !a.isNumbered() || !b.isNumbered():
		return rules.Silent
	case has(a, b) || has(b, a):
		return rules.For
	case mayBeSellers(a) || mayBeSellers(b):
		return rules.Silent
	}
	return rules.Against
}

func voteOfBrands(a, b *plainRow) rules.Vote {
	switch {
	case !a.hasBrand() || !b.hasBrand():
		return rules.Silent
	case a.brand == b.brand, rules.NamesAkin(a.name, b.name), rules.TitleNames(a.Title, b.name), rules.TitleNames(b.Title, a.name):
		return rules.For
	}
	return rules.Against
}

func (r *plainRow) isWorkedOut() bool {
	byRule := r.scope.Habits().BrandIn.Number || r.scope.Habits().CarriedBrands != nil
	return r.place != rowplace.InNumber || r.brandIsWorkedOut || r.goesWithoutBrand && byRule
}

func contradict(a, b *plainRow) bool {
	titles, prices, numbers, brands := voteOfTitles(a, b), voteOfPrices(a, b), voteOfNumbers(a, b), voteOfBrands(a, b)
	if titles == rules.Against && (prices == rules.Against || areOtherGoods(a, b)) {
		return true
	}
	if !a.sharesCode(b) {
		_, arePriced := priceGap(a, b)
		isOutweighed := prices == rules.Against || arePriced && prices != rules.For && titles == rules.Against
		return isOutweighed && (a.isWorkedOut() || b.isWorkedOut())
	}
	against := 0
	for _, vote := range []rules.Vote{titles, prices, numbers, brands} {
		if vote == rules.Against {
			against++
		}
	}
	switch {
	case numbers == rules.For:
		return false
	case titles == rules.Against && brands == rules.Against:
		return true
	case titles == rules.For || prices == rules.For:
		return against >= 3
	}
	return against >= 2
}

// opposition says, of two rows in a group, whether their products must stay apart.
func (all plainRows) opposition(group plainRows) func(a, b *plainRow) bool {
	involved := all.where(func(r *plainRow) bool { return group.has(func(o *plainRow) bool { return o.product == r.product }) })
	disputed := involved.where(func(a *plainRow) bool {
		return involved.has(func(b *plainRow) bool { return a.product != b.product && contradict(a, b) })
	})
	return func(a, b *plainRow) bool {
		return all.productOf(a).has(func(x *plainRow) bool {
			return all.productOf(b).has(func(y *plainRow) bool {
				isDisputed := slices.Contains(disputed, x) || slices.Contains(disputed, y)
				return isDisputed && (contradict(x, y) || voteOfPrices(x, y) == rules.Against)
			})
		})
	}
}
