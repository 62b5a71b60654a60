// Package archive unpacks gzip and zip files within the limits.
package archive

import (
	"archive/zip"
	"compress/gzip"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// The first bytes of binary formats.
const (
	GzipMagic     = "\x1f\x8b"
	ZipMagic      = "PK\x03\x04"
	CompoundMagic = "\xd0\xcf\x11\xe0" // Excel 97, and any workbook with a password
)

// ErrUnpacked refuses a file that was packed to fill a disk or a memory.
var ErrUnpacked = fmt.Errorf("%w: the file unpacks to over 8 GiB, or over 500 times its size", limits.Err)

// Gzip unpacks a stream. Its size is 0 if it is not known.
func Gzip(r io.Reader, size int64) (io.Reader, error) {
	packed := &counter{r: r}
	content, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	return &unpacked{counter{r: content}, func() int64 { return max(size, packed.read) }}, nil
}

// OnlyFile opens the one file of an archive that is not a note or a system's litter.
func OnlyFile(archive *zip.Reader, size int64) (content io.Reader, name string, err error) {
	var entries []*zip.File
	var names []string
	for _, f := range archive.File {
		base := strings.ToLower(path.Base(f.Name))
		isLitter := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "readme") || strings.HasPrefix(f.Name, "__MACOSX/")
		if !f.FileInfo().IsDir() && !isLitter {
			entries = append(entries, f)
			names = append(names, f.Name)
		}
	}
	if len(entries) != 1 {
		return nil, "", fmt.Errorf("the archive must hold one feed, and has %d: %.200s", len(entries), strings.Join(names, ", "))
	}
	// Package zip fails an entry that is longer than it says.
	if entries[0].UncompressedSize64 > uint64(limits.Unpacked(size)) {
		return nil, "", ErrUnpacked
	}
	content, err = entries[0].Open()
	return content, names[0], err
}

type counter struct {
	r    io.Reader
	read int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.read += int64(n)
	return n, err
}

type unpacked struct {
	counter
	packedSize func() int64
}

func (u *unpacked) Read(p []byte) (int, error) {
	n, err := u.counter.Read(p)
	if u.read > limits.Unpacked(u.packedSize()) {
		return 0, ErrUnpacked
	}
	return n, err
}
