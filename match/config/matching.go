package config

import (
	"fmt"
	"io"
	"os"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/normalize"
)

// Matching is the settings that apply to all suppliers. The zero value is the default.
type Matching struct {
	// These name files, and may be blank.
	Rules     string `toml:"rules"`
	Decisions string `toml:"decisions"`
	Backfills string `toml:"backfills"`

	NoDefaultRules bool `toml:"no_default_rules"`
	// These are those of match.Options.
	Brandless bool   `toml:"brandless"`
	Titles    bool   `toml:"titles"`
	Prefer    string `toml:"prefer"`
}

// Rules are a rule file, read and compiled.
type Rules struct {
	// Entries have the doubtful and the rejected rules too.
	Entries []normalize.Entry
	// Learn has the rules in force as its Table, and the rejected ones.
	Learn      learn.Options
	Normalizer *normalize.Normalizer
}

// ReadRules reads the rule file, which may be a pipe.
func (m Matching) ReadRules() (r Rules, err error) {
	if r.Entries, err = readFile(m.Rules, normalize.ReadEntries); err != nil {
		return r, err
	}
	r.Learn = learn.OptionsOf(r.Entries)
	r.Learn.Table.NoDefaults = m.NoDefaultRules
	if r.Normalizer, err = normalize.New(r.Learn.Table); err != nil {
		return r, fmt.Errorf("%s: %w", m.Rules, err)
	}
	return r, nil
}

// ReadDecisions reads the decisions file, which may be CSV or a workbook.
func (m Matching) ReadDecisions() ([]match.Decision, error) {
	return readFile(m.Decisions, report.ReadDecisions)
}

// ReadBackfills reads the backfills file.
func (m Matching) ReadBackfills() (backfill.Saved, error) {
	return readFile(m.Backfills, backfill.Read)
}

// MatchOptions returns the settings as package match takes them.
func (m Matching) MatchOptions(rules Rules, decisions []match.Decision) match.Options {
	return match.Options{Normalizer: rules.Normalizer, Brandless: m.Brandless, Titles: m.Titles, Prefer: m.Prefer, Decisions: decisions}
}

// readFile gives the zero value for a blank name.
func readFile[T any](name string, read func(io.Reader) (T, error)) (none T, _ error) {
	if name == "" {
		return none, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return none, err
	}
	defer file.Close()
	content, err := read(file)
	if err != nil {
		return none, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
