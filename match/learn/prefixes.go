package learn

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

const minPrefixHits = 3

// cutLetters parts two or three leading letters from the number after them.
func cutLetters(core string) (letters, stem string) {
	stem = strings.TrimLeft(core, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	if n := len(core) - len(stem); n < 2 || n > 3 || len(stem) < 3 || stem[0] < '0' || stem[0] > '9' {
		return "", core
	}
	return core[:len(core)-len(stem)], stem
}

// prefixes finds letters that one supplier keeps putting before numbers that many others list.
func (d *data) prefixes(suppliers int) (proposals []Proposal) {
	type part struct{ brand, stem string }
	type spelling struct{ supplier, letters string }
	spellings, users := map[part][]spelling{}, map[spelling][]*offer{}
	for i := range d.offers {
		if o := &d.offers[i]; o.core != "" {
			letters, stem := cutLetters(o.core)
			p, s := part{o.brand, stem}, spelling{o.supplier, letters}
			if len(spellings[p]) < 64 {
				spellings[p] = addOnce(spellings[p], s)
			}
			if letters != "" && !o.coded && strings.HasPrefix(o.number, letters) {
				users[s] = append(users[s], o)
			}
		}
	}
	for own, rows := range users {
		// seen says whether a part is listed widely, bare somewhere, and with these letters nowhere else.
		seen := func(p part) (supports, opposes bool) {
			at, bare := []string{own.supplier}, false
			for _, s := range spellings[p] {
				at, bare = addOnce(at, s.supplier), bare || s.letters == ""
				opposes = opposes || s != own && (s.letters == own.letters || s.letters == "" && s.supplier == own.supplier)
			}
			return bare && !opposes && len(at) >= max(suppliers, 2), opposes
		}
		proposal := Proposal{Rule: normalize.Rule{Kind: normalize.Prefix, Text: own.letters, Supplier: own.supplier}}
		against := 0
		var probes []string
		for _, o := range rows {
			_, stem := cutLetters(o.core)
			probes = append(probes, o.brand+" -"+stem)
			if supports, opposes := seen(part{o.brand, stem}); supports {
				proposal.support(func() string { return o.mpn })
			} else if opposes {
				against++
			}
		}
		lands := func(probe string) bool {
			brand, stem, _ := strings.Cut(probe, " -")
			return slices.ContainsFunc(spellings[part{brand, stem}], func(s spelling) bool { return s.letters == "" && s.supplier != own.supplier })
		}
		if proposal.Support < minPrefixHits || 10*against > proposal.Support {
			continue
		}
		landed := 0
		for _, probe := range probes {
			if lands(probe) {
				landed++
			}
		}
		if 2*landed >= len(rows) && beatsChance(landed, len(rows), chance(probes, lands)) {
			proposals = append(proposals, proposal)
		}
	}
	return proposals
}
