package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// readJSONLines reads one object to a line. Keys are column names, nested ones joined by dots;
// a list fills one cell, its items parted by semicolons.
func readJSONLines(r io.Reader, emit Emit) error {
	return eachLine(r, "", newJSONColumns().cut, emit)
}

const longestKey = 1 << 10

func newJSONColumns() *jsonColumns { return &jsonColumns{index: map[string]int{}, names: []string{}} }

type jsonColumns struct {
	names []string
	index map[string]int
}

func (c *jsonColumns) cut(rec *Record) error {
	clear(rec.Cells)
	clear(rec.Numbers)
	rec.Clean = false // \u0000 can spell a NUL
	defer func() { rec.Names = c.names }()
	text := strings.TrimSpace(rec.Text)
	if text == "" || rec.Err != nil {
		return nil
	}
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	err := c.value(dec, rec, "", 0)
	if errors.Is(err, limits.Err) {
		return err
	}
	if err != nil || dec.InputOffset() != int64(len(text)) {
		rec.Err = ErrJSON
	}
	return nil
}

func (c *jsonColumns) value(dec *json.Decoder, rec *Record, name string, depth int) error {
	token, err := dec.Token()
	switch {
	case err != nil:
		return err
	case depth == 0 && token != json.Delim('{'):
		return ErrJSON
	case depth > limits.Depth || len(name) > longestKey:
		return fmt.Errorf("%w: JSON is nested over %d deep, or has a key over 1 KiB", limits.Err, limits.Depth)
	}
	switch v := token.(type) {
	case string:
		return c.set(rec, name, v, "")
	case json.Number:
		return c.set(rec, name, v.String(), v.String())
	case bool:
		return c.set(rec, name, strconv.FormatBool(v), "")
	case json.Delim:
		for dec.More() {
			inner := name
			if v == '{' {
				key, err := dec.Token()
				if err != nil {
					return err
				}
				inner = strings.TrimPrefix(name+"."+fmt.Sprint(key), ".")
			}
			if err := c.value(dec, rec, inner, depth+1); err != nil {
				return err
			}
		}
		_, err = dec.Token()
		return err
	}
	return c.set(rec, name, "", "")
}

func (c *jsonColumns) set(rec *Record, name, text, number string) error {
	i, ok := c.index[name]
	if !ok {
		if i = len(c.names); i == limits.Columns {
			return fmt.Errorf("%w: the file has over %d different keys", limits.Err, limits.Columns)
		}
		c.index[name], c.names = i, append(c.names, name)
		rec.Cells, rec.Numbers = append(rec.Cells, ""), append(rec.Numbers, "")
	}
	const longestList = 64 << 10
	if old := rec.Cells[i]; len(old) > longestList {
		return fmt.Errorf("%w: a JSON list is over 64 KiB long", limits.Err)
	} else if old != "" {
		text, number = old+"; "+text, ""
	}
	rec.Cells[i], rec.Numbers[i] = text, number
	return nil
}
