package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/examples/aggregator/internal/channel"
	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match/config"
)

// settings are the config file, which extends that of partmatch.
type settings struct {
	config.Matching
	Suppliers map[string]fetch.Supplier `toml:"suppliers"`
	Guard     guard.Config              `toml:"guard"`
	Channels  map[string]channel.Config `toml:"channels"`
}

// A command has the flags that all commands share.
type command struct {
	*cli.Flags
	program
	configFile, dataDir string
	settings
}

func (p program) newCommand(c cli.Console, synopsis, about string) *command {
	cmd := &command{Flags: cli.NewFlags(c, synopsis, about), program: p, settings: settings{Guard: guard.Defaults(), Channels: map[string]channel.Config{}}}
	cmd.StringVar(&cmd.configFile, "config", p.getenv("AGGREGATOR_CONFIG"), "TOML `FILE` of suppliers, rules and channels (or set AGGREGATOR_CONFIG)")
	cmd.StringVar(&cmd.dataDir, "data", cmp.Or(p.getenv("AGGREGATOR_DATA"), "aggregator-data"), "`FOLDER` of the private database, used without DATABASE_URL (or set AGGREGATOR_DATA)")
	return cmd
}

// parse reads the flags and the config file, and returns the one argument that a command may take.
func (cmd *command) parse(args []string, takesFile bool) (file string, err error) {
	if args, err = cmd.Arguments(args); err != nil {
		return "", err
	}
	if takesFile && len(args) > 0 {
		file, args = args[0], args[1:]
	}
	if len(args) > 0 {
		return "", cmd.Misuse(fmt.Sprintf("unexpected argument %q", args[0]))
	}
	if cmd.configFile == "" {
		return file, nil
	}
	if err := config.Decode(cmd.configFile, &cmd.settings); err != nil {
		return "", err
	}
	if err := cmd.prepare(); err != nil {
		return "", fmt.Errorf("%s: %w", cmd.configFile, err)
	}
	return file, nil
}

func (cmd *command) prepare() error {
	config.ResolvePaths(cmd.configFile, &cmd.Rules, &cmd.Decisions, &cmd.Backfills)
	for _, name := range slices.Sorted(maps.Keys(cmd.Suppliers)) {
		s := cmd.Suppliers[name]
		if err := cmp.Or(postgres.CheckName(name), s.Prepare(cmd.configFile)); err != nil {
			return fmt.Errorf("supplier %s: %w", name, err)
		}
		s.Getenv = cmd.getenv
		cmd.Suppliers[name] = s
	}
	for name, c := range cmd.Channels {
		config.ResolvePaths(cmd.configFile, &c.CAFile)
		c.Getenv = cmd.getenv
		cmd.Channels[name] = c
	}
	return cmd.Guard.Validate()
}

// withStore opens the database for do.
func (cmd *command) withStore(ctx context.Context, do func(*store.Store) error) error {
	return cmd.useStore(ctx, database{cmd.getenv("DATABASE_URL"), cmd.dataDir, cmd.Guard.Rule()}, do)
}

// configure stores the config file's rules and limits. Without a file, the stored ones stand.
func (cmd *command) configure(ctx context.Context, db *store.Store) error {
	if cmd.configFile == "" {
		return nil
	}
	s := store.Settings{Rules: postgres.Rules{Brandless: cmd.Brandless, Titles: cmd.Titles, Prefer: cmd.Prefer}, MaxStockAge: map[string]time.Duration{}}
	for name, supplier := range cmd.Suppliers {
		s.MaxStockAge[name] = supplier.MaxStockAge.Duration
	}
	var errs [3]error
	var rules config.Rules
	rules, errs[0] = cmd.ReadRules()
	s.Table, s.NoDefaults, s.Rejected = rules.Learn.Table.Rules, rules.Learn.Table.NoDefaults, rules.Learn.Rejected
	s.Decisions, errs[1] = cmd.ReadDecisions()
	s.Backfills, errs[2] = cmd.ReadBackfills()
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return db.Configure(ctx, s)
}
