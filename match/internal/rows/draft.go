package rows

import (
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A draft is a chunk in memory that is used again.
type draft struct {
	records []record
	text    []byte
	extras  []*extra
	sources []*Source
	spare   chan<- *draft // where it goes once it is sealed
}

// drafts packs one feed. The caller must seal each, on any goroutine. Only a few are ahead of that.
func drafts(ctx context.Context, n *normalize.Normalizer, rows iter.Seq2[feed.Row, error]) iter.Seq2[*draft, error] {
	const rowsBetweenChecks, mostAhead = 64, 8
	return func(yield func(*draft, error) bool) {
		if ctx.Err() != nil {
			return
		}
		sources, spare := Sources{Normalizer: n}, make(chan *draft, mostAhead)
		d, made := &draft{spare: spare}, 1
		for r, err := range rows {
			if err == nil {
				err = d.add(&r, &sources)
			}
			if err == nil && len(d.records)%rowsBetweenChecks == 0 {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if len(d.records) < chunkRows && len(d.text) <= chunkText {
				continue
			}
			if d.sources = sources.list; !yield(d, nil) {
				return
			}
			if len(spare) == 0 && made < mostAhead {
				d, made = &draft{records: make([]record, 0, chunkRows), spare: spare}, made+1
			} else {
				d = <-spare
			}
		}
		if d.sources = sources.list; len(d.records) > 0 {
			yield(d, nil)
		}
	}
}

func (d *draft) add(r *feed.Row, sources *Sources) error {
	if err := r.Tidy(); err != nil {
		return err
	}
	d.records = append(d.records, record{})
	rec := &d.records[len(d.records)-1]
	rec.source = sources.placeOf(r)
	d.text = rec.fill(d.text, r)
	if needsExtra(r) {
		d.extras = append(d.extras, extraOf(r))
		rec.extra = uint16(len(d.extras))
	}
	return nil
}

// seal ends the use of the draft.
func (d *draft) seal() Chunk {
	c := Chunk{records: slices.Clone(d.records), contents: &contents{string(d.text), slices.Clone(d.extras)}, sources: d.sources}
	d.records, d.text, d.extras = d.records[:0], d.text[:0], d.extras[:0]
	d.spare <- d
	c.isInOrder = c.checkOrder()
	return c
}
