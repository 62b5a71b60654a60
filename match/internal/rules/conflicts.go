package rules

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// Conflicts are checked over whole products. Two conflict if a person has called them different,
// or if a row of one contradicts a row of the other.
// On a number's evidence, they also conflict if both have barcodes, or if one ends in X and the
// other in R. A product that could go either way, such as a row with no barcode between two
// barcodes, goes neither way and is queued.

// grounds are what some rows have in common.
type grounds uint8

const (
	onBarcode grounds = iota
	onNumber
)

// A party is a product that is to be joined, with what could stand in its way.
type party struct {
	*product
	barcoded bool
	letters  []byte
	stance   stance
}

func (p party) isPlain() bool { return !p.barcoded && len(p.apartFrom) == 0 }

func conflict(a, b party) bool {
	lettersDiffer := len(a.letters) > 0 && len(b.letters) > 0 && !slices.Equal(a.letters, b.letters)
	return a.barcoded && b.barcoded || lettersDiffer || a.stance.isAgainst(b.stance) || decidedApart(a.product, b.product)
}

// join merges the products of members as far as conflicts allow.
func (c *component) join(members []member, common grounds) {
	if group.AllSame(members, member.product) {
		return
	}
	contradictions := disputeAmong(c.rowsOfProducts(members))
	if contradictions == nil && !mayConflict(members, common) {
		for _, m := range members {
			merge(members[0].product(), m.product())
		}
		return
	}
	mergeAlike(mergePlain(partiesOf(members, common, contradictions)))
	if contradictions != nil {
		c.doubtThoseApart(members, Contradiction)
		return
	}
	c.doubtThoseApart(members, Ambiguous)
}

// mayConflict is false where join needs no closer look, as it nearly always is.
func mayConflict(members []member, common grounds) bool {
	var barcoded *product
	var letter byte
	for _, m := range members {
		p := m.product()
		if len(p.apartFrom) > 0 {
			return true
		}
		if common == onNumber && p.barcoded {
			if barcoded != nil && barcoded != p {
				return true
			}
			barcoded = p
		}
		if m.letter != 0 {
			if letter != 0 && letter != m.letter {
				return true
			}
			letter = m.letter
		}
	}
	return false
}

func partiesOf(members []member, common grounds, contradictions dispute) (parties []party) {
	for joined := range byProduct(members) {
		p := party{product: joined[0].product(), stance: contradictions[joined[0].product()]}
		p.barcoded = common == onNumber && p.product.barcoded
		for _, m := range joined {
			if m.letter != 0 {
				p.letters = appendNew(p.letters, m.letter)
			}
		}
		parties = append(parties, p)
	}
	// Where a barcode or a person has put X and R together, the letters are shown to mean the same.
	if slices.ContainsFunc(parties, func(p party) bool { return len(p.letters) > 1 }) {
		for i := range parties {
			parties[i].letters = nil
		}
	}
	return parties
}

// mergePlain merges the parties that differ in nothing, and returns one party of each kind.
func mergePlain(parties []party) []party {
	kinds := slices.DeleteFunc(slices.Clone(parties), party.isPlain)
	plain := group.Where(parties, party.isPlain)
	type kind struct {
		letters string
		opposes kindSet
	}
	for same := range group.By(plain, func(p party) kind { return kind{string(p.letters), p.stance.opposes} }) {
		merged := same[0]
		for _, p := range same {
			merge(merged.product, p.product)
			merged.stance.has |= p.stance.has
		}
		kinds = append(kinds, merged)
	}
	return kinds
}

// mergeAlike merges two kinds only if they conflict with the very same others.
func mergeAlike(kinds []party) {
	if len(kinds) > maxKinds {
		return
	}
	conflicts := make([]kindSet, len(kinds))
	for a := range kinds {
		for b := range a {
			if conflict(kinds[a], kinds[b]) {
				conflicts[a].add(b)
				conflicts[b].add(a)
			}
		}
	}
	for i, kind := range kinds {
		first := slices.Index(conflicts, conflicts[i])
		merge(kinds[first].product, kind.product)
	}
}

// maxKinds bounds the work of comparing each with each. Past it, rows stay apart.
const maxKinds = 64

// A kindSet has a bit for each of up to maxKinds.
type kindSet uint64

func (s *kindSet) add(kind int) { *s |= 1 << kind }

func (s *kindSet) overlaps(other kindSet) bool { return *s&other != 0 }
