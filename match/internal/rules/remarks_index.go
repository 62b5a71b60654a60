package rules

import (
	"strings"
	"unicode/utf8"
)

// This file only makes the words of remarks.go quick to look up, since every title that shares a key is read.

type remarkWord struct {
	text      string
	anyEnding bool
	remark    remarks
}

const shortestRemark = 3

func slotOf(word string) byte {
	return (word[0]|smallBit)*31 + (word[1]|smallBit)*7 + (word[2] | smallBit)
}

var remarksBySlot = func() (slots [256][]remarkWord) {
	for remark, words := range remarkWords {
		for word := range strings.FieldsSeq(words) {
			text, anyEnding := strings.CutSuffix(word, "*")
			slots[slotOf(text)] = append(slots[slotOf(text)], remarkWord{text, anyEnding, remark})
		}
	}
	return slots
}()

func remarkOf(word string) remarks {
	if len(word) < shortestRemark {
		return 0
	}
	if word[0] >= utf8.RuneSelf {
		word = strings.ToLower(word)
	}
	for _, known := range remarksBySlot[slotOf(word)] {
		fits := len(word) == len(known.text) || known.anyEnding && len(word) > len(known.text)
		if fits && strings.EqualFold(word[:len(known.text)], known.text) {
			return known.remark
		}
	}
	return 0
}

// A word that stands anywhere in a title has its first three letters, or the next three, at an even place.
var otherGoodsTriples = func() (seen [1 << tripleBits]bool) {
	for word := range strings.FieldsSeq(remarkWords[saysCopy] + " " + remarkWords[saysUsed]) {
		seen[tripleAt(word, 0)] = true
		seen[tripleAt(word, 1)] = true
	}
	return seen
}()

const tripleBits = 12

func tripleAt(text string, i int) uint32 {
	const anyCase, scatter = 0x202020, 0x9e3779b1
	three := text[i : i+3]
	triple := uint32(three[0]) | uint32(three[1])<<8 | uint32(three[2])<<16
	return (triple | anyCase) * scatter >> (32 - tripleBits)
}

func mayTellOfOtherGoods(title string) bool {
	for i := 0; i+2 < len(title); i += 2 {
		if title[i] >= utf8.RuneSelf {
			return true
		}
		if otherGoodsTriples[tripleAt(title, i)] && (startsOtherGoods(title, i) || i > 0 && startsOtherGoods(title, i-1)) {
			return true
		}
	}
	return false
}

func startsOtherGoods(title string, i int) bool {
	return remarkOf(title[i:endOfWord(title, i)])&otherGoods != 0
}
