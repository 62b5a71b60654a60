package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
	"github.com/partmatch/partmatch/feed"
)

const maxDownload = 8 << 30

// A remoteFile is what a server says of a file. Either may be unknown.
type remoteFile struct {
	name     string
	modified time.Time
}

// download fetches the whole file into dir before any of it is read, so that a broken transfer
// cannot pass for a short feed and a slow one holds no transaction open.
func (s Source) download(ctx context.Context, dir string) (name string, modified time.Time, err error) {
	var secrets secret.Values
	name, modified, err = save(dir, func(w io.Writer) (remoteFile, error) {
		u, err := url.Parse(secrets.Expand(s.URL))
		if err = cmp.Or(secrets.Err, err); err != nil {
			return remoteFile{}, err
		}
		if u.Scheme == "sftp" {
			return s.getSFTP(ctx, u, &secrets, w)
		}
		return s.getHTTP(ctx, u, &secrets, w)
	})
	if err != nil {
		shown, _, _ := strings.Cut(s.URL, "?")
		return "", modified, fmt.Errorf("fetching %s: %w", shown, secrets.HideIn(err))
	}
	return name, modified, nil
}

var extensions = regexp.MustCompile(`(\.[A-Za-z]{1,6}){1,2}$`)

// save keeps only the extensions of a remote name, which tell the format.
func save(dir string, get func(io.Writer) (remoteFile, error)) (name string, modified time.Time, err error) {
	file, err := os.Create(filepath.Join(dir, "feed"))
	if err != nil {
		return "", modified, err
	}
	remote, err := get(&limitedWriter{file, maxDownload})
	if err = errors.Join(err, file.Close()); err != nil {
		return "", modified, err
	}
	name = file.Name() + extensions.FindString(path.Base(remote.name))
	return name, remote.modified, os.Rename(file.Name(), name)
}

type limitedWriter struct {
	to   io.Writer
	room int64
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	if w.room -= int64(len(p)); w.room < 0 {
		return 0, fmt.Errorf("%w: the file is over 8 GiB", feed.ErrLimit)
	}
	return w.to.Write(p)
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
