package intake

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/partmatch/partmatch/feed"
)

// An entry is one row of a File. It has no pointers, so that millions cost the garbage collector nothing.
// Its bytes are in one of the file's blocks: the SKU, the row without its stock, and any warehouses.
type entry struct {
	digest     uint64 // see Digest
	costMicros int64

	block, start            uint32
	rowSize, warehousesSize uint32
	line, count             int32
	skuSize                 uint16
	level                   feed.Level
	hasFormerSKU            bool
}

func (e *entry) stock() feed.Stock { return feed.Stock{Level: e.level, Count: int(e.count)} }

// contentDigest also covers the stock.
func (e *entry) contentDigest() uint64 {
	return mix(e.digest + mix(uint64(e.level)<<32|uint64(uint32(e.count))))
}

// pack adds a row's bytes to the last block.
func (f *File) pack(row *feed.Row) entry {
	const blockSize, spare = 1 << 20, 4 << 10
	if len(f.blocks) == 0 {
		f.blocks = append(f.blocks, nil) // a small file needs no whole block
	} else if len(f.blocks[len(f.blocks)-1]) > blockSize {
		f.blocks = append(f.blocks, make([]byte, 0, blockSize+spare))
	}
	last := len(f.blocks) - 1
	block := f.blocks[last]
	e := entry{
		costMicros: row.Cost.Micros, block: uint32(last), start: uint32(len(block)), skuSize: uint16(len(row.SKU)),
		line: int32(row.Line), count: int32(min(row.Stock.Count, math.MaxInt32)), level: row.Stock.Level,
		hasFormerSKU: row.FormerSKU != "" || row.OlderSKU != "",
	}
	block = append(block, row.SKU...)
	rowStart := len(block)
	block = appendDetails(block, row)
	e.rowSize, e.digest = uint32(len(block)-rowStart), digestOf(block[rowStart:])
	if rowEnd := len(block); len(row.Warehouses) > 0 {
		block, _ = (&feed.Row{Warehouses: row.Warehouses}).AppendBinary(block)
		e.warehousesSize = uint32(len(block) - rowEnd)
	}
	f.blocks[last] = block
	return e
}

// appendDetails appends all that a row says but its stock.
func appendDetails(dst []byte, row *feed.Row) []byte {
	details := *row
	details.Supplier, details.Line = "", 0
	details.Stock, details.Warehouses = feed.Stock{}, nil
	dst, _ = details.AppendBinary(dst)
	return dst
}

func (f *File) sku(e *entry) []byte { return f.blocks[e.block][e.start:][:e.skuSize] }

func (f *File) afterSKU(e *entry) []byte { return f.blocks[e.block][e.start:][e.skuSize:] }

// row returns the row as the file gave it.
func (f *File) row(e *entry) (row feed.Row) {
	_ = row.UnmarshalBinary(f.afterSKU(e)[:e.rowSize]) // pack wrote it
	row.Supplier, row.Line = f.Supplier, int(e.line)
	row.Stock, row.Warehouses = e.stock(), f.warehouses(e)
	return row
}

func (f *File) warehouses(e *entry) []feed.Warehouse {
	if e.warehousesSize == 0 {
		return nil
	}
	var row feed.Row
	_ = row.UnmarshalBinary(f.afterSKU(e)[e.rowSize:][:e.warehousesSize]) // pack wrote it
	return row.Warehouses
}

// Digest is equal for two rows that differ at most in their stock and line. A store keeps it beside
// each offer, so that a file can be compared without reading the rows that have not changed.
func Digest(row *feed.Row) uint64 {
	var room [256]byte
	return digestOf(appendDetails(room[:0], row))
}

// digestOf is stored, so it must stay as it is. It takes eight bytes at a time, where hash/fnv takes one.
func digestOf(data []byte) uint64 {
	const word = 8
	sum := mix(uint64(len(data)))
	for ; len(data) >= word; data = data[word:] {
		sum = mix(sum ^ binary.LittleEndian.Uint64(data))
	}
	var tail [word]byte
	copy(tail[:], data)
	return mix(sum ^ binary.LittleEndian.Uint64(tail[:]))
}

// mix scatters bits, by folding the two halves of a product.
func mix(n uint64) uint64 {
	const offset, factor = 0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15
	high, low := bits.Mul64(n+offset, factor)
	return high ^ low
}
