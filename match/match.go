package match

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// ErrRow is wrapped by the error for a row that cannot be an offer, such as one with no SKU.
var ErrRow = errors.New("bad row")

// Options tune matching. The zero value applies the default rules.
type Options struct {
	// Normalizer holds the rule table.
	Normalizer *normalize.Normalizer
	// Brandless lets a row with no brand join by its number where at most one brand has that
	// number. It is for search results from sources that give no brand.
	Brandless bool
	// Decisions are people's verdicts on pairs of offers.
	Decisions []Decision
}

// Run matches the rows of all feeds. A row's Supplier and SKU identify it, whichever feed it
// comes in. As many feeds are read at once as there are cores, so they must neither share state
// nor wait for each other. The first error from any of them ends the run.
func Run(ctx context.Context, opts Options, feeds ...iter.Seq2[feed.Row, error]) (*Catalog, error) {
	m := &matcher{Catalog: &Catalog{normalizer: opts.Normalizer}, opts: opts}
	if err := m.run(ctx, feeds); err != nil {
		return nil, err
	}
	return m.Catalog, nil
}

// Rematch matches the rows that c was made from under other options, without reading their feeds
// again. It leaves c as it is.
func (c *Catalog) Rematch(ctx context.Context, opts Options) (*Catalog, error) {
	var feeds []iter.Seq2[feed.Row, error]
	for chunks := range slices.Chunk(c.chunks, len(c.chunks)/runtime.GOMAXPROCS(0)+1) {
		feeds = append(feeds, func(yield func(feed.Row, error) bool) {
			var row feed.Row
			for _, ch := range chunks {
				for i := range uint32(len(ch.records)) {
					ch.read(i, &row)
					if !yield(row, nil) {
						return
					}
				}
			}
		})
	}
	return Run(ctx, opts, feeds...)
}

// matcher holds what is needed only while a Catalog is being built.
type matcher struct {
	*Catalog
	opts Options
	// feedsAreSuppliers keeps feeds apart even if their rows name one supplier.
	feedsAreSuppliers bool

	barcodes, families groups
	forest             forest
	apart              map[uint32][]uint32 // by root: rows decided to be another part
}

func (m *matcher) run(ctx context.Context, feeds []iter.Seq2[feed.Row, error]) error {
	if err := m.load(ctx, feeds); err != nil {
		return err
	}
	for _, phase := range []func(){
		m.orderRows,
		m.resolveBrands,
		m.uniteWrittenFamilies,
		func() { inParallel(2, func(i int) { [...]func(){m.groupBarcodes, m.groupFamilies}[i]() }) },
		m.discreditBarcodes,
		m.resolveConditions,
		m.applyDecisions,
		m.linkBarcodes,
		m.linkNumbers,
		m.assemble,
	} {
		if err := ctx.Err(); err != nil {
			return err
		}
		phase()
	}
	return nil
}

// inParallel calls do for 0 to n-1 on every core.
func inParallel(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var wg sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}

// inStretches is inParallel for work too small to hand out one index at a time.
func inStretches(n int, do func(from, to int)) {
	const stretch = 1 << 14
	inParallel((n+stretch-1)/stretch, func(i int) { do(i*stretch, min((i+1)*stretch, n)) })
}

// A Verdict says whether two rows are one part.
type Verdict struct {
	Tier   Tier // None if they are not
	Reason Reason
}

// Compare judges two rows as if two suppliers listed them and nothing else existed.
// Run can be stricter, since the rest of a catalog can show a number to be ambiguous.
func Compare(opts Options, a, b feed.Row) (Verdict, error) {
	for _, row := range []*feed.Row{&a, &b} {
		if row.SKU == "" {
			row.SKU = "-"
		}
	}
	m := &matcher{Catalog: &Catalog{normalizer: opts.Normalizer}, opts: opts, feedsAreSuppliers: true}
	if err := m.run(context.Background(), []iter.Seq2[feed.Row, error]{feed.Rows(a), feed.Rows(b)}); err != nil {
		return Verdict{}, err
	}
	x, y := &m.rows[0], &m.rows[1]
	switch {
	case m.Len() == 1:
		return Verdict{m.tiers[0], links[max(x.link, y.link)].reason}, nil
	case m.decided[[2]uint32{0, 1}] && x.condition == y.condition:
		return Verdict{Reason: DecidedDifferent}, nil
	case x.condition != y.condition:
		return Verdict{Reason: ConditionsDiffer}, nil
	case x.flags&y.flags&barcoded != 0:
		return Verdict{Reason: BarcodesDiffer}, nil
	case len(m.doubts) > 0:
		return Verdict{Reason: doubtReasons[m.doubts[0].kind]}, nil
	case x.flags&y.flags&numbered != 0 && x.family == y.family && (m.brandOf(0) != m.brandOf(1) || m.brandOf(0) == 0):
		return Verdict{Reason: BrandsDiffer}, nil
	}
	return Verdict{Reason: NoMatch}, nil
}
