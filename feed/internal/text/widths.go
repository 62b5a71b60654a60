package text

import (
	"io"
	"slices"
	"strings"
)

// readFixedWidth cuts each line at the widths. Text past the last column is ignored.
func readFixedWidth(r io.Reader, d Dialect, emit Emit) error {
	cut := func(rec *Record) error {
		rec.Cells = slices.Grow(rec.Cells[:0], len(d.Widths))[:len(d.Widths)]
		rest := rec.Text
		if isRule(rest) {
			rest = ""
		}
		for column, width := range d.Widths {
			end := len(rest)
			for i := range rest {
				if width--; width < 0 {
					end = i
					break
				}
			}
			rec.Cells[column], rest = rest[:end], rest[end:]
		}
		return nil
	}
	return eachLine(r, d.Encoding, cut, emit)
}

// isRule is true of the line of dashes under a header.
func isRule(line string) bool { return strings.Trim(line, "-–—=_ ") == "" }

// A place counts what the lines of a file have at one position.
type place struct {
	spaces, digits, zeros int
	starts                int // lines in which a word starts here
	afterGap              int // of those, after two spaces or more
}

// ProposeWidths finds the columns of fixed-width text. It returns nil for other records.
func ProposeWidths(records []Record) (widths []int) {
	const longestLine = 2000
	var lines [][]rune
	length := 0
	for _, rec := range records {
		if line := []rune(rec.Text); len(line) > 0 && len(line) <= longestLine && !isRule(rec.Text) {
			lines = append(lines, line)
			length = max(length, len(line))
		}
	}
	places := countPlaces(lines, length)
	if !slices.ContainsFunc(places, func(p place) bool { return p.afterGap > 0 }) {
		return nil
	}
	start := 0
	for i := 1; i < length; i++ {
		if startsColumn(places, start, i, len(lines)) {
			widths = append(widths, i-start)
			start = i
		}
	}
	return append(widths, length-start)
}

func countPlaces(lines [][]rune, length int) []place {
	places := make([]place, length)
	for _, line := range lines {
		isSpace := func(i int) bool { return i < 0 || i >= len(line) || line[i] == ' ' }
		for i := range places {
			p := &places[i]
			count := func(n *int, when bool) {
				if when {
					*n++
				}
			}
			count(&p.spaces, isSpace(i))
			count(&p.starts, !isSpace(i) && isSpace(i-1))
			count(&p.afterGap, !isSpace(i) && isSpace(i-1) && isSpace(i-2))
			count(&p.digits, !isSpace(i) && line[i] >= '0' && line[i] <= '9')
			count(&p.zeros, !isSpace(i) && line[i] == '0')
		}
	}
	return places
}

// startsColumn reports whether position i starts the column after the one that began at start.
func startsColumn(places []place, start, i, lines int) bool {
	before, here := places[i-1], places[i]
	filled := lines - here.spaces
	hasText := slices.ContainsFunc(places[start:i], func(p place) bool { return p.spaces < lines })
	switch {
	case filled == 0 || !hasText:
		return false
	case before.spaces == lines: // a gutter
		return true
	case 10*here.afterGap >= lines && 2*here.starts > filled: // most values here start here, though a few run into them
		return true
	}
	// Numbers padded with zeros touch: one ends where varied digits give way to zeros again.
	const shortestNumber = 4
	isDigits := func(p place) bool { return p.digits == lines }
	return i-start >= shortestNumber && !slices.ContainsFunc(places[start:i+1], func(p place) bool { return !isDigits(p) }) &&
		2*before.zeros < lines && 20*here.zeros >= 19*lines && 20*places[start].zeros >= 19*lines
}
