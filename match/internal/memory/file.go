package memory

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/partmatch/partmatch/match/internal/wire"
)

// A file is blocks. Each is a length of four bytes, so many bytes, and a checksum of all blocks so far.
// The first block is the caller's. The records' blocks follow, and then the index's; an empty one ends each list.
// The index is saved because making it again takes longer than matching does.
const (
	recordBytesPerBlock = 1 << 20
	postingsPerBlock    = 1 << 9 * nodeFill
	postingBytes        = 12
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

type blockWriter struct {
	out *bufio.Writer
	sum uint32
}

// write leaves its errors to Flush.
func (w *blockWriter) write(block []byte) {
	length := order.AppendUint32(nil, uint32(len(block)))
	w.sum = crc32.Update(crc32.Update(w.sum, castagnoli, length), castagnoli, block)
	for _, part := range [][]byte{length, block, order.AppendUint32(nil, w.sum)} {
		_, _ = w.out.Write(part)
	}
}

// endList writes what is left of a list.
func (w *blockWriter) endList(block []byte) {
	if len(block) > 0 {
		w.write(block)
	}
	w.write(nil)
}

// Save writes the Store after a header of the caller's.
func (s *Store) Save(out io.Writer, header []byte) error {
	w := blockWriter{out: bufio.NewWriter(out)}
	w.write(header)
	var block []byte
	for _, r := range s.records {
		if block = wire.AppendText(block, []byte(r)); len(block) >= recordBytesPerBlock {
			w.write(block)
			block = block[:0]
		}
	}
	w.endList(block)
	block = block[:0]
	s.index.from(posting{}, func(postings []posting) bool {
		for _, p := range postings {
			if block = order.AppendUint32(order.AppendUint64(block, p.key()), p.slot); len(block) == postingsPerBlock*postingBytes {
				w.write(block)
				block = block[:0]
			}
		}
		return true
	})
	w.endList(block)
	return w.out.Flush()
}

type blockReader struct {
	in  io.Reader
	sum uint32
}

// read returns the next block, in room if it fits.
func (r *blockReader) read(room []byte) ([]byte, error) {
	var length, sum [4]byte
	if _, err := io.ReadFull(r.in, length[:]); err != nil {
		return nil, cutIfEOF(err)
	}
	// A damaged length must not be believed, so a long block gets its memory as it comes.
	size := int64(order.Uint32(length[:]))
	block := bytes.NewBuffer(room[:0])
	block.Grow(int(min(size, 2*recordBytesPerBlock)) + bytes.MinRead)
	if _, err := io.CopyN(block, r.in, size); err != nil {
		return nil, cutIfEOF(err)
	}
	if _, err := io.ReadFull(r.in, sum[:]); err != nil {
		return nil, cutIfEOF(err)
	}
	r.sum = crc32.Update(crc32.Update(r.sum, castagnoli, length[:]), castagnoli, block.Bytes())
	if r.sum != order.Uint32(sum[:]) {
		return nil, wire.ErrDamaged
	}
	return block.Bytes(), nil
}

func cutIfEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return wire.ErrDamaged
	}
	return err
}

// Read reads what Save wrote, and no further.
func Read(in io.Reader) (s Store, header []byte, err error) {
	r := &blockReader{in: in}
	if header, err = r.read(nil); err != nil {
		return Store{}, nil, err
	}
	if s.records, err = r.readRecords(); err != nil {
		return Store{}, nil, err
	}
	s.index, err = r.readIndex(len(s.records))
	return s, header, err
}

func (r *blockReader) readRecords() (records []Record, err error) {
	for {
		block, err := r.read(nil) // which the records then share
		if err != nil || len(block) == 0 {
			return records, err
		}
		in := wire.Reader{Rest: block}
		for len(in.Rest) > 0 {
			records = append(records, in.Bytes())
		}
		if err := in.Err(); err != nil {
			return nil, err
		}
	}
}

func (r *blockReader) readIndex(records int) (root node, err error) {
	var leaves level
	var block []byte
	var postings []posting
	for {
		if block, err = r.read(block); err != nil || len(block) == 0 {
			return leaves.root(), err
		}
		postings = postings[:0]
		for rest := block; len(rest) >= postingBytes; rest = rest[postingBytes:] {
			p := postingOf(order.Uint64(rest), order.Uint32(rest[8:]))
			if int(p.slot) >= records {
				return node{}, wire.ErrDamaged
			}
			postings = append(postings, p)
		}
		leaves.extend(postings)
	}
}
