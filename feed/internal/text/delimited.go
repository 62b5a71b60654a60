package text

import (
	"fmt"
	"io"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// HeaderRows is how far down a file its header may be.
const HeaderRows = 50

// HeaderScore prefers the record that names most fields, and failing that the widest.
func HeaderScore(cells []string, judge Judge) int {
	if named := judge(cells); named > 0 {
		return limits.Columns + named
	}
	return len(cells)
}

func readDelimited(r io.Reader, d Dialect, judge Judge, emit Emit) error {
	l, err := newLines(r, d.Encoding)
	if err != nil {
		return err
	}
	if _, _, ok := l.endOfLine(0); !ok {
		return l.failure()
	}
	candidates := []byte(",;\t|")
	if declared := takeSepLine(l); d.Delimiter != 0 {
		candidates = []byte{byte(d.Delimiter)}
	} else if declared != 0 {
		candidates = []byte{declared}
	}
	s, headerLine, err := findDelimiter(l, candidates, d.NoHeader, judge)
	if err != nil {
		return err
	}
	rec := Record{Delimiter: s.delimiter}
	for s.read(&rec) {
		if rec.Width = s.width; rec.Line < headerLine {
			rec.Width = 0
		}
		if !emit(&rec) {
			return nil
		}
	}
	return l.failure()
}

// takeSepLine consumes Excel's "sep=;" line and returns the delimiter it names.
func takeSepLine(l *lines) byte {
	end, _, _ := l.endOfLine(0)
	rest, ok := strings.CutPrefix(strings.ToLower(strings.Trim(l.text[l.pos:l.pos+end], `"`)), "sep=")
	if !ok || rest == "" || strings.Trim(rest[1:], ",; ") != "" || rest[0] > '~' || rest[0] == '"' {
		return 0
	}
	l.next()
	return rest[0]
}

// findDelimiter tries each delimiter on the first window. The best gives the most header-like record or,
// with no header, the most rows of one width.
func findDelimiter(l *lines, candidates []byte, noHeader bool, judge Judge) (best *splitter, headerLine int, err error) {
	bestScore, tied := -1, false
	for _, delimiter := range candidates {
		head := *l
		head.src = nil
		trial := splitter{lines: &head, delimiter: delimiter}
		widths := map[int]int{}
		var rec Record
		for n := 0; n < HeaderRows && trial.read(&rec); n++ {
			width, line, points := len(rec.Cells), rec.Line, 0
			switch widths[width]++; {
			case rec.Err != nil && rec.Err != ErrEncoding || AllBlank(rec.Cells): //nolint:errorlint // never wrapped
				continue
			case !noHeader:
				points = HeaderScore(rec.Cells, judge)
			case width > 1:
				line, points = 0, widths[width]*limits.Columns+width
			}
			tied = tied || noHeader && points > 0 && points == bestScore
			if points > bestScore {
				best, headerLine, bestScore, tied = &splitter{lines: l, delimiter: delimiter, width: width}, line, points, false
			}
		}
	}
	switch {
	case tied:
		return nil, 0, fmt.Errorf("%w: two delimiters fit this file; declare one in the delimiter setting", ErrConfig)
	case best == nil:
		best = &splitter{lines: l, delimiter: candidates[0]}
	}
	return best, headerLine, nil
}
