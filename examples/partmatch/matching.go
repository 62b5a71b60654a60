package main

import (
	"errors"
	"io/fs"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/config"
)

// matching is the inputs of a run, and the flags that say how to match them.
type matching struct {
	*inputs
	learn *bool
	// mayLackDecisions is for a run that is about to make the decisions file.
	mayLackDecisions bool

	opts match.Options
}

func newMatching(f *flags) *matching {
	m := &matching{inputs: f.inputs()}
	f.rules(&m.given.Matching)
	f.BoolVar(&m.given.Brandless, "brandless", false, "let a row with no brand join by its number, where at most one brand has it")
	f.BoolVar(&m.given.Titles, "titles", false, "look for the part number in the title of a row that has none")
	f.StringVar(&m.given.Decisions, "decisions", "", "obey this CSV `FILE`: a review file with its decision column filled in")
	m.learn = f.Bool("learn", false, "learn where each supplier keeps its numbers and brands, and its codes; apply the sure rules")
	return m
}

// prepare reads all but the feeds, and sets opts.
func (m *matching) prepare(paths []string) (config.Rules, error) {
	if err := m.plan(paths); err != nil {
		return config.Rules{}, err
	}
	rules, err := m.rules()
	if err != nil {
		return config.Rules{}, err
	}
	decisions, err := m.settings.ReadDecisions()
	if isNewFile := m.mayLackDecisions && errors.Is(err, fs.ErrNotExist); err != nil && !isNewFile {
		return config.Rules{}, err
	}
	m.opts = m.settings.MatchOptions(rules, decisions)
	m.learns = *m.learn
	return rules, nil
}
