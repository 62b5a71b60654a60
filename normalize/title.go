package normalize

import (
	"strings"
)

// SaysReman reports whether free text, such as a title, has the word REMAN, REMFG or
// REMANUFACTURED in any case, other than after NOT or NON.
func SaysReman(text string) bool {
	// Five letters hold four pairs, so a look at every fourth pair misses no word.
	for i := 3; i+1 < len(text); i += 4 {
		if at := int(pairPlace[uint(text[i]&31)<<5|uint(text[i+1]&31)]); at != 0 {
			if start := i + 1 - at; start+2 < len(text) && text[start+2]|0x20 == 'm' && remanWordAt(text, start) {
				return true
			}
		}
	}
	return false
}

// pairPlace says where in REMAN or REMFG a pair of letters ends. Other bytes share its places.
var pairPlace = func() (places [32 * 32]uint8) {
	for _, word := range []string{"reman", "remfg"} {
		for i := 1; i < len(word); i++ {
			places[uint(word[i-1]&31)<<5|uint(word[i]&31)] = uint8(i)
		}
	}
	return places
}()

// remanWordAt reports whether a marker word starts at text[i].
func remanWordAt(text string, i int) bool {
	letter := func(c byte) bool { return isLetter(c&^0x20) && c < 0x80 }
	if i > 0 && letter(text[i-1]) {
		return false
	}
	end := i
	for end < len(text) && letter(text[end]) {
		end++
	}
	word := text[i:end]
	if !strings.EqualFold(word, "reman") && !strings.EqualFold(word, "remfg") && !strings.EqualFold(word, "remanufactured") {
		return false
	}
	before := strings.ToLower(strings.TrimRight(text[max(0, i-8):i], " -"))
	last := before[strings.LastIndexAny(before, " (,;")+1:]
	return last != "not" && last != "non"
}
