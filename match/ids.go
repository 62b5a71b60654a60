package match

import (
	"cmp"
	"context"
	"iter"

	"github.com/partmatch/partmatch/match/internal/ids"
)

func (r Ref) hash() uint64 { return ids.Offer(r.Supplier, r.SKU) }

func (c *Catalog) defaultID(product int) uint64 { return c.refOf(c.rowsOf(product)[0]).hash() }

func (c *Catalog) idOf(product int) string {
	if c.kept == nil {
		return ids.Product(c.defaultID(product))
	}
	return c.names.Text(c.kept[product])
}

// An Assignment says which product an offer was in.
type Assignment struct {
	Ref
	Product string // an ID
}

// Assignments yields the given ones, for [Catalog.KeepIDs]. One with no Ref only keeps its id from being given out.
func Assignments(all ...Assignment) iter.Seq2[Assignment, error] {
	return func(yield func(Assignment, error) bool) {
		for _, a := range all {
			if !yield(a, nil) {
				return
			}
		}
	}
}

// A Change is a merge or a split since an earlier result.
type Change struct {
	// Split is false if the earlier products Others were merged into ID,
	// and true if offers of the earlier product ID are now in Others.
	Split  bool
	ID     string
	Others []string
}

// KeepIDs gives products the ids that their offers had in an earlier result, and reports the
// merges and splits. An id goes to the product with most of its offers, and is never reused for
// another. To preview a rule change, call it with the present result.
// Call it before the Catalog is shared between goroutines.
func (c *Catalog) KeepIDs(ctx context.Context, previous iter.Seq2[Assignment, error]) ([]Change, error) {
	return c.keepIDs(ctx, previous, func(string) bool { return false })
}

// keepIDs also keeps clear of the ids that are taken outside this catalog.
func (c *Catalog) keepIDs(ctx context.Context, previous iter.Seq2[Assignment, error], isTaken func(id string) bool) ([]Change, error) {
	c.kept, c.names = nil, ids.Names{}
	overlaps, err := c.readOverlaps(ctx, previous)
	if err != nil {
		return nil, err
	}
	c.kept = make([]uint64, c.Len())
	for product := range c.kept {
		c.kept[product] = c.defaultID(product)
	}
	ids.Keep(c.kept, overlaps, func(id uint64) bool { return isTaken(ids.Product(id)) })

	var changes []Change
	for _, found := range ids.Changes(c.kept, overlaps) {
		change := Change{Split: found.Split, ID: c.names.Text(found.ID)}
		for _, other := range found.Others {
			change.Others = append(change.Others, c.names.Text(other))
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (c *Catalog) readOverlaps(ctx context.Context, previous iter.Seq2[Assignment, error]) ([]ids.Overlap, error) {
	var all []ids.Overlap
	next := uint32(0) // sorted input needs no search
	for a, err := range previous {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if a.Product == "" {
			continue
		}
		overlap := ids.Overlap{ID: c.names.Read(a.Product), Product: ids.Gone, Offers: 1}
		if row, found := c.findFrom(next, a.Ref); found {
			overlap.Product = c.batch.Products.Of(row)
			next = row + 1
		}
		all = append(all, overlap)
	}
	return ids.Sum(all), nil
}

func (c *Catalog) findFrom(guess uint32, ref Ref) (row uint32, found bool) {
	if int(guess) < c.batch.Len() && c.refOf(guess) == ref {
		return guess, true
	}
	return c.find(ref)
}
