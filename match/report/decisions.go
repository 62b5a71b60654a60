package report

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/xlsx"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
)

// ReadDecisions is [match.ReadDecisions] for a review file in CSV, or one that is a workbook.
func ReadDecisions(r io.Reader) (decisions []match.Decision, err error) {
	const zipStart = "PK\x03\x04"
	in := bufio.NewReader(r)
	if start, _ := in.Peek(len(zipStart)); string(start) != zipStart {
		return match.ReadDecisions(in)
	}
	var rejected error
	cfg := feed.Config{KeepExtra: true, Columns: map[feed.Field]string{}, OnProblem: func(p feed.Problem) {
		rejected = cmp.Or(rejected, fmt.Errorf("row %d has no pair id", p.Line))
	}}
	for _, field := range feed.Fields() {
		cfg.Columns[field] = "-"
	}
	cfg.Columns[feed.FieldSKU] = "pair"
	for row, err := range xlsx.NewReader(in, cfg, xlsx.Options{Sheets: []string{"*"}}).Rows() {
		if err != nil {
			return nil, err
		}
		row.Extra["pair"] = row.SKU
		typed, err := decisionIn(row)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, typed...)
	}
	return decisions, rejected
}

// decisionIn has the reader of CSV judge a row, at its own line.
func decisionIn(row feed.Row) ([]match.Decision, error) {
	if _, hasColumn := row.Extra["decision"]; hasColumn && row.Extra["decision"] == "" {
		return nil, nil
	}
	const firstLine = 2 // under the header
	decisions, err := readAtLine(row.Extra, firstLine)
	if err != nil { // the message must name the row's line
		return readAtLine(row.Extra, row.Line)
	}
	for i := range decisions {
		decisions[i].Line = row.Line
	}
	return decisions, nil
}

// readAtLine reads cells as a CSV file that has them on one line, after blank ones.
func readAtLine(byColumn map[string]string, line int) ([]match.Decision, error) {
	header := slices.Sorted(maps.Keys(byColumn))
	var text bytes.Buffer
	table := csvcell.NewWriter(&text, header...)
	for range line - 2 {
		table.Write()
	}
	var cells []string
	for _, name := range header {
		cells = append(cells, byColumn[name])
	}
	table.Write(cells...)
	_ = table.Flush() // a buffer cannot fail
	return match.ReadDecisions(&text)
}
