package match

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A finder is the part of a Store that following needs.
type finder interface {
	Holders(ctx context.Context, keys []Key, limit int) ([][]Record, error)
}

// A walk follows link keys from record to record, until nothing is added. It then has whole components.
type walk struct {
	linkGraph
	finder finder
	linker *Linker

	loaded  map[string]*visit
	reached []*visit
}

// A visit is a record that a walk has loaded.
type visit struct {
	record
	stored    Record
	node      uint32
	isReached bool
	isAmended bool
	// isLeaving tells, by row, those that are being replaced or removed. It is nil if none is.
	isLeaving []bool
}

func (v *visit) leave(row int) {
	if v.isLeaving == nil {
		v.isLeaving = make([]bool, len(v.rows))
	}
	v.isLeaving[row] = true
}

// newWalk makes room for about so many offers.
func newWalk(f finder, l *Linker, offers int) *walk {
	const linksPerOffer = 4
	graph := linkGraph{links: make(map[LinkKey]uint32, linksPerOffer*offers)}
	return &walk{linkGraph: graph, finder: f, linker: l, loaded: make(map[string]*visit, offers)}
}

// crowded is how many records may hold a key before it is worth asking whether it is junk.
const crowded = 32

// start returns a node that holds some keys.
func (w *walk) start(links []LinkKey) uint32 {
	node := w.newNode()
	for _, link := range links {
		w.tie(node, link)
	}
	return node
}

// holders returns the records under each key.
func (w *walk) holders(ctx context.Context, links []LinkKey, limit int) ([][]*visit, error) {
	keys := make([]Key, len(links))
	for i, link := range links {
		keys[i] = link.key()
	}
	stored, err := w.finder.Holders(ctx, keys, limit)
	if err != nil {
		return nil, err
	}
	holders := make([][]*visit, len(links))
	var all, fresh []*visit
	for i, records := range stored {
		for _, r := range records {
			v := w.loaded[r.ID]
			if v == nil {
				v = &visit{stored: r, node: w.newNode()}
				w.loaded[r.ID], fresh = v, append(fresh, v)
			}
			all = append(all, v)
		}
		holders[i] = all[len(all)-len(records):]
	}
	errs := parallel.Stretches(len(fresh), func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			fresh[i].record, err = w.linker.decode(fresh[i].stored)
		}
		return err
	})
	return holders, cmp.Or(errs...)
}

// follow reaches the records that hold the waiting keys, those that share a key with one of those, and so on.
func (w *walk) follow(ctx context.Context) error {
	for spread := 0; ; {
		w.spreadFrom(w.reached[spread:])
		spread = len(w.reached)
		links := w.takeWaiting()
		if len(links) == 0 {
			return ctx.Err()
		}
		w.tieDecisions(links)
		holders, err := w.holders(ctx, links, crowded+1)
		for i := 0; i < len(holders) && err == nil; i++ {
			if len(holders[i]) > crowded {
				holders[i], err = w.crowdUnder(ctx, links[i], holders[i])
			}
			if len(holders[i]) > 0 {
				w.reach(w.links[links[i]], holders[i])
			}
		}
		if err != nil {
			return err
		}
	}
}

// tieDecisions connects some keys to the others of each decision that has them.
func (w *walk) tieDecisions(links []LinkKey) {
	for i := 0; i < len(links) && len(w.linker.decisions) > 0; i++ {
		for _, partner := range w.linker.decisions.appendPartners(nil, links[i:i+1]) {
			w.tie(w.links[links[i]], partner)
		}
	}
}

// reach connects some records to a node.
func (w *walk) reach(node uint32, visits []*visit) {
	for _, v := range visits {
		w.ties = append(w.ties, nodeTie{node, v.node})
		if !v.isReached {
			v.isReached, w.reached = true, append(w.reached, v)
		}
	}
}

// crowdUnder returns all the holders of a crowded key, or none if it is junk. It goes by rows that
// stay, since what they show of the key held before the change, and holds after it.
func (w *walk) crowdUnder(ctx context.Context, link LinkKey, sample []*visit) ([]*visit, error) {
	if w.linker.IsJunk(link, slices.Collect(stayingRows(sample))) {
		w.junk = append(w.junk, link)
		return nil, nil
	}
	all, err := w.holders(ctx, []LinkKey{link}, 0)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func stayingRows(visits []*visit) iter.Seq[feed.Row] {
	return func(yield func(feed.Row) bool) {
		var row feed.Row
		for _, v := range visits {
			for i := range v.rows {
				if v.isLeaving != nil && v.isLeaving[i] {
					continue
				}
				if v.rows[i].Unpack(&row); !yield(row) {
					return
				}
			}
		}
	}
}

// spreadFrom ties some records to the keys by which their rows bear on others.
func (w *walk) spreadFrom(visits []*visit) {
	rowsOf := func(i int, each func(rows.Row)) {
		for _, row := range visits[i].rows {
			each(row.Row)
		}
	}
	for i, links := range w.linker.linksOfEach(len(visits), rowsOf) {
		for _, link := range links {
			w.tie(visits[i].node, link)
		}
	}
	for _, v := range visits { // ids and the offers that they are found by go together
		offers := v.offersElsewhere()
		for i := 0; i < len(v.rows) && v.isFollowed; i++ {
			offers = append(offers, refOfRow(&v.rows[i]))
		}
		for _, offer := range offers {
			w.tie(v.node, offer.linkKey())
		}
	}
}

// linksOfEach returns, for each of some groups of rows, the keys by which it bears on others. It
// leaves out a row's own name, which leads only back to it, unless a decision has that.
func (l *Linker) linksOfEach(count int, rowsOf func(i int, each func(rows.Row))) [][]LinkKey {
	all := make([][]LinkKey, count)
	parallel.Stretches(count, func(from, to int) (links []LinkKey) {
		reader := keyReader{linker: l}
		var offer feed.Row
		add := func(row rows.Row) {
			row.Unpack(&offer)
			own := reader.keysOf(&offer, row.Scope).links
			links = l.decisions.appendPartners(append(links, own[1:]...), own[:1])
		}
		for i := from; i < to; i++ {
			start := len(links)
			rowsOf(i, add)
			all[i] = links[start:]
		}
		return nil
	})
	return all
}
