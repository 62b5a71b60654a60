package feed

import (
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Open reads a text file, which may be compressed as [Unpack] describes. The extensions .jsonl
// and .ndjson mean JSON Lines. The file is open only while its rows are being read, so an error
// in opening it comes from Rows.
func Open(name string, cfg Config) *Reader {
	if cfg.Supplier == "" {
		cfg.Supplier = SupplierOf(name)
	}
	r := &Reader{cfg: cfg, name: name}
	r.source = func(emit func(*Record) bool) error {
		file, inner, err := Unpack(name)
		if pathErr := new(os.PathError); errors.As(err, &pathErr) {
			return pathErr.Err // Rows names the file
		} else if err != nil {
			return err
		}
		defer file.Close()
		if r.cfg.Format == "" {
			r.cfg.Format = FormatOf(inner)
		}
		return r.textSource(file)(emit)
	}
	return r
}

// FormatOf returns the text format that a file's extension suggests.
func FormatOf(name string) Format {
	if ext := extension(name); ext == ".jsonl" || ext == ".ndjson" || ext == ".json" {
		return JSONLines
	}
	return Delimited
}

// SupplierOf returns a file's name without folder and extension: "acme" for "in/acme.csv.gz".
func SupplierOf(name string) string {
	name = filepath.Base(name)
	if ext := extension(name); ext == ".gz" || ext == ".zip" {
		name = name[:len(name)-len(ext)]
	}
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		return stem
	}
	return name
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Unpack opens a file, decompressing a .gz file or the one file in a .zip archive as a stream.
// inner is the name of what comes out, whose extension tells its format.
func Unpack(name string) (content io.ReadCloser, inner string, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, "", err
	}
	ext := extension(name)
	if ext != ".gz" && ext != ".zip" {
		return file, name, nil
	}
	info, err := file.Stat()
	var r io.Reader
	switch {
	case err != nil:
	case ext == ".gz":
		inner = name[:len(name)-len(ext)]
		r, err = gzip.NewReader(file)
	default:
		r, inner, err = onlyFile(file, info.Size())
	}
	if err != nil {
		file.Close()
		return nil, "", fmt.Errorf("not a whole %s file: %w", ext, err)
	}
	return &unpacked{r: r, Closer: file, left: UnpackLimit(info.Size())}, inner, nil
}

// UnpackLimit returns how many bytes a compressed file of the given size may unpack to.
func UnpackLimit(size int64) int64 { return min(max(size*500, 64<<20), 8<<30) }

func onlyFile(file io.ReaderAt, size int64) (io.Reader, string, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, "", err
	}
	var entries []*zip.File
	var names []string
	for _, f := range archive.File {
		base := strings.ToLower(path.Base(f.Name))
		if !f.FileInfo().IsDir() && !strings.HasPrefix(base, ".") && !strings.HasPrefix(base, "readme") && !strings.HasPrefix(f.Name, "__MACOSX/") {
			entries, names = append(entries, f), append(names, f.Name)
		}
	}
	if len(entries) != 1 {
		return nil, "", fmt.Errorf("the archive must hold one feed, and has %d: %.200s", len(entries), strings.Join(names, ", "))
	}
	if entries[0].UncompressedSize64 > uint64(UnpackLimit(size)) {
		return nil, "", errUnpacked
	}
	r, err := entries[0].Open()
	return r, names[0], err
}

var errUnpacked = fmt.Errorf("%w: the file unpacks to over 8 GiB, or over 500 times its size", ErrLimit)

type unpacked struct {
	io.Closer
	r    io.Reader
	left int64
}

func (u *unpacked) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if u.left -= int64(n); u.left < 0 {
		return 0, errUnpacked
	}
	return n, err
}
