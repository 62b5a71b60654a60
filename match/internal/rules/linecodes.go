package rules

import (
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

// A line code never parts rows that agreed as written, since it may be how the maker itself writes,
// as in EVO-3050. The same goes for what else comes off a cell. So such a row's number is read in
// each way, and as written first.

type reading uint8

const (
	bare    reading = iota // without all that comes off
	codeOff                // without its line code alone
	asWritten
)

var allReadings = []reading{bare, asWritten, codeOff}

// readings returns the ways to read a row that may differ.
func (r *Row) readings() []reading {
	switch {
	case r.InCell:
		return allReadings
	case r.coded:
		return allReadings[:2]
	}
	return allReadings[:1]
}

func (r *Row) scopeFor(way reading) normalize.Scope {
	if way == asWritten {
		return r.Scope.AsWritten()
	}
	return r.Scope
}

func (r *Row) textFor(way reading) string {
	if way == bare {
		return r.cell
	}
	return r.mpn
}

func (r *Row) hasLineCode() bool {
	rest, _ := r.Scope.CutCode(normalize.Prefix, r.cell)
	return len(rest) < len(r.cell)
}

func hasCodedRow(rows []*Row) bool {
	return slices.ContainsFunc(rows, func(r *Row) bool { return r.coded })
}

// followers returns the rows with no code that a coded row has joined. Each goes wherever that row
// goes, so that its supplier can object: one that lists both EVO-3050 and 3050 has two parts.
func followers(members []member, way reading) (found []member) {
	isCoded := func(m member) bool { return m.hasLineCode() || way == bare && m.InCell }
	slices.SortFunc(members, inRowOrder)
	for joined := range byProduct(members) {
		first := slices.IndexFunc(joined, isCoded)
		for _, m := range joined {
			if first >= 0 && !isCoded(m) {
				found = append(found, member{Row: m.Row, follows: joined[first].Row})
			}
		}
	}
	return found
}
