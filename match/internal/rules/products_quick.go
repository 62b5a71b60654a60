package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// mayAddTo only saves time. It is false of members that are one product, each by a link as strong as the pass could give it.
func (p pass) mayAddTo(alike []member) bool {
	first := alike[0].product()
	for _, m := range alike {
		if m.Link == NoLink || m.product() != first || m.Link > weaker(m.claim(p.way), p.atBest) {
			return true
		}
	}
	return false
}

// sortFewForms only saves time. Dozens or thousands of offers of one part have few forms, so it compares just those, and
// then sorts numbers. It does nothing, and is false, for any other members.
func sortFewForms(members []member) bool {
	const fewest, usual, most, mostForms = 8, 64, 1 << 27, 16
	if len(members) < fewest || len(members) > most {
		return false
	}
	forms := make([]*member, 0, mostForms) // the first member with each
	formOf := slices.Grow(make([]int, 0, usual), len(members))
	for i := range members {
		at := slices.IndexFunc(forms, func(first *member) bool { return agree(first, &members[i]) })
		if at < 0 && len(forms) == mostForms {
			return false
		}
		if at < 0 {
			at, forms = len(forms), append(forms, &members[i])
		}
		formOf = append(formOf, at)
	}
	var ranks [mostForms]int
	for at, first := range forms {
		for _, other := range forms {
			if compareMembers(*other, *first) < 0 {
				ranks[at]++
			}
		}
	}
	// Each number has a member's rank, then its row's place, and last its own.
	numbers := slices.Grow(make([]int64, 0, usual), len(members))
	for i, at := range formOf {
		numbers = append(numbers, (int64(ranks[at])<<32|int64(members[i].Place))*most+int64(i))
	}
	slices.Sort(numbers)
	order := formOf
	for i, number := range numbers {
		order[i] = int(number % most)
	}
	group.Arrange(members, order)
	return true
}
