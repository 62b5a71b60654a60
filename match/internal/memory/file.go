package memory

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/partmatch/partmatch/match/internal/wire"
)

// A file is blocks. Each is a length of four bytes, so many bytes, and a checksum of all blocks so far.
// The first block is the caller's. The records' blocks follow, then the runs' lengths, and then their postings.
// An empty block ends the records.
// The index is saved because making it again takes longer than matching does.
const (
	recordBytesPerBlock = 1 << 20
	postingsPerBlock    = 1 << 16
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

// Save writes the Store after a header of the caller's.
func (s *Store) Save(out io.Writer, header []byte) error {
	w := blockWriter{out: bufio.NewWriter(out)}
	w.write(header)
	var block []byte
	for _, r := range s.records {
		if block = wire.AppendText(block, r); len(block) >= recordBytesPerBlock {
			w.write(block)
			block = block[:0]
		}
	}
	if len(block) > 0 {
		w.write(block)
	}
	w.write(nil)
	block = block[:0]
	for _, r := range s.runs {
		block = wire.AppendNumber(block, len(r.postings))
	}
	w.write(block)
	for _, r := range s.runs {
		for postings := range slices.Chunk(r.postings, postingsPerBlock) {
			block = block[:0]
			for _, p := range postings {
				block = order.AppendUint32(order.AppendUint64(block, p.key()), p.slot)
			}
			w.write(block)
		}
	}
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
	if err := r.readRecords(&s); err != nil {
		return Store{}, nil, err
	}
	block, err := r.read(nil)
	for lengths := (wire.Reader{Rest: string(block)}); lengths.Rest != "" && err == nil; {
		err = r.readRun(&s, lengths.Number())
	}
	return s, header, err
}

func (r *blockReader) readRecords(s *Store) (err error) {
	var block []byte
	for {
		if block, err = r.read(block); err != nil || len(block) == 0 {
			return err
		}
		in := wire.Reader{Rest: string(block)} // which the records then share
		for in.Rest != "" {
			record := Record(in.Text())
			if record == "" {
				s.isDead.add(uint32(len(s.records)))
			}
			s.records = append(s.records, record)
		}
		if err := in.Err(); err != nil {
			return err
		}
	}
}

func (r *blockReader) readRun(s *Store, length int) (err error) {
	const usualKeys = 32 // past that, the length is believed only as the postings come
	postings := make([]posting, 0, min(max(length, 0), usualKeys*len(s.records)))
	var block []byte
	for len(postings) < length {
		if block, err = r.read(block); err != nil {
			return err
		}
		for rest := block; len(rest) >= postingBytes; rest = rest[postingBytes:] {
			p := postingOf(order.Uint64(rest), order.Uint32(rest[8:]))
			if int(p.slot) >= len(s.records) {
				return wire.ErrDamaged
			}
			postings = append(postings, p)
		}
	}
	s.runs = append(s.runs, runOf(postings))
	return nil
}
