package fetch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/feed"
)

const maxDownload = 8 << 30

// A remoteFile is what a server says of a file. Any of it may be unknown.
type remoteFile struct {
	name     string
	modified time.Time
	// charset is that which the server declares, and version what it calls this state of the file.
	charset string
	version runs.Version
	// unmeasured says that only the end of the connection marked the end of the file.
	unmeasured bool
}

// A file is a whole file, ready to be read.
type file struct {
	*os.File
	remoteFile
	isTemporary bool
}

// openLocal reads a file where it is, but saves a pipe first.
func openLocal(name string) (*file, error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := opened.Stat(); err == nil && info.Mode().IsRegular() {
		return &file{File: opened, remoteFile: remoteFile{name: name, modified: info.ModTime()}}, nil
	}
	defer opened.Close()
	return save(func(w io.Writer) (remoteFile, error) {
		_, err := io.Copy(w, opened)
		return remoteFile{name: name}, err
	})
}

var extensions = regexp.MustCompile(`(\.[A-Za-z]{1,6}){1,2}$`)

// save keeps only the extensions of a remote name, whose rest may be a secret.
func save(get func(io.Writer) (remoteFile, error)) (*file, error) {
	temporary, err := os.CreateTemp("", "aggregator-")
	if err != nil {
		return nil, err
	}
	// With no name, the file goes however the program ends. Windows refuses, and close removes it there.
	_ = os.Remove(temporary.Name())
	f := &file{File: temporary, isTemporary: true}
	if f.remoteFile, err = get(&limitedWriter{temporary, maxDownload}); err != nil {
		f.close()
		return nil, err
	}
	f.name = "feed" + extensions.FindString(path.Base(f.name))
	return f, nil
}

func (f *file) close() {
	if f.Close(); f.isTemporary {
		_ = os.Remove(f.Name())
	}
}

func (f *file) size() int64 {
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// endsLine is true too of formats that show for themselves whether they are whole: XML, JSON and whatever is packed.
func (f *file) endsLine() bool {
	first, last := make([]byte, 2), make([]byte, 2)
	_, errFirst := f.ReadAt(first, 0)
	_, errLast := f.ReadAt(last, f.size()-2)
	isPacked := bytes.Contains([]byte("PK \x1f\x8b \xd0\xcf"), first)
	return errFirst == nil && errLast == nil && (isPacked || bytes.ContainsAny(last, "\r\n>]}"))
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
