package normalize

import "slices"

// A sieve rules out nearly every title without a look at each of its words. The first five letters
// of a word hold two runs of four, so a look at every second run of a text misses none.
type sieve struct {
	hashes      [1 << sieveBits]bool // of the runs
	runs        []uint32
	hasShortOne bool
}

const (
	sieveBits = 12
	runLength = 4
)

func runAt(text string, i int) uint32 {
	const anyCase = 0x20202020
	run := text[i : i+runLength]
	return uint32(run[0]) | uint32(run[1])<<8 | uint32(run[2])<<16 | uint32(run[3])<<24 | anyCase
}

func hashRun(run uint32) uint32 {
	const scatter = 0x9e3779b1
	return run * scatter >> (32 - sieveBits)
}

func (s *sieve) add(word string) {
	if len(word) <= runLength {
		s.hasShortOne = true
		return
	}
	for _, run := range [...]uint32{runAt(word, 0), runAt(word, 1)} {
		s.hashes[hashRun(run)] = true
		s.runs = append(s.runs, run)
	}
}

func (s *sieve) mayHave(text string) bool {
	const beyondASCII = 0x80808080
	for i := 0; i+runLength <= len(text); i += 2 {
		if run := runAt(text, i); run&beyondASCII != 0 || s.hashes[hashRun(run)] && slices.Contains(s.runs, run) {
			return true
		}
	}
	return s.hasShortOne
}
