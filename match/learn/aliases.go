package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

const (
	minSharedBarcodes = 3
	minSharedNumbers  = 8
	fairShare         = 5 // one part in this many of the smaller brand's
)

// A brandPair is two folded brands, the smaller first.
type brandPair struct{ small, large string }

type sharing struct {
	barcodes, numbers Proposal
	against           int // shared numbers that a supplier or a barcode shows to be two parts
}

// aliases finds two spellings of one brand by the parts they share.
func (d *data) aliases() (proposals []Proposal) {
	shared := d.sharedParts()
	parts := map[string]int{}
	numbers := map[string][]string{}
	last := map[string]int32{}
	for i := range d.offers {
		if o := &d.offers[i]; last[o.brand] != o.product+1 {
			parts[o.brand], last[o.brand] = parts[o.brand]+1, o.product+1
			if isDistinctive(o.number) {
				numbers[o.brand] = append(numbers[o.brand], o.number)
			}
		}
	}
	support := func(p brandPair) int { return max(shared[p].barcodes.Support, shared[p].numbers.Support) }
	aliased := map[string]bool{}
	for _, pair := range slices.SortedFunc(maps.Keys(shared), func(a, b brandPair) int {
		return cmp.Or(support(b)-support(a), cmp.Compare(a.small, b.small), cmp.Compare(a.large, b.large))
	}) {
		s, size := shared[pair], min(parts[pair.small], parts[pair.large])
		p := s.barcodes
		if p.Support < minSharedBarcodes || fairShare*p.Support < size {
			p = s.numbers
			if p.Support < minSharedNumbers || fairShare*p.Support < size {
				continue
			}
			own := numbers[pair.small]
			luck := chance(own, func(n string) bool { return d.has(n, pair.large, "") })
			if luck > 0.5 || !beatsChance(min(p.Support, len(own)), len(own), luck) {
				continue
			}
		}
		if aliased[pair.small] || 10*s.against > p.Support {
			continue
		}
		p.Rule = normalize.Rule{Kind: normalize.Alias, Text: d.nameOf(pair.small), Brand: d.nameOf(pair.large)}
		aliased[pair.small], proposals = true, append(proposals, p)
	}
	return proposals
}

func (d *data) sharedParts() map[brandPair]*sharing {
	shared := map[brandPair]*sharing{}
	type sighting struct {
		brandPair
		number  string
		product int32
	}
	seen := map[sighting]bool{}
	// first returns the pair's tally, unless this part is in it already.
	first := func(a, b *offer, number string, product int32) *sharing {
		pair := brandPair{a.brand, b.brand}
		if cmp.Or(d.sizes[a.brand]-d.sizes[b.brand], cmp.Compare(b.brand, a.brand)) > 0 {
			pair = brandPair{b.brand, a.brand}
		}
		if a.brand == "" || b.brand == "" || a.brand == b.brand || seen[sighting{pair, number, product}] {
			return nil
		}
		if seen[sighting{pair, number, product}] = true; shared[pair] == nil {
			shared[pair] = new(sharing)
		}
		return shared[pair]
	}
	for i := range d.offers {
		o := &d.offers[i]
		for j := i - 1; j >= max(0, i-16) && d.offers[j].product == o.product && o.byBarcode; j-- {
			if other := &d.offers[j]; other.byBarcode {
				if s := first(o, other, "", o.product); s != nil {
					s.barcodes.support(func() string { return cmp.Or(o.barcode.String(), o.mpn) })
				}
			}
		}
		if !isDistinctive(o.number) {
			continue
		}
		for other := range d.with(o.number) {
			if other.supplier == o.supplier || barcodesDiffer(o, other) {
				if s := first(o, other, o.number, -2); s != nil {
					s.against++
				}
			} else if s := first(o, other, o.number, -1); s != nil {
				s.numbers.support(func() string { return o.mpn })
			}
		}
	}
	return shared
}

// isDistinctive leaves out the short and all-digit numbers that every brand has.
func isDistinctive(number string) bool {
	return strings.ContainsAny(number, "0123456789") && (len(number) >= 7 || len(number) >= 5 && strings.Trim(number, "0123456789") != "")
}
