package postgres

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/match"
)

// Store returns the catalog's match.Store, with a transaction for each write.
func (c *Catalog) Store() match.Store { return &committing{catalog: c} }

type committing struct {
	catalog *Catalog
	count   int
}

func (s *committing) Len(context.Context) (int, error) { return s.count, nil }

func (s *committing) Get(ctx context.Context, ids []string) ([]match.Record, error) {
	return s.catalog.newStore().Get(ctx, ids)
}

func (s *committing) All(ctx context.Context) iter.Seq2[match.Record, error] {
	return s.catalog.newStore().All(ctx)
}

func (s *committing) Holders(ctx context.Context, keys []match.Key, limit int) ([][]match.Record, error) {
	return s.catalog.newStore().Holders(ctx, keys, limit)
}

func (s *committing) Search(ctx context.Context, queries []match.Query) ([][]match.Record, error) {
	return s.catalog.newStore().Search(ctx, queries)
}

func (s *committing) Put(ctx context.Context, writes []match.Write) error {
	return s.write(ctx, func(inTx *store) error { return inTx.Put(ctx, writes) })
}

func (s *committing) Replace(ctx context.Context, writes iter.Seq[[]match.Write]) error {
	return s.write(ctx, func(inTx *store) error { return inTx.Replace(ctx, writes) })
}

func (s *committing) write(ctx context.Context, do func(*store) error) error {
	return s.catalog.inTx(ctx, func(c *Catalog) error {
		inTx := c.storeForMatch(MatchStatus{records: s.count})
		err := do(inTx)
		s.count = inTx.count
		return err
	})
}
