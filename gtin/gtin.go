// Package gtin holds a barcode as a small comparable value, and says why a bad one is bad.
//
// [Parse] reads GTIN-8, UPC-E, UPC-A, EAN-13 and GTIN-14. Every spelling of one barcode gives
// values that are ==. A valid code may still name no product: ask [GTIN.Identifies] before
// treating two equal codes as evidence.
package gtin

import (
	"cmp"
	"database/sql/driver"
	"encoding/binary"
	"fmt"
)

// A GTIN is a barcode whose check digit was right. It is comparable and usable as a map key.
// The zero value means "no barcode", and differs from the all-zeros placeholder.
type GTIN struct {
	successor uint64 // the 14-digit number plus one, which leaves zero free
}

// IsZero reports whether g is the absent barcode.
func (g GTIN) IsZero() bool { return g.successor == 0 }

// Uint64 returns the code as a number, check digit included, or 0 for the zero value.
func (g GTIN) Uint64() uint64 { return max(g.successor, 1) - 1 }

// Compare orders barcodes numerically, with the zero value first.
func (g GTIN) Compare(other GTIN) int { return cmp.Compare(g.successor, other.successor) }

// String returns the canonical 14 digits, or "" for the zero value.
func (g GTIN) String() string {
	var buf [14]byte
	return string(g.appendDigits(buf[:0]))
}

// AppendText appends what String returns. It never fails.
func (g GTIN) AppendText(dst []byte) ([]byte, error) { return g.appendDigits(dst), nil }

// MarshalText returns what String returns, so JSON carries a barcode as a string.
func (g GTIN) MarshalText() ([]byte, error) { return g.appendDigits(nil), nil }

// MarshalBinary is MarshalText, for encoding/gob.
func (g GTIN) MarshalBinary() ([]byte, error) { return g.MarshalText() }

// UnmarshalBinary is UnmarshalText.
func (g *GTIN) UnmarshalBinary(data []byte) error { return g.UnmarshalText(data) }

// UnmarshalText reads what Parse reads. Empty text gives the zero value.
func (g *GTIN) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*g = GTIN{}
		return nil
	}
	parsed, err := Parse(string(text))
	if err != nil {
		return fmt.Errorf("gtin %q: %w", text, err)
	}
	*g = parsed
	return nil
}

// Value stores a barcode as 14 digits of text, and the zero value as NULL.
func (g GTIN) Value() (driver.Value, error) {
	if g.IsZero() {
		return nil, nil
	}
	return g.String(), nil
}

// Scan reads a text or integer column. NULL gives the zero value.
func (g *GTIN) Scan(src any) error {
	switch v := src.(type) {
	case nil:
		return g.UnmarshalText(nil)
	case string:
		return g.UnmarshalText([]byte(v))
	case []byte:
		return g.UnmarshalText(v)
	case int64:
		if v < 0 {
			return fmt.Errorf("gtin %d: %w", v, ErrNotDigits)
		}
		return g.UnmarshalText(fmt.Appendf(nil, "%014d", v))
	}
	return fmt.Errorf("gtin: cannot scan a %T", src)
}

func (g GTIN) appendDigits(dst []byte) []byte {
	if g.IsZero() {
		return dst
	}
	n := g.Uint64()
	dst = binary.LittleEndian.AppendUint64(dst, spellEight(n/1e8)>>16)
	return binary.LittleEndian.AppendUint64(dst[:len(dst)-2], spellEight(n%1e8))
}

// spellEight spells a number below 1e8, first digit in the low byte, halving it in all lanes at once.
func spellEight(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	hundreds := fours * 10486 >> 20 & 0x7f0000007f
	twos := hundreds | (fours-hundreds*100)<<16
	tens := twos * 103 >> 10 & 0x000f000f000f000f
	return tens | (twos-tens*10)<<8 | 0x3030303030303030
}
