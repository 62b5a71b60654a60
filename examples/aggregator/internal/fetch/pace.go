package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"
)

// slowest is the pace, in bytes a second, below which a download is given up.
const slowest = 500

// A pacer makes a download's connections, and gives up on a server that is silent or too slow.
type pacer struct {
	patience time.Duration
	// failure says why it gave up. Libraries do not all pass a connection's error on.
	failure atomic.Pointer[error]
}

func (s Source) newPacer() *pacer { return &pacer{patience: cmp.Or(s.Timeout.Duration, 2*time.Minute)} }

func (p *pacer) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: p.patience}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &pacedConn{Conn: conn, pacer: p}, nil
}

// explain returns the reason for which it gave up, or else an error as it is.
func (p *pacer) explain(err error) error {
	if failure := p.failure.Load(); failure != nil && err != nil {
		return *failure
	}
	return err
}

// A pacedConn has the pacer's patience for each lot of bytes. Only the time spent waiting for them counts.
type pacedConn struct {
	net.Conn
	*pacer
	received int
	waited   time.Duration
}

func (c *pacedConn) Read(p []byte) (int, error) {
	start := time.Now()
	if err := c.SetReadDeadline(start.Add(c.patience - c.waited)); err != nil {
		return 0, err
	}
	n, err := c.Conn.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.failure.Store(new(c.tooSlow()))
	}
	c.received, c.waited = c.received+n, c.waited+time.Since(start)
	if float64(c.received) >= slowest*c.patience.Seconds() {
		c.received, c.waited = 0, 0
	}
	return n, err
}

func (c *pacedConn) tooSlow() error {
	if c.received == 0 {
		return fmt.Errorf("the server sent nothing within the timeout of %v", c.patience)
	}
	return fmt.Errorf("the server is too slow: it sent only %d bytes within the timeout of %v", c.received, c.patience)
}
