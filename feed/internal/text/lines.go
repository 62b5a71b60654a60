package text

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

const blockSize = 64 << 10

// lines is a window on decoded text. Each window is one string, which cells are cut from
// without copying.
type lines struct {
	src     io.Reader // nil once the input has ended
	err     error     // why it ended, unless at its end
	decoded bool      // a decoder has turned bad bytes into U+FFFD
	scratch []byte
	decoder *transform.Writer // into window
	window  *strings.Builder

	text    string
	pos     int  // where the unread text starts
	line    int  // the line number at pos
	hasCR   bool // the window has a carriage return
	suspect bool // the window may have undecodable text or a NUL
}

func newLines(r io.Reader, encoding string) (*lines, error) {
	dec, err := Decoder(encoding)
	if err != nil {
		return nil, err
	}
	l := &lines{src: r, decoded: dec != transform.Nop, line: 1, scratch: make([]byte, blockSize), window: &strings.Builder{}}
	l.decoder = transform.NewWriter(l.window, unicode.BOMOverride(dec))
	l.more()
	return l, nil
}

// more slides the window forward, keeping the unread text. It reports whether it tried.
func (l *lines) more() bool {
	if l.src == nil {
		return false
	}
	unread, n := l.text[l.pos:], 0
	block := l.scratch[:blockSize-len(unread)%(blockSize/2)] // so that most windows fill whole pages
	for n < len(block) && l.src != nil {
		got, err := l.src.Read(block[n:])
		n += got
		if err != nil {
			l.src = nil
			if !errors.Is(err, io.EOF) {
				l.err = err
			}
		}
	}
	l.window.Reset()
	l.window.Grow(len(unread) + n)
	l.window.WriteString(unread)
	_, err := l.decoder.Write(block[:n])
	if err == nil && l.src == nil && l.err == nil {
		err = l.decoder.Close()
	}
	if err != nil {
		l.src, l.err = nil, err
	}
	l.text, l.pos = l.window.String(), 0
	l.hasCR = strings.IndexByte(l.text, '\r') >= 0
	l.suspect = l.undecodable(l.text) || strings.IndexByte(l.text, 0) >= 0
	return true
}

func (l *lines) undecodable(s string) bool {
	return !utf8.ValidString(s) || l.decoded && strings.Contains(s, "\ufffd")
}

// endOfLine finds the end of the line that runs from offset from of the unread text, and where
// the next one starts. It reads on as needed. ok is false if there is no such line.
func (l *lines) endOfLine(from int) (end, next int, ok bool) {
	for {
		s := l.text[l.pos:]
		i := 0
		if l.hasCR {
			i = indexLineEnd(s[from:])
		} else {
			i = strings.IndexByte(s[from:], '\n')
		}
		end = from + i
		switch {
		case i > limits.Record || i < 0 && len(s)-from > limits.Record:
			l.src, l.err = nil, fmt.Errorf("%w: a record is over 1 MiB long", limits.Err)
			return 0, 0, false
		case i >= 0 && s[end] == '\n':
			return end, end + 1, true
		case i >= 0 && end+1 < len(s) && s[end+1] == '\n':
			return end, end + 2, true
		case i >= 0 && (end+1 < len(s) || l.src == nil):
			return end, end + 1, true
		case !l.more():
			// A line cut short by a broken stream is no line.
			return len(s), len(s), from < len(s) && l.err == nil
		}
	}
}

// indexLineEnd is strings.IndexAny(s, "\r\n"). It goes a stretch at a time, since a file may lack either.
func indexLineEnd(s string) int {
	const stretch = 256
	for from := 0; from < len(s); from += stretch {
		part := s[from:min(from+stretch, len(s))]
		newline := strings.IndexByte(part, '\n')
		if newline >= 0 {
			part = part[:newline]
		}
		if i := strings.IndexByte(part, '\r'); i >= 0 {
			return from + i
		} else if newline >= 0 {
			return from + newline
		}
	}
	return -1
}

// next takes one line.
func (l *lines) next() (text string, line int, ok bool) {
	end, next, ok := l.endOfLine(0)
	if !ok {
		return "", 0, false
	}
	text = l.text[l.pos : l.pos+end]
	l.pos += next
	l.line++
	return text, l.line - 1, true
}

// check marks a record whose text cannot be trusted.
func (l *lines) check(rec *Record) {
	rec.Clean = !l.suspect
	if l.suspect && l.undecodable(rec.Text) {
		rec.Err = ErrEncoding
	}
}

// failure is the error that ended the input early, if any.
func (l *lines) failure() error {
	if l.err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", l.line, l.err)
}

// eachLine emits one record for each line, whose cells cut fills in.
func eachLine(r io.Reader, encoding string, cut func(*Record) error, emit Emit) error {
	l, err := newLines(r, encoding)
	if err != nil {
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
