package match

import (
	"context"
	"iter"
)

// NewMemoryStore returns the Store of a Live catalog, with each write seen at once.
func NewMemoryStore() Store { return committing{new(memoryStore)} }

type committing struct{ *memoryStore }

func (s committing) Put(ctx context.Context, writes []Write) error {
	defer s.commit()
	return s.memoryStore.Put(ctx, writes)
}

func (s committing) Replace(ctx context.Context, writes iter.Seq[[]Write]) error {
	defer s.commit()
	return s.memoryStore.Replace(ctx, writes)
}
