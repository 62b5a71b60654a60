package cells

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// The conditions, as package feed names them.
const (
	New   = "new"
	Reman = "reman"
	Used  = "used"
)

var (
	newWords   = words("new, n, brand new, NewCondition, new in box, neu, neuf, nuevo, nuovo, nieuw, nowy, новый, новий")
	remanWords = words("r, rem, ref, rfb, exchange, renewed")
	usedWords  = words(`u, use, like new, open box, pre-owned, second hand, showcase sample, reduction, salvage, damaged, DamagedCondition,
		gebraucht, occasion, usado, usato, gebruikt, używany, б/у, б/в`)
)

// Condition adds, to the words that say "remanufactured" anywhere, those that do so only in a cell of its own.
func Condition(s string, rules normalize.Scope) (string, error) {
	word := Fold(s)
	isShortOrJoined := func(start string) bool { // as in Remanuf. and SellerRefurbished
		return strings.HasPrefix(word, start) || strings.HasSuffix(word, start) || strings.Contains(word, start+"ished")
	}
	switch {
	case word == "" || word == "na":
		return "", nil
	case newWords[word]:
		return New, nil
	case usedWords[word]:
		return Used, nil
	case remanWords[word], rules.SaysReman(s), slices.ContainsFunc([]string{"reman", "refurb", "rebuilt"}, isShortOrJoined):
		return Reman, nil
	case strings.HasPrefix(word, "used"):
		return Used, nil
	}
	return "", ErrCondition
}

// ConditionOfGroup reads the name of a sheet or a list, such as "Refurbished" or "used_parts". It is blank for new parts.
func ConditionOfGroup(name string) string {
	const shortestWord = 4 // "R" and "Ref" may mean anything
	var found []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(name, "_", " ")) {
		condition, _ := Condition(word, normalize.Scope{})
		if condition == New || condition != "" && (len(word) >= shortestWord || strings.EqualFold(word, "RFB")) {
			found = append(found, condition)
		}
	}
	if len(found) != 1 || found[0] == New {
		return ""
	}
	return found[0]
}
