package rules

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A title may give a pack size, as "Oil filter (Pack of 3)" does. But a "set of 4" may just as well
// be what the maker sells as one. So the size counts only where another offer's price bears it out.

var packInTitle = regexp.MustCompile(`(?i)\b(?:(?:pack|box|set|case|bag|lot|carton|boîte|caja|confezione) (?:of|de|da) (\d{1,4})\b|` +
	`(\d{1,4})(?:er)?[-/ ]?(?:pack\b|pk\b|pcs\b|pieces\b|count\b|ct\b|stk\b|stück|stuks|szt|шт))`)

// PackInTitle returns the pack size that a title gives, or 0.
func PackInTitle(title string) int {
	if !hasDigit(title) {
		return 0
	}
	found := packInTitle.FindStringSubmatch(title)
	if found == nil {
		return 0
	}
	size, _ := strconv.Atoi(found[1] + found[2]) // one of them is digits
	return size
}

// unitsInTitle is 1 for a row whose pack size is known from elsewhere.
func (r *Row) unitsInTitle() int {
	if r.titlePack == 0 {
		r.titlePack = 1
		if r.units() <= 1 {
			r.titlePack = max(PackInTitle(r.title), 1)
		}
	}
	return r.titlePack
}

func markPacksInTitles(product []*Row) {
	if !mayHavePacks(product) {
		return
	}
	witnesses := witnessesOf(product)
	for _, pack := range group.Where(product, func(r *Row) bool { return r.unitsInTitle() > 1 }) {
		for _, other := range witnesses {
			if pack.unitsInTitle() > other.unitsInTitle() && pricesBearOutPacks(pack, other) {
				pack.PackInTitle = true
				other.PackInTitle = other.unitsInTitle() > 1
			}
		}
	}
	// Those who give the same size must be read alike.
	var counted []int
	for _, row := range product {
		if row.PackInTitle {
			counted = appendNew(counted, row.unitsInTitle())
		}
	}
	for _, row := range product {
		row.PackInTitle = slices.Contains(counted, row.unitsInTitle())
	}
}

// pricesBearOutPacks reports whether two prices are nearer for one unit than they are as they stand.
func pricesBearOutPacks(larger, smaller *Row) bool {
	steps, known := stepsDearer(larger, smaller)
	return known && 2*steps > stepsIn(float64(larger.unitsInTitle())/float64(smaller.unitsInTitle()))
}

// mayHavePacks spares most products the reading of their titles.
func mayHavePacks(product []*Row) bool {
	return len(product) > 1 && slices.ContainsFunc(product, func(r *Row) bool {
		return r.priced && r.priceStep != product[0].priceStep
	})
}
