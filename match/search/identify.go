package search

import (
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/foundby"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// An inquiry is one line while it is identified.
type inquiry struct {
	asker
	place int
	reman bool
	// fields has the readings of each field, and last those for a replacement. entries has what each reading found.
	fields  [][]reading
	entries [][][]match.Entry
	// isCrowded says that more products may have its number than are looked at.
	isCrowded bool
}

func (q *inquiry) start(reman bool) {
	q.reman = reman
	var replacements []reading
	for _, s := range q.splits() {
		if hasDigit(s.Number) {
			judge := func(p *match.Product, e match.Entry) verdict { return q.judgeReplacement(s, p, e) }
			replacements = append(replacements, reading{keys: []string{keys.Relation(q.n, feed.FieldReplaces, s.Number)}, judge: judge})
		}
	}
	q.fields = append(q.asker.fields(), replacements)
}

// answer tries the fields in turn. The first that names any product decides, and later ones only choose among several.
// Failing that it gives replacements, and else what is near.
func (q *inquiry) answer(known products) []finding {
	var exact, near []finding
	last := len(q.fields) - 1
	for i := 0; i < last && len(exact) != 1; i++ {
		found := known.findings(q.fields[i], q.entries[i])
		q.markUnwanted(found)
		named := q.plainest(known, group.Where(found, isExact))
		if len(exact) == 0 {
			exact, near = named, append(near, found...)
		} else if both := inBoth(exact, named); len(both) > 0 {
			exact = both
		}
	}
	if len(exact) == 1 && q.isCrowded {
		exact[0].reason = foundby.Doubtful
	}
	if len(exact) > 0 {
		return exact
	}
	if replacements := known.findings(q.fields[last], q.entries[last]); len(replacements) > 0 {
		return replacements
	}
	return bestOfEach(near)
}

func inBoth(a, b []finding) []finding {
	return group.Where(a, func(f finding) bool {
		return slices.ContainsFunc(b, func(other finding) bool { return other.ID == f.ID })
	})
}

// markUnwanted: a part that is not new is wanted where the line says so, or where no new one answers to it
// and the line has its own SKU or barcode.
func (q *inquiry) markUnwanted(found []finding) {
	saysReman := rules.AsksForReman(q.n, q.line.MPN+" "+q.line.Query)
	hasNew := slices.ContainsFunc(found, func(f finding) bool { return isExact(f) && f.Condition == feed.New })
	for i, f := range found {
		isReman := f.Condition == feed.Reman
		isWanted := isReman && saysReman || !hasNew && (isReman && q.reman || f.reason == foundby.SKU || f.reason == foundby.Barcode)
		if isExact(f) && f.Condition != feed.New && !isWanted {
			found[i].reason = foundby.OtherCondition
		}
	}
}

// plainest leaves out each product of which another is the plainer meaning.
func (q *inquiry) plainest(known products, exact []finding) []finding {
	isPlainer := func(a, b finding) bool {
		if a.brand != b.brand && a.reason == foundby.SKU && b.reason == foundby.SKU {
			return a.brand > b.brand
		}
		likeness := rules.Likeness{Spelling: a.spelling, Fit: a.brand}
		return likeness.IsPlainer(q.n, known[a.ID].Brand, rules.Likeness{Spelling: b.spelling, Fit: b.brand}, known[b.ID].Brand)
	}
	return group.Where(exact, func(f finding) bool {
		return !slices.ContainsFunc(exact, func(other finding) bool { return isPlainer(other, f) })
	})
}
