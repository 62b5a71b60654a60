package postgres

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"math"
	"strings"
	"time"
)

// A copier streams rows by COPY, in PostgreSQL's binary format. It does what pgx's CopyFrom does
// without boxing each value, which would cost more than the server's own work, and it can FREEZE.
// The transaction is busy until close.
type copier struct {
	columns int
	buf     []byte
	pipe    *io.PipeWriter
	done    chan error
	err     error
}

var bigEndian = binary.BigEndian

// startCopy takes columns as SQL lists them. Only a table that this transaction has made can be frozen,
// which shows its rows to every reader and spares the server rewriting its pages later.
func (c *Catalog) startCopy(ctx context.Context, table, columns string, freeze bool) *copier {
	const header = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	in, out := io.Pipe()
	w := &copier{columns: strings.Count(columns, ",") + 1, buf: []byte(header), pipe: out, done: make(chan error, 1)}
	options := `FORMAT binary`
	if freeze {
		options += `, FREEZE`
	}
	go func() {
		_, err := c.tx().Conn().PgConn().CopyFrom(ctx, in, c.qualify(`COPY `+table+` (`+columns+`) FROM STDIN (`+options+`)`))
		in.CloseWithError(err)
		w.done <- err
	}()
	return w
}

// row starts one. Once it has returned an error, the rest need not be given.
func (w *copier) row() error {
	const lot = 256 << 10
	if len(w.buf) >= lot {
		w.flush()
	}
	w.buf = bigEndian.AppendUint16(w.buf, uint16(w.columns))
	return w.err
}

func (w *copier) flush() {
	if w.err == nil {
		_, w.err = w.pipe.Write(w.buf)
	}
	w.buf = w.buf[:0]
}

// close returns the first error of the whole copy.
func (w *copier) close() error {
	const trailer = math.MaxUint16
	w.buf = bigEndian.AppendUint16(w.buf, trailer)
	w.flush()
	w.pipe.Close()
	return cmp.Or(<-w.done, w.err)
}

func (w *copier) length(n int) { w.buf = bigEndian.AppendUint32(w.buf, uint32(n)) }

func (w *copier) null() { w.length(-1) }

func (w *copier) bigint(n int64) {
	w.length(8)
	w.buf = bigEndian.AppendUint64(w.buf, uint64(n))
}

func (w *copier) integer(n int32) {
	w.length(4)
	w.buf = bigEndian.AppendUint32(w.buf, uint32(n))
}

func (w *copier) smallint(n int) {
	w.length(2)
	w.buf = bigEndian.AppendUint16(w.buf, uint16(n))
}

func (w *copier) boolean(is bool) {
	w.length(1)
	if w.buf = append(w.buf, 0); is {
		w.buf[len(w.buf)-1] = 1
	}
}

// text is also for bytea and json.
func (w *copier) text(s string) {
	w.length(len(s))
	w.buf = append(w.buf, s...)
}

func (w *copier) textOrNull(s string) {
	if s == "" {
		w.null()
	} else {
		w.text(s)
	}
}

// postgresEpoch is the start of the year 2000, in microseconds.
const postgresEpoch = 946_684_800_000_000

func (w *copier) timeOrNull(t time.Time) {
	if t.IsZero() {
		w.null()
	} else {
		w.bigint(t.UnixMicro() - postgresEpoch)
	}
}

// array writes one dimension of so many elements, each by a call of element.
func (w *copier) array(elementType, count int, element func(i int)) {
	const dimensions, hasNulls, lowerBound = 1, 0, 1
	w.length(0)
	start := len(w.buf)
	for _, n := range [...]int{dimensions, hasNulls, elementType, count, lowerBound} {
		w.length(n)
	}
	for i := range count {
		element(i)
	}
	bigEndian.PutUint32(w.buf[start-4:], uint32(len(w.buf)-start))
}
