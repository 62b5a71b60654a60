package postgres

import (
	"context"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/match"
)

// A store is the match.Store for one operation. It reads each record once, however many keys lead to it.
type store struct {
	*Catalog
	read map[string]match.Record

	// A match fills in these.
	count   int
	summary Summary
	change  Change
}

func (c *Catalog) newStore() *store { return &store{Catalog: c, read: map[string]match.Record{}} }

func (s *store) Len(context.Context) (int, error) { return s.count, nil }

func (s *store) records(ctx context.Context, from string, args ...any) iter.Seq2[match.Record, error] {
	return stream(func(each func(match.Record) error) error {
		var r match.Record
		var data pgtype.DriverBytes
		return s.each(ctx, []any{&r.ID, &r.First.Supplier, &r.First.SKU, &data}, func() error {
			r.Data = string(data)
			return each(r)
		}, `SELECT id, coalesce(suppliers[1], ''), coalesce(skus[1], ''), data FROM `+from, args...)
	})
}

func (s *store) All(ctx context.Context) iter.Seq2[match.Record, error] {
	return s.records(ctx, `catalog.records`)
}

// namedRecords is the table r of the records whose ids are the first argument. The LIMIT keeps each a look-up by key.
const namedRecords = `unnest($1::text[]) AS named (named_id), LATERAL (SELECT * FROM catalog.records WHERE id = named_id LIMIT 1) r`

func (s *store) Get(ctx context.Context, ids []string) (records []match.Record, err error) {
	found, err := s.recordsOf(ctx, [][]string{ids})
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

// recordsOf turns lists of ids into lists of records.
func (s *store) recordsOf(ctx context.Context, lists [][]string) ([][]match.Record, error) {
	var missing []string
	for _, ids := range lists {
		for _, id := range ids {
			if _, isRead := s.read[id]; !isRead {
				missing = append(missing, storable(id))
			}
		}
	}
	if slices.Sort(missing); len(missing) > 0 {
		for r, err := range s.records(ctx, namedRecords, slices.Compact(missing)) {
			if err != nil {
				return nil, err
			}
			s.read[r.ID] = r
		}
	}
	records := make([][]match.Record, len(lists))
	for i, ids := range lists {
		for _, id := range ids {
			if r, exists := s.read[id]; exists {
				records[i] = append(records[i], r)
			}
		}
	}
	return records, nil
}

// addIDs runs a query of places in lists, and of ids to add there.
func (s *store) addIDs(ctx context.Context, lists [][]string, sql string, args ...any) error {
	var place int
	var id string
	return s.each(ctx, []any{&place, &id}, func() error {
		lists[place] = append(lists[place], id)
		return nil
	}, sql, args...)
}

func (s *store) Holders(ctx context.Context, keys []match.Key, limit int) ([][]match.Record, error) {
	ids := make([][]string, len(keys))
	if len(keys) == 0 {
		return nil, nil
	}
	err := s.addIDs(ctx, ids, `SELECT n - 1, id FROM (SELECT * FROM unnest($1::bigint[]) WITH ORDINALITY AS w (wanted, n) ORDER BY wanted) w,
		LATERAL (SELECT id FROM catalog.record_keys WHERE key = wanted LIMIT nullif($2, 0)) holder`, numbersOf(keys), limit)
	if err != nil {
		return nil, err
	}
	return s.recordsOf(ctx, ids)
}

func numbersOf(keys []match.Key) []int64 {
	numbers := make([]int64, len(keys))
	for i, key := range keys {
		numbers[i] = int64(key)
	}
	return numbers
}

// rareSpans are those of some queries that record_keys answers, as SQL takes them.
type rareSpans struct{ places, limits, lows, highs []int64 }

// underSpans is the table of the distinct places, limits and ids under the rareSpans in the first four arguments.
const underSpans = `(SELECT DISTINCT place, most, id FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[]) AS span (place, most, low, high),
	LATERAL (SELECT id FROM catalog.record_keys WHERE key BETWEEN low AND high OFFSET 0) k) found`

// add takes in a query's rare spans, and returns its common keys. Where all must be met, one rare span narrows it enough.
func (r *rareSpans) add(place int, q match.Query) (common []int64) {
	hasRare := false
	for _, span := range q.Spans {
		switch {
		case span.Low.IsCommon():
			common = append(common, int64(span.Low))
		case !q.All || !hasRare:
			hasRare = true
			r.places, r.limits = append(r.places, int64(place)), append(r.limits, int64(q.Limit))
			r.lows, r.highs = append(r.lows, int64(span.Low)), append(r.highs, int64(span.High))
		}
	}
	return common
}

func (s *store) Search(ctx context.Context, queries []match.Query) (found [][]match.Record, err error) {
	ids := make([][]string, len(queries))
	err = s.withoutJIT(ctx, func(c *Catalog) error { return c.newStore().search(ctx, queries, ids) })
	if err != nil {
		return nil, err
	}
	return s.recordsOf(ctx, ids)
}

// search asks once for all the queries that have only rare keys, and once for each of the others.
func (s *store) search(ctx context.Context, queries []match.Query, ids [][]string) error {
	var together rareSpans
	for place, q := range queries {
		if !slices.ContainsFunc(q.Spans, func(span match.Span) bool { return span.Low.IsCommon() }) {
			together.add(place, q)
			continue
		}
		var own rareSpans
		common := own.add(place, q)
		condition := `common @> $5 AND ($1::bigint[] IS NULL OR id IN (SELECT id FROM ` + underSpans + `))`
		if !q.All {
			condition = `id IN (SELECT id FROM catalog.records WHERE common && $5 UNION SELECT id FROM ` + underSpans + `)`
		}
		err := s.addIDs(ctx, ids, `SELECT $6::bigint, id FROM catalog.records WHERE `+condition+` ORDER BY suppliers[1], skus[1] LIMIT nullif($7, 0)`,
			own.places, own.limits, own.lows, own.highs, common, place, q.Limit)
		if err != nil {
			return err
		}
	}
	return s.addIDs(ctx, ids, `SELECT place, id FROM (
		SELECT place, most, id, row_number() OVER (PARTITION BY place ORDER BY supplier, sku) AS nth FROM `+underSpans+`,
		LATERAL (SELECT suppliers[1] AS supplier, skus[1] AS sku FROM catalog.records WHERE id = found.id LIMIT 1) r) ranked
		WHERE most = 0 OR nth <= most ORDER BY place, nth`, together.places, together.limits, together.lows, together.highs)
}
