package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// A patch is the small path: it matches only the components that an edit touches, before and after.
type patch struct {
	*draft
	walk     *walk
	arriving []arrival
	// amended are the records with a row that has changed in nothing that matching reads.
	amended []*visit
}

// An arrival is a row that is new, or that has changed in something that matching reads.
type arrival struct {
	rows.Row
	node uint32
}

func (d *draft) writeComponents(ctx context.Context) error {
	p := &patch{draft: d, walk: newWalk(d.store, d.linker, d.put.Len()+len(d.Remove))}
	if err := p.meetStoredOffers(ctx); err != nil {
		return err
	}
	decided := p.startFromDecisions()
	p.startFromArrivals()
	if err := p.walk.follow(ctx); err != nil {
		return err
	}
	lots := p.cutIntoLots(decided)
	errs := make([]error, len(lots))
	parallel.Each(len(lots), func(i int) { errs[i] = lots[i].match(ctx) })
	if err := cmp.Or(errs...); err != nil {
		return err
	}

	lists := [][]Write{p.onlyAmended()}
	for _, l := range lots {
		lists = append(lists, l.writes)
		d.Changes, d.Problems = append(d.Changes, l.changes...), append(d.Problems, l.problems...)
	}
	writes := slices.Concat(lists...)
	if len(writes) == 0 {
		return nil
	}
	for i := range writes {
		w, before := &writes[i], ""
		if !w.IsNew {
			before = rowsInData(w.before.Data)
		}
		d.note(w.ID, before != "", len(w.Offers) > 0, before == rowsInData(w.Data))
	}
	return d.store.Put(ctx, writes)
}

// meetStoredOffers sets each edited offer beside its stored version.
func (p *patch) meetStoredOffers(ctx context.Context) error {
	var names []LinkKey
	for i := range uint32(p.put.Len()) {
		names = append(names, LinkKey(p.put.Row(i).Hash()))
	}
	for _, ref := range p.Remove {
		names = append(names, ref.linkKey())
	}
	holders, err := p.walk.holders(ctx, names, 0)
	if err != nil {
		return err
	}
	for i, visits := range holders[:p.put.Len()] {
		p.meet(p.put.Row(uint32(i)), visits)
	}
	for i, visits := range holders[p.put.Len():] {
		ref := p.Remove[i]
		_, isPutBack := p.put.Find(ref.Supplier, ref.SKU)
		if v, at := findRow(ref, visits); v != nil && !isPutBack {
			v.leave(at)
			p.walk.reach(p.walk.newNode(), visits)
		}
	}
	return nil
}

// findRow returns the record that lists an offer, and its place there.
func findRow(ref Ref, visits []*visit) (*visit, int) {
	for _, v := range visits {
		if at, found := v.placeOf(ref); found {
			return v, at
		}
	}
	return nil, 0
}

func (p *patch) meet(given rows.Row, holders []*visit) {
	if v, at := findRow(Ref{given.Supplier, given.SKU()}, holders); v != nil {
		old := &v.rows[at]
		if old.SaysTheSameAs(given) {
			return
		}
		var before, after feed.Row
		old.Unpack(&before)
		given.Unpack(&after)
		if Alike(before, after) {
			if old.Row = given; !v.isAmended {
				v.isAmended, p.amended = true, append(p.amended, v)
			}
			return
		}
		v.leave(at)
	}
	node := p.walk.newNode()
	p.walk.links[LinkKey(given.Hash())] = node // its name has been followed
	p.arriving = append(p.arriving, arrival{given, node})
	p.walk.reach(node, holders)
}

func (p *patch) startFromArrivals() {
	for i, links := range p.linker.linksOfEach(len(p.arriving), func(i int, each func(rows.Row)) { each(p.arriving[i].Row) }) {
		for _, link := range links {
			p.walk.tie(p.arriving[i].node, link)
		}
	}
}

// startFromDecisions returns the node of each that is added.
func (p *patch) startFromDecisions() (nodes []uint32) {
	for _, decision := range slices.Concat(p.Decide, p.Undo) {
		nodes = append(nodes, p.walk.start(p.linker.keysOfDecision(decision)))
	}
	return nodes[:len(p.Decide)]
}

// cutIntoLots deals whole components into lots, which every core can then match with its own cache.
func (p *patch) cutIntoLots(decided []uint32) (lots []*lot) {
	const nodesPerLot = 4096
	components := p.walk.components()
	lotOf, nodes := make([]*lot, components.Len()), nodesPerLot
	for c := range lotOf {
		if nodes >= nodesPerLot {
			lots, nodes = append(lots, &lot{patch: p}), 0
		}
		lotOf[c] = lots[len(lots)-1]
		nodes += len(components.Members(uint32(c)))
	}
	for _, v := range p.walk.reached {
		l := lotOf[components.Of(v.node)]
		l.visits = append(l.visits, v)
	}
	for _, a := range p.arriving {
		l := lotOf[components.Of(a.node)]
		l.rows = append(l.rows, a.Row)
	}
	for i, node := range decided {
		l := lotOf[components.Of(node)]
		l.decisions = append(l.decisions, p.Decide[i])
	}
	return slices.DeleteFunc(lots, func(l *lot) bool { return len(l.visits)+len(l.rows)+len(l.decisions) == 0 })
}

// onlyAmended returns the records with amended rows that are not matched again.
func (p *patch) onlyAmended() []Write {
	visits := slices.DeleteFunc(p.amended, func(v *visit) bool { return v.isReached })
	return slices.Concat(parallel.Stretches(len(visits), func(from, to int) []Write {
		f, writes := p.linker.borrowFiler(), make([]Write, 0, to-from)
		defer p.linker.filers.Put(f)
		for _, v := range visits[from:to] {
			w := f.writeOf(&v.record)
			w.replace(v.stored)
			w.KeepsItsKeys = true
			writes = append(writes, w)
		}
		return writes
	})...)
}
