package postgres

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/match"
)

const recordColumns = `id, ended_at, tier, condition, brand, mpn, title, suppliers, skus, common, data`

// A filedKey is a row of record_keys. id is a place in a list of ids, which keeps millions of them small.
type filedKey struct {
	key match.Key
	id  uint32
}

// splitKeys takes keys in rising order.
func splitKeys(keys []match.Key) (rare, common []match.Key) {
	at, _ := slices.BinarySearchFunc(keys, true, func(key match.Key, _ bool) int {
		if key.IsCommon() {
			return 0
		}
		return -1
	})
	return keys[:at], keys[at:]
}

// copyRecord takes when some ids ended, of those that had before this match.
func (s *store) copyRecord(to *copier, w *match.Write, endedAt map[string]time.Time) error {
	err := to.row()
	to.text(w.ID)
	if len(w.Offers) == 0 {
		to.timeOrNull(cmp.Or(endedAt[w.ID], time.Now()))
		to.null()
	} else {
		to.null()
		to.text(w.Tier.String())
		s.countTier(w.Tier.String(), 1)
	}
	to.text(string(w.Condition))
	to.text(w.Brand)
	to.text(w.MPN)
	to.text(w.Title)
	to.array(pgtype.TextOID, len(w.Offers), func(i int) { to.text(w.Offers[i].Supplier) })
	to.array(pgtype.TextOID, len(w.Offers), func(i int) { to.text(w.Offers[i].SKU) })
	_, common := splitKeys(w.Keys)
	to.keys(common)
	to.text(w.Data)
	s.count++
	s.summary.Written += len(w.Offers)
	return err
}

func (s *store) countTier(tier string, more int) {
	if s.summary.ByTier == nil {
		s.summary.ByTier = map[string]int{}
	}
	s.summary.ByTier[tier] += more
}

func (s *store) Put(ctx context.Context, writes []match.Write) error {
	clear(s.read)
	slices.SortFunc(writes, func(a, b match.Write) int { return cmp.Compare(a.ID, b.ID) }) // which is the order of the index
	if err := s.amend(ctx, writes); err != nil {
		return err
	}
	writes = slices.DeleteFunc(writes, func(w match.Write) bool { return w.KeepsItsKeys })
	// The keys are worked out while the server writes the records.
	var gained, lost []filedKey
	compared := make(chan struct{})
	go func() {
		defer close(compared)
		gained, lost = compareKeys(writes)
	}()
	err := s.rewriteRecords(ctx, writes)
	if <-compared; err != nil {
		return err
	}
	return s.refile(ctx, writes, gained, lost)
}

func (s *store) amend(ctx context.Context, writes []match.Write) error {
	var ids []string
	var data [][]byte
	for i := range writes {
		if w := &writes[i]; w.KeepsItsKeys {
			ids, data = append(ids, w.ID), append(data, []byte(w.Data))
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return s.exec(ctx, `UPDATE catalog.records r SET data = amended FROM unnest($1::text[], $2::bytea[]) AS a (named_id, amended) WHERE id = named_id`, ids, data)
}

func (s *store) rewriteRecords(ctx context.Context, writes []match.Write) error {
	var stored []string
	for i := range writes {
		w := &writes[i]
		if !w.IsNew() {
			stored = append(stored, w.ID)
		}
		for _, offer := range w.Offers {
			s.change.Placed = append(s.change.Placed, Placement{offer, w.ID})
		}
	}
	endedAt := map[string]time.Time{}
	var id string
	var tier pgtype.Text
	var ended pgtype.Timestamptz
	err := s.each(ctx, []any{&id, &tier, &ended}, func() error {
		if s.count--; tier.Valid {
			s.countTier(tier.String, -1)
		} else {
			endedAt[id] = ended.Time
		}
		return nil
	}, `DELETE FROM catalog.records WHERE id = ANY($1) RETURNING id, tier, ended_at`, stored)
	if err != nil {
		return err
	}
	to := s.startCopy(ctx, `catalog.records`, recordColumns, false)
	for i := 0; i < len(writes) && s.copyRecord(to, &writes[i], endedAt) == nil; {
		i++
	}
	return to.close()
}

// compareKeys returns rare keys in their order, each with the place of its write.
func compareKeys(writes []match.Write) (gained, lost []filedKey) {
	for i := range writes {
		now, _ := splitKeys(writes[i].Keys)
		before, _ := splitKeys(writes[i].FormerKeys())
		gained, lost = appendMissing(gained, now, before, i), appendMissing(lost, before, now, i)
	}
	sortKeys(gained)
	sortKeys(lost)
	return gained, lost
}

// appendMissing appends those of some keys that others lacks.
func appendMissing(dst []filedKey, some, others []match.Key, id int) []filedKey {
	for _, key := range some {
		if _, found := slices.BinarySearch(others, key); !found {
			dst = append(dst, filedKey{key, uint32(id)})
		}
	}
	return dst
}

func sortKeys(keys []filedKey) {
	slices.SortFunc(keys, func(a, b filedKey) int { return cmp.Compare(a.key, b.key) })
}

func (s *store) refile(ctx context.Context, writes []match.Write, gained, lost []filedKey) error {
	keys, ids := make([]int64, len(lost)), make([]string, len(lost))
	for i, k := range lost {
		keys[i], ids[i] = int64(k.key), writes[k.id].ID
	}
	// There is one partition, so a ctid names one row.
	err := s.exec(ctx, `DELETE FROM catalog.record_keys WHERE ctid = ANY (ARRAY (
		SELECT (SELECT ctid FROM catalog.record_keys WHERE (key, id) = (lost_key, lost_id)) FROM unnest($1::bigint[], $2::text[]) AS l (lost_key, lost_id)))`, keys, ids)
	if err != nil {
		return err
	}
	return s.copyKeys(ctx, `catalog.record_keys`, false, slices.Values(gained), func(id uint32) string { return writes[id].ID })
}

func (s *store) copyKeys(ctx context.Context, table string, freeze bool, keys iter.Seq[filedKey], idOf func(uint32) string) error {
	to := s.startCopy(ctx, table, `key, id`, freeze)
	for k := range keys {
		err := to.row()
		to.bigint(int64(k.key))
		if to.text(idOf(k.id)); err != nil {
			break
		}
	}
	return to.close()
}

// Replace fills new partitions beside the ones in use, indexes them, and then swaps them in.
func (s *store) Replace(ctx context.Context, lots iter.Seq[[]match.Write]) error {
	clear(s.read)
	endedAt, err := s.whenIDsEnded(ctx)
	if err != nil {
		return err
	}
	old, err := value[int](ctx, s.Catalog, `SELECT CASE WHEN EXISTS (SELECT FROM pg_class WHERE relnamespace = $1::text::regnamespace AND relname = 'records_0') THEN 0 ELSE 1 END`, s.schema)
	if err != nil {
		return err
	}
	records, keys := fmt.Sprint(`catalog.records_`, 1-old), fmt.Sprint(`catalog.record_keys_`, 1-old)
	if err := s.script(ctx, `CREATE TABLE `+records+` (LIKE catalog.records); CREATE TABLE `+keys+` (LIKE catalog.record_keys)`); err != nil {
		return err
	}
	s.count, s.summary.ByTier, s.change.IsBulk = 0, nil, true
	if err := s.fill(ctx, records, keys, lots, endedAt); err != nil {
		return err
	}
	err = s.script(ctx, `SET LOCAL maintenance_work_mem = '512MB'; ALTER TABLE `+records+` ADD PRIMARY KEY (id);
		CREATE INDEX ON `+records+` USING gin (common); ALTER TABLE `+keys+` ADD PRIMARY KEY (key, id)`)
	if err != nil {
		return err
	}
	return s.swap(ctx, fmt.Sprintf(`DROP TABLE catalog.records_%d, catalog.record_keys_%[1]d;
		ALTER TABLE catalog.records ATTACH PARTITION %s DEFAULT; ALTER TABLE catalog.record_keys ATTACH PARTITION %s DEFAULT`, old, records, keys))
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

func (s *store) fill(ctx context.Context, records, keys string, lots iter.Seq[[]match.Write], endedAt map[string]time.Time) error {
	var ids []string
	var filed [][]filedKey // a list for each lot, since one that grew would need twice the memory
	to := s.startCopy(ctx, records, recordColumns, true)
	for writes := range lots {
		var own []filedKey
		var err error
		for i := 0; i < len(writes) && err == nil; i++ {
			err = s.copyRecord(to, &writes[i], endedAt)
			rare, _ := splitKeys(writes[i].Keys)
			own, ids = appendMissing(own, rare, nil, len(ids)), append(ids, writes[i].ID)
		}
		if filed = append(filed, slices.Clone(own)); err != nil {
			break
		}
	}
	if err := to.close(); err != nil {
		return err
	}
	all := func(yield func(filedKey) bool) {
		for _, own := range filed {
			for _, k := range own {
				if !yield(k) {
					return
				}
			}
		}
	}
	return s.copyKeys(ctx, keys, true, all, func(id uint32) string { return ids[id] })
}

// swap waits for the readers that are under way. It waits in short turns, since new ones queue behind it.
func (s *store) swap(ctx context.Context, script string) error {
	const pause = 500 * time.Millisecond
	for {
		err := s.briefly(ctx, "200ms", func(c *Catalog) error {
			return c.script(ctx, `LOCK catalog.records, catalog.record_keys IN ACCESS EXCLUSIVE MODE; `+script)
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
