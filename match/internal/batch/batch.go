// Package batch matches many rows at once. It packs them, cuts them into components by their link
// keys, has package rules match the components on every core, and holds the result.
package batch

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/partition"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A Batch is rows and, after Match, what the rules made of them. Rows are named by their index in the Table.
type Batch struct {
	rows.Table
	// Given counts the rows before repeated SKUs were dropped.
	Given   int
	Repeats []feed.Repeat
	Junk    rules.Junk

	// Products are sets of rows.
	Products group.Sets
	// Doubts name rows, not places in a component.
	Doubts    []rules.Doubt
	Decisions []Decision
	// ReusedBarcodes counts, on each row, the barcodes that a supplier puts on different parts.
	ReusedBarcodes int
	// Respelled counts the matched products whose number is not written the same by all.
	Respelled int

	rules       *rules.Rules
	resultOf    []resultNumber // by row
	results     *results
	discredited []rules.Key         // in order
	keys        [][]partition.Entry // until Match has used them
}

// A Decision is a rules.Decision on two rows of the table, the lower first.
type Decision struct {
	A, B      uint32
	Same      bool
	Objection rules.Objection
	// Index and IsInherited are the caller's: which decision it was, and whether that named other offers than these.
	Index       int
	IsInherited bool
}

// Options are what Load needs beside the feeds.
type Options struct {
	Normalizer *normalize.Normalizer
	Rules      *rules.Rules
}

func newBatch(opts Options) *Batch {
	return &Batch{rules: opts.Rules, results: &results{numbers: map[result]resultNumber{}}}
}

// Load reads the feeds. Each row's Outcome is then that of a row alone.
func Load(ctx context.Context, opts Options, feeds []iter.Seq2[feed.Row, error]) (*Batch, error) {
	b := newBatch(opts)
	chunks, studies, err := rows.Load(ctx, opts.Normalizer, feeds, b.study)
	if err != nil {
		return nil, err
	}
	b.Table, b.Repeats = rows.NewTable(chunks)
	b.gather(studies)
	return b, nil
}

// Reload is Load of the rows that b was given, which the two then share.
func (b *Batch) Reload(ctx context.Context, opts Options) (*Batch, error) {
	return Of(ctx, opts, rows.Rescope(b.Chunks(), opts.Normalizer))
}

// Of is Load of rows that are packed already, under the same rule table.
func Of(ctx context.Context, opts Options, chunks []*rows.Chunk) (*Batch, error) {
	b := newBatch(opts)
	studies := make([]*study, len(chunks))
	parallel.Each(len(chunks), func(i int) {
		if ctx.Err() == nil {
			studies[i] = new(b.study(chunks[i]))
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	b.Table, b.Repeats = rows.NewTable(chunks)
	b.gather(studies)
	return b, nil
}

// Outcome returns what the rules say of a row. It must not be changed.
func (b *Batch) Outcome(i uint32) *rules.Outcome { return &b.resultAt(i).Outcome }

func (b *Batch) resultAt(i uint32) *result { return b.results.get(b.resultOf[i]) }

// IsMatched reports whether several suppliers have a product.
func (b *Batch) IsMatched(product int) bool {
	members := b.Products.Members(uint32(product))
	return len(members) > 1 && b.Outcome(members[0]).Tier != rules.None
}

// BrandKeys yields the key of every brand that a row has or was given, some more than once.
func (b *Batch) BrandKeys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for source := range b.Sources() {
			if !yield(source.Scope.Brand()) {
				return
			}
		}
		for i := 0; b.results != nil && i < len(b.results.list); i++ {
			if r := &b.results.list[i]; r.hasGiven && !yield(r.given.BrandKey()) {
				return
			}
		}
	}
}
