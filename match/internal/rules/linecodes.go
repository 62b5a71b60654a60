package rules

import (
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// A line code never parts rows that agreed as written, since it may be how the maker itself writes,
// as in EVO-3050. So a coded row's number is read both ways, and as written first.

type reading uint8

const (
	codeOff reading = iota
	asWritten
)

var bothReadings = []reading{codeOff, asWritten}

func (r *Row) readings() []reading {
	if r.coded {
		return bothReadings
	}
	return bothReadings[:1]
}

func (r *Row) scopeFor(way reading) normalize.Scope {
	if way == asWritten {
		return r.Scope.AsWritten()
	}
	return r.Scope
}

func hasCodedRow(rows []*Row) bool {
	return slices.ContainsFunc(rows, func(r *Row) bool { return r.coded })
}

// onlookers returns the rows with no code that a coded row has joined. Each goes wherever that row
// goes, so that its supplier can object: one that lists both EVO-3050 and 3050 has two parts.
func onlookers(members []member) (found []member) {
	slices.SortFunc(members, inRowOrder)
	for joined := range byProduct(members) {
		first := slices.IndexFunc(joined, func(m member) bool { return m.coded })
		for _, m := range joined {
			if first >= 0 && !m.coded {
				found = append(found, member{Row: m.Row, follows: joined[first].Row})
			}
		}
	}
	return found
}
