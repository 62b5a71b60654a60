package report

import (
	"strings"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
)

// appendCSV appends a line of a result.
func (all layout) appendCSV(dst []byte, l *line) []byte {
	const commas = ",,,,,,,,"
	for i := range all {
		s := &all[i]
		if s.isBlank != nil && s.isBlank(l) {
			dst = append(dst, commas[:len(s.fields)]...)
			continue
		}
		for j := range s.fields {
			if f := &s.fields[j]; f.text != nil {
				dst = csvcell.Append(dst, f.text(l))
			} else {
				dst = append(f.appendTo(dst, l), ',')
			}
		}
	}
	return endRecord(dst)
}

// appendOffers reuses l.
func (all layout) appendOffers(dst []byte, p *match.Product, l *line) []byte {
	for i := range p.Offers {
		*l = lineOfOffer(p, &p.Offers[i])
		dst = all.appendCSV(dst, l)
	}
	return dst
}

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
