package quote

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

var (
	quantityHeader = regexp.MustCompile(`(?i)qty|quantit|cantidad|menge|anzahl|aantal|ilo[sś][cć]|кол-?во|количество|кількість|^(?:units|pcs|count|needed|wanted|ordered)$`)
)

// readTable has package feed find the brand and the number. It reads the quantity itself, since a
// supplier's stock may be "yes" or "10+", and an order's may not.
func readTable(content []byte, name string, dialect source.Dialect) (lines []Line, err error) {
	quantityColumn := dialect.Columns[feed.FieldStock]
	dialect = onlyNames(dialect)
	lines, err = readRows(content, name, dialect, quantityColumn)
	if errors.Is(err, feed.ErrHeader) { // these words say too little in a price file, but enough in an order
		dialect.Words = map[string]string{"number": "mpn", "query": "mpn", "item": "mpn", "part": "mpn"}
		if again, errAgain := readRows(content, name, dialect, quantityColumn); errAgain == nil {
			return again, nil
		}
	}
	return lines, err
}

// onlyNames has all columns passed through but those that name the part.
func onlyNames(dialect source.Dialect) source.Dialect {
	given := dialect.Columns
	dialect.Columns, dialect.KeepExtra, dialect.ShortRows = map[feed.Field]string{}, true, true
	for _, field := range feed.Fields() {
		if !slices.Contains([]feed.Field{feed.FieldSKU, feed.FieldBrand, feed.FieldMPN, feed.FieldGTIN, feed.FieldTitle}, field) {
			dialect.Columns[field] = "-"
		} else if given[field] != "" {
			dialect.Columns[field] = given[field]
		}
	}
	return dialect
}

func readRows(content []byte, name string, dialect source.Dialect, quantityColumn string) (lines []Line, err error) {
	f, err := source.Read("order", name, bytes.NewReader(content), dialect, func(p feed.Problem) {
		if p.Rejected { // it is kept, to be answered as unknown
			lines = append(lines, Line{Number: p.Line, Query: strings.Trim(p.Text, " ,;\t")})
		}
	})
	if err != nil {
		return nil, err
	}
	defer f.Close()
	for row, err := range f.Rows() {
		if err != nil {
			return nil, err
		}
		line := Line{Number: row.Line, Query: row.SKU}
		if row.MPN != "" {
			line.Query = strings.TrimSpace(row.Brand + " " + row.MPN)
		}
		if column := cmp.Or(quantityColumn, findQuantity(row.Extra)); row.Extra[column] != "" {
			if line.Quantity, err = parseQuantity(row.Line, row.Extra[column]); err != nil {
				return nil, err
			}
		}
		if lines = append(lines, line); len(lines) > maxLines {
			break
		}
	}
	if isData := strings.ContainsAny(f.Columns()[feed.FieldMPN]+f.Columns()[feed.FieldSKU], "0123456789"); isData && len(f.Columns()) == 1 {
		return nil, fmt.Errorf("%w: its first line is no header", feed.ErrHeader)
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return a.Number - b.Number })
	return lines, nil
}

// findQuantity returns the shortest header that speaks of one.
func findQuantity(columns map[string]string) (found string) {
	for _, header := range slices.Sorted(maps.Keys(columns)) {
		if quantityHeader.MatchString(header) && (found == "" || len(header) < len(found)) {
			found = header
		}
	}
	return found
}
