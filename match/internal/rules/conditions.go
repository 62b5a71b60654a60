package rules

import (
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A Condition is a feed.Condition that is never blank.
type Condition uint8

// The conditions.
const (
	New Condition = iota
	Reman
	Used
)

var conditionNames = [...]feed.Condition{New: feed.New, Reman: feed.Reman, Used: feed.Used}

// Name returns the condition as package feed has it.
func (c Condition) Name() feed.Condition { return conditionNames[c] }

// TidyCondition gives a condition such as "NEW" or "Rebuilt" as its constant. It is blank for a word that is no condition.
func TidyCondition(written feed.Condition) feed.Condition {
	if written == "" || slices.Contains(conditionNames[:], written) {
		return written
	}
	row := feed.Row{SKU: "any", Condition: written}
	if row.Tidy() != nil {
		return ""
	}
	return row.Condition
}

// readCondition: a row's condition comes from its condition column, then from a word in its
// number or title. A row that states none is new.
func (r *Row) readCondition(marker normalize.Marker) {
	r.stated = true
	switch {
	case r.statedCondition != "":
		r.Condition = Condition(slices.Index(conditionNames[:], r.statedCondition))
	case marker.Word != "", r.Scope.SaysReman(r.title), marker.Letter == 0 && numberSaysReman(r.Scope, r.mpn):
		r.Condition = Reman
	default:
		r.Condition = New
		r.stated = false
	}
}

// numberSaysReman finds a word that stands apart inside the number, as in "123 REMAN L".
func numberSaysReman(scope normalize.Scope, mpn string) bool {
	const wordAndDigit = len("REMAN 1")
	return len(mpn) >= wordAndDigit && scope.SaysReman(mpn)
}

// inheritConditions gives a row that states no condition the one stated by rows with its barcode
// and its very number, if they all agree.
func inheritConditions(shared [][]carrier) {
	var told map[*Row][]Condition
	for _, carriers := range shared {
		someState := slices.ContainsFunc(carriers, func(c carrier) bool { return c.stated })
		someDoNot := slices.ContainsFunc(carriers, func(c carrier) bool { return !c.stated })
		if !someState || !someDoNot {
			continue
		}
		if told == nil {
			told = map[*Row][]Condition{}
		}
		stated := statedByNumber(carriers)
		for _, each := range carriers {
			for _, number := range each.veryNumbers() {
				if !each.stated {
					told[each.Row] = appendNew(told[each.Row], stated[number]...)
				}
			}
		}
	}
	for row, conditions := range told {
		if len(conditions) == 1 {
			row.Condition = conditions[0]
			row.stated = true
		}
	}
}

func statedByNumber(carriers []carrier) map[veryNumber][]Condition {
	stated := map[veryNumber][]Condition{}
	for _, each := range carriers {
		for _, number := range each.veryNumbers() {
			if each.stated {
				stated[number] = appendNew(stated[number], each.Condition)
			}
		}
	}
	return stated
}

// A veryNumber is a number in which only case and separators are ignored.
type veryNumber struct {
	form   string
	marker normalize.Marker
}

func (r *Row) veryNumbers() (numbers []veryNumber) {
	if !r.isNumbered() {
		return nil
	}
	for _, way := range r.readings() {
		form, marker := r.form(way, normalize.IgnoreSeparators)
		numbers = append(numbers, veryNumber{form, marker})
	}
	return numbers
}

func appendNew[T comparable](set []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}
