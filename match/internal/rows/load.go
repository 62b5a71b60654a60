package rows

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/normalize"
)

// Load packs the feeds, reading as many at once as there are cores. While the reading goes on,
// other goroutines call study on each full chunk. The studies come in the order of the chunks.
func Load[T any](caller context.Context, n *normalize.Normalizer, feeds []iter.Seq2[feed.Row, error], study func(*Chunk) T) ([]*Chunk, []*T, error) {
	ctx, cancel := context.WithCancelCause(caller)
	defer cancel(nil)
	chunks := make([][]*Chunk, len(feeds))
	studies := make([][]*T, len(feeds))
	var studying sync.WaitGroup
	read := func(i int) {
		for d, err := range drafts(ctx, n, feeds[i]) {
			if err != nil {
				cancel(err)
				return
			}
			chunk, result := new(Chunk), new(T)
			chunks[i], studies[i] = append(chunks[i], chunk), append(studies[i], result)
			studying.Go(func() { // all that can be is done here, since one large feed's reading sets the pace
				*chunk = d.seal()
				*result = study(chunk)
			})
		}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		parallel.Each(len(feeds), read)
		studying.Wait()
	}()
	if !await(caller, done) {
		return nil, nil, context.Cause(ctx)
	}
	all := slices.Concat(chunks...)
	if len(all) >= maxChunks {
		return nil, nil, fmt.Errorf("%w: over four billion rows", feed.ErrLimit)
	}
	return all, slices.Concat(studies...), context.Cause(ctx)
}

// Pack is Load of one feed, on the caller's goroutine and with no study.
func Pack(ctx context.Context, n *normalize.Normalizer, rows iter.Seq2[feed.Row, error]) (chunks []*Chunk, err error) {
	for d, err := range drafts(ctx, n, rows) {
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, new(d.seal()))
	}
	return chunks, ctx.Err()
}

// await gives up a little after ctx has ended. A feed can be stopped only when it yields, and one
// whose rows are all rejected never does.
func await(ctx context.Context, done <-chan struct{}) bool {
	const grace = 200 * time.Millisecond
	select {
	case <-done:
		return true
	case <-ctx.Done():
	}
	select {
	case <-done:
		return true
	case <-time.After(grace):
		return false
	}
}
