package match

import (
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/parallel"
)

// A filer turns records into writes. It is for one goroutine.
type filer struct {
	linker  *Linker
	search  *keyMaker
	reader  keyReader
	offer   feed.Row
	product Product
	keys    []Key
	data    []byte
}

// borrowFiler returns one that may know many brands already. Put it back in filers.
func (l *Linker) borrowFiler() *filer {
	if f, isUsed := l.filers.Get().(*filer); isUsed {
		return f
	}
	return &filer{linker: l, search: newKeyMaker(l.opts.Normalizer), reader: keyReader{linker: l}}
}

// keysOf returns all that a record is filed under, in rising order. The result lasts until the next call.
func (f *filer) keysOf(r *record) []Key {
	f.keys = f.keys[:0]
	addLinks := func(links []LinkKey) {
		for _, link := range links {
			f.keys = append(f.keys, link.key())
		}
	}
	addSearchKey := func(key []byte) { f.keys = append(f.keys, spanOf(key).Low) }
	for i := range r.rows {
		row := &r.rows[i]
		row.Unpack(&f.offer)
		own := f.reader.keysOf(&f.offer, row.Scope)
		addLinks(own.links)
		if own.likeness != 0 {
			f.keys = append(f.keys, own.likeness.key())
		}
		f.search.each(row, addSearchKey)
		f.keys = append(f.keys, Key(keys.CodeOfSupplier(row.Supplier)))
	}
	for _, a := range r.delisted { // it may return, under its own SKU or a new one
		f.keys = append(f.keys, a.linkKey().key())
		addLinks(f.linker.keysOfPart(a.Supplier, a.Part))
	}
	for _, offer := range r.offersElsewhere() {
		f.keys = append(f.keys, offer.linkKey().key())
	}
	if r.founderRow() < 0 { // then a new product that has the part may take the id
		addLinks(f.linker.keysOfPart(r.entry.Supplier, r.entry.Part))
	}
	slices.Sort(f.keys)
	return slices.Compact(f.keys)
}

// writeOf leaves the keys to the caller.
func (f *filer) writeOf(r *record) Write {
	f.data = r.appendData(f.data[:0])
	w := Write{Record: Record{ID: r.id(), Data: string(f.data)}, IsNew: true, linker: f.linker}
	if len(r.rows) == 0 {
		w.Condition, w.Brand, w.MPN = r.entry.Part.Condition, r.entry.Part.Brand, r.entry.Part.MPN
		return w
	}
	w.Offers = make([]Ref, len(r.rows))
	for i := range r.rows {
		w.Offers[i] = refOfRow(&r.rows[i])
	}
	p := &f.product
	p.fill(r.id(), r.rows, f.linker.opts.Prefer)
	w.First, w.Tier, w.Condition, w.Brand, w.MPN, w.Title = w.Offers[0], p.Tier, p.Condition, p.Brand, p.MPN, p.Title
	return w
}

// catalogRecords is a Catalog as records: its products, and then the ids that have ended.
type catalogRecords struct {
	*Catalog
	delisted   map[string][]Assignment
	isFollowed map[int]bool // by product
}

func (c *Catalog) records() catalogRecords {
	all := catalogRecords{c, map[string][]Assignment{}, map[int]bool{}}
	for _, a := range c.past.delisted {
		all.delisted[a.Product] = append(all.delisted[a.Product], a)
	}
	for _, a := range c.past.ended {
		for _, offer := range [...]Ref{{a.Supplier, a.Trail.founder}, a.Trail.holder} {
			if row, isListed := c.batch.Find(offer.Supplier, offer.SKU); isListed {
				all.isFollowed[c.productOf(row)] = true
			}
		}
	}
	return all
}

func (c catalogRecords) count() int { return c.Len() + len(c.past.ended) }

// load fills r with record i, reusing r.rows.
func (c catalogRecords) load(i int, r *record) {
	r.rows, r.isFollowed = r.rows[:0], c.isFollowed[i]
	if i < c.Len() {
		c.batch.ReadAhead(&c.batch.Products, uint32(i))
		r.entry, r.rows = c.entryOf(i), c.appendRows(r.rows, i)
	} else {
		r.entry = c.past.ended[i-c.Len()]
	}
	r.delisted = c.delisted[r.id()]
}

// writes yields every record with all its keys, in order. Other goroutines make the next lots meanwhile.
func (c catalogRecords) writes(l *Linker) iter.Seq[[]Write] {
	return parallel.Stream(c.count(), func(from, to int) []Write {
		f := l.borrowFiler()
		defer l.filers.Put(f)
		var r record
		writes := make([]Write, 0, to-from)
		for i := from; i < to; i++ {
			c.load(i, &r)
			w := f.writeOf(&r)
			w.Keys = slices.Clone(f.keysOf(&r))
			writes = append(writes, w)
		}
		return writes
	})
}
