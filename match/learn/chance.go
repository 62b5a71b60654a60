package learn

import (
	"math"
	"strconv"
)

// An overlap is what two ranges share, beside what they would share by chance. It is looked at
// twice. Numbers of one series come together, so sharing many series is one kind of evidence;
// having the very same numbers within them is another.
type overlap struct {
	hits            []hit
	numbers, series count
	prices          steadiness
}

// A count is how often something was found in so many tries, and how often it would be by chance.
type count struct {
	found, tries int
	chance       float64
}

// A hit is a number that both ranges have.
type hit struct{ a, b *row }

// steps are how far numbers are moved along their series. Series go up by ones, fives or tens, and
// two may start together, so no one distance will do: the one that leaves most overlap counts.
var steps = []int{1, -1, 10, -10, 2, -2, 100, -100, 3, -3, 5, -5, 20, -20}

// measure compares pairs of ranges, taken together. It gives up, with false, once it is clear that
// the overlap is not above chance.
func measure(pairs ...[2]*span) (o overlap, above bool) {
	for _, pair := range pairs {
		hits := sharedRows(pair[0], pair[1])
		o.hits = append(o.hits, hits...)
		o.numbers.tries += min(len(pair[0].rows), len(pair[1].rows))
		o.numbers.chance += leastChance(pair[0], pair[1], hits)
	}
	o.numbers.found = len(o.hits)
	if len(o.hits) < minShared {
		return o, false
	}
	o.prices = steadinessOf(pricesOf(o.hits))
	// Where hits are plenty, a sample of the rows tells chance well enough.
	stride := len(o.hits)/sampleRows + 1
	for _, move := range allMoves() {
		left := 0
		for _, pair := range pairs {
			left += stride * overlapAfter(move, pair[0], pair[1], stride)
		}
		o.numbers.chance = max(o.numbers.chance, float64(left))
		if !o.numbersAgree(pairs[0][0], pairs[0][1]) {
			return o, false
		}
	}
	const enoughPairs = 32
	for i := 0; i < len(pairs); i += len(pairs)/enoughPairs + 1 {
		c := compareSeries(pairs[i][0], pairs[i][1])
		o.series = count{o.series.found + c.found, o.series.tries + c.tries, o.series.chance + c.chance}
	}
	return o, true
}

// numbersAgree asks that the very numbers say something, however many series are shared. In a
// dense series they cannot say much, so where names or prices agree it is enough that they come near.
func (o overlap) numbersAgree(a, b *span) bool {
	const minNumberSurprise, near = 2, 0.7
	named := (a.coversShelf() || a.brand == "") && (b.coversShelf() || b.brand == "") && areNamedAlike(a, b)
	hasMovedCode := a.codeAt != beforeNumber || b.codeAt != beforeNumber
	noPriceStrays := o.prices.pairs > 0 && o.prices.strays == 0
	pricesAgree := o.prices.surprise() >= minSurprise || hasMovedCode && noPriceStrays
	if named || pricesAgree {
		return float64(o.numbers.found) >= near*o.numbers.chance
	}
	return o.numbers.surprise() >= minNumberSurprise
}

const serialDigits = 2

// seriesOf leaves out the last two digits of a number's last run of them.
func seriesOf(number string) string {
	start, end, _ := lastDigits(number)
	return number[:max(start, end-serialDigits)] + "_" + number[end:]
}

// seriesSet is worked out once, since a brand's range is compared with many.
func (s *span) seriesSet() map[string]bool {
	s.series.once.Do(func() { s.series.set = s.findSeries() })
	return s.series.set
}

func (s *span) findSeries() map[string]bool {
	set := map[string]bool{}
	for i := range s.rows {
		if i == 0 || !differOnlyInSerial(s.rest(i-1), s.rest(i)) {
			set[seriesOf(s.rest(i))] = true
		}
	}
	return set
}

// differOnlyInSerial is a quick test, which most neighbours on a shelf pass, for two numbers of one series.
func differOnlyInSerial(a, b string) bool {
	stem := len(a) - serialDigits
	return len(a) == len(b) && stem >= 0 && a[:stem] == b[:stem] && isDigit(a[stem]) && isDigit(a[stem+1]) && isDigit(b[stem]) && isDigit(b[stem+1])
}

func compareSeries(a, b *span) count {
	small, large := a.seriesSet(), b.seriesSet()
	if len(large) < len(small) {
		small, large = large, small
	}
	c := count{tries: len(small)}
	odds := 0.0
	for series := range small {
		if large[series] {
			c.found++
			odds = max(odds, oddsOf(len(series)-1))
		}
	}
	c.chance = min(odds*float64(len(small)*len(large)), 1)
	for _, step := range steps {
		left := 0
		for series := range small {
			if large[moved(series, step)] {
				left++
			}
		}
		c.chance = max(c.chance, float64(left))
	}
	return c
}

func sharedRows(a, b *span) (hits []hit) {
	small, large := a, b
	if len(b.rows) < len(a.rows) {
		small, large = b, a
	}
	inLarge := finder{span: large}
	for i := range small.rows {
		rest := small.rest(i)
		if len(rest) < minRest || i > 0 && rest == small.rest(i-1) {
			continue
		}
		switch other := inLarge.find(rest); {
		case other == nil:
		case small == a:
			hits = append(hits, hit{&small.rows[i], other})
		default:
			hits = append(hits, hit{other, &small.rows[i]})
		}
	}
	return hits
}

// A move gives a number like that of a range's row i, or "" if there is none.
type move func(s *span, i int) string

func allMoves() (moves []move) {
	for _, step := range steps {
		moves = append(moves, func(s *span, i int) string { return moved(s.rest(i), step) })
	}
	return append(moves, withAnotherEnding)
}

func overlapAfter(move move, a, b *span, stride int) (shared int) {
	if len(b.rows) < len(a.rows) {
		a, b = b, a
	}
	inB := finder{span: b}
	for i := 0; i < len(a.rows); i += stride {
		if number := move(a, i); number != "" && inB.find(number) != nil {
			shared++
		}
	}
	return shared
}

// lastDigits finds the last run of digits in a number, or as much of it as fits an int.
func lastDigits(number string) (start, end, value int) {
	const maxDigits = 9
	end = len(number)
	for end > 0 && !isDigit(number[end-1]) {
		end--
	}
	start = end
	for start > max(end-maxDigits, 0) && isDigit(number[start-1]) {
		start--
	}
	for _, digit := range []byte(number[start:end]) {
		value = 10*value + int(digit-'0')
	}
	return start, end, value
}

func moved(number string, by int) string {
	start, end, value := lastDigits(number)
	if start == end || value+by < 0 {
		return ""
	}
	digits := strconv.AppendInt(make([]byte, 0, usualNumber), int64(value+by), 10)
	text := append(make([]byte, 0, usualNumber), number[:start]...)
	for range end - start - len(digits) {
		text = append(text, '0')
	}
	return string(append(append(text, digits...), number[end:]...))
}

// withAnotherEnding is for numbers that describe their part, such as an axle and then a ratio.
// Makers who name parts so share them without being one maker, and share this mix of two as well.
func withAnotherEnding(s *span, i int) string {
	const ending = 3
	number, other := s.rest(i), s.rest((i+len(s.rows)/2)%len(s.rows))
	if min(len(number), len(other)) <= ending {
		return ""
	}
	mixed := number[:len(number)-ending] + other[len(other)-ending:]
	if mixed == number || mixed == other {
		return ""
	}
	return mixed
}

// leastChance is the overlap to expect of numbers of this length where moving them shows none:
// what has not been seen is not impossible.
func leastChance(a, b *span, hits []hit) float64 {
	if len(hits) == 0 {
		return 0
	}
	odds := 0.0
	for _, h := range hits {
		odds += oddsOf(len(h.a.number) - len(a.code))
	}
	expected := float64(len(a.rows)) * float64(len(b.rows)) * odds / float64(len(hits))
	// From one shared number up, moving would have shown it.
	return min(expected, 1)
}

// oddsOf is the chance that two numbers of a length are equal. Real ones cluster, so a character
// tells less than its ten or 36 values would.
func oddsOf(length int) float64 {
	const valuesPerCharacter, longest = 6, 9
	return math.Pow(valuesPerCharacter, -float64(min(length, longest)))
}

// surprise is minus the logarithm of how often so many would be found by chance, by Chernoff's bound.
func (c count) surprise() float64 {
	if float64(c.found) <= c.chance {
		return 0
	}
	rate, chance := float64(c.found)/float64(c.tries), c.chance/float64(c.tries)
	divergence := rate * math.Log(rate/chance)
	if rate < 1 {
		divergence += (1 - rate) * math.Log((1-rate)/(1-chance))
	}
	return float64(c.tries) * divergence
}
