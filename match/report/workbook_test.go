package report

import (
	"bytes"
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/match"
)

func TestAnotherReaderOpensAWorkbook(t *testing.T) {
	rows := [][]string{{"00123", "4.50", "10+"}, {"=1+1", "-0.25", "7"}, {"a <b> _x0041_\n", "", "yes"}}
	table := Table{Name: "offers", Columns: []Column{{"mpn", Text}, {"cost", Number}, {"stock", Number}}, Rows: func(add func(...string)) error {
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
	broken := Table{Name: "x", Columns: []Column{{"a", Text}}, Rows: func(func(...string)) error { return io.ErrNoProgress }}
	require.ErrorIs(t, Write(io.Discard, XLSX, broken), io.ErrNoProgress)
}

func TestDecisionsInAWorkbookKeepTheirLines(t *testing.T) {
	read := func(last string) ([]match.Decision, error) {
		var book bytes.Buffer
		require.NoError(t, Write(&book, XLSX, Table{Name: "review", Columns: []Column{{"pair", Text}, {"decision", Text}}, Rows: func(add func(...string)) error {
			for i, decision := range []string{"same", "", last} {
				add(match.PairID(match.Ref{Supplier: "north", SKU: strconv.Itoa(i)}, match.Ref{Supplier: "south", SKU: "1"}), decision)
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
