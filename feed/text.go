package feed

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// headerRows is how far down a file its header may be.
const headerRows = 50

// A source calls emit with each record until that returns false. It may reuse the record.
type source func(emit func(*Record) bool) error

// delimited reads delimited text. score says how much a record looks like the header.
func delimited(r io.Reader, cfg Config, score func([]string) int) source {
	return func(emit func(*Record) bool) error {
		l, err := newLines(r, cfg)
		if err != nil {
			return err
		}
		if _, _, ok := l.endOfLine(0); !ok {
			return l.failure()
		}
		if err := checkIsText(l.text); err != nil {
			return err
		}
		candidates := []byte(",;\t|")
		if declared := takeSepLine(l); cfg.Delimiter != 0 {
			candidates = []byte{byte(cfg.Delimiter)}
		} else if declared != 0 {
			candidates = []byte{declared}
		}
		s, headerLine, err := sniff(l, candidates, cfg.NoHeader, score)
		if err != nil {
			return err
		}
		var rec Record
		for s.read(&rec) {
			if rec.width = s.width; rec.Line < headerLine {
				rec.width = 0
			}
			if !emit(&rec) {
				return nil
			}
		}
		return l.failure()
	}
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

// sniff tries each delimiter on the first window. The best gives the most header-like record or,
// with no header, the most rows of one width.
func sniff(l *lines, candidates []byte, noHeader bool, score func([]string) int) (best *splitter, headerLine int, err error) {
	bestScore, tied := -1, false
	for _, delimiter := range candidates {
		head := *l
		head.src = nil
		trial := splitter{lines: &head, delimiter: delimiter}
		widths := map[int]int{}
		var rec Record
		for n := 0; n < headerRows && trial.read(&rec); n++ {
			width, line, points := len(rec.Cells), rec.Line, 0
			switch widths[width]++; {
			case rec.Err != nil && rec.Err != ErrEncoding || allBlank(rec.Cells): //nolint:errorlint // never wrapped
				continue
			case !noHeader:
				points = score(rec.Cells)
			case width > 1:
				line, points = 0, widths[width]*maxColumns+width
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

// fixedWidth cuts each line at cfg.Widths. Text past the last column is ignored.
func fixedWidth(r io.Reader, cfg Config) source {
	return eachLine(r, cfg, func(rec *Record) error {
		rec.Cells = slices.Grow(rec.Cells[:0], len(cfg.Widths))[:len(cfg.Widths)]
		rest := rec.Text
		if strings.Trim(rest, "-=_ ") == "" { // a rule under the header
			rest = ""
		}
		for column, width := range cfg.Widths {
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
	})
}

// eachLine is a source with one record to a line, whose cells cut fills in.
func eachLine(r io.Reader, cfg Config, cut func(*Record) error) source {
	return func(emit func(*Record) bool) error {
		l, err := newLines(r, cfg)
		if err != nil {
			return err
		}
		if err := checkIsText(l.text); err != nil {
			return err
		}
		var rec Record
		for ok := false; ; {
			if rec.Text, rec.Line, ok = l.next(); !ok {
				return l.failure()
			}
			rec.Err = nil
			l.check(&rec)
			if err := cut(&rec); err != nil {
				return fmt.Errorf("line %d: %w", rec.Line, err)
			}
			if !emit(&rec) {
				return nil
			}
		}
	}
}
