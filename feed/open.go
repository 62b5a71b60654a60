package feed

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Open is [NewReader] for a file. The file is open only while its rows are being read, so an error
// in opening it comes from Rows. Package source opens files of every format.
func Open(name string, cfg Config) *Reader {
	if cfg.Supplier == "" {
		cfg.Supplier = SupplierOf(name)
	}
	r := FromSource(func(to *Sink) error {
		file, err := os.Open(name)
		if pathErr := new(os.PathError); errors.As(err, &pathErr) {
			return pathErr.Err // Rows names the file
		} else if err != nil {
			return err
		}
		defer file.Close()
		return to.readText(file, name)
	}, cfg)
	r.name = name
	return r
}

// SupplierOf returns a file's name without folder and extension: "acme" for "in/acme.csv.gz".
func SupplierOf(name string) string {
	name = filepath.Base(name)
	if ext := strings.ToLower(filepath.Ext(name)); ext == ".gz" || ext == ".zip" {
		name = name[:len(name)-len(ext)]
	}
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		return stem
	}
	return name
}
