package learn

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/partmatch/partmatch/normalize"
)

const (
	// minShared is the fewest numbers that can link two ranges.
	minShared = 3
	// A surprise of 7 is one time in a thousand, which is worth a person's look. But many thousand
	// pairs of ranges are tried, so a sure link needs one in ten million.
	minSurprise, sureSurprise = 7, 16
	// These are the surprise of a code that resembles the other range's code or brand, and of two
	// stated brands that resemble each other.
	likeCodes, likeBrands = 5, 12
	// A sure link's overlap is sureRatio times chance, and plainRatio times if nothing else shows it.
	sureRatio, plainRatio = 1.15, 4
	// minPrefixBrands is on how many brands a code must be to be the seller's own prefix.
	minPrefixBrands = 3
)

// A link says that two sellers' ranges are one maker's line.
type link struct {
	a, b *span
	overlap
	// prefixed is set where a seller puts one code before numbers of many brands: it has those ranges.
	prefixed []*span
	// barcodes is set where the ranges share barcodes, whatever their numbers.
	barcodes *sharedBarcodes
	// doubt is why the link is not sure, or "".
	doubt string
}

// mayBeOneLine rules out what no overlap could show. A start that only some of a brand's numbers
// have is usually one of the maker's series, so it is only ever compared with bare numbers.
func mayBeOneLine(a, b *span) bool {
	switch {
	case a.seller == b.seller:
		return false
	case a.brand == "" || b.brand == "":
		return true
	case a.brand == b.brand:
		return a.code == "" != (b.code == "") || a.code != b.code && a.coversShelf() && b.coversShelf() || a.lead != b.lead && a.code == b.code
	}
	return a.coversShelf() && b.coversShelf()
}

func isPrefixWithinBrand(coded, bare *span) bool {
	return coded.brand != "" && coded.brand == bare.brand && coded.code != "" && bare.code == ""
}

// findLinks returns every pair of ranges that overlap above chance, under every code that fits.
func (m *market) findLinks(ctx context.Context) ([]*link, error) {
	candidates, err := m.findCandidates(ctx)
	if err != nil {
		return nil, err
	}
	links := m.prefixLinks(candidates)
	for _, c := range candidates {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if c.shared < minShared || namesDiffer(c.a, c.b) && !worthAnAlias(c.shared, c.a, c.b) {
			continue
		}
		if o, above := measure([2]*span{c.a, c.b}); above {
			links = m.weigh(links, &link{a: c.a, b: c.b, overlap: o})
		}
	}
	return append(links, m.barcodeLinks()...), nil
}

// prefixLinks pools the brands on which a seller uses one code, since each may show it too seldom.
func (m *market) prefixLinks(candidates []candidate) (links []*link) {
	type habit struct {
		seller, other *seller
		text          string
	}
	var habits []habit
	brands := map[habit]int{}
	for _, c := range candidates {
		for _, pair := range [][2]*span{{c.a, c.b}, {c.b, c.a}} {
			if !isPrefixWithinBrand(pair[0], pair[1]) || !isLetters(pair[0].code) {
				continue
			}
			h := habit{pair[0].seller, pair[1].seller, pair[0].ruleText()}
			brands[h]++
			if brands[h] == minPrefixBrands {
				habits = append(habits, h)
			}
		}
	}
	for _, h := range habits {
		var pairs [][2]*span
		var prefixed []*span
		for _, shelf := range h.seller.shelves {
			i := slices.IndexFunc(shelf.coded, func(s *span) bool { return s.ruleText() == h.text })
			if other := h.other.shelfOf(shelf.brand); i >= 0 && other != nil {
				pairs, prefixed = append(pairs, [2]*span{shelf.coded[i], other.whole}), append(prefixed, shelf.coded[i])
			}
		}
		if o, above := measure(pairs...); above {
			links = m.weigh(links, &link{a: pairs[0][0], b: pairs[0][1], overlap: o, prefixed: prefixed})
		}
	}
	return links
}

// shelfOf returns the seller's first shelf of a brand, or nil.
func (s *seller) shelfOf(brand string) *shelf {
	i := slices.IndexFunc(s.shelves, func(each *shelf) bool { return each.brand == brand })
	if i < 0 || brand == "" {
		return nil
	}
	return s.shelves[i]
}

// weigh appends a link, with its doubt, unless the rows plainly contradict it.
func (m *market) weigh(links []*link, l *link) []*link {
	const tolerated, refuted = 0.1, 0.5
	contradicted := m.contradictions(l)
	share := float64(contradicted) / float64(len(l.hits))
	switch {
	case share >= refuted || l.surprise() < minSurprise:
		return links
	case share > tolerated:
		l.doubt = fmt.Sprintf("barcodes or a seller's own list show %d of them to be different parts", contradicted)
	case !l.isFarAboveChance():
		l.doubt = "that is not far enough above chance"
	default:
		l.doubt = m.disagreement(l)
	}
	return append(links, l)
}

func (l *link) isFarAboveChance() bool {
	ratio := float64(l.numbers.found) / l.numbers.chance
	// Two makers with short numbers fill the same series, and a few more meet than moving would say.
	merelyAlike := ratio < plainRatio && l.series.surprise() < minSurprise && 2*l.numbers.found < l.numbers.tries
	return l.surprise() >= sureSurprise && (ratio >= sureRatio || areNamedAlike(l.a, l.b)) && !merelyAlike
}

func (l *link) surprise() float64 {
	sum := l.numbers.surprise() + l.series.surprise()
	switch {
	case !areNamedAlike(l.a, l.b):
		return sum
	case l.a.brand != "" && l.b.brand != "" && l.a.coversShelf() && l.b.coversShelf():
		return sum + likeBrands
	}
	return sum + likeCodes
}

func areNamedAlike(a, b *span) bool {
	switch {
	case a.brand == "" && b.brand == "":
		return a.code != "" && a.code == b.code
	case a.brand == "":
		return isShortFor(a.code, b.name)
	case b.brand == "":
		return isShortFor(b.code, a.name)
	}
	return a.brand == b.brand || namesAlike(a.name, b.name) && !normalize.IsUnnamedLine(a.brand)
}

// contradictions counts the shared numbers that are known to be two parts.
func (m *market) contradictions(l *link) (n int) {
	for _, h := range l.hits {
		barcodesDiffer := !h.a.barcode.IsZero() && !h.b.barcode.IsZero() && h.a.barcode != h.b.barcode
		if barcodesDiffer || m.oneSellerListsBoth(h.a, l.a.seller, h.b, l.b.seller) {
			n++
		}
	}
	return n
}

// proposal gives a rule that follows from the link.
func (l *link) proposal() Proposal {
	if l.barcodes != nil {
		return l.barcodes.proposal(l)
	}
	p := Proposal{Support: len(l.hits), Doubtful: l.doubt != ""}
	shown := min(maxExamples, len(l.hits))
	for i := range shown {
		h := l.hits[i*len(l.hits)/shown]
		p.Examples = append(p.Examples, h.a.mpn+" = "+h.b.mpn)
	}
	who := fmt.Sprintf("%s and %s", l.a, l.b)
	if l.prefixed != nil {
		who = fmt.Sprintf("%s's numbers that start %s, of %d brands, and %s's", l.a.seller.name, l.a.ruleText(), len(l.prefixed), l.b.seller.name)
	}
	byChance := "fewer than 1"
	if l.numbers.chance >= 1 {
		byChance = fmt.Sprint("about ", math.Round(l.numbers.chance))
	}
	p.Evidence = fmt.Sprintf("%s share %d, where %s would by chance", who, len(l.hits), byChance)
	if p.Doubtful {
		p.Evidence += "; but " + l.doubt
	}
	return p
}
