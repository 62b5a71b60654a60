package match

import (
	"context"
	"iter"

	"github.com/partmatch/partmatch/match/internal/csvcell"
	"github.com/partmatch/partmatch/match/internal/ids"
)

func (r Ref) hash() uint64 { return ids.Offer(r.Supplier, r.SKU) }

func (c *Catalog) defaultID(product int) uint64 { return c.batch.Row(c.rowsOf(product)[0]).Hash() }

// codeOf returns a product's id as a number.
func (c *Catalog) codeOf(product int) uint64 {
	if c.kept == nil {
		return c.defaultID(product)
	}
	return c.kept[product]
}

func (c *Catalog) idOf(product int) string { return c.names.Text(c.codeOf(product)) }

// appendIDCell appends a product's id as a cell of CSV.
func (c *Catalog) appendIDCell(dst []byte, product int) []byte {
	code := c.codeOf(product)
	if c.names.IsForeign(code) {
		return csvcell.Append(dst, c.names.Text(code))
	}
	return append(ids.AppendProduct(dst, code), ',')
}

// An Assignment says which product an offer was in. With no SKU it speaks of the id itself: it
// names the id's part, and keeps the id from being given to another.
type Assignment struct {
	Ref
	Product string // an ID
	// Part lets the id follow its part through renamed and recycled SKUs. It may be blank.
	Part Part
	// Successor is, for an id that was merged away, the id that took its offers in.
	Successor string
	// Tier is the product's, as an [Engine] last matched it. It tells what a listing of a delisted offer
	// may sell. A ledger file does not have it.
	Tier Tier
	// Trail is what makes an undo exact. Store it as it is. Where it is blank, it is worked out as far as it can be.
	Trail Trail
}

// Assignments yields the given ones, for [Catalog.KeepIDs].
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

// KeepIDs gives products the ids that they had in an earlier result, and reports the merges and
// splits. An id is a [Reference]: it stays with its part, and never names another. Give it the last
// [Catalog.Ledger] to remember more than one result, and to get every id back when a rule or a decision is undone.
// To preview a rule change, call it with the present result.
// Call it before the Catalog is shared between goroutines.
func (c *Catalog) KeepIDs(ctx context.Context, previous iter.Seq2[Assignment, error]) ([]Change, error) {
	return c.keepIDs(ctx, previous, nil)
}

// keepIDs also keeps clear of the ids that are taken outside this catalog.
func (c *Catalog) keepIDs(ctx context.Context, previous iter.Seq2[Assignment, error], takenAmong func([]uint64) ([]uint64, error)) ([]Change, error) {
	c.kept, c.names, c.past, c.places = nil, ids.Names{}, past{}, lazy[map[string]int]{}
	k := newKeeper(c)
	if err := k.read(ctx, previous); err != nil {
		return nil, err
	}
	k.followRenames()
	k.findIDs()
	k.handOn()
	k.chooseIDs()
	if err := k.mint(takenAmong); err != nil {
		return nil, err
	}
	k.findDelisted()
	changes := k.changes()
	c.past = k.past()
	return changes, nil
}
