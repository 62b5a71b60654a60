package xls

import (
	"math"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
)

func frame(kind uint16, data []byte) []byte {
	return append(little.AppendUint16(little.AppendUint16(nil, kind), uint16(len(data))), data...)
}

// FuzzCells writes a sheet with a text, a number and a short number, and reads them back.
func FuzzCells(f *testing.F) {
	f.Add("Ölfilter 𝔸", 1355.904, int32(-1200))
	f.Fuzz(func(t *testing.T, text string, number float64, whole int32) {
		units := utf16.Encode([]rune(text))
		if len(units) > 1000 || math.IsNaN(number) {
			return
		}
		const wide, isWhole = 1, 2
		place := make([]byte, 6) // row, column and style
		label := append(little.AppendUint16(place[:6:6], uint16(len(units))), wide)
		for _, unit := range units {
			label = little.AppendUint16(label, unit)
		}
		var stream []byte
		for _, record := range [][]byte{
			frame(recordBegin, []byte{0, 6}), frame(recordLabel, label),
			frame(recordNumber, little.AppendUint64(place[:6:6], math.Float64bits(number))),
			frame(recordShort, little.AppendUint32(place[:6:6], uint32(whole>>2<<2)|isWhole)), frame(recordEnd, nil),
		} {
			stream = append(stream, record...)
		}
		s := sheetReader{book: &book{stream: stream}}
		require.NoError(t, s.eachRecord(0, s.read))
		require.Equal(t, []cell{{isText: true, text: string([]rune(text))}, {number: number}, {number: float64(whole >> 2)}}, s.cells)
	})
}
