package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

//go:embed migrations/*.sql
var migrations embed.FS

// The library makes its tables once the first of these steps has freed their names. It is given the old ids after the second.
const (
	roomIsMade     = 9
	catalogIsMoved = 10
)

// migrate also opens the catalog, in the same schema as the other tables. Each step can be taken again after a crash.
func (s *Store) migrate(ctx context.Context, opts postgres.Options) error {
	queue, err := rivermigrate.New(riverpgxv5.New(s.Pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = queue.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return fmt.Errorf("migrating the job tables: %w", err)
	}
	files, _ := fs.Sub(migrations, "migrations") // it is embedded
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(s.Pool), files)
	if err != nil {
		return err
	}
	defer provider.Close()
	if _, err := provider.UpTo(ctx, roomIsMade); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	} else if stored > known {
		return fmt.Errorf("the database has schema version %d, and this program knows only %d; upgrade the program", stored, known)
	}
	if err := s.Pool.QueryRow(ctx, `SELECT current_schema()`).Scan(&opts.Schema); err != nil {
		return err
	}
	if s.Catalog, err = postgres.Open(ctx, s.Pool, opts); err != nil || stored == known {
		return err
	}
	if _, err = provider.UpTo(ctx, catalogIsMoved); err == nil && stored <= catalogIsMoved {
		s.isMigrating = true
		err = s.keepOldIDs(ctx)
		s.isMigrating = false
	}
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err == nil && stored > 0 { // references get their parts before any new file can recycle a SKU
		_, err = s.Match(ctx)
	}
	if err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	return nil
}

func (s *Store) keepOldIDs(ctx context.Context) error {
	var hasOffers bool
	if err := s.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM offers)`).Scan(&hasOffers); err != nil {
		return err
	}
	if err := pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error { return s.ApplyRules(ctx, tx) }); err != nil || !hasOffers {
		return err
	}
	var a match.Assignment
	var tier string
	targets := []any{&a.Supplier, &a.SKU, &a.Product, &a.Part.Brand, &a.Part.MPN, &a.Part.Condition, &a.Successor, &tier, &a.Part.Pack}
	ledger := Scanned(ctx, s.Pool, targets, func() (match.Assignment, error) {
		err := a.Tier.UnmarshalText([]byte(tier))
		return a, err
	}, `SELECT supplier, sku, product, part_brand, part_mpn, part_condition, '', tier, inferred_pack FROM assignments
		UNION ALL SELECT supplier COLLATE "C", '', id, brand, mpn, condition, successor, 'none', 0 FROM ids`)
	_, err := s.Catalog.KeepIDs(ctx, ledger)
	return err
}
