package quote

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

// ErrOrder is wrapped by every error about what an order says.
var ErrOrder = errors.New("bad order")

// The limits of an order.
const (
	maxLines    = 10_000
	maxQuantity = 1_000_000
)

// MaxOrderBytes is the size of the largest order that [ReadOrder] reads.
const MaxOrderBytes = 10 << 20

// A Line is one thing that is wanted.
type Line struct {
	// Number is the line's in its file.
	Number int
	// Query is a part number, perhaps with a brand; or a SKU, or a barcode.
	Query string
	// Quantity is in units. Zero means that none is stated: it is then 1, unless the Query turns out to start or end with one.
	Quantity int
}

// ReadOrder reads an order: a table in any format that package feed/source reads, or lines as
// people paste them, such as "2 x Acme 18-B5032" and "18B5032, 4". name is for its extension.
// An order has at most 10,000 lines and 10 MiB.
func ReadOrder(r io.Reader, name string, dialect source.Dialect) ([]Line, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxOrderBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxOrderBytes {
		return nil, fmt.Errorf("%w: it is over 10 MiB", ErrOrder)
	}
	lines, err := readTable(content, name, dialect)
	if errors.Is(err, feed.ErrHeader) {
		lines, err = readPasted(content, err)
	}
	switch {
	case err != nil:
		return nil, err
	case len(lines) == 0:
		return nil, fmt.Errorf("%w: it has no lines", ErrOrder)
	case len(lines) > maxLines:
		return nil, fmt.Errorf("%w: it has over %d lines", ErrOrder, maxLines)
	}
	return lines, nil
}

var quantityText = regexp.MustCompile(`(?i)^x? ?(\d{1,3}(?:,\d{3})+|\d+)(?:[.,]0{1,2})? ?(?:x|pcs?|ea|each|units?|stk|st|шт)?\.?$`)

func parseQuantity(line int, text string) (int, error) {
	if found := quantityText.FindStringSubmatch(text); found != nil {
		if n, err := strconv.Atoi(strings.ReplaceAll(found[1], ",", "")); err == nil && n >= 1 && n <= maxQuantity {
			return n, nil
		}
	}
	return 0, fmt.Errorf("line %d: %w: the quantity %.30q is not a whole number from 1 to %d", line, ErrOrder, text, maxQuantity)
}

// These find a quantity that is marked as one. Each gives the groups "quantity" and "query".
var markedQuantities = []*regexp.Regexp{
	regexp.MustCompile(`(?i)^(?P<query>.+?)[\s,;:-]+(?:qty|quantity)\b[\s.:=]*(?P<quantity>\S+)$`),
	regexp.MustCompile(`(?i)^(?:qty|quantity)\b[\s.:=]*(?P<quantity>[^\s,;:]+)[\s,;:-]+(?P<query>.+)$`),
	regexp.MustCompile(`(?i)^(?P<quantity>-?\d{1,4})(?: ?[x×*]| (?:pcs?|ea|each|of|off|stk)\.?)(?: of)?\s+(?P<query>.+)$`),
	regexp.MustCompile(`(?i)^(?P<query>.*\d.*?)[\s,;]+[x×*] ?(?P<quantity>-?\d{1,4})$`),
	regexp.MustCompile(`(?i)^(?P<query>.*\d.*?)[\s,;-]+\(?(?P<quantity>\d{1,4}) ?(?:pcs?|ea|each|units?|stk|шт)\.?\)?$`),
	regexp.MustCompile(`^(?P<query>.*\d.*?) +(?:\((?P<quantity>\d{1,4})\))$`),
	regexp.MustCompile(`^(?P<query>.*\d.*?)\s*[,;\t]\s*(?P<quantity>-?\d{1,4}(?:\.\d+)?)$`),
	regexp.MustCompile(`^(?P<quantity>\d{1,4})\s*[,;\t]\s*(?P<query>.*\d.*)$`),
}

// readPasted is given the reason why the content is no table, in case it was meant as one.
func readPasted(content []byte, notATable error) (lines []Line, err error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(content))
	if err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, fmt.Errorf("%w: %w", ErrOrder, notATable)
	}
	for i, written := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text), "\n") {
		written = strings.Trim(written, " \t,;")
		if written == "" {
			continue
		}
		if isHeader := len(lines) == 0 && !strings.ContainsAny(written, "0123456789") && strings.ContainsAny(written, ",;\t"); isHeader {
			return nil, fmt.Errorf("line %d: %w: none of the columns %.100q is a part number; call one \"part number\"", i+1, ErrOrder, written)
		}
		line, err := parseLine(i+1, written)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

var (
	bullet    = regexp.MustCompile(`^(?:[-*•]|\d{1,3}[.)])\s+`)
	separator = regexp.MustCompile(`\s*[;\t]\s*|\s*,\s+|\s{2,}`)
	wordComma = regexp.MustCompile(`(\pL),|,(\pL)`)
)

func parseLine(number int, written string) (line Line, err error) {
	line = Line{Number: number, Query: bullet.ReplaceAllString(written, "")}
	for _, form := range markedQuantities {
		if found := form.FindStringSubmatch(line.Query); found != nil {
			line.Query = found[form.SubexpIndex("query")]
			line.Quantity, err = parseQuantity(number, found[form.SubexpIndex("quantity")])
			break
		}
	}
	line.Query = separator.ReplaceAllString(wordComma.ReplaceAllString(line.Query, "$1 $2"), " ")
	return line, err
}
