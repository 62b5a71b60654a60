package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/normalize"
)

// Settings are the parts of a config file that are stored, so that commands without one agree.
type Settings struct {
	postgres.Rules
	// Rejected rules are not suggested.
	Rejected  []normalize.Rule
	Decisions []match.Decision
	Backfills backfill.Saved
	// MaxStockAge is by supplier. Zero means 48 hours.
	MaxStockAge map[string]time.Duration
}

// Configure stores settings, and asks for a match or a sweep if they call for one.
func (s *Store) Configure(ctx context.Context, settings Settings) error {
	for _, name := range slices.Sorted(maps.Keys(settings.MaxStockAge)) {
		if err := s.Catalog.SetMaxStockAge(ctx, name, settings.MaxStockAge[name]); err != nil {
			return err
		}
	}
	digest := Digest(fmt.Sprint(settings.Rules, settings.Rejected, settings.Decisions, settings.Backfills))
	var same bool
	if err := s.Pool.QueryRow(ctx, `SELECT config_digest = $1 FROM settings`, digest).Scan(&same); err != nil || same {
		return err
	}
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		b := &pgx.Batch{}
		b.Queue(`UPDATE settings SET config_digest = $1, no_default_rules = $2, brandless = $3, titles = $4, preferred = $5, rules_version = rules_version + 1`,
			digest, settings.NoDefaults, settings.Brandless, settings.Titles, Text(settings.Prefer))
		b.Queue(`DELETE FROM rules`)
		for status, rules := range map[normalize.Status][]normalize.Rule{"": settings.Table, "rejected": settings.Rejected} {
			for _, r := range rules {
				b.Queue(`INSERT INTO rules VALUES ($1, $2, $3, $4, $5)`, r.Kind, Text(r.Text), Text(r.Brand), Text(r.Supplier), status)
			}
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		if err := s.ApplyRules(ctx, tx); err != nil {
			return fmt.Errorf("the rules file contradicts an accepted rule (to withdraw that, serve without a config and open /rules): %w", err)
		}
		if err := s.Catalog.On(tx).SetFileDecisions(ctx, settings.Decisions); err != nil {
			return err
		}
		return s.Catalog.On(tx).SetFileBackfills(ctx, settings.Backfills)
	})
}

// StoredRules returns the config's rules together with the learned ones that people have answered.
func StoredRules(ctx context.Context, q Querier) (learn.Options, error) {
	rows, _ := q.Query(ctx, `SELECT kind, text, brand, supplier, status FROM rules
		UNION ALL SELECT kind, text, brand, supplier, status FROM learned_rules ORDER BY 1, 2, 3, 4`)
	entries, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (e normalize.Entry, err error) {
		err = row.Scan(&e.Kind, &e.Text, &e.Brand, &e.Supplier, &e.Status)
		return e, err
	})
	if err != nil {
		return learn.Options{}, err
	}
	opts := learn.OptionsOf(entries)
	err = q.QueryRow(ctx, `SELECT no_default_rules, brandless, titles, preferred FROM settings`).
		Scan(&opts.Table.NoDefaults, &opts.Match.Brandless, &opts.Match.Titles, &opts.Match.Prefer)
	return opts, err
}

// ApplyRules gives the catalog the stored rules, unless they contradict each other.
func (s *Store) ApplyRules(ctx context.Context, tx pgx.Tx) error {
	stored, err := StoredRules(ctx, tx)
	if err != nil {
		return err
	}
	return s.Catalog.On(tx).SetRules(ctx, postgres.Rules{
		Table: stored.Table.Rules, NoDefaults: stored.Table.NoDefaults, Brandless: stored.Match.Brandless, Titles: stored.Match.Titles, Prefer: stored.Match.Prefer,
	})
}

// KeptCurrency returns the currency that an earlier release assumed for a supplier's prices, or "".
func (s *Store) KeptCurrency(ctx context.Context, supplier string) (currency string, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT coalesce(max(currency), '') FROM kept_currencies WHERE supplier = $1`, Text(supplier)).Scan(&currency)
	return currency, err
}
