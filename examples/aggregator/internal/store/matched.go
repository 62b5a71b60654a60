package store

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// byIndex keeps the planner from reading a whole table for each of many lots.
const byIndex = `SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL enable_seqscan = off`

// Normalizer returns the stored rule table.
func (s *Store) Normalizer(ctx context.Context) (*normalize.Normalizer, error) {
	opts, err := s.matchOptions(ctx, s.Pool)
	return opts.Normalizer, err
}

// matchOptionsWithDecisions returns all that matching goes by.
func (s *Store) matchOptionsWithDecisions(ctx context.Context, q Querier) (opts match.Options, err error) {
	if opts, err = s.matchOptions(ctx, q); err == nil {
		opts.Decisions, err = storedDecisions(ctx, q)
	}
	return opts, err
}

// listedRows returns those of some offers that are listed, with their backfilled barcodes.
func listedRows(ctx context.Context, q Querier, offers refs) (rows []feed.Row, err error) {
	const named = `JOIN ` + namedOffers + ` USING (supplier, sku)`
	backfills, err := storedBackfills(ctx, q, `WHERE EXISTS (SELECT FROM backfills) AND (supplier, sku) IN (
		SELECT supplier, unnest(ARRAY[sku, other_sku]) FROM offers `+named+`)`, offers.suppliers, offers.skus)
	if err != nil {
		return nil, err
	}
	for row, err := range backfills.Apply(offerRows(ctx, q, named+` WHERE listed`, offers.suppliers, offers.skus)) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// A lastMatch is what is stored of an offer's last match. A delisted offer keeps it.
type lastMatch struct {
	match.Assignment
	keys []int64
}

// lastMatches reads the assignments a that a join or a condition picks.
func lastMatches(ctx context.Context, q Querier, which string, args ...any) ([]lastMatch, error) {
	rows, _ := q.Query(ctx, `SELECT a.supplier, a.sku, a.product, a.keys, a.part_brand, a.part_mpn, a.part_condition FROM assignments a `+which, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (m lastMatch, err error) {
		err = row.Scan(&m.Supplier, &m.SKU, &m.Product, &m.keys, &m.Part.Brand, &m.Part.MPN, &m.Part.Condition)
		return m, err
	})
}

func lastMatchesOf(ctx context.Context, q Querier, offers refs) ([]lastMatch, error) {
	return lastMatches(ctx, q, `JOIN `+namedOffers+` USING (supplier, sku)`, offers.suppliers, offers.skus)
}

// convertKeys goes between the library's keys and PostgreSQL's signed numbers.
func convertKeys[To, From match.LinkKey | int64](keys []From) []To {
	converted := make([]To, len(keys))
	for i, key := range keys {
		converted[i] = To(key)
	}
	return converted
}

// scanned streams a query's rows, each scanned into targets and then made into a value.
func scanned[T any](ctx context.Context, q Querier, targets []any, value func() (T, error), sql string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
		defer rows.Close()
		for rows.Next() && rows.Scan(targets...) == nil {
			if !yield(value()) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(*new(T), err)
		}
	}
}

func offerRows(ctx context.Context, q Querier, where string, args ...any) iter.Seq2[feed.Row, error] {
	var s rowScanner
	return scanned(ctx, q, s.targets(), s.result, `SELECT `+rowColumns+` FROM offers o `+where, args...)
}
