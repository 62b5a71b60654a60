// Package config reads the TOML file that describes suppliers. docs/command.md lists its keys.
package config

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"

	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// A File is the command's whole config file.
type File struct {
	Matching
	Decisions string                     `toml:"decisions"`
	Suppliers map[string]source.Supplier `toml:"suppliers"`
}

// Matching is the settings that apply to all suppliers.
type Matching struct {
	Rules          string `toml:"rules"`
	NoDefaultRules bool   `toml:"no_default_rules"`
	Brandless      bool   `toml:"brandless"`
	Titles         bool   `toml:"titles"`
	Prefer         string `toml:"prefer"`
	Backfills      string `toml:"backfills"`
}

// Load reads a config file. Paths in it are relative to its folder.
func Load(name string) (File, error) {
	var f File
	if err := source.Decode(name, &f); err != nil {
		return f, err
	}
	source.Resolve(name, &f.Rules, &f.Decisions, &f.Backfills)
	return f, source.Prepare(name, f.Suppliers)
}

// Rules are a rule file, read and compiled.
type Rules struct {
	Entries    []normalize.Entry
	Table      normalize.Options
	Normalizer *normalize.Normalizer
}

// ReadRules reads the rule file, which may be a pipe.
func (m Matching) ReadRules() (r Rules, err error) {
	if r.Entries, err = ReadFile(m.Rules, normalize.ReadEntries); err != nil {
		return r, err
	}
	r.Table = normalize.Options{Rules: normalize.InForce(r.Entries), NoDefaults: m.NoDefaultRules}
	if r.Normalizer, err = normalize.New(r.Table); err != nil {
		return r, fmt.Errorf("%s: %w", m.Rules, err)
	}
	return r, nil
}

// Options returns the settings as package match takes them, without decisions.
func (m Matching) Options(rules Rules) match.Options {
	return match.Options{Normalizer: rules.Normalizer, Brandless: m.Brandless, Titles: m.Titles, Preferred: m.Prefer}
}

// Normalizer reads and compiles the rule table.
func (m Matching) Normalizer() (*normalize.Normalizer, error) {
	rules, err := m.ReadRules()
	return rules.Normalizer, err
}

// Learning returns the options under which more rules are learned.
func (r Rules) Learning() learn.Options {
	opts := learn.OptionsOf(r.Entries)
	opts.Table = r.Table
	return opts
}

// ReadFile applies read to a file, and names the file in errors. No name gives the zero value.
func ReadFile[T any](name string, read func(io.Reader) (T, error)) (value T, err error) {
	if name == "" {
		return value, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return value, err
	}
	if value, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, errors.Join(err, file.Close())
}
