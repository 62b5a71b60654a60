package source

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/archive"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// The formats beside those of package feed, as the format setting names them.
const (
	XLSX   feed.Format = "xlsx"
	XLS    feed.Format = "xls"
	PIES   feed.Format = "pies"
	BMEcat feed.Format = "bmecat"
	XML    feed.Format = "xml"
	JSON   feed.Format = "json" // the same as feed.JSONLines
)

var formats = []feed.Format{feed.Delimited, feed.JSONLines, JSON, XLSX, XLS, PIES, BMEcat, XML}

// content is a file with its packing taken off.
type content struct {
	io.Reader
	format  feed.Format
	closers []io.Closer
}

func (c *content) Close() (err error) {
	for _, closer := range slices.Backward(c.closers) {
		err = errors.Join(err, closer.Close())
	}
	c.closers = nil
	return err
}

const headSize = 8 << 10

// peek returns the first bytes, and leaves them to be read. A file stays a file, so that a workbook need not be copied.
func (c *content) peek() (head []byte, size int64, err error) {
	if file, ok := c.Reader.(*os.File); ok {
		at, seekErr := file.Seek(0, io.SeekCurrent)
		if info, err := file.Stat(); err == nil && seekErr == nil && info.Mode().IsRegular() {
			head, err = io.ReadAll(io.NewSectionReader(file, at, headSize))
			return head, info.Size(), err
		}
	}
	buffered := bufio.NewReaderSize(c.Reader, headSize)
	c.Reader = buffered
	if head, err = buffered.Peek(headSize); errors.Is(err, io.EOF) {
		err = nil
	}
	return bytes.Clone(head), 0, err
}

// unpack takes off gzip and zip, and tells the format. The name counts only where the bytes leave it open.
func (c *content) unpack(name string) error {
	const mostLayers = 2 // as in feed.xlsx.gz
	for layer := 0; ; layer++ {
		head, size, err := c.peek()
		isGzip, isZip := bytes.HasPrefix(head, []byte(archive.GzipMagic)), bytes.HasPrefix(head, []byte(archive.ZipMagic))
		switch {
		case err != nil:
			return fmt.Errorf("not a whole file: %w", err)
		case !isGzip && !isZip:
			c.format, err = formatOf(head, name)
			return err
		case layer > mostLayers:
			return fmt.Errorf("%w: the file is packed more than twice", feed.ErrLimit)
		case isGzip:
			name = strings.TrimSuffix(strings.ToLower(name), ".gz")
			if c.Reader, err = archive.Gzip(c.Reader, size); err != nil {
				return fmt.Errorf("not a whole .gz file: %w", err)
			}
		default:
			if name, err = c.unzip(name); err != nil || c.format != "" {
				return err
			}
		}
	}
}

func (c *content) unzip(name string) (inner string, err error) {
	file, err := archive.Spool(c.Reader, feed.UnpackLimit(math.MaxInt32))
	if err != nil {
		return "", err
	}
	c.closers = append(c.closers, file)
	files, err := zip.NewReader(file, file.Size())
	isOfficePart := func(f *zip.File) bool {
		return slices.Contains([]string{"[content_types].xml", "xl/workbook.xml", "mimetype"}, strings.ToLower(f.Name))
	}
	if err != nil && strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".xls") || err == nil && slices.ContainsFunc(files.File, isOfficePart) {
		c.Reader, c.format = file, XLSX // whose reader says what is wrong with it
		return name, nil
	}
	if err == nil {
		c.Reader, inner, err = archive.OnlyFile(files, file.Size())
	}
	if err != nil {
		return "", fmt.Errorf("not a whole .zip file: %w", err)
	}
	return inner, nil
}

var (
	jsonStart = regexp.MustCompile(`^\s*(\[\s*(\{|\]\s*$)|\{\s*")`)
	htmlStart = regexp.MustCompile(`(?i)^\s*<(!doctype\s+html|head|body|script|meta|title|table|div|form|h1|p|br)[\s>/]`)
)

func formatOf(head []byte, name string) (feed.Format, error) {
	if bytes.HasPrefix(head, []byte(archive.CompoundMagic)) {
		return XLS, nil
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head) // the head may end inside a character
	if jsonStart.Match(text) {
		return feed.JSONLines, nil
	}
	root, err := xmlscan.New(bytes.NewReader(head), "latin1").Next()
	isXML := bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) && (err == nil || strings.EqualFold(filepath.Ext(name), ".xml"))
	switch {
	case htmlStart.Match(text), isXML && strings.EqualFold(root.Name.Local, "html"):
		return feed.Delimited, nil // whose reader says that it is a web page
	case !isXML && bytes.HasPrefix(bytes.TrimSpace(text), []byte("<?xml")):
		return XML, nil
	case !isXML && bytes.Contains(text, []byte("{")):
		return feed.FormatOf(name), nil
	case !isXML:
		return feed.Delimited, nil
	case root.Name.Local == "PIES":
		return PIES, nil
	case root.Name.Local == "BMECAT":
		return BMEcat, nil
	case root.Name.Local == "Workbook":
		return "", fmt.Errorf("%w: this is an Excel 2003 XML spreadsheet, which is not read; save it as .xlsx", feed.ErrFormat)
	}
	return XML, nil
}
