package match_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match"
)

func refOf(row feed.Row) match.Ref { return match.Ref{Supplier: row.Supplier, SKU: row.SKU} }

// describe gives all of a product but its id.
func describe(p match.Product) string {
	text := fmt.Sprintln(p.Tier, p.Condition, p.Brand, p.MPN)
	for _, o := range p.Offers {
		text += fmt.Sprintln(o.Supplier, o.SKU, o.Brand, o.MPN, o.GTINs, o.Cost, o.Link, o.Reason, o.UnsizedCase, o.Inferred)
	}
	return text
}

func describeAll(products iter.Seq[match.Product]) (all []string) {
	for p := range products {
		all = append(all, describe(p))
	}
	return all
}

func byID(products iter.Seq[match.Product]) map[string]match.Product {
	all := map[string]match.Product{}
	for p := range products {
		all[p.ID] = p
	}
	return all
}

func idsByOffer(products iter.Seq[match.Product]) map[match.Ref]string {
	ids := map[match.Ref]string{}
	for p := range products {
		for _, offer := range p.Refs() {
			ids[offer] = p.ID
		}
	}
	return ids
}

// A world is what a live catalog has been told, kept plainly.
type world struct {
	*rand.Rand
	opts   match.Options
	offers map[match.Ref]feed.Row
	// decided is what the catalog last said, since it gives decisions their parts.
	decided []match.Decision
}

func (w *world) draw() []feed.Row {
	drawn := map[match.Ref]feed.Row{}
	for _, row := range randomRows(w.Rand, true) {
		if w.IntN(3) > 0 && row.MPN != "" { // spreads the rows over more components
			row.MPN = fmt.Sprint(row.MPN, w.IntN(9))
			row.GTINs, row.Repaired, row.Backfill = nil, nil, feed.Backfill{}
		}
		if w.IntN(2) == 0 { // crowds one barcode
			row.GTINs = append(row.GTINs, code(99))
		}
		if w.IntN(5) == 0 {
			row.Brand, row.MPN, row.Title = "", "", fmt.Sprint(row.Brand, " pump ", strings.ReplaceAll(row.MPN, " ", ""))
		}
		drawn[refOf(row)] = row
	}
	return sortedRows(drawn)
}

func sortedRows(offers map[match.Ref]feed.Row) []feed.Row {
	return slices.SortedFunc(maps.Values(offers), func(a, b feed.Row) int { return refOf(a).Compare(refOf(b)) })
}

func (w *world) someRef() match.Ref {
	if all := sortedRows(w.offers); len(all) > 0 && w.IntN(8) > 0 {
		return refOf(all[w.IntN(len(all))])
	}
	return ref(fmt.Sprint("A", w.IntN(9)))
}

func (w *world) change(ctx context.Context, live *match.Live) (match.Update, error) {
	switch w.IntN(9) {
	case 0:
		gone := w.someRef()
		delete(w.offers, gone)
		return live.Remove(ctx, gone)
	case 1:
		supplier := w.someRef().Supplier
		all := slices.DeleteFunc(w.draw(), func(r feed.Row) bool { return r.Supplier != supplier })
		maps.DeleteFunc(w.offers, func(r match.Ref, _ feed.Row) bool { return r.Supplier == supplier })
		w.put(all)
		return force(ctx, live, supplier, all)
	case 2, 3:
		d := match.Decision{A: w.someRef(), B: w.someRef(), Same: w.IntN(2) == 0}
		if w.IntN(2) == 0 {
			a, b := w.offers[d.A], w.offers[d.B]
			d.PartA, d.PartB = match.Part{Brand: a.Brand, MPN: a.MPN}, match.Part{Brand: b.Brand, MPN: b.MPN}
			d.Out = !d.Same && w.IntN(2) == 0
		}
		return live.Decide(ctx, d)
	case 4:
		for _, d := range w.decided {
			return live.Undo(ctx, match.Decision{Pair: d.PairID()})
		}
	case 5, 6:
		return live.Put(ctx, w.put(append(w.repriced(), w.draw()...))...)
	case 7:
		return live.Put(ctx, w.put(w.repriced())...)
	}
	return live.Put(ctx, w.put(w.draw()[:1])...)
}

// force makes rows all that a supplier lists, however few they are.
func force(ctx context.Context, live *match.Live, supplier string, rows []feed.Row) (match.Update, error) {
	file := must(intake.Read(intake.About{Supplier: supplier, Live: true}, feed.Rows(rows...)))
	_, update, err := live.Take(ctx, file, intake.Options{Force: true})
	return update, err
}

// repriced returns some listed rows of a supplier that draw never gives, at another cost.
func (w *world) repriced() (rows []feed.Row) {
	for _, row := range sortedRows(w.offers) {
		if row.Supplier == "G" && w.IntN(2) == 0 {
			row.Cost.Micros += []int64{1, 1, row.Cost.Micros * 4, -row.Cost.Micros / 2}[w.IntN(4)]
			rows = append(rows, row)
		}
	}
	return rows
}

func (w *world) put(all []feed.Row) []feed.Row {
	for _, row := range all {
		w.offers[refOf(row)] = row
	}
	return all
}

func (w *world) options() match.Options {
	opts := w.opts
	opts.Decisions = w.decided
	return opts
}

func newWorld(seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 3)), offers: map[match.Ref]feed.Row{}}
	w.opts = match.Options{Brandless: w.IntN(2) == 0, Titles: w.IntN(2) == 0, Normalizer: randomRules(w.Rand)}
	w.put(w.draw())
	for _, row := range w.draw() {
		row.Supplier = "G"
		w.put([]feed.Row{row})
	}
	return w
}

func checkUpdate(t *testing.T, u match.Update, before, after map[string]match.Product) {
	t.Helper()
	for id, p := range after {
		old, existed := before[id]
		require.Equal(t, !existed, slices.Contains(u.Added, id))
		if existed && describe(old) != describe(p) {
			require.Contains(t, u.Changed, id)
		}
	}
	for id := range before {
		_, remains := after[id]
		require.Equal(t, !remains, slices.Contains(u.Removed, id))
	}
}

func checkLive(t *testing.T, seed uint64) {
	t.Helper()
	w := newWorld(seed)
	first := run(t, w.options(), sortedRows(w.offers))
	live, ledger := first.Live(), slices.Collect(first.Ledger())
	for step := range 40 {
		before := byID(live.Products())
		if step%10 == 5 {
			live = restored(t, live)
		}
		update, err := w.change(t.Context(), live)
		require.NoError(t, err)
		w.decided = live.Decisions()
		fresh := run(t, w.options(), sortedRows(w.offers))
		must(fresh.KeepIDs(t.Context(), match.Assignments(ledger...)))
		ledger = slices.Collect(fresh.Ledger())
		kept := idsByOffer(live.Products())
		for offer, id := range idsByOffer(fresh.Products()) {
			require.Equal(t, id, kept[offer], "%v in seed %d, step %d", offer, seed, step)
		}
		require.Equal(t, fresh.Len(), live.Len())
		require.Equal(t, describeAll(fresh.Products()), describeAll(live.Products()), "seed %d, step %d", seed, step)
		checkUpdate(t, update, before, byID(live.Products()))
	}
	assert.Equal(t, byID(live.Products()), byID(must(live.Snapshot(t.Context())).Products()))
}

func TestLiveEqualsAFreshRun(t *testing.T) {
	for seed := range uint64(40) {
		checkLive(t, seed)
	}
}

func TestResolveForetellsPut(t *testing.T) {
	joined := 0
	for seed := range uint64(60) {
		w := newWorld(seed)
		for range 6 {
			w.put(w.draw())
		}
		c := run(t, w.options(), sortedRows(w.offers))
		for _, row := range w.draw()[:2] {
			live := c.Live()
			r := must(c.Resolve(t.Context(), row))
			require.Equal(t, r, must(live.Resolve(t.Context(), row)))
			require.Equal(t, byID(c.Products()), byID(live.Products()), "it changes nothing")

			must(live.Put(t.Context(), row))
			p, _ := live.ProductOf(refOf(row))
			at := slices.IndexFunc(p.Offers, func(o match.Offer) bool { return refOf(o.Row) == refOf(row) })
			require.Equal(t, p.Offers[at].Link, r.Tier)
			require.Equal(t, p.Offers[at].Reason, r.Reason)
			if len(p.Offers) > 1 {
				joined++
				require.True(t, slices.ContainsFunc(r.Product.Offers, func(o match.Offer) bool {
					now, _ := live.ProductOf(refOf(o.Row))
					return refOf(o.Row) != refOf(row) && now.ID == p.ID
				}), "seed %d", seed)
			}
		}
	}
	assert.Positive(t, joined)
}

func TestResolveGivesPossibilities(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|18B5032|gtin=1", "B1|Nordic|18B5032"))
	r := must(c.Resolve(t.Context(), feed.Row{MPN: "18-B5032"}))
	assert.Nil(t, r.Product)
	require.Len(t, r.Possibilities, 2)
	assert.Equal(t, match.Reason("same number under a missing or different brand"), r.Possibilities[0].Reason)

	r = must(c.Resolve(t.Context(), rows("C1|Nordic|18B5032|gtin=1")[0]))
	assert.Equal(t, match.Exact, r.Tier)
	assert.ElementsMatch(t, []string{"A1", "B1"}, append(skus(*r.Product), skus(r.Possibilities[0].Product)...), "it would merge the two")

	r = must(c.Resolve(t.Context(), rows("B1|Nordic|18B5032")[0]))
	assert.Equal(t, []string{"B1"}, skus(*r.Product), "a listed offer is its own product")
}

func TestComponentsGiveTheProductsOfRun(t *testing.T) {
	for seed := range uint64(100) {
		w := newWorld(seed)
		for range 4 {
			must(w.change(t.Context(), match.NewLive(w.opts)))
		}
		linker := match.NewLinker(w.options())
		var plan match.Plan
		for ref, row := range w.offers {
			plan.Add(ref, linker.Keys(row)...)
		}
		got := map[string]match.Product{}
		for batch := range plan.Batches(1) {
			var component []feed.Row
			for _, ref := range batch {
				component = append(component, w.offers[ref])
			}
			maps.Copy(got, byID(must(linker.Match(t.Context(), component)).Products()))
		}
		require.Equal(t, byID(run(t, w.options(), sortedRows(w.offers)).Products()), got, "seed %d", seed)
	}
}

func TestLiveIDsLast(t *testing.T) {
	ctx, live := t.Context(), match.NewLive(match.Options{})
	id := must(live.Put(ctx, rows("B1|Acme|18B5032")...)).Added[0]
	assert.Equal(t, match.Update{Changed: []string{id}}, must(live.Put(ctx, rows("A1|Acme|18-B5032")...)))
	assert.Zero(t, must(live.Put(ctx, rows("Z1|Acme|7", "A1|Acme|18-B5032")[1])), "only its line differs")
	assert.Equal(t, match.Update{Changed: []string{id}}, must(live.Remove(ctx, ref("B1"))))

	added := must(live.Put(ctx, rows("B1|Acme|77001")...)).Added
	require.Len(t, added, 1)
	assert.NotEqual(t, id, added[0], "the id that B1 would get is in use")
}

func TestAFailedUpdateChangesNothing(t *testing.T) {
	live := run(t, match.Options{}, rows("A1|Acme|18B5032", "B1|Acme|18B5032")).Live()
	before := byID(live.Products())
	cut := errors.New("cut short")
	_, err := live.ReplaceFeed(t.Context(), "A", func(yield func(feed.Row, error) bool) {
		_ = yield(rows("A2|Acme|77001")[0], nil) && yield(feed.Row{}, cut)
	})
	require.ErrorIs(t, err, cut)
	_, err = live.ReplaceFeed(t.Context(), "A", feed.Rows(rows("B2|Acme|77001")...))
	require.ErrorIs(t, err, feed.ErrRow)
	_, err = live.Decide(t.Context(), match.Decision{Pair: "nonsense"})
	require.ErrorIs(t, err, match.ErrUnknownOffer)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = live.Remove(ended, ref("A1"))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, byID(live.Products()))
}

func TestReadersSeeWholeStates(t *testing.T) {
	// Each update moves all of B's offers to other parts, at another price.
	feedAt := func(supplier string, turn int) []feed.Row {
		var lines []string
		for i := range 30 {
			lines = append(lines, fmt.Sprintf("%s%d|Acme|%d|cost=%d", supplier, i, 5000+(i+turn)%30, turn+1))
		}
		return rows(lines...)
	}
	live := run(t, match.Options{}, slices.Concat(feedAt("A", 0), feedAt("B", 0))).Live()
	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for ctx.Err() == nil {
				costs := map[feed.Money]bool{}
				for p := range live.Products() {
					assert.Len(t, p.Offers, 2)
					costs[p.Offers[slices.IndexFunc(skus(p), func(sku string) bool { return strings.HasPrefix(sku, "B") })].Cost] = true
				}
				assert.Len(t, costs, 1)
				assert.Len(t, must(live.Resolve(t.Context(), feed.Row{Brand: "Acme", MPN: "5007"})).Product.Offers, 2)
			}
		})
	}
	for turn := range 30 {
		must(live.ReplaceFeed(ctx, "B", feed.Rows(feedAt("B", turn)...)))
	}
	stop()
	readers.Wait()
}

func TestAJunkBarcodeIsNotFollowed(t *testing.T) {
	allocs := func(crowd int) float64 {
		live := run(t, match.Options{}, shaped(crowd, hostileShapes["one barcode"])).Live()
		turn := 0
		return testing.AllocsPerRun(5, func() {
			turn++
			must(live.Put(t.Context(), rows(fmt.Sprint("E1|Acme|100007|gtin=1|title=", turn))...))
		})
	}
	assert.Less(t, allocs(5000), 1.2*allocs(500))
}
