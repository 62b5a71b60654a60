package rules

import (
	"strings"
	"unicode/utf8"
)

// This file only saves time.

func mayHaveDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) || text[i] >= utf8.RuneSelf {
			return true
		}
	}
	return false
}

// mayBeMeasure spares most numbers the regular expression. A measure starts with a digit or with one of a few
// letters. If it ends in three digits, it is short, or years, or has a sign of its kind in it.
func mayBeMeasure(word string) bool {
	const ending = 3
	if len(word) <= ending || word[0] >= utf8.RuneSelf {
		return true
	}
	if !isDigit(word[0]) && !strings.Contains("ucdsrpf", string(word[0]|smallBit)) {
		return false
	}
	areYears := strings.HasPrefix(word, "19") || strings.HasPrefix(word, "20")
	return !isAllDigits(word[len(word)-ending:]) || areYears || strings.ContainsAny(word, "./xX×nN")
}
