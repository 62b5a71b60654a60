package quote

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/gtin"
)

const count = `([1-9]\d{0,2}(?:,\d{3})+|\d{1,7})`

var (
	countAfterComma = regexp.MustCompile(`^(.*?[^,]),` + count + `$`)
	countAfter      = regexp.MustCompile(`^(.+?) +` + count + `$`)
	countBefore     = regexp.MustCompile(`^` + count + ` +(.+)$`)
)

// readingsOf returns what a line may mean, the likeliest first. With no stated quantity, a count at either
// end may be one, or part of the number, as in "BF 1018 1" and "BC847B,215". Only the catalog can tell.
func readingsOf(line Line) []*question {
	whole := &question{Line: line}
	if line.Quantity > 0 {
		return []*question{whole}
	}
	whole.Quantity = 1
	for _, text := range []string{line.Query, line.Barcode} {
		if scan, err := gtin.ParseScan(text); err == nil && scan.Count > 0 {
			whole.Quantity = scan.Count
			return []*question{whole}
		}
	}
	readings := []*question{whole}
	if isTyped := line.Name() == line.Query && line.SKUs == nil && line.Barcode == ""; !isTyped {
		return readings
	}
	reading := func(query, count string) *question {
		q := &question{Line: line}
		q.Query = strings.Trim(query, " -")
		q.Quantity, _ = strconv.Atoi(strings.ReplaceAll(count, ",", ""))
		return q
	}
	if found := countBefore.FindStringSubmatch(line.Query); found != nil {
		readings = append(readings, reading(found[2], found[1]))
	}
	if found := countAfter.FindStringSubmatch(line.Query); found != nil {
		readings = append(readings, reading(found[1], found[2]))
	} else if found := countAfterComma.FindStringSubmatch(line.Query); found != nil {
		readings = slices.Insert(readings, 0, reading(found[1], found[2]))
	}
	return readings
}
