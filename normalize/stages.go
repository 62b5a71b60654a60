package normalize

import "slices"

// stages is the rule table as it applies to one supplier and brand.
type stages struct {
	own        []Stage
	prefixes   []string // longest first
	words      []string // longest first
	prefixHead byteSet  // first bytes of prefixes
	wordHead   byteSet  // first bytes of words that may lead a number
	wordTail   byteSet  // last bytes of words
	letters    byteSet
	inText     *wordTable
}

type byteSet [4]uint64

func (s *byteSet) add(c byte)      { s[c>>6] |= 1 << (c & 63) }
func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

// longWord is the length from which a marker word is no accident wherever it stands.
// Shorter ones count only at the end, after a digit.
const longWord = 5

// newStages compiles canonical rules, which it reorders.
func newStages(rules []Rule, own []Stage) *stages {
	kept := map[string]bool{}
	for _, r := range rules {
		if r.Kind == Keep {
			kept[r.Text] = true
		}
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return len(b.Text) - len(a.Text) })
	s := &stages{own: own}
	for _, r := range rules {
		switch {
		case r.Kind == Keep || kept[r.Text]:
		case r.Kind == Prefix:
			s.prefixes = append(s.prefixes, r.Text)
			s.prefixHead.add(r.Text[0])
		case len(r.Text) == 1:
			s.letters.add(r.Text[0])
		default:
			s.words = append(s.words, r.Text)
			s.wordTail.add(r.Text[len(r.Text)-1])
			if len(r.Text) >= longWord {
				s.wordHead.add(r.Text[0])
			}
		}
	}
	s.inText = newWordTable(s.words, kept)
	return s
}

// cutMarker finds the marker in formatted text: b[from:to] is the number without it.
func (s *stages) cutMarker(b []byte) (from, to int, m Marker) {
	to = len(b)
	if s.wordTail.has(b[to-1]) || s.wordHead.has(b[0]) {
		from, to, m.Word = s.cutWord(b)
	}
	if to-from >= 2 && s.letters.has(b[to-1]) && isDigit(b[to-2]) {
		to--
		m.Letter = b[to]
	}
	return from, to, m
}

func (s *stages) cutWord(b []byte) (from, to int, word string) {
	for _, w := range s.words {
		rest := len(b) - len(w)
		switch {
		case rest <= 0:
		case string(b[rest:]) == w && (isDigit(b[rest-1]) || len(w) >= longWord && hasDigit(b[:rest])):
			return 0, rest, w
		case len(w) >= longWord && string(b[:len(w)]) == w && hasDigit(b[len(w):]):
			return len(w), len(b), w
		}
	}
	return 0, len(b), ""
}

// prefixOf returns the longest prefix of b that a digit follows.
func (s *stages) prefixOf(b []byte) string {
	if !s.prefixHead.has(b[0]) {
		return ""
	}
	for _, p := range s.prefixes {
		if p[0] == b[0] && len(p) < len(b) && isDigit(b[len(p)]) && string(b[:len(p)]) == p {
			return p
		}
	}
	return ""
}

// appendForm runs the stages up to step on a number that has no line code. It is the one place
// that puts them in order. Explain passes a trace, and all others nil.
func (s *stages) appendForm(dst []byte, number string, step Step, t *trace) ([]byte, Marker) {
	for _, own := range s.own {
		number = own.Rewrite(number)
		t.rewritten(own.Name, number)
	}
	start := len(dst)
	dst = appendFormat(dst, number)
	formatted := dst[start:]
	if isNoNumber(formatted) || isSpreadsheetDate(number) {
		return dst[:start], Marker{}
	}
	from, to, marker := s.cutMarker(formatted)
	t.markerCut(formatted[:from], formatted[to:])
	if step == IgnoreCase {
		dst = appendWritten(dst[:start], number)
		written := trimWritten(dst[start:], from, len(formatted)-to)
		return dst[:start+len(written)], marker
	}
	core := formatted[from:to]
	if step >= IgnoreMarks {
		core = dropInnerMarks(core)
	}
	if step >= IgnoreZeros {
		core = dropZeros(core)
	}
	if step >= IgnorePrefix {
		prefix := s.prefixOf(core)
		t.prefixFound(core, prefix)
		if prefix != "" {
			core = dropZeros(core[len(prefix):])
		}
	}
	return append(dst[:start], core...), marker
}

func (s *stages) key(number string) Key {
	var room [64]byte
	core, marker := s.appendForm(room[:0], number, IgnorePrefix, nil)
	return Key{shareText(number, core), !marker.isZero()}
}

// shareText is string(core). Most keys are the end or the start of their number, and need no memory of their own.
func shareText(number string, core []byte) string {
	spare := len(number) - len(core)
	switch {
	case spare >= 0 && number[spare:] == string(core):
		return number[spare:]
	case spare >= 0 && number[:len(core)] == string(core):
		return number[:len(core)]
	}
	return string(core)
}

func (s *stages) appendKey(dst []byte, number string) []byte {
	dst, marker := s.appendForm(dst, number, IgnorePrefix, nil)
	if !marker.isZero() {
		dst = append(dst, remanSuffix...)
	}
	return dst
}

// trimWritten removes, in place, head and tail bytes of formatted text from text that still
// has its separators, with the separators that set them off.
func trimWritten(b []byte, head, tail int) []byte {
	separator := func(c byte) bool { return c < 0x80 && asciiFold[c] == 0 }
	from, to := 0, len(b)
	for left := head; head > 0 && (left > 0 || separator(b[from])); from++ {
		if !separator(b[from]) {
			left--
		}
	}
	for left := tail; tail > 0 && (left > 0 || separator(b[to-1])); to-- {
		if !separator(b[to-1]) {
			left--
		}
	}
	return b[:copy(b, b[from:to])]
}
