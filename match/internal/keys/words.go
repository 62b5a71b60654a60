package keys

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// EachWordKey gives the keys of a text's first words, without case, accents or a plural's s.
// It spells them in room, which it returns for the next call.
func EachWordKey(room []byte, text string, add func(key []byte)) []byte {
	const mostWords, shortestPlural = 40, 4
	key := append(room[:0], wordKind...)
	count, isInWord := 0, false
	endWord := func() {
		if len(key)-len(wordKind) >= shortestPlural {
			key = bytes.TrimSuffix(key, []byte("S"))
		}
		if len(key) > len(wordKind) {
			add(key)
		}
		key, isInWord = key[:len(wordKind)], false
		count++
	}
	for _, r := range norm.NFD.String(text) {
		switch {
		case 'A' <= r && r <= 'Z' || '0' <= r && r <= '9':
			key, isInWord = append(key, byte(r)), true
		case r >= utf8.RuneSelf && unicode.IsMark(r):
			isInWord = true
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			key, isInWord = utf8.AppendRune(key, unicode.ToUpper(r)), true
		case isInWord:
			if endWord(); count == mostWords {
				return key
			}
		}
	}
	endWord()
	return key
}

// AppendWords appends the keys of a text's words.
func AppendWords(dst []string, text string) []string {
	EachWordKey(nil, text, func(key []byte) { dst = append(dst, string(key)) })
	return dst
}
