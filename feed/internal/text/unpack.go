package text

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// A Content is a file with its packing taken off.
type Content struct {
	io.Reader
	Kind Kind
	// NotText says what the file is, unless it is a table of text or JSON.
	NotText error

	spooled []*File
}

// Unpack takes off gzip and zip, and tells what is inside. Closing the Content leaves r open.
func Unpack(r io.Reader, name, encoding string) (*Content, error) {
	c := &Content{Reader: r}
	if err := c.unpack(name, encoding); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Close removes any temporary files.
func (c *Content) Close() (err error) {
	for _, file := range c.spooled {
		err = errors.Join(err, file.Close())
	}
	c.spooled = nil
	return err
}

func (c *Content) unpack(name, encoding string) (err error) {
	const mostLayers = 2 // as in feed.csv.zip.gz
	for layer := 0; c.Kind == "" && err == nil; layer++ {
		head, size := c.peek()
		isGzip, isZip := bytes.HasPrefix(head, []byte(gzipMagic)), bytes.HasPrefix(head, []byte(zipMagic))
		switch {
		case !isGzip && !isZip:
			c.Kind, c.NotText = sniff(head, name, encoding)
		case layer > mostLayers:
			err = fmt.Errorf("%w: the file is packed more than twice", limits.Err)
		case isGzip:
			name = strings.TrimSuffix(strings.ToLower(name), ".gz")
			err = c.gunzip(size)
		default:
			name, err = c.unzip(name, head)
		}
	}
	return err
}

// peek returns the first bytes, and leaves them to be read, with any error after them.
// A file stays a file, so that a workbook need not be copied. The size of a stream is 0.
func (c *Content) peek() (head []byte, size int64) {
	const headSize = 8 << 10
	if file, ok := c.Reader.(*os.File); ok {
		at, seekErr := file.Seek(0, io.SeekCurrent)
		if info, err := file.Stat(); err == nil && seekErr == nil && info.Mode().IsRegular() {
			head, _ = io.ReadAll(io.NewSectionReader(file, at, headSize))
			return head, info.Size()
		}
	}
	buffered := bufio.NewReaderSize(c.Reader, headSize)
	head, err := buffered.Peek(headSize)
	head = bytes.Clone(head)
	if c.Reader = buffered; err != nil && !errors.Is(err, io.EOF) {
		c.Reader = io.MultiReader(bytes.NewReader(head), failedReader{err})
	}
	return head, 0
}

func (c *Content) gunzip(size int64) error {
	packed := &counter{r: c.Reader}
	content, err := gzip.NewReader(packed)
	if err != nil {
		return fmt.Errorf("not a whole .gz file: %w", err)
	}
	c.Reader = &unpacked{counter{r: content}, func() int64 { return max(size, packed.read) }}
	return nil
}

// unzip leaves a workbook as it is, even a broken one, for its reader to say what is wrong with it.
func (c *Content) unzip(name string, head []byte) (inner string, err error) {
	file, err := Spool(c.Reader, limits.File)
	if err != nil {
		return "", err
	}
	c.spooled = append(c.spooled, file)
	files, err := zip.NewReader(file, file.Size())
	isOfficePart := func(f *zip.File) bool {
		return slices.Contains([]string{"[content_types].xml", "xl/workbook.xml", "mimetype"}, strings.ToLower(f.Name))
	}
	seemsWorkbook := strings.HasPrefix(strings.ToLower(path.Ext(name)), ".xls") || bytes.Contains(head, []byte("[Content_Types]"))
	if err != nil && seemsWorkbook || err == nil && slices.ContainsFunc(files.File, isOfficePart) {
		c.Reader, c.Kind = file, XLSX
		c.NotText = foreign("an .xlsx workbook, not text; package feed/source or feed/xlsx reads it")
		return name, nil
	}
	if err == nil {
		c.Reader, inner, err = onlyFile(files, file.Size())
	}
	if err != nil {
		return "", fmt.Errorf("not a whole .zip file: %w", err)
	}
	return inner, nil
}

// ErrUnpacked refuses a file that was packed to fill a disk or a memory.
var ErrUnpacked = fmt.Errorf("%w: the file unpacks to over 8 GiB, or over 500 times its size", limits.Err)

// onlyFile opens the one file of an archive that is not a note or a system's litter.
func onlyFile(archive *zip.Reader, size int64) (content io.Reader, name string, err error) {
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
