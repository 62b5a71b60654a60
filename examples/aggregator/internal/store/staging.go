package store

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
)

// createStaging makes an UNLOGGED table from a query's columns. It is made and dropped in one
// transaction, so no crash can leave it empty and in use.
func createStaging(ctx context.Context, tx pgx.Tx, purpose, columnsOf string) (table string, err error) {
	table = fmt.Sprintf("staging_%s_%d", purpose, tx.Conn().PgConn().PID())
	_, err = tx.Exec(ctx, `CREATE UNLOGGED TABLE `+table+` AS `+columnsOf+` WITH NO DATA`)
	return table, err
}

// A copier writes rows in COPY's binary format, without pgx's allocation for each value.
// Its text must be valid UTF-8 without NUL, as all text from package feed is.
type copier struct {
	buf []byte
	to  io.Writer
	err error
}

// copyInto streams the rows that fill writes. The transaction is busy until it returns.
func copyInto(ctx context.Context, tx pgx.Tx, table string, fill func(*copier) error) error {
	r, w := io.Pipe()
	copied := make(chan error, 1)
	go func() {
		_, err := tx.Conn().PgConn().CopyFrom(ctx, r, `COPY `+table+` FROM STDIN (FORMAT binary)`)
		r.CloseWithError(err)
		copied <- err
	}()
	c := &copier{buf: []byte("PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00"), to: w}
	err := fill(c)
	if err == nil {
		c.buf = append(c.buf, 0xff, 0xff)
		c.flush()
	}
	w.CloseWithError(err)
	return cmp.Or(err, <-copied)
}

func (c *copier) flush() {
	if c.err == nil {
		_, c.err = c.to.Write(c.buf)
	}
	c.buf = c.buf[:0]
}

func (c *copier) row(columns int) {
	if len(c.buf) > 60<<10 {
		c.flush()
	}
	c.buf = binary.BigEndian.AppendUint16(c.buf, uint16(columns))
}

func (c *copier) text(values ...string) {
	for _, s := range values {
		c.buf = append(binary.BigEndian.AppendUint32(c.buf, uint32(len(s))), s...)
	}
}

func (c *copier) textOrNull(s string) {
	if s == "" {
		c.buf = append(c.buf, 0xff, 0xff, 0xff, 0xff)
		return
	}
	c.text(s)
}

func (c *copier) texts(values []string) {
	const textOID = 25
	size := 20
	for _, s := range values {
		size += 4 + len(s)
	}
	for _, n := range [...]int{size, 1, 0, textOID, len(values), 1} { // one dimension, no nulls, from index 1
		c.buf = binary.BigEndian.AppendUint32(c.buf, uint32(n))
	}
	c.text(values...)
}

func (c *copier) bigint(values ...int64) {
	for _, n := range values {
		c.buf = binary.BigEndian.AppendUint64(append(c.buf, 0, 0, 0, 8), uint64(n))
	}
}

func (c *copier) boolean(b bool) {
	if c.buf = append(c.buf, 0, 0, 0, 1, 0); b {
		c.buf[len(c.buf)-1] = 1
	}
}

func (c *copier) smallint(n int16) {
	c.buf = binary.BigEndian.AppendUint16(append(c.buf, 0, 0, 0, 2), uint16(n))
}

func (c *copier) timeOrNull(t time.Time) {
	const epoch = 946_684_800_000_000 // PostgreSQL counts microseconds from the year 2000
	if t.IsZero() {
		c.textOrNull("")
		return
	}
	c.bigint(t.UnixMicro() - epoch)
}
