package text

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// splitter cuts delimited text into records. It differs from encoding/csv in two ways that real
// price lists need: a quote inside an unquoted cell is an inch mark, and a quote left open costs
// only its own line.
type splitter struct {
	*lines
	delimiter byte
	width     int // cells in the header, or 0 before it is known
	// lastLength is that of the line whose cells the record still has, or -1 if it was quoted.
	lastLength int
}

// read fills rec, reusing its cells. It returns false at the end of the input.
func (s *splitter) read(rec *Record) bool {
	end, next, ok := s.endOfLine(0)
	if !ok {
		return false
	}
	rec.Line, rec.Err = s.line, nil
	rec.Text = s.text[s.pos : s.pos+end]
	if strings.IndexByte(rec.Text, '"') >= 0 {
		next, s.lastLength = s.readQuoted(rec, next), -1
	} else if end != s.lastLength || !s.splitLikeLast(rec) {
		rec.Cells, s.lastLength = splitPlain(rec.Cells[:0], rec.Text, s.delimiter), end
	}
	if len(rec.Cells) > limits.Columns {
		s.src, s.err = nil, fmt.Errorf("%w: a record has over %d columns", limits.Err, limits.Columns)
		return false
	}
	s.pos += next
	s.line++
	s.check(rec)
	return true
}

// splitLikeLast cuts a line where the last one was cut, if that is right, as it is in padded files.
func (s *splitter) splitLikeLast(rec *Record) bool {
	rest, cells, delimiter := rec.Text, rec.Cells, s.delimiter
	if len(cells) == 0 {
		return false
	}
	for i := range len(cells) - 1 {
		end := len(cells[i])
		if end+1 >= len(rest) || rest[end] != delimiter {
			return false
		}
		cells[i], rest = rest[:end], rest[end+1:]
	}
	cells[len(cells)-1] = rest
	return strings.Count(rec.Text, string([]byte{delimiter})) == len(cells)-1
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// splitPlain is strings.Split into a reused slice, eight bytes at a time.
func splitPlain(cells []string, line string, delimiter byte) []string {
	const ones, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	pattern := ones * uint64(delimiter)
	start, i := 0, 0
	for ; i+8 <= len(line); i += 8 {
		v := load64(line[i:i+8]) ^ pattern
		for hits := ^((v&low7 + low7) | v | low7); hits != 0; hits &= hits - 1 {
			at := i + bits.TrailingZeros64(hits)>>3
			cells, start = append(cells, line[start:at]), at+1
		}
	}
	for ; i < len(line); i++ {
		if line[i] == delimiter {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	return append(cells, line[start:])
}

// readQuoted reads a record that has quotes, and returns where the next one starts.
// A record that does not work out is rejected as its first line alone.
func (s *splitter) readQuoted(rec *Record, next int) int {
	firstNext, extraLines := next, 0
	text := rec.Text
	rec.Cells = rec.Cells[:0]
	for at := 0; at <= len(text) && len(rec.Cells) <= limits.Columns; {
		open := s.skipPadding(text, at)
		if open == len(text) || text[open] != '"' {
			cell, _, _ := strings.Cut(text[at:], string(rune(s.delimiter)))
			rec.Cells, at = append(rec.Cells, cell), at+len(cell)+1
			continue
		}
		closing := closingQuote(text, open+1)
		for closing < 0 {
			from, end, ok := next, 0, false
			if end, next, ok = s.endOfLine(from); !ok || end > limits.Record {
				rec.Err = ErrQuote
				return firstNext
			}
			text, extraLines = s.text[s.pos:s.pos+end], extraLines+1
			closing = closingQuote(text, from)
			if closing >= 0 && s.closedByInchMark(text, from, closing) {
				rec.Err = ErrQuote
				return firstNext
			}
		}
		rec.Cells = append(rec.Cells, strings.ReplaceAll(text[open+1:closing], `""`, `"`))
		if at = s.skipPadding(text, closing+1); at < len(text) && text[at] != s.delimiter {
			rec.Err = ErrQuote
			return firstNext
		}
		at++
	}
	if extraLines > 0 && s.width > 0 && (len(rec.Cells) < s.width || !AllBlank(rec.Cells[s.width:])) {
		rec.Cells, rec.Err = rec.Cells[:0], ErrQuote
		return firstNext
	}
	rec.Text = text
	s.line += extraLines
	return next
}

func (s *splitter) skipPadding(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') && text[at] != s.delimiter {
		at++
	}
	return at
}

// closingQuote finds the first quote from at that is not doubled, or returns -1.
func closingQuote(text string, at int) int {
	for {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		if at += i + 1; at == len(text) || text[at] != '"' {
			return at - 1
		}
		at++
	}
}

// closedByInchMark catches an open quote that a later row's 3" would close by accident:
// the quote follows a digit, and the first and last lines are each a whole row.
func (s *splitter) closedByInchMark(text string, lastLine, closing int) bool {
	whole := func(line string) bool { return strings.Count(line, string(rune(s.delimiter)))+1 >= s.width }
	return s.width > 1 && text[closing-1]-'0' < 10 &&
		whole(text[:strings.IndexAny(text, "\r\n")]) && whole(text[lastLine:])
}
