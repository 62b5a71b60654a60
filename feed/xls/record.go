package xls

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"unicode/utf16"
)

var little = binary.LittleEndian

// The kinds of record that matter here, with their numbers from Microsoft's [MS-XLS].
const (
	recordFormula  = 0x0006
	recordEnd      = 0x000a
	recordDate1904 = 0x0022
	recordPassword = 0x002f
	recordContinue = 0x003c
	recordSheet    = 0x0085
	recordNumbers  = 0x00bd // MulRk
	recordRichText = 0x00d6
	recordStyle    = 0x00e0 // XF
	recordTexts    = 0x00fc // SST
	recordShared   = 0x00fd // LabelSst
	recordNumber   = 0x0203
	recordLabel    = 0x0204
	recordBoolErr  = 0x0205
	recordResult   = 0x0207 // the text that a formula gave
	recordMerges   = 0x00e5
	recordShort    = 0x027e // RK
	recordFormat   = 0x041e
	recordBegin    = 0x0809
)

var errShortRecord = errors.New("a record ends too soon")

// A record is read from its start. Reading past its end gives zeros, and sets err.
type record struct {
	kind      uint16
	data      []byte
	continued [][]byte // the bodies of the records that carry on a long one
	err       error
}

// nextRecord takes a record, with its continuations, off the front of a stream.
func nextRecord(stream []byte) (r record, rest []byte, err error) {
	const headerSize = 4
	for first := true; first || len(stream) >= headerSize && little.Uint16(stream) == recordContinue; first = false {
		if len(stream) < headerSize || len(stream) < headerSize+int(little.Uint16(stream[2:])) {
			return r, nil, io.ErrUnexpectedEOF
		}
		end := headerSize + int(little.Uint16(stream[2:]))
		if first {
			r.kind, r.data = little.Uint16(stream), stream[headerSize:end]
		} else {
			r.continued = append(r.continued, stream[headerSize:end])
		}
		stream = stream[end:]
	}
	return r, stream, nil
}

// advance moves to the next continuation if this part is used up, and reports whether it moved.
func (r *record) advance() bool {
	if len(r.data) > 0 {
		return false
	}
	if len(r.continued) == 0 {
		r.err = errShortRecord
		return false
	}
	r.data, r.continued = r.continued[0], r.continued[1:]
	return true
}

func (r *record) isUsedUp() bool { return len(r.data) == 0 && len(r.continued) == 0 }

func (r *record) uint8() uint8 {
	for r.advance() { //nolint:revive // a continuation may be empty
	}
	if r.err != nil {
		return 0
	}
	b := r.data[0]
	r.data = r.data[1:]
	return b
}

func (r *record) uint16() uint16 { return uint16(r.uint8()) | uint16(r.uint8())<<8 }
func (r *record) uint32() uint32 { return uint32(r.uint16()) | uint32(r.uint16())<<16 }
func (r *record) uint64() uint64 { return uint64(r.uint32()) | uint64(r.uint32())<<32 }

func (r *record) skip(n int) {
	for ; n > 0 && r.err == nil; n-- {
		r.uint8()
	}
}

// text reads a string of a known length. Each continuation says anew whether its characters take two bytes.
func (r *record) text(length int) string {
	const wide, hasPhonetics, hasRuns, runSize = 1, 4, 8, 4
	flags, trailer := r.uint8(), 0
	if flags&hasRuns != 0 {
		trailer += runSize * int(r.uint16())
	}
	if flags&hasPhonetics != 0 {
		trailer += int(r.uint32())
	}
	var units []uint16
	for len(units) < length && r.err == nil {
		if r.advance() {
			flags = r.uint8()
		}
		if flags&wide != 0 {
			units = append(units, r.uint16())
		} else {
			units = append(units, uint16(r.uint8()))
		}
	}
	r.skip(trailer)
	return string(utf16.Decode(units))
}

// shortNumber reads the four-byte form: a whole number or the top of a float, either perhaps in hundredths.
func (r *record) shortNumber() float64 {
	const inHundredths, isWhole = 1, 2
	bits := r.uint32()
	n := math.Float64frombits(uint64(bits&^(inHundredths|isWhole)) << 32)
	if bits&isWhole != 0 {
		n = float64(int32(bits) >> 2)
	}
	if bits&inHundredths != 0 {
		n /= 100
	}
	return n
}
