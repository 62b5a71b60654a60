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

// The parts of the patterns below.
const (
	// figure has up to seven digits, or thousands marks; a longer one is a barcode.
	figure   = `(?P<quantity>-?(?:\d{1,3}(?:[,.']\d{3})+|\d{1,7})(?:[.,]\d{1,2})?)`
	anyName  = `(?P<query>.+?)`
	numbered = `(?P<query>.*\d.*?)`
	// longNumbered has three characters or more, and so is not the brand of "3M, 77001".
	longNumbered = `(?P<query>.{2,}\d.*?|.\d.+?|\d.{2,}?)`
)

// markedQuantities are tried in turn.
var markedQuantities = []*regexp.Regexp{
	regexp.MustCompile(`(?i)^` + anyName + `[\s,;:-]+(?:qty|quantity)\b[\s.:=]*(?P<quantity>\S+)$`),
	regexp.MustCompile(`(?i)^(?:qty|quantity)\b[\s.:=]*(?P<quantity>[^\s;:]*[^\s,;:])[\s,;:-]+` + anyName + `$`),
	regexp.MustCompile(`(?i)^` + numbered + `(?:\s+|[,;]\s*)[x×*] ?` + figure + `$`),
	regexp.MustCompile(`(?i)^` + figure + `(?: ?[x×*]| ?` + cells.Pieces + `| of)(?: of)?\s+` + anyName + `$`),
	regexp.MustCompile(`(?i)^` + numbered + `(?:\s+(?:- )?|[,;]\s*)\(?` + figure + ` ?` + cells.Pieces + `\)?$`),
	regexp.MustCompile(`^` + numbered + ` +\(` + figure + `\)$`),
	regexp.MustCompile(`^(?P<quantity>\d{1,3})\s*[,;\t|]\s*(?P<query>\d{5,})$`),
	regexp.MustCompile(`^` + longNumbered + `\s*(?:,\s|[;\t|])\s*` + figure + `$`),
	regexp.MustCompile(`^(?P<quantity>\d{1,4})\s*[,;\t|]\s*(?P<query>.*\pL.*|.*\d-\d.*|\d{8,})$`),
}

var (
	bullet    = regexp.MustCompile(`^(?:[-*•]|\d{1,3}[.)])\s+`)
	heading   = regexp.MustCompile(`^#+ \D|^\D*[:!]$|^\D+,$`)
	separator = regexp.MustCompile(`\s*[;\t|]\s*|\s*,\s+|\s{2,}`)
	wordComma = regexp.MustCompile(`^([^\d,]+),|,(\pL)`)
)

func (t *table) readTypedLine(rec *text.Record) (line OrderLine, isLine bool, err error) {
	written := strings.TrimSpace(strings.ReplaceAll(asTyped(rec), "\u00a0", " "))
	switch {
	case len(written) > limits.OrderLine:
		return line, false, fmt.Errorf("%w: it is over %d bytes long; give each part a line of its own", ErrLimit, limits.OrderLine)
	case strings.Trim(written, " \t,;\x1a") == "":
		return line, false, nil
	case columns.IsRule(written):
		return line, t.skip(rec, SkipUnits), nil
	case heading.MatchString(written):
		return line, t.skip(rec, SkipHeading), nil
	}
	line.Query = bullet.ReplaceAllString(strings.Trim(written, " \t,;|`"), "")
	for _, form := range markedQuantities {
		if found := form.FindStringSubmatch(line.Query); found != nil {
			line.Query = found[form.SubexpIndex("query")]
			line.Quantity, err = cells.Quantity(found[form.SubexpIndex("quantity")], byte(t.cfg.DecimalMark))
			line.IsSkipped = line.Quantity == 0
			break
		}
	}
	if _, errScan := gtin.ParseScan(line.Query); errScan != nil {
		line.Query = separator.ReplaceAllString(wordComma.ReplaceAllString(line.Query, "$1 $2"), " ")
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
