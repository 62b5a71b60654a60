package text

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// readJSON reads JSON Lines, or a document whose offers are in arrays.
func readJSON(r io.Reader, encoding string, judge Judge, emit Emit) error {
	dec, err := Decoder(encoding)
	if err != nil {
		return err
	}
	text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(dec)), limits.Record)
	head, err := text.Peek(limits.Record)
	rest := io.Reader(text)
	if err != nil && !errors.Is(err, io.EOF) { // Peek has taken the error, which must come after the text
		rest = io.MultiReader(bytes.NewReader(head), failedReader{err})
	}
	lists, isDocument := findLists(head, judge)
	if !isDocument {
		return readJSONLines(rest, emit)
	}
	d := &jsonDocument{input: jsonInput{r: rest}, lists: lists, emit: emit, columns: newJSONColumns()}
	d.rec.Currency = lists.currency
	return d.read()
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// A jsonDocument streams the objects of its lists of offers.
type jsonDocument struct {
	input   jsonInput
	dec     *json.Decoder
	lists   *jsonLists
	columns *jsonColumns
	rec     Record
	emit    func(*Record) bool
}

var errStopped = errors.New("stopped")

func (d *jsonDocument) read() error {
	d.dec = json.NewDecoder(&d.input)
	for {
		err := d.walk("", 0)
		if err == nil && !d.dec.More() {
			if _, err = d.dec.Token(); errors.Is(err, io.EOF) {
				return nil
			}
		}
		switch {
		case errors.Is(err, errStopped):
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("line %d: not whole JSON: %w", d.line(), io.ErrUnexpectedEOF)
		case err != nil:
			return fmt.Errorf("line %d: not whole JSON: %w", d.line(), err)
		}
	}
}

func (d *jsonDocument) walk(path jsonPath, depth int) error {
	d.input.sinceValue = 0
	if d.lists.mayHoldOffers(path) {
		return d.readOffer(path)
	}
	token, err := d.dec.Token()
	opening, isNested := token.(json.Delim)
	if err != nil || !isNested {
		return err
	}
	if depth > limits.Depth {
		return fmt.Errorf("%w: JSON is nested over %d deep", limits.Err, limits.Depth)
	}
	for d.dec.More() {
		inner := path + jsonItems
		if opening == '{' {
			key, err := d.dec.Token()
			if err != nil {
				return err
			}
			inner = path + "\x00" + fmt.Sprint(key)
		}
		if err := d.walk(inner, depth+1); err != nil {
			return err
		}
	}
	_, err = d.dec.Token()
	return err
}

func (d *jsonDocument) readOffer(path jsonPath) error {
	var raw json.RawMessage
	if err := d.dec.Decode(&raw); err != nil {
		// A record that is cut short may be past a limit already.
		text, _ := io.ReadAll(d.dec.Buffered())
		d.rec.Text, d.rec.Err = string(text), nil
		return cmp.Or(d.columns.cut(&d.rec), err)
	}
	if !d.lists.holdsOffers(path, raw) {
		return nil
	}
	d.rec.Group = groupOf(path)
	d.rec.Line = d.line() - bytes.Count(raw, []byte("\n"))
	d.rec.Text, d.rec.Err = string(raw), nil
	if strings.ToValidUTF8(d.rec.Text, "") != d.rec.Text {
		d.rec.Err = ErrEncoding
	}
	if err := d.columns.cut(&d.rec); err != nil {
		return err
	}
	if !d.emit(&d.rec) {
		return errStopped
	}
	return nil
}

// line is where the decoder stands.
func (d *jsonDocument) line() int {
	var ahead jsonInput
	ahead.r = d.dec.Buffered()
	_, _ = io.Copy(io.Discard, &ahead) // it is in memory
	return 1 + d.input.newlines - ahead.newlines
}

// jsonInput counts lines, and stops a value that would fill memory.
type jsonInput struct {
	r                    io.Reader
	newlines, sinceValue int
}

func (in *jsonInput) Read(p []byte) (int, error) {
	const step = 2 << 10 // little is read ahead, so that counting its lines is cheap
	if in.sinceValue > limits.Record {
		return 0, fmt.Errorf("%w: a record is over 1 MiB long", limits.Err)
	}
	n, err := in.r.Read(p[:min(len(p), step)])
	in.sinceValue += n
	in.newlines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}
