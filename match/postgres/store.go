package postgres

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/match"
)

// A store is the match.Store for one operation. It reads each record once, however many keys lead to it.
type store struct {
	*Catalog
	read map[uint32]match.Record // by number

	// The rest is for a match.
	isMatching bool
	count      int
	summary    Summary
	change     Change
}

func (c *Catalog) newStore() *store { return &store{Catalog: c, read: map[uint32]match.Record{}} }

func (c *Catalog) storeForMatch(last MatchStatus) *store {
	s := c.newStore()
	s.isMatching, s.count, s.summary.ByTier = true, last.records, map[string]int{}
	maps.Copy(s.summary.ByTier, last.Summary.ByTier)
	return s
}

func (s *store) Len(context.Context) (int, error) { return s.count, nil }

// eachRecord gives those of a table, with their numbers.
func (s *store) eachRecord(ctx context.Context, each func(uint32, match.Record) error, from string, args ...any) error {
	var r match.Record
	var number int32
	var data pgtype.DriverBytes
	return s.each(ctx, []any{&number, &r.ID, &r.First.Supplier, &r.First.SKU, &data}, func() error {
		r.Data = string(data)
		return each(uint32(number), r)
	}, `SELECT number, id, coalesce(suppliers[1], ''), coalesce(skus[1], ''), data FROM `+from, args...)
}

func (s *store) All(ctx context.Context) iter.Seq2[match.Record, error] {
	return stream(func(each func(match.Record) error) error {
		return s.eachRecord(ctx, func(_ uint32, r match.Record) error { return each(r) }, `catalog.records`)
	})
}

// These are the table r of the records whose ids, or numbers, are the first argument. The LIMIT keeps each a look-up by key.
const (
	namedRecords    = `unnest($1::text[]) AS named (named_id), LATERAL (SELECT * FROM catalog.records WHERE id = named_id LIMIT 1) r`
	numberedRecords = `unnest($1::integer[]) AS numbered (wanted), LATERAL (SELECT * FROM catalog.records WHERE number = wanted LIMIT 1) r`
)

func (s *store) Get(ctx context.Context, ids []string) (records []match.Record, err error) {
	err = s.eachRecord(ctx, func(_ uint32, r match.Record) error {
		records = append(records, r)
		return nil
	}, namedRecords, storableSet(ids))
	return records, err
}

func storableSet(texts []string) []string {
	set := make([]string, len(texts))
	for i, text := range texts {
		set[i] = storable(text)
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// recordsOf turns lists of numbers into lists of records.
func (s *store) recordsOf(ctx context.Context, lists [][]uint32) ([][]match.Record, error) {
	var missing []uint32
	for _, numbers := range lists {
		for _, number := range numbers {
			if _, isRead := s.read[number]; !isRead {
				missing = append(missing, number)
			}
		}
	}
	if slices.Sort(missing); len(missing) > 0 {
		keep := func(number uint32, r match.Record) error {
			s.read[number] = r
			return nil
		}
		if err := s.eachRecord(ctx, keep, numberedRecords, slices.Compact(missing)); err != nil {
			return nil, err
		}
	}
	records := make([][]match.Record, len(lists))
	for i, numbers := range lists {
		for _, number := range numbers {
			if r, exists := s.read[number]; exists {
				records[i] = append(records[i], r)
			}
		}
	}
	return records, nil
}

// reading runs the statements of one look-up. A bulk match numbers the records anew, but cannot end while this transaction has its locks.
func (s *store) reading(ctx context.Context, do func(*store) error) error {
	if s.isMatching {
		return do(s)
	}
	return s.withoutJIT(ctx, func(c *Catalog) error {
		if err := c.script(ctx, `LOCK catalog.records IN ACCESS SHARE MODE`); err != nil {
			return err
		}
		return do(c.newStore())
	})
}

func (s *store) Holders(ctx context.Context, keys []match.Key, limit int) (found [][]match.Record, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	err = s.reading(ctx, func(s *store) error {
		numbers, err := s.numbersUnder(ctx, keys, limit)
		if err != nil {
			return err
		}
		found, err = s.recordsOf(ctx, numbers)
		return err
	})
	return found, err
}

func (s *store) Search(ctx context.Context, queries []match.Query) (found [][]match.Record, err error) {
	var spans []match.Span
	for _, q := range queries {
		spans = append(spans, q.Spans...)
	}
	err = s.reading(ctx, func(s *store) error {
		pages, err := s.readPages(ctx, s.pagesOver(spans, 0))
		numbers := make([][]uint32, len(queries))
		for i := 0; i < len(queries) && err == nil; i++ {
			numbers[i], err = s.firstOf(ctx, queries[i].Meeting(pages.appendNumbers), queries[i].Limit)
		}
		if err == nil {
			found, err = s.recordsOf(ctx, numbers)
		}
		return err
	})
	return found, err
}

// firstOf orders records by their first offers. With a limit above zero, it keeps so many.
func (s *store) firstOf(ctx context.Context, numbers []uint32, limit int) ([]uint32, error) {
	if len(numbers) <= 1 {
		return numbers, nil
	}
	rows := s.query(ctx, `SELECT number FROM `+numberedRecords+` ORDER BY suppliers[1], skus[1] LIMIT nullif($2, 0)`, numbers, limit)
	return pgx.CollectRows(rows, pgx.RowTo[uint32])
}
