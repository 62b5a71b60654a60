package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// Settings are the parts of a config file that are stored, so that commands without one agree.
type Settings struct {
	Rules normalize.Options
	// Rejected rules are not suggested.
	Rejected  []normalize.Rule
	Brandless bool
	Titles    bool
	Prefer    string
	Decisions []match.Decision
	Backfills source.Backfills
	// MaxStockAge is by supplier. Zero means 48 hours.
	MaxStockAge map[string]time.Duration
}

// Configure stores settings, and asks for a match or a sweep if they call for one.
func (s *Store) Configure(ctx context.Context, settings Settings) error {
	for _, name := range slices.Sorted(maps.Keys(settings.MaxStockAge)) {
		if err := s.setMaxStockAge(ctx, name, cmp.Or(settings.MaxStockAge[name], 48*time.Hour)); err != nil {
			return err
		}
	}
	digest, err := settings.digest()
	if err != nil {
		return err
	}
	var same bool
	if err := s.Pool.QueryRow(ctx, `SELECT config_digest = $1 FROM matching`, digest).Scan(&same); err != nil || same {
		return err
	}
	return s.InMatchLock(ctx, func(tx pgx.Tx) error {
		b := &pgx.Batch{}
		b.Queue(`UPDATE matching SET config_digest = $1, no_default_rules = $2, brandless = $3, titles = $4, preferred = $5`,
			digest, settings.Rules.NoDefaults, settings.Brandless, settings.Titles, Text(settings.Prefer))
		b.Queue(`DELETE FROM rules`)
		b.Queue(`DELETE FROM decisions WHERE file_line > 0`)
		b.Queue(`DELETE FROM backfills WHERE from_file`)
		for _, r := range settings.Rules.Rules {
			b.Queue(`INSERT INTO rules VALUES ($1, $2, $3, $4)`, r.Kind, Text(r.Text), Text(r.Brand), Text(r.Supplier))
		}
		for _, r := range settings.Rejected {
			b.Queue(`INSERT INTO rules VALUES ($1, $2, $3, $4, 'rejected')`, r.Kind, Text(r.Text), Text(r.Brand), Text(r.Supplier))
		}
		for _, d := range settings.Decisions {
			queueDecision(b, d, nil)
		}
		for ref, saved := range settings.Backfills {
			b.Queue(saveBackfill, Text(ref.Supplier), Text(ref.SKU), Text(saved.MPN), saved.GTIN, Text(saved.URL), true)
		}
		if err := tx.SendBatch(ctx, b).Close(); err != nil {
			return err
		}
		if _, err := compileRules(ctx, tx); err != nil {
			return fmt.Errorf("the rules file contradicts an accepted rule (to withdraw that, serve without a config and open /rules): %w", err)
		}
		return s.requestFullMatch(ctx, tx)
	})
}

func (s *Store) setMaxStockAge(ctx context.Context, supplier string, age time.Duration) error {
	// Looking first keeps a command from waiting for another supplier's load.
	var same bool
	err := s.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM suppliers WHERE name = $1 AND max_stock_age = $2)`, supplier, age).Scan(&same)
	if err != nil || same {
		return err
	}
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `INSERT INTO suppliers (name, max_stock_age) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET max_stock_age = $2`, supplier, age); err != nil {
			return err
		}
		return s.announce(ctx, tx, nil, true)
	})
}

func (s Settings) digest() (string, error) {
	n, err := normalize.New(s.Rules)
	if err != nil {
		return "", err
	}
	var h hasher
	var backfills int64 // in any order
	for ref, b := range s.Backfills {
		backfills += h.text(ref.Supplier, ref.SKU, b.MPN, b.GTIN.String(), b.URL).sum()
	}
	for _, r := range s.Rejected {
		h.text(r.CSV())
	}
	return fmt.Sprintf("%x", uint64(h.text(n.Fingerprint(), fmt.Sprint(s.Brandless, s.Titles, s.Prefer, s.Decisions)).numbers(backfills).sum())), nil
}
