package postgres

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/match"
)

const recordColumns = `number, ended_at, id, tier, condition, brand, mpn, title, suppliers, skus, data`

// copyRecord takes when the id ended, if it had before this match.
func (s *store) copyRecord(to *copier, w *match.Write, number uint32, endedAt time.Time) error {
	err := to.row()
	to.integer(int32(number))
	if len(w.Offers) == 0 {
		to.timeOrNull(cmp.Or(endedAt, time.Now()))
		to.text(w.ID)
		to.null()
	} else {
		to.null()
		to.text(w.ID)
		to.text(w.Tier.String())
		s.summary.ByTier[w.Tier.String()]++
	}
	to.text(string(w.Condition))
	to.text(w.Brand)
	to.text(w.MPN)
	to.text(w.Title)
	to.array(pgtype.TextOID, len(w.Offers), func(i int) { to.text(w.Offers[i].Supplier) })
	to.array(pgtype.TextOID, len(w.Offers), func(i int) { to.text(w.Offers[i].SKU) })
	to.text(w.Data)
	s.summary.Written += len(w.Offers)
	return err
}

// nextNumber is for a new record. None is ever deleted, so the numbers have no gaps.
func (s *store) nextNumber() uint32 {
	s.count++
	return uint32(s.count - 1)
}

func (s *store) Put(ctx context.Context, writes []match.Write) error {
	s.read = map[uint32]match.Record{}
	// A bulk load leaves the table in this order, so each of its pages is then visited once.
	slices.SortFunc(writes, func(a, b match.Write) int { return a.First.Compare(b.First) })
	// The keys are compared while the server writes the records.
	var gained, lost []posting
	var comparing sync.WaitGroup
	comparing.Go(func() { gained, lost = compareKeys(writes) })
	numbers := make([]uint32, len(writes))
	err := s.updateRecords(ctx, writes, numbers)
	if err == nil {
		err = s.addRecords(ctx, writes, numbers)
	}
	if comparing.Wait(); err != nil {
		return err
	}
	for _, postings := range [][]posting{gained, lost} {
		for i := range postings {
			postings[i].number = numbers[postings[i].number]
		}
		slices.SortFunc(postings, comparePostings)
	}
	for i := range writes {
		s.change.Written, s.change.Placed = append(s.change.Written, writes[i].ID), append(s.change.Placed, writes[i].Offers...)
	}
	return s.refile(ctx, gained, lost)
}

// updateRecords writes those that are stored already, and fills in their numbers. No index has a
// column that changes, so the server can mostly put the new version beside the old.
func (s *store) updateRecords(ctx context.Context, writes []match.Write, numbers []uint32) error {
	if !slices.ContainsFunc(writes, func(w match.Write) bool { return !w.IsNew }) {
		return nil
	}
	if err := s.script(ctx, `CREATE TEMP TABLE staged_records (LIKE catalog.records)`); err != nil {
		return err
	}
	to := s.startCopy(ctx, `pg_temp.staged_records`, recordColumns, false)
	for place := range writes { // which stands in for the number
		if !writes[place].IsNew && s.copyRecord(to, &writes[place], uint32(place), time.Time{}) != nil {
			break
		}
	}
	if err := to.close(); err != nil {
		return err
	}
	var place, number int32
	var formerTier pgtype.Text
	// There is one partition, so a ctid names one row.
	err := s.each(ctx, []any{&place, &number, &formerTier}, func() error {
		if numbers[place] = uint32(number); formerTier.Valid {
			s.summary.ByTier[formerTier.String]--
		}
		return nil
	}, `UPDATE catalog.records r SET (ended_at, tier, condition, brand, mpn, title, suppliers, skus, data) = (
			CASE WHEN n.tier IS NULL THEN coalesce(r.ended_at, n.ended_at) END, n.tier, n.condition, n.brand, n.mpn, n.title, n.suppliers, n.skus, n.data)
		FROM pg_temp.staged_records n, LATERAL (SELECT ctid AS at, tier FROM catalog.records WHERE id = n.id LIMIT 1) former
		WHERE r.ctid = former.at RETURNING n.number, r.number, former.tier`)
	if err != nil {
		return err
	}
	return s.script(ctx, `DROP TABLE pg_temp.staged_records`)
}

func (s *store) addRecords(ctx context.Context, writes []match.Write, numbers []uint32) error {
	to := s.startCopy(ctx, `catalog.records`, recordColumns, false)
	for i := range writes {
		if !writes[i].IsNew {
			continue
		}
		if numbers[i] = s.nextNumber(); s.copyRecord(to, &writes[i], numbers[i], time.Time{}) != nil {
			break
		}
	}
	return to.close()
}

// compareKeys gives each posting the place of its write for a number.
func compareKeys(writes []match.Write) (gained, lost []posting) {
	for i := range writes {
		if w := &writes[i]; !w.KeepsItsKeys {
			before := w.FormerKeys()
			gained, lost = appendMissing(gained, w.Keys, before, i), appendMissing(lost, before, w.Keys, i)
		}
	}
	return gained, lost
}

// appendMissing appends those of some keys that others lacks.
func appendMissing(dst []posting, some, others []match.Key, place int) []posting {
	for _, key := range some {
		if _, found := slices.BinarySearch(others, key); !found {
			dst = append(dst, postingOf(key, uint32(place)))
		}
	}
	return dst
}

// Replace fills new partitions beside the ones in use, indexes them, and then swaps them in.
func (s *store) Replace(ctx context.Context, lots iter.Seq[[]match.Write]) error {
	s.read = map[uint32]match.Record{}
	endedAt, err := s.whenIDsEnded(ctx)
	if err != nil {
		return err
	}
	// The partitions' names end in 0 and 1 by turns.
	old, err := value[int](ctx, s.Catalog, `SELECT right(relname, 1)::integer FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = $1::text::regclass`, s.schema+".records")
	if err != nil {
		return err
	}
	records, keys := fmt.Sprint(`catalog.records_`, 1-old), fmt.Sprint(`catalog.key_pages_`, 1-old)
	if err := s.script(ctx, `CREATE TABLE `+records+` (LIKE catalog.records) WITH (fillfactor = 85); CREATE TABLE `+keys+` (LIKE catalog.key_pages)`); err != nil {
		return err
	}
	s.count, s.summary.ByTier, s.change.IsBulk = 0, map[string]int{}, true
	postings, err := s.fill(ctx, records, lots, endedAt)
	if err != nil {
		return err
	}
	// The keys are sorted while the server makes its indexes.
	var sorting sync.WaitGroup
	sorting.Go(postings.sort)
	err = s.script(ctx, `SET LOCAL maintenance_work_mem = '256MB'; ALTER TABLE `+records+` ADD PRIMARY KEY (id); CREATE INDEX ON `+records+` (number)`)
	if sorting.Wait(); err == nil {
		to := s.startCopy(ctx, keys, pageColumns, true)
		_ = to.pages(cut(posting{}, postings.all, pageFill)) // close says why it failed
		err = to.close()
	}
	if err == nil {
		err = s.script(ctx, `ALTER TABLE `+keys+` ADD PRIMARY KEY (floor_key, floor_number)`)
	}
	if err != nil {
		return err
	}
	return s.swap(ctx, fmt.Sprintf(`DROP TABLE catalog.records_%d, catalog.key_pages_%[1]d;
		ALTER TABLE catalog.records ATTACH PARTITION %s DEFAULT; ALTER TABLE catalog.key_pages ATTACH PARTITION %s DEFAULT`, old, records, keys))
}

func (s *store) whenIDsEnded(ctx context.Context) (map[string]time.Time, error) {
	endedAt := map[string]time.Time{}
	var id string
	var at time.Time
	return endedAt, s.each(ctx, []any{&id, &at}, func() error {
		endedAt[id] = at
		return nil
	}, `SELECT id, ended_at FROM catalog.records WHERE tier IS NULL`)
}

// fill copies records into a new table, and returns their rare keys.
func (s *store) fill(ctx context.Context, table string, lots iter.Seq[[]match.Write], endedAt map[string]time.Time) (*loader, error) {
	postings := new(loader)
	to := s.startCopy(ctx, table, recordColumns, true)
	for writes := range lots {
		for i := range writes {
			w, number := &writes[i], s.nextNumber()
			if s.copyRecord(to, w, number, endedAt[w.ID]) != nil {
				return nil, to.close()
			}
			for _, key := range w.Keys {
				postings.add(key, number)
			}
		}
	}
	return postings, to.close()
}

// swap waits for the readers that are under way. It waits in short turns, since new ones queue behind it.
func (s *store) swap(ctx context.Context, script string) error {
	const pause = 500 * time.Millisecond
	for {
		err := s.briefly(ctx, "200ms", func(c *Catalog) error {
			return c.script(ctx, `LOCK catalog.records, catalog.key_pages IN ACCESS EXCLUSIVE MODE; `+script)
		})
		if !isLockTimeout(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
