package normalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A pattern is one way to write a number, such as {CODE}-{NUMBER}. docs/rules.md describes its text.
type pattern []piece

// A piece is some text of a pattern, or what stands in one pair of braces.
type piece struct {
	kind pieceKind
	// text is that of a literal, or the 9s and As of a mask.
	text string
	// inCase gives what the piece writes its case.
	inCase func(string) string
}

type pieceKind uint8

const (
	literalPiece pieceKind = iota
	codePiece              // the seller's code for the brand
	maskPiece              // the number's next letters and digits
	numberPiece            // the rest of the number, with its separators
	plainPiece             // the rest of it, without them
)

// patternSeparator parts the patterns of one Spelling rule.
const patternSeparator = "|"

func parsePatterns(text string) (patterns []pattern, err error) {
	for one := range strings.SplitSeq(text, patternSeparator) {
		p, err := parsePattern(strings.TrimSpace(one))
		if err != nil {
			return nil, fmt.Errorf("%w: the spelling %q %w", ErrRule, strings.TrimSpace(one), err)
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func parsePattern(text string) (p pattern, err error) {
	for text != "" {
		literal, rest, hasBrace := strings.Cut(text, "{")
		name, rest, isClosed := strings.Cut(rest, "}")
		if hasBrace != isClosed || strings.Contains(literal, "}") {
			return nil, errors.New("has a brace with no partner")
		}
		if literal != "" {
			p = append(p, piece{kind: literalPiece, text: literal})
		}
		if !hasBrace {
			break
		}
		next, isKnown := parsePiece(name)
		if !isKnown {
			return nil, fmt.Errorf("has {%s}, which is not {CODE}, {NUMBER}, {PLAIN}, or 9s and As", name)
		}
		if next.kind != codePiece && p.hasRest() {
			return nil, fmt.Errorf("has {%s} after the number has ended", name)
		}
		p, text = append(p, next), rest
	}
	if !p.hasRest() && !p.has(maskPiece) {
		return nil, errors.New("needs {NUMBER}, {PLAIN}, or 9s and As")
	}
	return p, nil
}

// parsePiece takes the case from the name: {NUMBER} gives capitals, {number} small letters, and {Number} changes none.
func parsePiece(name string) (p piece, isKnown bool) {
	capitals := strings.ToUpper(name)
	switch name {
	case capitals:
		p.inCase = strings.ToUpper
	case strings.ToLower(name):
		p.inCase = strings.ToLower
	default:
		p.inCase = func(text string) string { return text }
	}
	switch {
	case capitals == "CODE":
		p.kind = codePiece
	case capitals == "NUMBER":
		p.kind = numberPiece
	case capitals == "PLAIN":
		p.kind = plainPiece
	case capitals != "" && strings.Trim(capitals, "9A") == "":
		p.kind, p.text = maskPiece, capitals
	default:
		return p, false
	}
	return p, true
}

func (p pattern) has(kind pieceKind) bool {
	return slices.ContainsFunc(p, func(each piece) bool { return each.kind == kind })
}

// hasRest is false of a pattern whose masks must take up the whole number.
func (p pattern) hasRest() bool { return p.has(numberPiece) || p.has(plainPiece) }

// hasCodeLast is true if the code follows the number, as that of a Suffix rule does.
func (p pattern) hasCodeLast() bool {
	for i, each := range p {
		if each.kind == codePiece {
			return p[:i].hasRest() || p[:i].has(maskPiece)
		}
	}
	return false
}

// write is false for a number that does not fit the pattern's masks.
func (p pattern) write(code, number string) (spelling string, fits bool) {
	var out strings.Builder
	for _, each := range p {
		switch each.kind {
		case literalPiece:
			out.WriteString(each.text)
		case codePiece:
			out.WriteString(each.inCase(code))
		case maskPiece:
			var taken string
			if taken, number, fits = cutByMask(number, each.text); !fits {
				return "", false
			}
			out.WriteString(each.inCase(taken))
		case numberPiece:
			out.WriteString(each.inCase(number))
		case plainPiece:
			out.WriteString(each.inCase(withoutSeparators(number)))
		}
	}
	return out.String(), p.hasRest() == (number != "")
}

// cutByMask takes a digit for each 9 and a letter for each A, and passes over what parts them.
func cutByMask(number, mask string) (taken, rest string, fits bool) {
	for _, wanted := range mask {
		char, size := utf8.DecodeRuneInString(number)
		if wanted == '9' && !unicode.IsDigit(char) || wanted == 'A' && !unicode.IsLetter(char) {
			return "", "", false
		}
		taken, number = taken+number[:size], trimSeparators(number[size:])
	}
	return taken, number, true
}

// withoutSeparators keeps the marks, as a key does.
func withoutSeparators(number string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) && (r >= utf8.RuneSelf || !isMark(byte(r))) {
			return -1
		}
		return r
	}, number)
}

func lettersAndDigits(number string) string {
	return strings.Join(strings.FieldsFunc(number, isSeparator), "")
}
