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

const (
	chunkRows = 1 << 12
	chunkText = 1 << 30 // bytes, so that a place in the text fits 32 bits
	maxChunks = 1 << 32 / chunkRows
)

// A Chunk is a few thousand rows of one feed, as they came.
type Chunk struct {
	records  []record
	contents *contents
	sources  []*Source
	// isInOrder says that the rows are of one supplier, and that their SKUs rise strictly. Most feeds are so, and need no sorting.
	isInOrder bool
}

// Len returns the number of rows.
func (c *Chunk) Len() int { return len(c.records) }

// Row returns one of the rows.
func (c *Chunk) Row(i int) Row {
	rec := &c.records[i]
	return Row{c.sources[rec.source], rec, c.contents}
}

func (c *Chunk) checkOrder() bool {
	last := c.Row(0)
	for i := 1; i < c.Len(); i++ {
		row := c.Row(i)
		if row.Source != last.Source && row.Supplier != last.Supplier || row.SKU() <= last.SKU() {
			return false
		}
		last = row
	}
	return true
}

// Load packs the feeds, reading as many at once as there are cores. While the reading goes on,
// other goroutines call study on each full chunk. The studies come in the order of the chunks.
func Load[T any](caller context.Context, n *normalize.Normalizer, feeds []iter.Seq2[feed.Row, error], study func(*Chunk) T) ([]*Chunk, []*T, error) {
	ctx, cancel := context.WithCancelCause(caller)
	defer cancel(nil)
	chunks := make([][]*Chunk, len(feeds))
	studies := make([][]*T, len(feeds))
	var studying sync.WaitGroup
	read := func(i int) {
		p := packer{sources: Sources{Normalizer: n}}
		for chunk, err := range p.chunks(ctx, feeds[i]) {
			if err != nil {
				cancel(err)
				return
			}
			result := new(T)
			chunks[i] = append(chunks[i], chunk)
			studies[i] = append(studies[i], result)
			studying.Go(func() { *result = study(chunk) })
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
	p := packer{sources: Sources{Normalizer: n}}
	for chunk, err := range p.chunks(ctx, rows) {
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk)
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

// A packer makes the chunks of one feed.
type packer struct {
	sources Sources
	records []record
	text    []byte
	extras  []*extra
}

func (p *packer) chunks(ctx context.Context, rows iter.Seq2[feed.Row, error]) iter.Seq2[*Chunk, error] {
	const rowsBetweenChecks = 64
	return func(yield func(*Chunk, error) bool) {
		if ctx.Err() != nil {
			return
		}
		for r, err := range rows {
			if err == nil {
				err = p.add(&r)
			}
			if err == nil && len(p.records)%rowsBetweenChecks == 0 {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			isFull := len(p.records) == chunkRows || len(p.text) > chunkText
			if isFull && !yield(p.seal(), nil) {
				return
			}
		}
		if len(p.records) > 0 {
			yield(p.seal(), nil)
		}
	}
}

func (p *packer) add(r *feed.Row) error {
	if err := r.Tidy(); err != nil {
		return err
	}
	p.records = append(p.records, record{})
	rec := &p.records[len(p.records)-1]
	rec.source = p.sources.placeOf(r)
	p.text = rec.fill(p.text, r)
	if needsExtra(r) {
		p.extras = append(p.extras, extraOf(r))
		rec.extra = uint16(len(p.extras))
	}
	return nil
}

func (p *packer) seal() *Chunk {
	c := &Chunk{records: slices.Clone(p.records), contents: &contents{string(p.text), slices.Clone(p.extras)}, sources: p.sources.list}
	c.isInOrder = c.checkOrder()
	p.records, p.text, p.extras = p.records[:0], p.text[:0], p.extras[:0]
	return c
}

// Rescope returns the chunks under another rule table. They share their rows with those given.
func Rescope(chunks []*Chunk, n *normalize.Normalizer) []*Chunk {
	rescoped := make([]*Chunk, len(chunks))
	lists := map[*Source][]*Source{}            // by the first of a feed's
	for i, c := range slices.Backward(chunks) { // a feed's last chunk has all its sources
		first := c.sources[0]
		if lists[first] == nil {
			for _, old := range c.sources {
				source := *old
				source.Scope = n.For(old.Supplier, old.Brand)
				lists[first] = append(lists[first], &source)
			}
		}
		rescoped[i] = &Chunk{c.records, c.contents, lists[first], c.isInOrder}
	}
	return rescoped
}
