package feed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/gtin"
)

// An order with no header is read as people type one. A figure is the quantity here only where something
// marks it as that. In "BF 1018 2" and "BC847B,215" nothing does, and only a catalog can tell.

// figure has up to seven digits, or thousands marks. A longer one is a barcode.
const figure = `(-?(?:\d{1,3}(?:[,.']\d{3})+|\d{1,7})(?:[.,]\d{1,2})?)`

// A markedQuantity is one way to write a quantity before or after the name of a part.
type markedQuantity struct {
	// pattern starts with ^ or ends with $, and its group is the quantity.
	pattern *regexp.Regexp
	// mayBeName says whether the rest of the line makes sense.
	mayBeName func(string) bool
}

func marked(pattern string, mayBeName func(string) bool) markedQuantity {
	return markedQuantity{regexp.MustCompile(pattern), mayBeName}
}

// markedQuantities are tried in turn.
var markedQuantities = []markedQuantity{
	marked(`[\s,;:-]+(?i:qty|quantity)\b[\s.:=]*(\S+)$`, isAnyText),                          // K100 qty 2
	marked(`\s*\((?i:qty|quantity)\b[\s.:=]*([^\s)]+)\)$`, isAnyText),                        // K100 (qty 2)
	marked(`^`+figure+` ?× ?`, isAnyText),                                                    // 2×K100
	marked(`^(?i:qty|quantity)\b[\s.:=]*([^\s;:]*[^\s,;:])[\s,;:-]+`, isAnyText),             // qty 2 K100
	marked(`(?:\s+|[,;]\s*)[xX×*] ?`+figure+`$`, cells.HasDigit),                             // K100 x2
	marked(`^`+figure+`(?i: ?[x*]| ?`+cells.Pieces+`| of)(?i: of)?\s+`, isAnyText),           // 2 x K100
	marked(`(?:\s+(?:- )?|[,;]\s*)\(?`+figure+` ?(?i:`+cells.Pieces+`)\)?$`, cells.HasDigit), // K100 2 pcs
	marked(` +\(`+figure+`\)$`, cells.HasDigit),                                              // K100 (2)
	marked(`^(\d{1,3})\s*[,;\t|]\s*`, isLongFigure),                                          // 2, 77001
	marked(`\s*(?:,\s|[;\t|])\s*`+figure+`$`, isNoShortBrand),                                // K100, 2
	marked(`^(\d{1,4})\s*[,;\t|]\s*`, isNoFigure),                                            // 2, K100
}

func isAnyText(name string) bool { return name != "" }

func isNoFigure(name string) bool { return strings.Trim(name, "0123456789.,") != "" }

func isLongFigure(name string) bool {
	return len(name) > len("9999") && !isNoFigure(name) && !strings.ContainsAny(name, ".,")
}

// isNoShortBrand is false of the first part of "Acme, 77001" and of "3M, 77001".
func isNoShortBrand(name string) bool { return cells.HasDigit(name) && len(name) > len("3M") }

// cut looks at only so much of a line's end as a quantity can take, which keeps long lines quick.
func (m markedQuantity) cut(line string) (name, quantity string, isFound bool) {
	const longestMark = 32
	from := 0
	if isAtEnd := strings.HasSuffix(m.pattern.String(), "$"); isAtEnd {
		from = max(len(line)-longestMark, 0)
	}
	end := line[from:min(from+longestMark, len(line))]
	found := m.pattern.FindStringSubmatchIndex(end)
	if found == nil {
		return "", "", false
	}
	name = line[:from+found[0]] + line[from+found[1]:]
	return name, end[found[2]:found[3]], m.mayBeName(name)
}

var bullet = regexp.MustCompile(`^(?:[-*•]|\d{1,3}[.)])\s+`)

// isTypedHeading is true of "# Brakes", "Brakes:" and "Hello Sam,".
func isTypedHeading(line string) bool {
	return !cells.HasDigit(line) && (strings.Contains(":!,", line[len(line)-1:]) || line[0] == '#' && strings.Contains(line, "# "))
}

// spaceOut puts one space between a line's words. A comma before a digit may be part of a number, unless it follows a word.
func spaceOut(name string) string {
	text := []byte(name)
	hasDigit := false
	for i, c := range text {
		isBeforeDigit := i+1 < len(text) && cells.HasDigit(name[i+1:i+2])
		if c == ';' || c == '|' || c == ',' && (!isBeforeDigit || !hasDigit) {
			text[i] = ' '
		}
		hasDigit = hasDigit || '0' <= c && c <= '9'
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func (t *table) readTypedLine(rec *text.Record) (line OrderLine, isLine bool, err error) {
	written := strings.TrimSpace(strings.ReplaceAll(asTyped(rec), "\u00a0", " "))
	switch {
	case len(written) > limits.OrderLine:
		return line, false, fmt.Errorf("%w: it is over %d bytes long; give each part a line of its own", ErrLimit, limits.OrderLine)
	case strings.Trim(written, " \t,;\x1a") == "":
		return line, false, nil
	case columns.IsRule(written):
		return line, t.skip(rec, skipUnits), nil
	case isTypedHeading(written):
		return line, t.skip(rec, skipHeading), nil
	}
	line.Query = strings.Trim(written, " \t,;|`")
	line.Query = line.Query[len(bullet.FindString(line.Query)):]
	for _, form := range markedQuantities {
		if name, quantity, isFound := form.cut(line.Query); isFound {
			line.Query = name
			line.Quantity, err = cells.Quantity(quantity, byte(t.cfg.DecimalMark))
			line.IsSkipped = line.Quantity == 0
			break
		}
	}
	if _, errScan := gtin.ParseScan(line.Query); errScan != nil {
		line.Query = spaceOut(line.Query)
	}
	line.Query = strings.Clone(line.Query)
	return line, true, err
}

// asTyped puts tabs between the cells of a workbook's row, or of a line that has quotes.
func asTyped(rec *text.Record) string {
	if rec.Text != "" && (rec.Err != nil || !strings.Contains(rec.Text, `"`)) {
		return text.Storable(rec.Text)
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(rec.Cells), func(cell string) bool { return text.Trim(cell) == "" }), "\t")
}

// unknownHeader refuses typed lines whose first has the look of a header, though it has no word that is known.
func unknownHeader(records []text.Record) error {
	const mostWords = 3
	first := &records[0]
	isNoName := func(cell string) bool { return cells.HasDigit(cell) || len(strings.Fields(cell)) > mostWords }
	if len(records) == 1 || first.Filled() < 2 || len(records[1].Cells) != len(first.Cells) || slices.ContainsFunc(first.Cells, isNoName) {
		return nil
	}
	return cmp.Or(first.Err, columns.NoNumberColumn(first.Line, first.Cells))
}
