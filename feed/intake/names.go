package intake

import (
	"sort"
	"strings"

	"github.com/partmatch/partmatch/feed/stock"
)

// unnamed stands for the entry of an offer that a file leaves out.
const unnamed = -1

// A name is what an offer goes by: its SKU, and those that other versions of a feed's reader gave it.
type name struct {
	sku    string
	others [2]string
}

// A pairing finds the entry of a file that speaks of each offer. An entry speaks of the offer with
// its very SKU. Failing that, it speaks of one with which it shares a former SKU or, in a stock
// file, of one whose SKU differs only in case, if no other offer or entry could be meant.
type pairing struct {
	file      *File
	isClaimed []bool // by entry
	next      int    // offers mostly come in the order of the entries

	byFormerSKU map[string]int
	byUpperCase map[string][]int // only the entries whose SKU has a small letter
}

func newPairing(f *File) *pairing {
	p := &pairing{file: f, isClaimed: make([]bool, len(f.entries)), byFormerSKU: map[string]int{}, byUpperCase: map[string][]int{}}
	for i := range f.entries {
		e := &f.entries[i]
		if e.hasFormerSKU {
			row := f.row(e)
			for _, former := range row.FormerSKUs() {
				p.byFormerSKU[former] = i
			}
		}
		if f.Source != stock.StockFile {
			continue
		}
		if upper := strings.ToUpper(string(f.sku(e))); upper != string(f.sku(e)) {
			p.byUpperCase[upper] = append(p.byUpperCase[upper], i)
		}
	}
	return p
}

// exact returns the entry with a SKU.
func (p *pairing) exact(sku string) int {
	entries := p.file.entries
	at := p.next
	if at == len(entries) || string(p.file.sku(&entries[at])) != sku {
		at = sort.Search(len(entries), func(i int) bool { return string(p.file.sku(&entries[i])) >= sku })
		if at == len(entries) || string(p.file.sku(&entries[at])) != sku {
			return unnamed
		}
	}
	p.next = at + 1
	return at
}

// byFormerName returns the entries that share a former SKU with an offer.
func (p *pairing) byFormerName(n name) (found []int) {
	for _, other := range n.others {
		if other == "" {
			continue
		}
		if at := p.exact(other); at != unnamed {
			found = append(found, at)
		}
	}
	for _, sku := range [...]string{n.sku, n.others[0], n.others[1]} {
		if at, isFormer := p.byFormerSKU[sku]; isFormer {
			found = append(found, at)
		}
	}
	return found
}

// inAnyCase returns a stock file's only entry with an offer's SKU in some case.
func (p *pairing) inAnyCase(n name) int {
	if p.file.Source != stock.StockFile {
		return unnamed
	}
	upper := strings.ToUpper(n.sku)
	inCapitals, others := p.exact(upper), p.byUpperCase[upper]
	switch {
	case len(others) == 0:
		return inCapitals
	case len(others) == 1 && inCapitals == unnamed:
		return others[0]
	}
	return unnamed
}

// mayHaveOtherName reports whether an offer that no entry names exactly must wait for settle.
func (p *pairing) mayHaveOtherName(n name) bool {
	return len(p.byFormerName(n)) > 0 || p.inAnyCase(n) != unnamed
}

// settle is for once every exact name has claimed its entry. It returns the entries of the other offers, by SKU.
func (p *pairing) settle(waiting []name) map[string]int {
	paired := map[string]int{}
	claim := func(sku string, at int) {
		if _, isPaired := paired[sku]; !isPaired && !p.isClaimed[at] {
			paired[sku], p.isClaimed[at] = at, true
		}
	}
	for _, n := range waiting {
		for _, at := range p.byFormerName(n) {
			claim(n.sku, at)
		}
	}
	claimants := map[int]string{} // blank where there are several
	for _, n := range waiting {
		at := p.inAnyCase(n)
		if _, isPaired := paired[n.sku]; isPaired || at == unnamed {
			continue
		}
		if first, isKnown := claimants[at]; isKnown && first != n.sku {
			claimants[at] = ""
		} else {
			claimants[at] = n.sku
		}
	}
	for at, sku := range claimants {
		if sku != "" {
			claim(sku, at)
		}
	}
	return paired
}
