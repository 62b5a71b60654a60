package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
)

// download fetches the whole file before any of it is read, so that a broken transfer cannot
// pass for a short feed and a slow one holds no connection to the database.
func (s Source) download(ctx context.Context, secrets *secret.Values, isReadOnce bool) (f *file, err error) {
	u, err := url.Parse(secrets.Expand(s.URL))
	if err = cmp.Or(secrets.Err, err); err != nil {
		return nil, err
	}
	secrets.AddKeysIn(u.String())
	get := func(w io.Writer) (remoteFile, error) {
		if u.Scheme == "sftp" {
			return s.getSFTP(ctx, u, secrets, w)
		}
		return s.getHTTP(ctx, *u, secrets, w)
	}
	// A second request for changes may not get the same ones.
	if f, err = save(get); err == nil && f.unmeasured && !isReadOnce {
		f, err = confirm(f, get)
	}
	if err != nil {
		return nil, fmt.Errorf("fetching from %s: %w", u.Host, secrets.HideIn(err))
	}
	return f, nil
}

// confirm fetches a file with no stated length again, until two fetches in a row are of one size.
func confirm(last *file, get func(io.Writer) (remoteFile, error)) (*file, error) {
	const tries = 2
	for range tries {
		next, err := save(get)
		size := last.size()
		if last.close(); err != nil || !next.unmeasured || next.size() == size {
			return next, err
		}
		last = next
	}
	last.close()
	return nil, errors.New("the download may have been cut: the server states no length, and each fetch had another")
}

// dial connects, and gives up on a server that goes silent.
func (s Source) dial(ctx context.Context, network, address string) (net.Conn, error) {
	patience := cmp.Or(s.Timeout.Duration, 2*time.Minute)
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatientConn{conn, patience}, nil
}

type impatientConn struct {
	net.Conn
	patience time.Duration
}

func (c impatientConn) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.patience)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}
