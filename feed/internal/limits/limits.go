// Package limits has the bounds that every reader of feeds keeps to.
package limits

import "errors"

// Err is feed.ErrLimit.
var Err = errors.New("past a limit")

// The bounds.
const (
	Record  = 1 << 20 // bytes
	Columns = 4096
	Depth   = 64 // of JSON and XML
)

// Unpacked returns how many bytes a compressed file of the given size may unpack to.
func Unpacked(size int64) int64 {
	const ratio, always, never = 500, 64 << 20, 8 << 30
	return min(max(size*ratio, always), never)
}
