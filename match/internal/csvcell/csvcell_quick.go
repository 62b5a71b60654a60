package csvcell

import (
	"encoding/binary"
	"slices"
)

// appendPlain only saves time. It copies a cell eight bytes at a time, and gives up at any that may need a guard or quotes.
func appendPlain(dst []byte, s string) (longer []byte, isPlain bool) {
	n := len(s)
	if startsFormula[s[0]] || s[0] == '\'' {
		return nil, false
	}
	longer = slices.Grow(dst, n+1)[:len(dst)+n+1]
	cell := longer[len(dst):]
	var odd uint64
	switch {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			eight := load64(s[i : i+8])
			binary.LittleEndian.PutUint64(cell[i:i+8], eight)
			odd |= mayBeQuoted(eight)
		}
		last := load64(s[n-8:]) // which may overlap those before it
		binary.LittleEndian.PutUint64(cell[n-8:n], last)
		odd |= mayBeQuoted(last)
	case n >= 4:
		first, last := load32(s), load32(s[n-4:])
		binary.LittleEndian.PutUint32(cell, first)
		binary.LittleEndian.PutUint32(cell[n-4:n], last)
		odd = mayBeQuoted(uint64(first)<<32 | uint64(last))
	default:
		const letters = 0x4141414141 << 24
		cell[0], cell[n/2], cell[n-1] = s[0], s[n/2], s[n-1]
		odd = mayBeQuoted(letters | uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1]))
	}
	cell[n] = ','
	return longer, odd == 0
}

// mayBeQuoted is 0 if none of eight bytes is a control character or otherwise in quoted.
func mayBeQuoted(eight uint64) uint64 {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	control := eight - ' '*ones
	comma, quote, semicolon := (eight^','*ones)-ones, (eight^'"'*ones)-ones, (eight^';'*ones)-ones
	return (control | comma | quote | semicolon) &^ eight & high
}

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func load64(s string) uint64 { return uint64(load32(s)) | uint64(load32(s[4:]))<<32 }
