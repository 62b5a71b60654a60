package match

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// load copies every feed into chunks.
func (m *matcher) load(ctx context.Context, feeds []iter.Seq2[feed.Row, error]) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var analysing sync.WaitGroup
	loaders := make([]loader, len(feeds))
	inParallel(len(feeds), func(i int) {
		l := &loaders[i]
		*l = loader{normalizer: m.normalizer, analysing: &analysing, interned: map[sourceKind]map[string]uint32{}}
		if m.feedsAreSuppliers {
			l.keyPrefix = fmt.Sprint(i)
		}
		if err := l.load(ctx, feeds[i]); err != nil {
			cancel(err)
		}
	})
	analysing.Wait()
	for i := range loaders {
		m.chunks, m.sources = append(m.chunks, loaders[i].chunks...), append(m.sources, loaders[i].sources...)
	}
	if len(m.chunks) >= 1<<(32-chunkBits) {
		return fmt.Errorf("%w: over four billion rows", feed.ErrLimit)
	}
	return context.Cause(ctx)
}

// sourceKind is a source but for its brand.
type sourceKind struct {
	supplier, currency string
	condition          feed.Condition
}

// A loader reads one feed.
type loader struct {
	normalizer *normalize.Normalizer
	analysing  *sync.WaitGroup
	keyPrefix  string

	chunks  []*chunk
	sources []*source

	records []record
	text    []byte
	extras  []extra

	interned map[sourceKind]map[string]uint32
	byBrand  map[string]uint32 // of the last source's kind
	last     *source
	lastID   uint32
}

func (l *loader) load(ctx context.Context, rows iter.Seq2[feed.Row, error]) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for r, err := range rows {
		if err != nil {
			return err
		}
		if err := l.add(&r); err != nil {
			return fmt.Errorf("%w: supplier %q, line %d, SKU %.40q: %s", ErrRow, r.Supplier, r.Line, r.SKU, err.Error())
		}
		if len(l.records)%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if len(l.records) == 1<<chunkBits || len(l.text) > 1<<30 {
			l.seal()
		}
	}
	if len(l.records) > 0 {
		l.seal()
	}
	return nil
}

func (l *loader) add(r *feed.Row) error {
	if r.SKU == "" || max(len(r.SKU), len(r.MPN)) > 1<<10 {
		return fmt.Errorf("it needs a SKU, and a SKU and part number of at most %d bytes", 1<<10)
	}
	if r.Condition != "" && !slices.Contains(conditions[:], r.Condition) {
		return fmt.Errorf("condition %q is not one of %v", r.Condition, conditions)
	}
	url := r.URL
	if len(url) > math.MaxUint16 { // no browser opens it
		url = ""
	}
	rec := record{
		cost: noPrice, list: noPrice, text: uint32(len(l.text)), source: l.sourceOf(r), line: uint32(r.Line),
		stock: int32(min(r.Stock.Count, math.MaxInt32)), level: r.Stock.Level, pack: int32(min(r.Pack, math.MaxInt32)),
		skuLen: uint16(len(r.SKU)), mpnLen: uint16(len(r.MPN)), urlLen: uint16(len(url)),
	}
	l.text = append(append(append(append(l.text, r.SKU...), r.MPN...), url...), r.Title...)
	if !r.Cost.IsZero() {
		rec.cost = r.Cost.Micros
	}
	if !r.List.IsZero() {
		rec.list = r.List.Micros
	}
	if len(r.GTINs) > 1 || len(r.Repaired) > 0 || !r.Backfill.GTIN.IsZero() || !r.Core.IsZero() || len(r.Extra) > 0 ||
		r.FormerSKU != "" || r.MinOrder != 0 || r.Multiple != 0 || len(r.Breaks) > 0 || len(r.Warehouses) > 0 ||
		rec.list != noPrice && r.List.Currency != l.last.currency {
		l.extras = append(l.extras, extra{slices.Clip(slices.Clone(r.GTINs)), slices.Clone(r.Repaired), r.Backfill, r.List, r.Core, maps.Clone(r.Extra),
			strings.Clone(r.FormerSKU), r.MinOrder, r.Multiple, slices.Clone(r.Breaks), slices.Clone(r.Warehouses)})
		rec.extra = uint32(len(l.extras))
	} else if len(r.GTINs) == 1 {
		rec.barcode[0] = r.GTINs[0]
	}
	l.records = append(l.records, rec)
	return nil
}

func (l *loader) sourceOf(r *feed.Row) uint32 {
	currency := r.Cost.Currency
	if r.Cost.IsZero() {
		currency = r.List.Currency
	}
	if s := l.last; s == nil || s.supplierName != r.Supplier || s.currency != currency || s.condition != r.Condition {
		kind := sourceKind{r.Supplier, currency, r.Condition}
		if l.byBrand = l.interned[kind]; l.byBrand == nil {
			l.byBrand = map[string]uint32{}
			l.interned[kind] = l.byBrand
		}
	} else if s.brandName == r.Brand {
		return l.lastID
	}
	id, ok := l.byBrand[r.Brand]
	if !ok {
		s := &source{supplierName: r.Supplier, brandName: strings.Clone(r.Brand), currency: currency, condition: r.Condition}
		s.supplierKey, s.scope = l.keyPrefix+r.Supplier, l.normalizer.For(r.Supplier, s.brandName)
		s.supplierHash = hashOf(r.Supplier, 0)
		id, l.sources = uint32(len(l.sources)), append(l.sources, s)
		l.byBrand[s.brandName] = id
	}
	l.last, l.lastID = l.sources[id], id
	return id
}

// seal closes a chunk, and has another core analyse it while reading goes on.
func (l *loader) seal() {
	c := &chunk{records: slices.Clone(l.records), text: string(l.text), extras: l.extras, sources: l.sources}
	l.chunks, l.records, l.text, l.extras = append(l.chunks, c), l.records[:0], l.text[:0], nil
	l.analysing.Go(c.analyse)
}

func (c *chunk) analyse() {
	c.rows, c.ordered = make([]row, len(c.records)), true
	var buf [64]byte
	var codes []barcode
	supplier, lastSKU := c.sources[c.records[0].source].supplierKey, ""
	for i := range c.records {
		rec, r := &c.records[i], &c.rows[i]
		s, sku := c.sources[rec.source], c.sku(rec)
		c.ordered, lastSKU = c.ordered && lastSKU < sku && s.supplierKey == supplier, sku
		r.source = rec.source // until orderRows numbers the sources of all feeds
		if rec.mpnLen > 0 {
			r.spelling = uint32(hashOf(c.mpn(rec), 0)) | 1
		}
		r.describe(buf[:0], s, c.mpn(rec), c.title(uint32(i)))
		codes = c.appendBarcodes(codes[:0], rec)
		r.noteBarcodes(c.junk.remove(codes), rec)
	}
}

// describe sets what a row's own number and words say.
func (r *row) describe(buf []byte, s *source, mpn, title string) {
	form, marker := s.scope.AppendForm(buf, mpn, normalize.IgnoreMarks)
	r.flags &^= numbered | lettered | stated | coded
	if len(form) > 0 {
		r.flags |= numbered
		r.family = familyOf(form)
	}
	if rest, _ := s.scope.CutLineCode(mpn); len(rest) < len(mpn) {
		r.flags |= coded
	}
	if marker.Letter != 0 {
		r.flags |= lettered
	}
	switch {
	case s.condition != "":
		r.flags, r.condition = r.flags|stated, condition(slices.Index(conditions[:], s.condition))
	case marker.Word != "" || normalize.SaysReman(title) || len(mpn) > 6 && marker.Letter == 0 && normalize.SaysReman(mpn):
		r.flags, r.condition = r.flags|stated, isReman
	default:
		r.condition = isNew
	}
}

// familyOf hashes the coarsest form of a number. 123L, 123X and 123 are one family, since each
// bears on how the others are read.
func familyOf(form []byte) uint32 {
	if n := len(form); n > 1 && form[n-1]-'A' < 26 && form[n-2]-'0' < 10 {
		form = form[:n-1]
	}
	return uint32(hashOf(form, 0))
}
