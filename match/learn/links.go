package learn

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rules"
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
	// atUsualRatio counts the different prices that keep the ratio which the two sellers' have elsewhere.
	atUsualRatio count
	// titlesNameBrand is true if the rows of its bare range need no rule for this one brand.
	titlesNameBrand bool
	// doubt is why the link is not sure, or "".
	doubt string
}

// mayBeOneLine rules out what no overlap could show. A start that only some of a brand's numbers
// have is usually one of the maker's series, so it is only ever compared with bare numbers.
func mayBeOneLine(a, b *span) bool {
	switch {
	case a.seller == b.seller, a.codeAt == afterNumber && b.codeAt == afterNumber && a.code == b.code:
		return false
	case a.isBare() || b.isBare():
		return a.isWholeBrand() || b.isWholeBrand()
	case a.brand == "" || b.brand == "":
		return true
	case a.brand == b.brand:
		return a.code == "" != (b.code == "") || a.code != b.code && a.coversShelf() && b.coversShelf() || a.lead != b.lead && a.code == b.code
	}
	return a.coversShelf() && b.coversShelf()
}

func (s *span) isWholeBrand() bool {
	return rules.IsNamed(s.brand) && s.coversShelf()
}

// agreesAsWritten is true if both sellers write the code, which may then be the maker's own series.
func (l *link) agreesAsWritten() bool {
	return l.a.code == l.b.code && l.a.codeAt == beforeNumber && l.b.codeAt == beforeNumber
}

func isPrefixWithinBrand(coded, bare *span) bool {
	return coded.brand != "" && coded.brand == bare.brand && coded.code != "" && bare.code == ""
}

// findLinks returns every pair of ranges that overlap above chance, under every code that fits.
func (m *market) findLinks(ctx context.Context) ([]*link, error) {
	var byBarcodes map[[2]*shelf]*sharedBarcodes
	var beside sync.WaitGroup
	beside.Go(func() { byBarcodes = m.shareBarcodes() })
	defer beside.Wait()
	candidates, err := m.findCandidates(ctx)
	if err != nil {
		return nil, err
	}
	pooled := slices.DeleteFunc(prefixLinks(candidates), isNil)
	candidates = withoutPooled(candidates, pooled)
	measured := make([]*link, len(candidates))
	parallel.Each(len(candidates), func(i int) {
		c := candidates[i]
		if ctx.Err() != nil || c.shared < minShared || namesDiffer(c.a, c.b) && !worthAnAlias(c.shared, c.a, c.b) {
			return
		}
		if o, above := measure([2]*span{c.a, c.b}); above {
			measured[i] = &link{a: c.a, b: c.b, overlap: o}
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	found := slices.Concat(pooled, slices.DeleteFunc(measured, isNil))
	m.noteUsualRatios(found)
	found = slices.DeleteFunc(found, func(l *link) bool { return !m.weigh(l) })
	beside.Wait()
	return append(found, barcodeLinks(byBarcodes)...), nil
}

func isNil(l *link) bool { return l == nil }

// withoutPooled only saves time: a code that has plenty of evidence over all brands need not be weighed for each.
func withoutPooled(candidates []candidate, pooled []*link) []candidate {
	isPooled := map[*span]bool{}
	for _, l := range pooled {
		for _, s := range l.prefixed {
			isPooled[s] = isPooled[s] || l.hasPlenty()
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		return isPooled[c.a] && isPrefixWithinBrand(c.a, c.b) || isPooled[c.b] && isPrefixWithinBrand(c.b, c.a)
	})
}

func (l *link) hasPlenty() bool {
	const plenty = 5000
	return len(l.hits) >= plenty && l.isFarAboveChance()
}

// prefixLinks pools the brands on which a seller uses one code, since each may show it too seldom.
// A code that is not above chance gives nil.
func prefixLinks(candidates []candidate) (links []*link) {
	type habit struct {
		seller, other       *seller
		source, otherSource source
		text                string
	}
	var habits []habit
	brands := map[habit]int{}
	for _, c := range candidates {
		for _, pair := range [][2]*span{{c.a, c.b}, {c.b, c.a}} {
			if !isPrefixWithinBrand(pair[0], pair[1]) || !isLetters(pair[0].code) {
				continue
			}
			h := habit{pair[0].seller, pair[1].seller, pair[0].source, pair[1].source, pair[0].ruleText()}
			brands[h]++
			if brands[h] == minPrefixBrands {
				habits = append(habits, h)
			}
		}
	}
	links = make([]*link, len(habits))
	parallel.Each(len(habits), func(at int) {
		h := habits[at]
		others := map[string]*span{}
		for _, shelf := range slices.Backward(h.other.allShelves()) {
			if shelf.source == h.otherSource && shelf.brand != "" {
				others[shelf.brand] = shelf.whole
			}
		}
		var pairs [][2]*span
		var prefixed []*span
		for _, shelf := range h.seller.allShelves() {
			i := slices.IndexFunc(shelf.coded, func(s *span) bool { return s.ruleText() == h.text })
			if other := others[shelf.brand]; i >= 0 && other != nil && shelf.source == h.source {
				pairs, prefixed = append(pairs, [2]*span{shelf.coded[i], other}), append(prefixed, shelf.coded[i])
			}
		}
		if o, above := measure(pairs...); above {
			links[at] = &link{a: pairs[0][0], b: pairs[0][1], overlap: o, prefixed: prefixed}
		}
	})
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

// A few shared numbers may be known to be two parts, as sellers make mistakes. Past the first share
// a rule is doubtful, and from the second it is not proposed.
const tolerated, refuted = 0.1, 0.5

// weigh sets a link's doubt. It is false if the rows plainly contradict the link.
func (m *market) weigh(l *link) bool {
	l.atUsualRatio = m.countAtUsualRatio(l)
	contradicted := m.contradictions(l)
	share := float64(contradicted) / float64(len(l.hits))
	switch {
	case share >= refuted || l.surprise() < minSurprise || l.mayCutMakersEnding():
		return false
	case share > tolerated:
		l.doubt = knownToDiffer(contradicted)
	case !l.isFarAboveChance():
		l.doubt = nearChance
	case l.mayCutMakersSeries():
		l.doubt = "only some of the brand's numbers start so, and the two starts may be two of the maker's series"
	default:
		l.doubt = m.disagreement(l)
	}
	return true
}

// mayCutMakersSeries is true of CW4543, among a brand's other numbers, against CM4543 with no brand.
func (l *link) mayCutMakersSeries() bool {
	isSeries := func(s *span) bool {
		return s.brand != "" && s.codeAt == beforeNumber && s.code != "" && !s.coversShelf()
	}
	isCut := func(s *span) bool { return s.codeAt == beforeNumber && isLetters(s.code) && s.code != "" }
	return !l.agreesAsWritten() && (isSeries(l.a) && isCut(l.b) || isSeries(l.b) && isCut(l.a))
}

const nearChance = "that is not far enough above chance"

func knownToDiffer(count int) string {
	return fmt.Sprintf("barcodes or a seller's own list show %d of them to be different parts", count)
}

func (l *link) isFarAboveChance() bool {
	ratio := float64(l.numbers.found) / l.numbers.chance
	// Two makers with short numbers fill the same series, and a few more meet than moving would say.
	merelyAlike := ratio < plainRatio && l.series.surprise() < minSurprise && 2*l.numbers.found < l.numbers.tries
	byNumbers := (ratio >= sureRatio || areNamedAlike(l.a, l.b)) && !merelyAlike
	return l.surprise() >= sureSurprise && (byNumbers || l.priceSurprise() >= sureSurprise/2)
}

func (l *link) surprise() float64 {
	sum := l.numbers.surprise() + l.series.surprise() + l.priceSurprise()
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
		return rules.IsShortFor(a.code, b.name)
	case b.brand == "":
		return rules.IsShortFor(b.code, a.name)
	}
	return a.brand == b.brand || rules.NamesAlike(a.name, b.name) && !normalize.IsUnnamedLine(a.brand)
}

// contradictions counts the shared numbers that are known to be two parts.
func (m *market) contradictions(l *link) (n int) {
	for _, h := range l.hits {
		barcodesDiffer := !h.a.barcode.IsZero() && !h.b.barcode.IsZero() && h.a.barcode != h.b.barcode
		listsBoth := m.oneSellerListsBoth(h.a.product, l.a.seller, h.b.product, l.b.seller) || l.a.alsoLists(h.a, h.b, l.b) || l.b.alsoLists(h.b, h.a, l.a)
		if barcodesDiffer || listsBoth {
			n++
		}
	}
	return n
}

// alsoLists reports whether the range's seller has, beside its own row, the other's number just as
// that is written. One who lists both CM4543 and CW4543 shows that CM and CW are no codes.
func (s *span) alsoLists(own, other *row, others *span) bool {
	if s.codeAt != beforeNumber || others.codeAt != beforeNumber || own.number == other.number {
		return false
	}
	isOther := func(found *row) bool { return found != nil && found.product != own.product }
	if others.code == "" { // under no brand or another, that may be another maker's number
		return s.brand != "" && isOther(s.whole.find(other.number))
	}
	return slices.ContainsFunc(s.seller.byCode[others.code], func(alike *span) bool {
		return isOther(alike.find(other.number[len(others.code):]))
	})
}

// proposal gives a rule that follows from the link.
func (l *link) proposal() Proposal {
	if l.barcodes != nil {
		return l.barcodes.proposal(l)
	}
	p := Proposal{Support: len(l.hits)}
	shown := min(maxExamples, len(l.hits))
	for i := range shown {
		h := l.hits[i*len(l.hits)/shown]
		p.Examples = append(p.Examples, h.a.text+" = "+h.b.text)
	}
	who := fmt.Sprintf("%s and %s", l.a, l.b)
	if l.prefixed != nil {
		who = fmt.Sprintf("%s's numbers with the code %s, of %d brands, and %s's", l.a.seller.name, l.a.ruleText(), len(l.prefixed), l.b.seller.name)
	}
	p.Evidence = fmt.Sprintf("%s share %d, where %s would by chance", who, len(l.hits), about(l.numbers.chance)) + l.prices.remark()
	p.doubt(l.doubt)
	return p
}

func about(chance float64) string {
	if chance < 1 {
		return "fewer than 1"
	}
	return fmt.Sprint("about ", math.Round(chance))
}
