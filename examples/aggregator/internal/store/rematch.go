package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/partmatch/partmatch/match"
)

// A match has two steps. One instance turns the offers that changed into batches of whole
// components (plan.go). Then any instance matches a batch and writes its products, in one
// transaction (batch.go). The next plan waits until no batch is left.

// A MatchJob has the catalog matched, if it needs to be.
type MatchJob struct{}

// Kind names the job in River's tables.
func (MatchJob) Kind() string { return "match" }

// InsertOpts chooses the queue.
func (MatchJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: "match", MaxAttempts: 3}
}

// A Summary describes the catalog, and the last match. It is stored as JSON.
type Summary struct {
	Offers   int            `json:"offers"`
	Products int            `json:"products"`
	ByTier   map[string]int `json:"by_tier"`
	Merges   int            `json:"merges"`
	Splits   int            `json:"splits"`
	// Written counts the assignments that were new or changed.
	Written int `json:"written"`
}

func (s Summary) String() string {
	return fmt.Sprintf("%d offers in %d products: %d exact, %d verified, %d probable, %d with one supplier; %d merges, %d splits",
		s.Offers, s.Products, s.ByTier["exact"], s.ByTier["verified"], s.ByTier["probable"], s.ByTier["none"], s.Merges, s.Splits)
}

// add takes in what one batch changed.
func (s *Summary) add(change Summary) {
	if s.ByTier == nil {
		s.ByTier = map[string]int{}
	}
	for tier := range match.Exact + 1 {
		s.ByTier[tier.String()] += change.ByTier[tier.String()]
		s.Products += change.ByTier[tier.String()]
	}
	s.Merges += change.Merges
	s.Splits += change.Splits
	s.Written += change.Written
}

// refs are offers as SQL takes them, in two arrays.
type refs struct{ suppliers, skus []string }

// namedOffers is the table of the refs in the first two arguments.
const namedOffers = `unnest($1::text[], $2::text[]) AS named(supplier, sku)`

func refsOf(offers []match.Ref) (r refs) {
	for _, offer := range offers {
		r.suppliers = append(r.suppliers, offer.Supplier)
		r.skus = append(r.skus, offer.SKU)
	}
	return r
}

// requestMatch has some offers matched again once tx commits.
func (s *Store) requestMatch(ctx context.Context, tx pgx.Tx, offers []match.Ref) error {
	if len(offers) == 0 {
		return nil
	}
	slices.SortFunc(offers, match.Ref.Compare) // so that batches read their indexes in order
	for lot := range slices.Chunk(offers, batchSize) {
		r := refsOf(lot)
		if _, err := tx.Exec(ctx, `INSERT INTO unmatched VALUES ($1, $2)`, r.suppliers, r.skus); err != nil {
			return err
		}
	}
	return s.Enqueue(ctx, tx, MatchJob{})
}

// withoutLoneOffers leaves out the SKUs that share no link key, whose prices no match would read.
// It leaves out none while a match is due or under way, since that may bring them a partner.
func withoutLoneOffers(ctx context.Context, tx pgx.Tx, supplier string, skus []string) ([]string, error) {
	if len(skus) == 0 {
		return nil, nil
	}
	// With this lock, the next match starts only after tx has ended, and so sees its prices.
	var isQuiet bool
	if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock_shared(hashtextextended($1, 0))`, matchLock).Scan(&isQuiet); err != nil || !isQuiet {
		return skus, err
	}
	return Column[string](ctx, tx, `SELECT sku FROM unnest($2::text[]) sku WHERE `+matchIsDue+` UNION
		SELECT sku FROM assignments a WHERE supplier = $1 AND sku IN (SELECT unnest($2::text[]))
			AND EXISTS (SELECT FROM link_keys l WHERE l.key = ANY(a.keys) AND (l.supplier, l.sku) <> (a.supplier, a.sku))`, supplier, skus)
}

// requestFullMatch is for a transaction that holds the match lock.
func (s *Store) requestFullMatch(ctx context.Context, tx pgx.Tx) error {
	// Batches that were cut under other rules may not be whole components now.
	if _, err := tx.Exec(ctx, `DELETE FROM batches; INSERT INTO requests (task) VALUES ('match'), ('`+learnTask+`')`); err != nil {
		return err
	}
	return s.Enqueue(ctx, tx, MatchJob{})
}

const matchLock = "match"

// InMatchLock runs a transaction during which no product changes.
func (s *Store) InMatchLock(ctx context.Context, do func(pgx.Tx) error) error {
	return s.Locked(ctx, matchLock, func(conn *pgx.Conn) error { return pgx.BeginFunc(ctx, conn, do) })
}

// matchIsDue is an SQL condition.
const matchIsDue = `(EXISTS (SELECT FROM requests WHERE task = 'match') OR EXISTS (SELECT FROM unmatched) OR EXISTS (SELECT FROM batches))`

// MatchIsDue reports whether the products have yet to take in some change.
func (s *Store) MatchIsDue(ctx context.Context) (due bool, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT `+matchIsDue).Scan(&due)
	return due, err
}

// isOutdated is true if the stored keys or products were made by other rules, as those of an older version are.
func isOutdated(ctx context.Context, q Querier, opts match.Options) (outdated bool, err error) {
	opts.Decisions = nil // a Linker would file each one, and its fingerprint leaves them out
	err = q.QueryRow(ctx, `SELECT matched_at IS NOT NULL AND (fingerprint, link_fingerprint) <> ($1, $2) FROM matching`,
		opts.Normalizer.Fingerprint(), match.NewLinker(opts).Fingerprint()).Scan(&outdated)
	return outdated, err
}

func (s *Store) needsMatch(ctx context.Context, q Querier) (needed bool, err error) {
	if err := q.QueryRow(ctx, `SELECT `+matchIsDue).Scan(&needed); err != nil || needed {
		return needed, err
	}
	opts, err := s.matchOptions(ctx, q)
	if err != nil {
		return false, err
	}
	return isOutdated(ctx, q, opts)
}

// Rematch brings the products up to date with all that was committed before it. It returns nil if they were.
func (s *Store) Rematch(ctx context.Context) (*Summary, error) {
	if needed, err := s.needsMatch(ctx, s.Pool); err != nil || !needed {
		return nil, err
	}
	// The first step finishes what an earlier plan left, and the second what the new one has.
	for _, then := range []func(context.Context, pgx.Tx) error{s.plan, nil} {
		if err := s.finishBatches(ctx, then); err != nil {
			return nil, fmt.Errorf("matching: %w", err)
		}
	}
	summary := new(Summary)
	return summary, s.Pool.QueryRow(ctx, `SELECT summary FROM matching`).Scan(summary)
}

// finishBatches works and waits until no batch is left. It calls then at that moment, in the match lock.
func (s *Store) finishBatches(ctx context.Context, then func(context.Context, pgx.Tx) error) error {
	for left := true; left; {
		if err := s.matchFreeBatches(ctx); err != nil {
			return err
		}
		err := s.Locked(ctx, matchLock, func(conn *pgx.Conn) error {
			return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
				if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM batches)`).Scan(&left); err != nil || left || then == nil {
					return err
				}
				return then(ctx, tx)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) matchFreeBatches(ctx context.Context) error {
	const workers = 2 // so that one can work while the other waits for the server
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			for {
				if found, err := s.MatchBatch(ctx); err != nil || !found {
					return err
				}
			}
		})
	}
	return group.Wait()
}
