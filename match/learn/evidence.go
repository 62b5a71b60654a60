package learn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// What the meetings behind one question say: their numbers, barcodes, prices and titles.

// newPairs returns one meeting for each two products that the habits would bring together, or that a
// barcode has. They come in the order of their sellers and numbers.
func newPairs(meetings []meeting) (hits []meeting) {
	seen := map[[2]int32]bool{}
	for _, met := range meetings {
		pair := [2]int32{met.probe.product, met.other.product}
		if met.move == 0 && !seen[pair] && (pair[0] != pair[1] || met.sharesBarcode()) {
			seen[pair] = true
			hits = append(hits, met)
		}
	}
	slices.SortStableFunc(hits, func(a, b meeting) int {
		return cmp.Or(strings.Compare(a.probe.seller.name, b.probe.seller.name), strings.Compare(a.other.seller.name, b.other.seller.name),
			strings.Compare(a.other.key, b.other.key))
	})
	return hits
}

func (met *meeting) sharesBarcode() bool {
	return !met.probe.barcode.IsZero() && met.probe.barcode == met.other.barcode
}

func (j *judge) countAgainstChance(hits, meetings []meeting) count {
	// Moves that find nothing show that chance is below one half. How far below, the numbers' length must tell.
	const unseen = 0.5
	// With so many tries, few of them hit, and their count does not matter.
	const triesForEach = 100
	var left [len(surveyMoves)]int
	for _, met := range meetings {
		if met.move >= firstFarMove || met.move > 0 && !met.vouched {
			left[met.move]++
		}
	}
	expected := 0.0
	for _, met := range hits {
		pairs := float64(j.probed[need{met.probe.seller, met.probe.needs}]) * float64(met.other.seller.offers)
		expected += pairs * oddsOf(rules.Distinctiveness(met.other.key)) / float64(len(hits))
	}
	chance := max(float64(slices.Max(left[:])), min(expected, unseen))
	return count{found: len(hits), chance: chance, tries: triesForEach * len(hits)}
}

func (j *judge) isOpposed(met meeting) bool {
	a, b := met.probe, &met.other
	if met.sharesBarcode() {
		return false
	}
	// A model name may stand in either column, so one side's second number may be the other's first.
	isSwapped := a.isStated() && b.Where() != rowplace.InTitle || b.isStated() && a.Where() != rowplace.InTitle
	numbersDiffer := a.ownNumber && b.ownNumber && j.comparable[met.sellers()] && !isSwapped && !a.isBarcode
	barcodesDiffer := !a.barcode.IsZero() && !b.barcode.IsZero()
	return numbersDiffer || barcodesDiffer || met.otherBrand
}

// evenedPrices takes each two sellers' usual ratio out of their prices, so that all can be counted together.
func evenedPrices(hits []meeting) (evened []pricePair) {
	for between := range group.Runs(hits, func(a, b *meeting) bool { return a.sellers() == b.sellers() }) {
		pairs := pricesIn(between)
		if len(pairs) < minShared {
			continue
		}
		usual := usualRatio(pairs)
		for _, p := range pairs {
			evened = append(evened, pricePair{p.a, p.b * usual})
		}
	}
	return evened
}

func pricesIn(meetings []meeting) (pairs []pricePair) {
	for _, met := range meetings {
		if met.probe.price > 0 && met.other.price > 0 {
			pairs = append(pairs, pricePair{met.probe.price, met.other.price})
		}
	}
	return pairs
}

// compareWordings also counts the titles that are alike, against how often a title is like the next number's.
func compareWordings(hits []meeting) (titles titleTally, alike count) {
	for i := 0; i < len(hits); i += len(hits)/sampleRows + 1 {
		met, next := hits[i], hits[(i+1)%len(hits)]
		titles.add(met.probe.title, met.other.title)
		own := met.probe.withoutNumber()
		if rules.CompareWording(own, met.other.withoutNumber(), met.probe.text, met.other.text) == rules.For {
			alike.found++
		}
		if rules.CompareWording(own, next.other.withoutNumber(), met.probe.text, next.other.text) == rules.For {
			alike.chance++
		}
	}
	alike.tries = titles.titled
	alike.chance = max(alike.chance, agreeByChance*float64(alike.tries))
	return titles, alike
}

// withoutNumber leaves out the words that only repeat the number, as those agree whatever the parts are.
func (m *mention) withoutNumber() string {
	const shortest = 3
	return strings.Join(slices.DeleteFunc(strings.Fields(m.title), func(word string) bool {
		return len(word) >= shortest && !isLetters(word) && strings.Contains(plain(m.text), plain(word))
	}), " ")
}

// mayBeCountedUp is true if both sellers may have made most of the numbers up themselves.
func mayBeCountedUp(hits []meeting) bool {
	serials := group.Where(hits, meeting.isOfSerials)
	return 2*len(serials) > len(hits)
}

func (met meeting) isOfSerials() bool {
	endsInItsOnlyDigits := isLetters(strings.TrimRight(met.other.key, "0123456789"))
	return met.probe.mayBeSerial() && met.other.mayBeSerial() && endsInItsOnlyDigits
}

// areInStep is true if most numbers are a multiple of one step apart. Two sellers who count in threes
// share many numbers, and none once those are moved by 1 or 10.
func areInStep(hits []meeting) bool {
	var gaps []int
	for i := 1; i < len(hits); i++ {
		_, _, before := lastDigits(hits[i-1].other.key)
		if _, _, value := lastDigits(hits[i].other.key); value > before {
			gaps = append(gaps, value-before)
		}
	}
	if len(gaps) == 0 {
		return false
	}
	step := slices.Min(gaps)
	inStep := group.Where(gaps, func(gap int) bool { return gap == step || step > 1 && gap%step == 0 })
	return 4*len(inStep) >= 3*len(gaps)
}
