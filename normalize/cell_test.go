package normalize_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

func TestReadCell(t *testing.T) {
	n, err := normalize.New(normalize.Options{Rules: []normalize.Rule{
		{Kind: normalize.Alias, Text: "NF Parts", Brand: "Nordic Filter"},
		{Kind: normalize.Prefix, Text: "MODEL #NOR", Brand: "Nordic Filter", Supplier: "a"},
	}})
	require.NoError(t, err)
	scope := n.For("a", "Nordic Filter GmbH")
	for text, want := range map[string]normalize.Cell{
		"Nordic Filter 142-B21": {"142-B21", 0}, "NORDIC 142": {"142", 0}, "nordicfilter-K142": {"K142", 0},
		"NordicFilter142": {"142", 0}, "NF-Parts 142": {"142", 0}, "Nördic Filter: 142": {"142", 0},
		"P/N 142": {"142", 0}, "P/N142": {"142", 0}, "Art.-Nr. W 712/75": {"W 712/75", 0}, "Part No: 142": {"142", 0},
		"#142": {"142", 0}, "Арт. 142": {"142", 0}, "Nordic P/N: K142": {"K142", 0}, "MODEL #142": {"142", 0},
		"142-001-5Pack": {"142-001", 5}, "Nordic 142 (10 pcs)": {"142", 10}, "142, pack of 12": {"142", 12}, "K142 2er Pack": {"K142", 2},
	} {
		assert.Equal(t, want, scope.ReadCell(text), text)
	}
	for _, text := range []string{
		"6PK1200", "K-6PK1200", "10PK", "920D-4PC", "14-011-PK", "Acme 142", "Nordic-142", "Nordic Filter", "PN-142", "PN 142", "NO 142", "REF.142", "142-0Pack",
		"MODEL #NOR142", "N 142", "",
	} {
		assert.Equal(t, normalize.Cell{Number: text}, scope.ReadCell(text), text)
	}
	assert.Equal(t, "06652", n.For("", "3M").ReadCell("3M 06652").Number)
}

func TestWhatASpreadsheetLeavesIsNoNumber(t *testing.T) {
	for _, text := range []string{"#DIV/0!", "#NUM!", "#NULL!", "#WERT!", "Sep-04", "4-Sep", "04-Dec-24", "4-Sep-2026",
		"9/4/2026", "12/31/1999 12:00:00 AM", "04.09.2026", "2026-09-04", "2026-09-04 00:00:00", "2026-09-04T00:00:00Z"} {
		assert.True(t, normalize.Number(text).IsZero(), text)
	}
	for _, text := range []string{"SEP-04", "MAR-1204", "Sep04", "9/4/26", "45/4/2026", "2026-19-04", "12-04-2026", "12.34.2026"} {
		assert.False(t, normalize.Number(text).IsZero(), text)
	}
}

func FuzzReadCell(f *testing.F) {
	f.Add("Nördic P/N: K142-5Pack", "Nordic Filter")
	f.Fuzz(func(t *testing.T, text, brand string) {
		cell := new(normalize.Normalizer).For("", brand).ReadCell(text)
		require.True(t, strings.Contains(text, cell.Number))
		require.True(t, cell.Number == text || strings.ContainsAny(cell.Number, "0123456789"))
	})
}
