package match

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A finder is the part of a Store that following needs.
type finder interface {
	Get(ctx context.Context, ids []string) ([]Record, error)
	Holders(ctx context.Context, keys []Key, limit int) ([][]string, error)
}

// A walk follows link keys from record to record, until nothing is added. It then has whole components.
type walk struct {
	finder finder
	linker *Linker
	// isLeaving is true of a row that is being replaced or removed.
	isLeaving func(*batch.Matched) bool

	loaded   map[string]*visit
	followed map[LinkKey]struct{}
	reached  []*visit
	// junk has the keys at which it stopped.
	junk []LinkKey
}

// A visit is a record that a walk has loaded.
type visit struct {
	*record
	data      []byte
	isReached bool
}

func newWalk(f finder, l *Linker, isLeaving func(*batch.Matched) bool) *walk {
	return &walk{finder: f, linker: l, isLeaving: isLeaving, loaded: map[string]*visit{}, followed: map[LinkKey]struct{}{}}
}

// crowded is how many records may hold a key before it is worth asking whether it is junk.
const crowded = 32

// holders returns the ids under each key, and loads their records.
func (w *walk) holders(ctx context.Context, links []LinkKey, limit int) ([][]string, error) {
	keys := make([]Key, len(links))
	for i, link := range links {
		keys[i] = link.key()
	}
	holders, err := w.finder.Holders(ctx, keys, limit)
	if err != nil {
		return nil, err
	}
	var missing []string
	for _, ids := range holders {
		for _, id := range ids {
			if _, isKnown := w.loaded[id]; !isKnown {
				missing, w.loaded[id] = append(missing, id), nil
			}
		}
	}
	stored, err := w.finder.Get(ctx, missing)
	if err != nil {
		return nil, err
	}
	records, err := w.linker.decodeAll(stored)
	for i, r := range records {
		w.loaded[r.id()] = &visit{record: r, data: stored[i].Data}
	}
	return holders, err
}

func (l *Linker) decodeAll(stored []Record) ([]*record, error) {
	records := make([]*record, len(stored))
	errs := parallel.Stretches(len(stored), func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			records[i], err = l.decode(stored[i])
		}
		return err
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return records, nil
}

// follow reaches the records that hold some keys, those that share a key with one of those, and so on.
func (w *walk) follow(ctx context.Context, links []LinkKey) error {
	for spread := 0; ; {
		links = append(links, w.linksOf(w.reached[spread:])...)
		spread = len(w.reached)
		if links = slices.DeleteFunc(links, w.wasFollowed); len(links) == 0 {
			return ctx.Err()
		}
		holders, err := w.holders(ctx, links, crowded+1)
		for i := 0; i < len(holders) && err == nil; i++ {
			if len(holders[i]) > crowded {
				err = w.reachCrowd(ctx, links[i], holders[i])
			} else {
				w.reach(holders[i]...)
			}
		}
		if err != nil {
			return err
		}
		links = links[:0]
	}
}

// wasFollowed is false only the first time.
func (w *walk) wasFollowed(link LinkKey) bool {
	known := len(w.followed)
	w.followed[link] = struct{}{}
	return len(w.followed) == known
}

func (w *walk) reach(ids ...string) {
	for _, id := range ids {
		if v := w.loaded[id]; v != nil && !v.isReached {
			v.isReached = true
			w.reached = append(w.reached, v)
		}
	}
}

// reachCrowd goes by rows that stay. What they show of the key held before the change, and holds after it.
func (w *walk) reachCrowd(ctx context.Context, link LinkKey, sample []string) error {
	var visits []*visit
	for _, id := range sample {
		if v := w.loaded[id]; v != nil {
			visits = append(visits, v)
		}
	}
	if w.linker.IsJunk(link, slices.Collect(w.stayingRows(visits))) {
		w.junk = append(w.junk, link)
		return nil
	}
	all, err := w.holders(ctx, []LinkKey{link}, 0)
	if err == nil {
		w.reach(all[0]...)
	}
	return err
}

func (w *walk) stayingRows(visits []*visit) iter.Seq[feed.Row] {
	return func(yield func(feed.Row) bool) {
		var row feed.Row
		for _, v := range visits {
			for i := range v.rows {
				if w.isLeaving(&v.rows[i]) {
					continue
				}
				if v.rows[i].Unpack(&row); !yield(row) {
					return
				}
			}
		}
	}
}

// linksOf returns the keys by which some records' rows bear on others.
func (w *walk) linksOf(visits []*visit) []LinkKey {
	return slices.Concat(parallel.Stretches(len(visits), func(from, to int) (links []LinkKey) {
		reader := keyReader{linker: w.linker}
		var offer feed.Row
		for _, v := range visits[from:to] {
			for i := range v.rows {
				v.rows[i].Unpack(&offer)
				own := reader.keysOf(&offer, v.rows[i].Scope).links
				// Its first key is its own name, which leads only back here.
				links = w.linker.decisions.appendPartners(append(links, own[1:]...), own)
			}
		}
		return links
	})...)
}
