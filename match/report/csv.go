package report

import (
	"strings"

	"github.com/partmatch/partmatch/match/internal/csvcell"
)

// appendRecord appends the cells of a Table's row, or its header.
func appendRecord(dst []byte, cells []string) []byte {
	for _, cell := range cells {
		if strings.HasPrefix(cell, "-") && plainNumber.MatchString(cell) { // no formula, so it needs no guard
			dst = append(append(dst, cell...), ',')
		} else {
			dst = csvcell.Append(dst, cell)
		}
	}
	return endRecord(dst)
}

// endRecord puts a line break in the place of the last comma.
func endRecord(dst []byte) []byte {
	dst[len(dst)-1] = '\n'
	return dst
}
