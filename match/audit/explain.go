package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/learn"
)

// A Shortfall says why few of a supplier's offers have matched, and what would help.
type Shortfall struct {
	match.SupplierStats
	// Why and Help are for a person. Counts in them may be from a sample.
	Why, Help string
	// LearningMayHelp is false if learning was tried.
	LearningMayHelp bool
}

// Explain returns a Shortfall for each supplier that has matched little, in the order of their names.
// learned is nil unless the catalog comes from [learn.Match]. Where all have matched well, it costs next to nothing.
func Explain(ctx context.Context, catalog *match.Catalog, learned *learn.Result) ([]Shortfall, error) {
	poor := poorlyMatched(slices.Clone(catalog.Stats().Suppliers))
	if len(poor) == 0 {
		return nil, nil
	}
	found := lookAround(ctx, catalog, poor)
	var shortfalls []Shortfall
	for _, stats := range poor {
		s := Shortfall{SupplierStats: stats, LearningMayHelp: learned == nil}
		if learned == nil || !s.blameDoubts(learned.Proposals) {
			s.blameRows(found[s.Supplier])
		}
		shortfalls = append(shortfalls, s)
	}
	return shortfalls, ctx.Err()
}

// poorlyMatched measures each supplier against the most that it could have matched. A tenth of that
// is little. So is half, if the market as a whole has matched under a quarter.
func poorlyMatched(all []match.SupplierStats) []match.SupplierStats {
	const veryFew, few, fewInAll = 10, 2, 4 // one in so many
	var offers, matched, possible int
	for _, s := range all {
		offers += s.Offers
	}
	most := func(s match.SupplierStats) int { return min(s.Offers, offers-s.Offers) }
	for _, s := range all {
		matched += s.Matched
		possible += most(s)
	}
	share := veryFew
	if fewInAll*matched < possible {
		share = few
	}
	return slices.DeleteFunc(all, func(s match.SupplierStats) bool { return share*s.Matched >= most(s) })
}

// blameDoubts is true if the supplier's doubtful rules would link more than has matched.
func (s *Shortfall) blameDoubts(proposals []learn.Proposal) bool {
	var best learn.Proposal
	rules, support := 0, 0
	for _, p := range proposals {
		if !p.Doubtful || p.Supplier != s.Supplier {
			continue
		}
		rules++
		support += p.Support
		if p.Support > best.Support {
			best = p
		}
	}
	if support <= s.Matched {
		return false
	}
	s.Why = fmt.Sprintf("%d doubtful rules for it were not applied; the best is %s: %s", rules, best.CSV(), best.Evidence)
	s.Help = "save the rules, and change the status of those that are right to accepted"
	return true
}

func (s *Shortfall) blameRows(f *findings) {
	// isMany asks that a finding would at least double what has matched, and is no rarity.
	const rare = 50
	isMany := func(found sightings) bool { return found.count > s.Matched && rare*found.count > s.Offers }
	switch {
	case 2*f.numbered <= f.sampled:
		s.Why = "most of its rows have no part number"
		s.advise("learning looks for the numbers in its SKUs and titles",
			"its SKUs and titles do not meet others' numbers either; "+
				"name the right column for mpn in the columns setting, or ask for a file with barcodes")
	case isMany(f.unbranded):
		s.Why = f.unbranded.describe("are at other suppliers too, but a brand is missing")
		s.advise("learning looks for the brands in codes and titles",
			"give the brand in the brand setting, or let distinctive numbers join with the brandless setting")
	case isMany(f.otherBrand):
		s.Why = f.otherBrand.describe("are at other suppliers under other brands")
		s.advise("learning finds the names that are one brand's", "add an alias rule where two names are one brand's; the review queue asks that")
	case isMany(f.sameBrand):
		s.Why = f.sameBrand.describe("are at other suppliers too, but barcodes, conditions, titles or prices speak against them")
		s.Help, s.LearningMayHelp = "the review queue has the pairs in doubt; check too that its columns are read as they should be", false
	case f.sharedBrand != "":
		s.Why = "others have some of its brands, but few of its numbers, as with " + f.sharedBrand
		if 2*f.repeatSKU > f.numbered {
			s.Why += "; its number column repeats its SKU"
		}
		s.advise("learning finds codes on its numbers, or the maker's number in another place",
			"it may list other parts of those brands; if its numbers are its own, name the maker's column for mpn in the columns setting")
	default:
		s.Why = fmt.Sprintf("few of its numbers, such as %s, are at any other supplier", f.number)
		if f.branded > 0 {
			s.Why += ", and none of its brands"
		}
		s.advise("learning finds codes on its numbers, or the maker's number in another place",
			"it may sell other goods than the rest; if not, check which column is read as its part number")
	}
}

func (s *Shortfall) advise(byLearning, afterLearning string) {
	s.Help = afterLearning
	if s.LearningMayHelp {
		s.Help = byLearning
	}
}
