package learn

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match/internal/rules"
)

const (
	// giveawayShare of a brand's numbers must start with the code.
	giveawayShare = 0.9
	// A seller codes by habit if this many of its brands, and most of them, each have their own start.
	minCodedBrands = 3
	// minLoneRows is how many numbers show a code where the seller has no such habit.
	minLoneRows = 10
)

// proposeGiveaways finds the codes that a seller's own brand column shows, where no link has.
// A start that all of a brand's numbers have may also be the maker's series, so it is sure only if
// links have borne out the seller's habit, or if another seller has some of the numbers without it.
func (m *market) proposeGiveaways(book *ruleBook, ls *lines) {
	for _, s := range m.sellers {
		codes, habit := s.giveaways()
		borneOut := 0
		for _, code := range codes {
			if code.chosen {
				borneOut++
			}
		}
		for _, code := range codes {
			if code.isLinked() || ls.prefixed[code] {
				continue
			}
			short := rules.IsShortFor(code.code, code.name)
			if !habit && (len(code.rows) < minLoneRows || !short && !code.separated) {
				continue
			}
			p := Proposal{Rule: codeRule(code, ls.brands[code.brand].name)}
			for _, r := range code.rows {
				p.support(r.text)
			}
			p.Evidence = fmt.Sprintf("%d of %s start %s", len(code.rows), code.whole, code.ruleText())
			shared, contradicted := m.landings(ls, code)
			asItIs, _ := m.landings(ls, code.whole)
			switch {
			case contradicted > shared/10, asItIs > shared: // in which case others write the start too
				continue
			case habit && borneOut >= minCodedBrands:
				p.Evidence += fmt.Sprintf(", and other sellers' numbers bear out %d such codes of %s", borneOut, s.name)
			case shared > 0 && (habit || short):
				p.Evidence += fmt.Sprintf(", and other sellers have %d of them without it", shared)
			case shared > 0:
				p.doubt(fmt.Sprintf("only %d are at other sellers without it", shared))
			default:
				continue
			}
			book.add(p)
		}
	}
}

func (s *shelf) isLinked() bool {
	return s.whole.chosen || slices.ContainsFunc(s.coded, func(code *span) bool { return code.chosen })
}

// giveaways returns the start of each brand's numbers, and whether the seller codes by habit.
func (s *seller) giveaways() (codes []*span, habit bool) {
	sizeable, distinct := 0, map[string]bool{}
	for _, shelf := range s.shelves {
		if shelf.brand == "" || len(shelf.rows) < minShared {
			continue
		}
		sizeable++
		var best *span
		for _, code := range shelf.coded { // shorter ones come first
			nearlyAll := float64(len(code.rows)) >= giveawayShare*float64(len(shelf.rows))
			if nearlyAll && code.fit() >= plausible && !isDigits(code.code) && (best == nil || code.fit() > best.fit()) {
				best = code
			}
		}
		if best != nil {
			codes, distinct[best.code] = append(codes, best), true
		}
	}
	return codes, len(distinct) >= minCodedBrands && 3*len(distinct) >= 2*sizeable
}

// landings counts a range's numbers that other sellers have in its line, and those known to differ.
func (m *market) landings(ls *lines, code *span) (shared, contradicted int) {
	line := ls.linesOf(code)[0]
	others := slices.Clone(line.ranges)
	for _, b := range line.brands {
		for _, shelf := range b.shelves {
			others = append(others, shelf.whole)
			for _, other := range shelf.coded {
				if other.chosen || other.coversShelf() && other.code != code.code && rules.IsShortFor(other.code, shelf.name) {
					others = append(others, other)
				}
			}
		}
	}
	for _, other := range others {
		if other == code {
			continue
		}
		l := link{a: code, b: other, overlap: overlap{hits: sharedRows(code, other)}}
		n := m.contradictions(&l)
		shared, contradicted = shared+len(l.hits)-n, contradicted+n
	}
	return shared, contradicted
}
