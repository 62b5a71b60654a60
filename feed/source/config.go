package source

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads the suppliers of a config file, by name. Their paths are relative to its folder.
// It leaves the file's other keys to the caller.
func Load(configFile string) (map[string]Supplier, error) {
	var config struct {
		Suppliers map[string]Supplier `toml:"suppliers"`
	}
	if err := decode(configFile, &config, "suppliers"); err != nil {
		return nil, err
	}
	return config.Suppliers, Prepare(configFile, config.Suppliers)
}

// Decode fills a struct of your own, which may hold Suppliers, from a TOML file.
// It refuses a key that the struct lacks.
func Decode[T any](configFile string, into *T) error { return decode(configFile, into, "") }

// decode refuses unknown keys under one top-level key, or with "" anywhere.
func decode[T any](configFile string, into *T, under string) error {
	file, err := os.Open(configFile)
	if err != nil {
		return err
	}
	defer file.Close()
	meta, err := toml.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))).Decode(into)
	if err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}
	for _, key := range meta.Undecoded() {
		if under == "" || key[0] == under {
			return fmt.Errorf("%s: unknown key %s", configFile, key)
		}
	}
	return nil
}

// Prepare does for suppliers from Decode what Load does: it resolves their paths, and validates them.
func Prepare(configFile string, suppliers map[string]Supplier) error {
	for _, name := range slices.Sorted(maps.Keys(suppliers)) {
		s := suppliers[name]
		Resolve(configFile, &s.File, &s.Stock.File)
		if err := s.Validate(); err != nil {
			return fmt.Errorf("%s: supplier %s: %w", configFile, name, err)
		}
		suppliers[name] = s
	}
	return nil
}

// Resolve makes paths relative to the folder of a config file.
func Resolve(configFile string, paths ...*string) {
	for _, p := range paths {
		if *p != "" && !filepath.IsAbs(*p) {
			*p = filepath.Join(filepath.Dir(configFile), *p)
		}
	}
}
