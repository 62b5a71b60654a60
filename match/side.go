package match

import (
	"bytes"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// side is one row, prepared for comparing.
type side struct {
	row    uint32 // plus one
	number []byte
	title  []byte // without separators
	words  []word
	terms  []term
	weight float64 // of all terms
	brand  string
	price  float64
	money  string
}

// A term is a run of letters or of digits in a title, so that "4GB" and "4 GB" agree.
type term struct {
	hash                 uint64
	weight               float64
	figure, colour, code bool
}

// A scorer is one thread's means of judging pairs. It keeps the last two rows prepared.
type scorer struct {
	*reviewer
	sides [2]side
}

func (s *scorer) prepare(x *side, i uint32) *side {
	if x.row == i+1 {
		return x
	}
	ch, rec := s.record(i)
	x.row, x.brand, x.money, x.price = i+1, s.sourceOf(i).scope.Brand(), ch.sources[rec.source].currency, 0
	if rec.cost > 0 {
		x.price = float64(rec.cost) / float64(max(rec.pack, 1))
	}
	title := s.titleOf(i)
	x.number, x.words = s.appendNumber(x.number[:0], i, normalize.IgnoreMarks), splitWords(x.words[:0], title)
	x.title, x.terms, x.weight = x.title[:0], x.terms[:0], 0
	for _, w := range x.words {
		if w.joined {
			continue
		}
		start := len(x.title)
		for _, c := range []byte(title[w.start:][:w.length]) {
			x.title = append(x.title, wordChar[c])
		}
		// The brand and the number are judged apart, and would count twice here.
		text := x.title[start:]
		if len(text) > 2 && w.digits == 0 && strings.Contains(x.brand, string(text)) || len(text) > 3 && w.digits > 0 && bytes.Contains(x.number, text) {
			continue
		}
		if w.digits > 0 && w.length > 5 { // a code, which is one term
			x.addTerm(term{hash: w.hash, weight: s.words.weight(w.hash) / 2, code: true})
			continue
		}
		for run := range runs(text, func(a, b *byte) bool { return *a <= '9' == (*b <= '9') }) {
			hash := wordHash(run)
			x.addTerm(term{hash, s.words.weight(hash), run[0] <= '9', isColour(run), false})
		}
	}
	return x
}

func (x *side) hasTerm(hash uint64) bool {
	for i := range x.terms {
		if x.terms[i].hash == hash {
			return true
		}
	}
	return false
}

func (x *side) addTerm(t term) {
	if !x.hasTerm(t.hash) {
		x.terms, x.weight = append(x.terms, t), x.weight+t.weight
	}
}

func isColour(word []byte) bool {
	switch string(word) {
	case "BLACK", "WHITE", "RED", "GREEN", "BLUE", "YELLOW", "ORANGE", "PURPLE", "VIOLET", "PINK", "BROWN", "GRAY", "GREY",
		"SILVER", "GOLD", "NAVY", "CYAN", "MAGENTA", "BEIGE", "TAN", "CHROME":
		return true
	}
	return false
}
