// Package config reads the TOML file that describes suppliers and how to match them, and the rule,
// decision and backfill files that it names. It is the file of the partmatch command, whose keys
// docs/config.md lists.
//
// [Load] and [File.Match] go from that file to a catalog. A program with keys of its own embeds
// [Matching] and [source.Supplier] in its structs, and fills them with [Decode].
package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/feed/source"
)

// A File is a whole config file.
type File struct {
	Matching
	Suppliers map[string]source.Supplier `toml:"suppliers"`
}

// Load reads and checks a config file. Paths in it are relative to its folder.
func Load(configFile string) (f File, err error) {
	if err := Decode(configFile, &f); err != nil {
		return f, err
	}
	ResolvePaths(configFile, &f.Rules, &f.Decisions, &f.Backfills)
	for _, name := range slices.Sorted(maps.Keys(f.Suppliers)) {
		s := f.Suppliers[name]
		ResolvePaths(configFile, &s.File, &s.Stock.File)
		if err := s.Validate(); err != nil {
			return f, fmt.Errorf("%s: supplier %s: %w", configFile, name, err)
		}
		f.Suppliers[name] = s
	}
	return f, nil
}

// Decode fills a struct of your own from a TOML file. It refuses a key that the struct lacks.
func Decode[T any](configFile string, into *T) error {
	file, err := os.Open(configFile)
	if err != nil {
		return err
	}
	defer file.Close()
	meta, err := toml.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))).Decode(into)
	if err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("%s: unknown key %s", configFile, unknown[0])
	}
	return nil
}

// ResolvePaths turns paths that are relative to a config file's folder into ones that can be opened.
// It leaves blank ones blank.
func ResolvePaths(configFile string, paths ...*string) {
	for _, p := range paths {
		if *p != "" && !filepath.IsAbs(*p) {
			*p = filepath.Join(filepath.Dir(configFile), *p)
		}
	}
}
