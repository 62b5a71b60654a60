package secret

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// telling is how much of a secret is worth hiding.
const telling = 8

// A needle is a secret in the forms in which it is looked for.
type needle struct {
	value string
	// whole has the secret and its encodings, in small letters.
	whole []string
	// pieces has the letters and digits of any stretch of those that is telling.
	pieces []string
}

func newNeedle(value string) needle {
	n := needle{value: value}
	for _, form := range append([]string{value}, encodings(value)...) {
		n.whole = append(n.whole, strings.ToLower(form))
		bare := bareOf(form)
		for at := 0; at+telling <= len(bare); at++ {
			n.pieces = append(n.pieces, bare[at:at+telling])
		}
	}
	const shortestBare = 5
	if bare := bareOf(value); len(bare) >= shortestBare && len(bare) < telling {
		n.pieces = append(n.pieces, bare)
	}
	return n
}

// encodings returns a value in hexadecimal and in base 64. That comes out in three ways, by what precedes the value.
func encodings(value string) (forms []string) {
	const bytesPerGroup = 3
	if len(value) < telling {
		return nil
	}
	for skip := range bytesPerGroup {
		rest := []byte(value[skip:])
		rest = rest[:len(rest)-len(rest)%bytesPerGroup]
		forms = append(forms, base64.StdEncoding.EncodeToString(rest), base64.URLEncoding.EncodeToString(rest))
	}
	return append(forms, hex.EncodeToString([]byte(value)))
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isLetterOrDigit(r rune) bool { return isLetter(r) || '0' <= r && r <= '9' }

// bareOf leaves out all that quoting, or a wrong charset, could change.
func bareOf(text string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isLetterOrDigit(r) }), ""))
}

var escape = regexp.MustCompile(`%[[:xdigit:]]{2}|\\x[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\[^[:alnum:]]`)

// unescape undoes one layer of the escaping of URLs, HTML, JSON and Go.
func unescape(text string) string {
	return html.UnescapeString(escape.ReplaceAllStringFunc(text, func(found string) string {
		digits := strings.TrimLeft(found, `%\xu`)
		code, err := strconv.ParseUint(digits, 16, 16)
		switch {
		case err != nil:
			return found[1:]
		case found[1] == 'u':
			return string(rune(code))
		}
		return string([]byte{byte(code)})
	}))
}

// readings returns a text as it is, and without each layer of escaping.
func readings(text string) []string {
	const mostLayers = 4
	all := []string{text}
	for len(all) <= mostLayers && strings.ContainsAny(text, `%\&`) {
		next := unescape(text)
		if next == text {
			break
		}
		text, all = next, append(all, next)
	}
	return all
}

// isInMessage also finds a piece of a secret, since a message may cut or split what it quotes.
func (v *Values) isInMessage(text string) bool {
	if len(v.private) == 0 {
		return false
	}
	for _, reading := range readings(text) {
		bare, lower := bareOf(reading), strings.ToLower(reading)
		for _, n := range v.private {
			if containsAny(bare, n.pieces) || standsIn(lower, n.whole[0]) {
				return true
			}
		}
	}
	return false
}

// standsIn reports whether a text has a value other than inside a longer word. It is for short secrets.
func standsIn(text, value string) bool {
	for before, after, found := strings.Cut(text, value); found; before, after, found = strings.Cut(after, value) {
		isJoined := before != "" && isLetterOrDigit(rune(before[len(before)-1])) || after != "" && isLetterOrDigit(rune(after[0]))
		if !isJoined {
			return true
		}
	}
	return false
}

// isInCell looks only for whole credentials, so that no offer is lost by chance.
func (v *Values) isInCell(text string) bool {
	if len(text) < telling {
		return false
	}
	for _, reading := range readings(text) {
		lower := strings.ToLower(reading)
		withSpaces := strings.ReplaceAll(lower, "+", " ") // as in a URL's query
		for _, n := range v.credentials {
			if containsAny(lower, n.whole) || strings.Contains(withSpaces, n.whole[0]) {
				return true
			}
		}
	}
	return false
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
