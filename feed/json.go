package feed

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readJSON reads JSON Lines, or a document whose offers are in an array.
func readJSON(r io.Reader, j headerJudge) source {
	return func(emit func(*Record) bool) error {
		dec, err := j.cfg.decoder()
		if err != nil {
			return err
		}
		text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(dec)), maxRecord)
		head, err := text.Peek(maxRecord)
		rest := io.Reader(text)
		if err != nil && !errors.Is(err, io.EOF) { // Peek has taken the error, which must come after the text
			rest = io.MultiReader(bytes.NewReader(head), failedReader{err})
		}
		path, isDocument := findOffers(head, j)
		if !isDocument {
			return jsonLines(rest, Config{})(emit)
		}
		d := &jsonDocument{input: jsonInput{r: rest}, path: path, emit: emit, columns: newJSONColumns()}
		return d.read()
	}
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// A jsonPath leads from the top of a document to its offers: keys, and "[]" for an array's items.
type jsonPath = string

const jsonItems = "\x00[]"

// findOffers looks at the start of a file for the objects whose keys name most fields.
func findOffers(head []byte, j headerJudge) (path jsonPath, isDocument bool) {
	head = bytes.TrimSpace(head)
	firstLine, rest, _ := bytes.Cut(head, []byte("\n"))
	secondLine, _, _ := bytes.Cut(rest, []byte("\n"))
	isObject := func(line []byte) bool { return bytes.HasPrefix(line, []byte("{")) && json.Valid(line) }
	isArray := bytes.HasPrefix(head, []byte("["))
	if !isArray && (!bytes.HasPrefix(head, []byte("{")) || isObject(secondLine) && !bytes.HasSuffix(bytes.TrimSpace(firstLine), []byte("["))) {
		return "", false
	}
	keys := map[jsonPath]map[string]bool{}
	_ = collectKeys(json.NewDecoder(bytes.NewReader(head)), "", "", 0, keys) // the head ends anywhere
	best := -1
	for _, candidate := range slices.Sorted(maps.Keys(keys)) {
		// An offer's own lists, of prices or variants, must name more than it does to win.
		if named := j.named(slices.Sorted(maps.Keys(keys[candidate]))); named > best {
			path, best = candidate, named
		}
	}
	if isArray && path == "" {
		path = jsonItems
	}
	return path, path != "" || !isObject(firstLine)
}

// collectKeys notes each plain value's key under the nearest array that holds its object.
func collectKeys(dec *json.Decoder, path, list jsonPath, depth int, keys map[jsonPath]map[string]bool) error {
	const deepest, mostPaths = 6, 100
	token, err := dec.Token()
	if err != nil || depth > maxDepth {
		return cmp.Or(err, ErrLimit)
	}
	opening, isNested := token.(json.Delim)
	if !isNested {
		if key := strings.TrimPrefix(path, list); key != "" && depth <= deepest && (keys[list] != nil || len(keys) < mostPaths) {
			if keys[list] == nil {
				keys[list] = map[string]bool{}
			}
			if len(keys[list]) < maxColumns {
				keys[list][strings.ReplaceAll(key, "\x00", " ")] = true
			}
		}
		return nil
	}
	for dec.More() {
		inner, innerList := path+jsonItems, path+jsonItems
		if opening == '{' {
			key, err := dec.Token()
			if err != nil {
				return err
			}
			inner, innerList = path+"\x00"+fmt.Sprint(key), list
		}
		if err := collectKeys(dec, inner, innerList, depth+1, keys); err != nil {
			return err
		}
	}
	_, err = dec.Token()
	return err
}

// A jsonDocument streams the objects at one path.
type jsonDocument struct {
	input   jsonInput
	dec     *json.Decoder
	path    jsonPath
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
	if path == d.path {
		return d.readOffer()
	}
	token, err := d.dec.Token()
	opening, isNested := token.(json.Delim)
	if err != nil || !isNested {
		return err
	}
	if depth > maxDepth {
		return fmt.Errorf("%w: JSON is nested over %d deep", ErrLimit, maxDepth)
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

func (d *jsonDocument) readOffer() error {
	var raw json.RawMessage
	if err := d.dec.Decode(&raw); err != nil {
		// A record that is cut short may be past a limit already.
		text, _ := io.ReadAll(d.dec.Buffered())
		d.rec.Text, d.rec.Err = string(text), nil
		return cmp.Or(d.columns.cut(&d.rec), err)
	}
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
	if in.sinceValue > maxRecord {
		return 0, fmt.Errorf("%w: a record is over 1 MiB long", ErrLimit)
	}
	n, err := in.r.Read(p[:min(len(p), step)])
	in.sinceValue += n
	in.newlines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}
