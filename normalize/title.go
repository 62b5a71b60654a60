package normalize

import "strings"

// SaysReman reports whether free text, such as a title, has the word REMAN, REMFG or
// REMANUFACTURED in any case, other than after NOT or NON.
func SaysReman(text string) bool {
	// Nearly every title lacks the letters REM, so look for them six places at a time.
	const lower, ones, low6 = 0x2020202020202020, 0x0101010101010101, 0x0000808080808080
	if len(text) < len("reman") {
		return false
	}
	for at := 0; ; at += 6 {
		var v uint64
		if rest := text[at:]; len(rest) >= 8 {
			v = uint64(rest[0]) | uint64(rest[1])<<8 | uint64(rest[2])<<16 | uint64(rest[3])<<24 |
				uint64(rest[4])<<32 | uint64(rest[5])<<40 | uint64(rest[6])<<48 | uint64(rest[7])<<56 | lower
		} else {
			return remanWordIn(text, at, len(text))
		}
		diff := (v ^ 'r'*ones) | (v^'e'*ones)>>8 | (v^'m'*ones)>>16
		if (diff-ones)&^diff&low6 != 0 && remanWordIn(text, at, at+6) {
			return true
		}
	}
}

// remanWordIn looks for a marker word that starts in text[from:to].
func remanWordIn(text string, from, to int) bool {
	letter := func(c byte) bool { return isLetter(c&^0x20) && c < 0x80 }
	for i := from; i < to && i+len("reman") <= len(text); i++ {
		if text[i]|0x20 != 'r' || i > 0 && letter(text[i-1]) {
			continue
		}
		end := i
		for end < len(text) && letter(text[end]) {
			end++
		}
		word := text[i:end]
		if !strings.EqualFold(word, "reman") && !strings.EqualFold(word, "remfg") && !strings.EqualFold(word, "remanufactured") {
			continue
		}
		before := strings.ToLower(strings.TrimRight(text[max(0, i-8):i], " -"))
		if last := before[strings.LastIndexAny(before, " (,;")+1:]; last != "not" && last != "non" {
			return true
		}
	}
	return false
}
