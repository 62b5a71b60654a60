package learn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
)

// One overlap shows under several cuts: BAJ|447766 with B34|447766, but also BAJ4|47766 with
// B344|47766. This file picks, for each row, the one cut that looks most like its seller's code.

// A fit is how much a cut looks like the end of a code.
type fit int

const (
	eatsDigit fit = iota // it ends in the middle of the figures, as BDW1|0043
	unusual              // nothing speaks for it
	plausible            // letters end there, or nothing is cut
	evident              // a separator follows, or the seller's codes are usually this long
)

func (s *span) fit() fit {
	usual := s.seller.usualCode
	if s.isAside {
		usual = 0
	}
	switch {
	case s.code == "" && usual == 0, len(s.code) == usual, s.separated && usual == 0:
		return evident
	case s.code == "", s.separated, isLetters(s.code) && s.beforeDigits:
		return plausible
	}
	letters := strings.TrimRight(s.code, "0123456789")
	if s.beforeDigits && letters != s.code && (len(letters) >= minCode || usual != 0 && len(s.code) > usual) {
		return eatsDigit
	}
	return unusual
}

func (l *link) worseFit() fit { return min(l.a.fit(), l.b.fit()) }

func (l *link) support() int {
	if l.barcodes != nil {
		return l.barcodes.Support
	}
	return len(l.hits)
}

// noteUsualCodes finds the length that most of each seller's codes have. Only links whose codes
// end differently have a say, since where they end alike the cut could as well be further left.
func (m *market) noteUsualCodes(links []*link) {
	votes, voted := map[*seller]map[int]int{}, map[*span]bool{}
	for _, s := range m.sellers {
		votes[s] = s.givenCodeLengths()
	}
	for _, l := range links {
		a, b := l.a.code, l.b.code
		if l.doubt != "" || a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			continue
		}
		for _, s := range []*span{l.a, l.b} {
			if !voted[s] && !s.isAside && !s.isBare() {
				voted[s] = true
				votes[s.seller][len(s.code)]++
			}
		}
	}
	for s, counts := range votes {
		s.usualCode = majority(counts)
	}
}

// givenCodeLengths counts the given codes of each length, without any label before them.
func (s *seller) givenCodeLengths() map[int]int {
	label := s.label
	for _, shelf := range s.shelves {
		label = cmp.Or(label, shelf.lead)
	}
	plainLabel := plain(label)
	lengths := map[int]int{}
	for code := range s.givenCodes {
		lengths[len(strings.TrimPrefix(code, plainLabel))]++
	}
	return lengths
}

// majority returns the length that has over half of several votes, or 0.
func majority(votes map[int]int) int {
	const minVotes = 3
	total := 0
	for _, n := range votes {
		total += n
	}
	for length, n := range votes {
		if n >= minVotes && 2*n > total {
			return length
		}
	}
	return 0
}

// chooseLinks returns the links that stand, best first: the sure ones, and then the doubtful.
func (m *market) chooseLinks(links []*link) (chosen []*link) {
	m.noteUsualCodes(links)
	links = slices.DeleteFunc(links, func(l *link) bool { return !l.weighFit() })
	slices.SortStableFunc(links, func(x, y *link) int {
		return cmp.Or(
			group.TrueFirst(x.doubt == "", y.doubt == ""),
			group.TrueFirst(!x.mayBeOfBareRows(), !y.mayBeOfBareRows()),
			group.TrueFirst(!x.isOfBareRows(), !y.isOfBareRows()),
			group.TrueFirst(x.isBySKUCode(), y.isBySKUCode()),
			group.TrueFirst(x.followsHabit(), y.followsHabit()),
			group.TrueFirst(x.prefixed != nil, y.prefixed != nil),
			cmp.Compare(y.support(), x.support()),
			cmp.Compare(y.a.fit()+y.b.fit(), x.a.fit()+x.b.fit()),
			cmp.Compare(len(x.a.code)+len(x.b.code), len(y.a.code)+len(y.b.code)),
		)
	})
	for _, l := range links {
		if l.barcodes != nil || l.agreesWithChosen() && !l.isExplainedByCodes() {
			l.choose()
			chosen = append(chosen, l)
		}
	}
	return chosen
}

func (l *link) isOfBareRows() bool { return l.a.isBare() || l.b.isBare() }

// mayBeOfBareRows is true of ZP|4012 with no brand against a brand's OVCZP|4012. The same rows may
// meet as ZP4012 and OVC|ZP4012, which cuts less.
func (l *link) mayBeOfBareRows() bool {
	endsOthersCode := func(s, other *span) bool {
		bothBefore := s.codeAt == beforeNumber && other.codeAt == beforeNumber
		return s.whole != nil && s.whole.isBare() && bothBefore && s.code != "" && strings.HasSuffix(other.code, s.code)
	}
	return endsOthersCode(l.a, l.b) || endsOthersCode(l.b, l.a)
}

func (l *link) isBySKUCode() bool { return l.a.codeAt == inSKU || l.b.codeAt == inSKU }

// isExplainedByCodes is true of a link on rows whose brands their seller's codes tell better: on its
// bare rows, or on a start of its numbers where its codes are in the SKU.
func (l *link) isExplainedByCodes() bool {
	isExplained := func(s *span) bool {
		return s.isBare() && s.seller.hasCodes || s.brand == "" && s.codeAt == beforeNumber && !s.isAside && s.seller.codesInSKUs >= minShared
	}
	return isExplained(l.a) || isExplained(l.b)
}

// followsHabit is false if a cut is neither natural nor as long as its seller's usually are.
func (l *link) followsHabit() bool {
	follows := func(s *span) bool { return s.fit() >= plausible || s.fit() == unusual && s.seller.usualCode == 0 }
	return follows(l.a) && follows(l.b)
}

// weighFit asks more of a link with an odd cut, and is false for one not worth mentioning.
func (l *link) weighFit() bool {
	const oddShared, oddRatio = 12, 4
	if l.doubt != "" && l.a.brand != "" && l.b.brand != "" && l.a.code != "" && l.a.code == l.b.code {
		return false // the same doubt is raised with no code
	}
	if l.barcodes != nil || l.followsHabit() {
		return true
	}
	strong := len(l.hits) >= oddShared && float64(len(l.hits)) >= oddRatio*l.numbers.chance
	return strong && l.doubt == "" && max(l.a.fit(), l.b.fit()) > eatsDigit && (l.worseFit() > eatsDigit || isFairShare(len(l.hits), l.a, l.b))
}

// agreesWithChosen is false if the link's rows are known to match under other cuts.
func (l *link) agreesWithChosen() bool {
	otherwise := 0
	for _, h := range l.hits {
		if h.a.isCutOtherwise(l.a) || h.b.isCutOtherwise(l.b) {
			otherwise++
		}
	}
	return 2*otherwise < len(l.hits) && !l.a.wouldTakeOver() && !l.b.wouldTakeOver()
}

func (r *row) isCutOtherwise(s *span) bool {
	return r.codeLength != 0 && int(r.codeLength)-1 != len(s.code)
}

// wouldTakeOver is true if the code, being the longer, would come off rows that match under a shorter.
func (s *span) wouldTakeOver() bool {
	return !s.chosen && slices.ContainsFunc(s.rows, func(r row) bool {
		return r.codeLength != 0 && int(r.codeLength)-1 < len(s.code)
	})
}

func (l *link) choose() {
	for _, h := range l.hits {
		h.a.codeLength = cmp.Or(h.a.codeLength, uint8(len(l.a.code)+1))
		h.b.codeLength = cmp.Or(h.b.codeLength, uint8(len(l.b.code)+1))
	}
	if l.doubt == "" {
		for _, s := range append([]*span{l.a, l.b}, l.prefixed...) {
			if s.codeAt == inSKU && !s.chosen {
				s.seller.codesInSKUs++
			}
			s.chosen = true
			s.shown = s.shown || !l.agreesAsWritten()
			s.seller.hasCodes = s.seller.hasCodes || s.brand == "" && s.code != "" && (s.shown || s.seller.skuIsNumber())
		}
	}
}
