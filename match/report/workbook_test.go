package report

import (
	"bytes"
	"io"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/match"
)

func TestAnotherReaderOpensAWorkbook(t *testing.T) {
	rows := [][]string{{"00123", "4.50", "10+"}, {"=1+1", "-0.25", "7"}, {"a <b> _x0041_\n", "", "yes"}}
	table := Table{Name: "offers", columns: []column{{"mpn", textKind}, {"cost", numberKind}, {"stock", numberKind}}, Rows: func(add func(...string)) error {
		for _, row := range rows {
			add(row...)
		}
		return nil
	}}
	var file bytes.Buffer
	require.NoError(t, writeWorkbook(&file, 3, table))
	book, err := excelize.OpenReader(&file)
	require.NoError(t, err)
	require.Equal(t, []string{"offers", "offers 2"}, book.GetSheetList())

	first, err := book.GetRows("offers")
	require.NoError(t, err)
	assert.Equal(t, [][]string{table.Header(), rows[0], rows[1]}, first)
	second, err := book.GetRows("offers 2")
	require.NoError(t, err)
	assert.Equal(t, [][]string{table.Header(), rows[2]}, second)
	for cell, isText := range map[string]bool{"A2": true, "A3": true, "B2": false, "B3": false, "C2": true, "C3": false} {
		kind, err := book.GetCellType("offers", cell)
		require.NoError(t, err)
		assert.Equal(t, isText, kind == excelize.CellTypeInlineString, cell)
	}
	panes, err := book.GetPanes("offers 2")
	require.NoError(t, err)
	assert.True(t, panes.Freeze)
}

func TestAWorkbookReportsItsTablesError(t *testing.T) {
	broken := Table{Name: "x", columns: []column{{"a", textKind}}, Rows: func(func(...string)) error { return io.ErrNoProgress }}
	require.ErrorIs(t, Write(io.Discard, XLSX, broken), io.ErrNoProgress)
}

func TestDecisionsInAWorkbookKeepTheirLines(t *testing.T) {
	read := func(last string) ([]match.Decision, error) {
		var book bytes.Buffer
		require.NoError(t, Write(&book, XLSX, Table{Name: "review", columns: []column{{"pair", textKind}, {"decision", textKind}}, Rows: func(add func(...string)) error {
			for i, decision := range []string{"same", "", last} {
				add((match.Decision{A: match.Ref{Supplier: "north", SKU: strconv.Itoa(i)}, B: match.Ref{Supplier: "south", SKU: "1"}}).PairID(), decision)
			}
			return nil
		}}))
		return ReadDecisions(&book)
	}
	decisions, err := read("different")
	require.NoError(t, err)
	require.Len(t, decisions, 2)
	require.Equal(t, []int{2, 4}, []int{decisions[0].Line, decisions[1].Line})
	_, err = read("perhaps")
	require.ErrorContains(t, err, "line 4")
}

// BenchmarkWorkbook reports the memory in use at the last row, against that for a tenth of the rows.
func BenchmarkWorkbook(b *testing.B) {
	rows := 2_000_000
	if testing.Short() {
		rows /= 100
	}
	inUse := func(rows int) float64 {
		var stats runtime.MemStats
		require.NoError(b, Write(io.Discard, XLSX, Table{Name: "offers", columns: []column{{"mpn", textKind}, {"cost", numberKind}}, Rows: func(add func(...string)) error {
			for i := range rows {
				add("K"+strconv.Itoa(i), "4.50")
			}
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return nil
		}}))
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		b.ReportMetric(inUse(rows)/inUse(rows/10), "x-memory-for-10x-rows")
	}
}
