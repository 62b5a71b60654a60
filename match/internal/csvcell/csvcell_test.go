package csvcell

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyCellsThatNeedNothingAreCopied(t *testing.T) {
	for length := 1; length <= 25; length++ {
		for at := range length {
			for char := range 256 {
				text := []byte(strings.Repeat("a", length))
				text[at] = byte(char)
				cell := string(text)
				got, isPlain := appendPlain([]byte("x,"), cell)
				needsMore := startsFormula[cell[0]] || cell[0] == '\'' || strings.ContainsAny(cell, quoted)
				if isPlain && (needsMore || string(got) != "x,"+cell+",") || !isPlain && !needsMore && char >= ' ' {
					require.Failf(t, "wrongly copied, or not copied", "%q gave %q, %v", cell, got, isPlain)
				}
			}
		}
	}
}
