package feed

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/archive"
	"github.com/partmatch/partmatch/feed/internal/limits"
)

// Open reads a text file, which may be compressed as [Unpack] describes. The extensions .jsonl
// and .ndjson mean JSON Lines. The file is open only while its rows are being read, so an error
// in opening it comes from Rows. Package source opens files of every format.
func Open(name string, cfg Config) *Reader {
	if cfg.Supplier == "" {
		cfg.Supplier = SupplierOf(name)
	}
	r := &Reader{cfg: cfg, name: name}
	r.source = func(to *Sink) error {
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
		return r.readText(file, to)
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
		r, err = archive.Gzip(file, info.Size())
	default:
		r, inner, err = onlyFile(file, info.Size())
	}
	if err != nil {
		file.Close()
		return nil, "", fmt.Errorf("not a whole %s file: %w", ext, err)
	}
	return struct {
		io.Reader
		io.Closer
	}{r, file}, inner, nil
}

// UnpackLimit returns how many bytes a compressed file of the given size may unpack to.
func UnpackLimit(size int64) int64 { return limits.Unpacked(size) }

func onlyFile(file io.ReaderAt, size int64) (io.Reader, string, error) {
	files, err := zip.NewReader(file, size)
	if err != nil {
		return nil, "", err
	}
	return archive.OnlyFile(files, size)
}
