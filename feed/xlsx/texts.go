package xlsx

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/workbook"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// maxTexts bounds the memory of the shared strings.
const maxTexts = 256 << 20

// texts are a workbook's shared strings, end to end in blocks, so that growing copies nothing.
type texts struct {
	blocks  []string
	filling strings.Builder
	places  []textPlace
	size    int
}

type textPlace struct{ block, start, end uint32 }

func (t *texts) add(text string) error {
	const blockSize, placeSize = 1 << 20, 12
	if t.size += len(text) + placeSize; t.size > maxTexts {
		return fmt.Errorf("%w: the workbook's texts come to over %d MiB", feed.ErrLimit, maxTexts>>20)
	}
	if t.filling.Len()+len(text) > blockSize {
		t.seal()
		t.filling.Grow(blockSize)
	}
	start := t.filling.Len()
	t.filling.WriteString(text)
	t.places = append(t.places, textPlace{uint32(len(t.blocks)), uint32(start), uint32(t.filling.Len())})
	return nil
}

func (t *texts) seal() {
	t.blocks = append(t.blocks, t.filling.String())
	t.filling = strings.Builder{}
}

func (t *texts) get(index string) (string, error) {
	i, err := strconv.Atoi(strings.TrimSpace(index))
	if err != nil || i < 0 || i >= len(t.places) {
		return "", fmt.Errorf("a cell refers to text %.20q, of which the workbook has %d", index, len(t.places))
	}
	p := t.places[i]
	return t.blocks[p.block][p.start:p.end], nil
}

func (b *book) readTexts(name string) error {
	defer b.texts.seal()
	return b.scan(name, b.room, func(s *xmlscan.Scanner, e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		content, err := readContent(s)
		if err != nil {
			return err
		}
		return b.texts.add(content.text)
	})
}

// content is what is inside a cell or a shared string.
type content struct {
	text, value string
	hasFormula  bool
}

// readContent reads the rest of the open element. It leaves out the phonetic guides of Asian text.
func readContent(s *xmlscan.Scanner) (c content, err error) {
	element, inGuide := "", false
	for depth := s.Depth(); s.Depth() >= depth; {
		token, err := s.Token()
		if err != nil {
			return c, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			element = t.Name.Local
			c.hasFormula = c.hasFormula || element == "f"
			inGuide = inGuide || element == "rPh"
		case xml.EndElement:
			element = ""
			inGuide = inGuide && t.Name.Local != "rPh"
		case xml.CharData:
			if len(c.text)+len(c.value)+len(t) > workbook.MaxCell {
				return c, fmt.Errorf("%w: a cell is longer than Excel allows", feed.ErrLimit)
			}
			if element == "v" {
				c.value += string(t)
			} else if element == "t" && !inGuide {
				c.text += string(t)
			}
		}
	}
	c.text = unescape(c.text)
	return c, nil
}

// escaped is how a workbook writes a character that XML cannot hold, such as _x000D_.
var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseInt(code[2:6], 16, 32) // matched above
		return string(rune(r))
	})
}
