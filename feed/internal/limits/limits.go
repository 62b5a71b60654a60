// Package limits has the bounds that every reader of feeds keeps to.
package limits

import (
	"errors"
	"fmt"
)

// Err is feed.ErrLimit.
var Err = errors.New("past a limit")

// ErrOrderUnpacked refuses an order past OrderUnpacked.
var ErrOrderUnpacked = fmt.Errorf("%w: the order unpacks to over %d MiB", Err, OrderUnpacked>>20)

// The bounds.
const (
	Record  = 1 << 20 // bytes
	Columns = 4096
	Depth   = 64 // of JSON and XML
	// File bounds what is unpacked, or copied to disk.
	File = 8 << 30
	// Identifier bounds a SKU, a brand or a part number.
	Identifier = 256

	// These bound an order: its rows, blank ones too; a typed line; and the bytes that it unpacks to.
	OrderRecords  = 100_000
	OrderLine     = 1000
	OrderUnpacked = 50 << 20
)

// Unpacked returns how many bytes a compressed file of the given size may unpack to.
func Unpacked(size int64) int64 {
	const ratio, always = 500, 64 << 20
	return min(max(size*ratio, always), File)
}
