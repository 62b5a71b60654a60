package learn

import "github.com/partmatch/partmatch/normalize"

const minKeepNumbers = 10

// keeps finds brands with many numbers that end in a marker letter, few of which also come
// without it. A remanufactured part nearly always has a new one beside it.
func (d *data) keeps() (proposals []Proposal) {
	type number struct {
		brand, core string
		letter      byte
	}
	listed := map[number]bool{}
	for _, o := range d.offers {
		listed[number{o.brand, o.core, o.letter}] = true
	}
	type tally struct {
		Proposal
		twins, worded int
	}
	tallies, counted := map[number]*tally{}, map[number]bool{}
	for _, o := range d.offers {
		if o.letter == 0 || o.brand == "" {
			continue
		}
		t := tallies[number{brand: o.brand, letter: o.letter}]
		if t == nil {
			t = &tally{Proposal: Proposal{Rule: normalize.Rule{Kind: normalize.Keep, Text: string(rune(o.letter)), Brand: d.nameOf(o.brand)}}}
			tallies[number{brand: o.brand, letter: o.letter}] = t
		}
		switch n := (number{o.brand, o.core, o.letter}); {
		case o.saysReman:
			t.worded++
		case counted[n]:
		case listed[number{o.brand, o.core, 0}]:
			counted[n], t.twins = true, t.twins+1
		default:
			counted[n] = true
			t.support(func() string { return o.mpn })
		}
	}
	for _, t := range tallies {
		if t.Support >= minKeepNumbers && t.Support >= 4*t.twins && t.Support >= 50*t.worded {
			proposals = append(proposals, t.Proposal)
		}
	}
	return proposals
}
