package review

import (
	"bytes"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A side is one row, prepared for comparing.
type side struct {
	row      uint32
	prepared bool

	brand        string
	brandless    bool // it may link with no brand
	number       []byte
	statesNumber bool // it has one, and not from its title
	price        float64
	currency     string

	title    []byte // without separators
	words    []word
	terms    []term
	weight   float64   // of all terms
	trigrams []trigram // made when first needed
}

// A term is a run of letters or of digits in a title, so that "4GB" and "4 GB" agree.
type term struct {
	hash                 uint64
	weight               float64
	figure, colour, code bool
}

func (s *scorer) prepare(x *side, i uint32) *side {
	if x.prepared && x.row == i {
		return x
	}
	row := &s.row
	s.Load(i, row)
	x.row, x.prepared = i, true
	x.brand, x.brandless = row.ReadUnder().Brand(), row.IsBrandless()
	x.number = row.AppendNumber(x.number[:0])
	x.statesNumber = row.InTitle == rules.Span{} && len(x.number) > 0
	x.price, x.currency = row.UnitCost(), row.Currency
	x.words = appendNumbers(splitWords(x.words[:0], row.Title()), row)
	x.title, x.terms, x.trigrams, x.weight = x.title[:0], x.terms[:0], x.trigrams[:0], 0
	for _, w := range x.words {
		if w.joined {
			continue
		}
		start := len(x.title)
		for _, c := range []byte(row.Title()[w.start:][:w.length]) {
			x.title = append(x.title, folded[c])
		}
		x.addTerms(w, x.title[start:], s.words)
	}
	return x
}

func (x *side) addTerms(w word, text []byte, counts *wordCounts) {
	const minCode = 6
	if x.isBrandOrNumber(w, text) { // they are judged apart, and would count twice here
		return
	}
	if w.digits > 0 && w.length >= minCode {
		x.addTerm(term{hash: w.hash, weight: counts.weight(w.hash) / 2, code: true})
		return
	}
	if w.digits == 0 || w.digits == w.length { // as most words are one run
		x.addRun(text, w.hash, counts)
		return
	}
	for run := range group.Runs(text, func(a, b *byte) bool { return isDigit(*a) == isDigit(*b) }) {
		x.addRun(run, wordHash(run), counts)
	}
}

func (x *side) addRun(run []byte, hash uint64, counts *wordCounts) {
	x.addTerm(term{hash: hash, weight: counts.weight(hash), figure: isDigit(run[0]), colour: isColour(run)})
}

func (x *side) isBrandOrNumber(w word, text []byte) bool {
	if w.digits == 0 {
		return len(text) >= minWord && strings.Contains(x.brand, string(text))
	}
	return len(text) >= MinStem && bytes.Contains(x.number, text)
}

func (x *side) addTerm(t term) {
	if !x.hasTerm(t.hash) {
		x.terms = append(x.terms, t)
		x.weight += t.weight
	}
}

func (x *side) hasTerm(hash uint64) bool {
	return slices.ContainsFunc(x.terms, func(t term) bool { return t.hash == hash })
}

func (x *side) hasWord(hash uint64) bool {
	return slices.ContainsFunc(x.words, func(w word) bool { return w.hash == hash })
}
