// Package wire writes and reads the numbers and texts of stored records.
package wire

import (
	"encoding/binary"
	"errors"
	"slices"
)

// ErrDamaged is for bytes that are not as they were written.
var ErrDamaged = errors.New("the data is cut short or damaged")

// AppendNumber appends one that is not negative.
func AppendNumber(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

// AppendText appends a length, and then so many bytes.
func AppendText[T ~string | []byte](dst []byte, text T) []byte {
	return append(AppendNumber(dst, len(text)), text...)
}

// A Reader reads values in turn. After a fault it gives zero values, and Err says so.
type Reader struct {
	Rest   string
	failed bool
}

// Number reads what AppendNumber wrote.
func (r *Reader) Number() int {
	const oneByte = 0x7f
	if r.Rest != "" && r.Rest[0] <= oneByte { // as nearly all are
		n := int(r.Rest[0])
		r.Rest = r.Rest[1:]
		return n
	}
	n, size := binary.Uvarint([]byte(r.Rest[:min(len(r.Rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.Rest = r.Rest[size:]
	return int(n)
}

// Count reads the length of a list, each of whose items takes a byte or more.
func (r *Reader) Count() int {
	n := r.Number()
	if n < 0 || n > len(r.Rest) {
		r.Fail()
		return 0
	}
	return n
}

// Text reads what AppendText wrote, without copying it.
func (r *Reader) Text() string {
	length := r.Count()
	text := r.Rest[:length]
	r.Rest = r.Rest[length:]
	return text
}

// Fail is for a value that cannot be right.
func (r *Reader) Fail() { r.Rest, r.failed = "", true }

// Err is for the end, when all must have been read.
func (r *Reader) Err() error {
	if r.failed || len(r.Rest) > 0 {
		return ErrDamaged
	}
	return nil
}

// PutLengthBefore makes what was appended from start on into a text, as AppendText would have written it.
func PutLengthBefore(dst []byte, start int) []byte {
	var room [binary.MaxVarintLen64]byte
	return slices.Insert(dst, start, AppendNumber(room[:0], len(dst)-start)...)
}

// AppendFlag appends one byte.
func AppendFlag(dst []byte, isSet bool) []byte {
	if isSet {
		return AppendNumber(dst, 1)
	}
	return AppendNumber(dst, 0)
}

// Flag reads what AppendFlag wrote.
func (r *Reader) Flag() bool { return r.Number() != 0 }
