package match

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
)

// Ids start with a letter, so that no spreadsheet takes one for a number.
const idDigits, idLength = "0123456789abcdefghjkmnpqrstvwxyz", 13

func appendID(dst []byte, id uint64) []byte {
	const d = idDigits
	return append(dst, d[id>>60], d[id>>55&31], d[id>>50&31], d[id>>45&31], d[id>>40&31], d[id>>35&31], d[id>>30&31],
		d[id>>25&31], d[id>>20&31], d[id>>15&31], d[id>>10&31], d[id>>5&31], d[id&31])
}

func parseID(s string) (id uint64, ok bool) {
	for i := range len(s) {
		digit := strings.IndexByte(idDigits, s[i])
		if digit < 0 || id>>59 != 0 {
			return 0, false
		}
		id = id<<5 | uint64(digit)
	}
	return id, len(s) == idLength
}

func (r Ref) hash() uint64 { return hashOf(r.SKU, hashOf(r.Supplier, 0)) }

func (c *Catalog) idOf(product uint32) uint64 {
	if c.ids != nil {
		return c.ids[product]
	}
	first := c.members[c.starts[product]]
	return hashOf(c.skuOf(first), c.sourceOf(first).supplierHash)
}

func (c *Catalog) idText(id uint64) string {
	if len(c.foreign) > 0 && c.foreign[id] != "" {
		return c.foreign[id]
	}
	var buf [1 + idLength]byte
	return string(appendID(append(buf[:0], 'P'), id))
}

// An Assignment says which product an offer was in.
type Assignment struct {
	Ref
	Product string // an ID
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
	c.ids, c.foreign = nil, map[uint64]string{}
	overlaps, err := c.readOverlaps(ctx, previous)
	if err != nil {
		return nil, err
	}
	ids := c.assignIDs(overlaps)
	c.ids = ids

	overlaps = slices.DeleteFunc(overlaps, func(o overlap) bool { return o.product == gone })
	var changes []Change
	report := func(split bool, id uint64, others []overlap, otherID func(overlap) uint64) {
		change := Change{Split: split, ID: c.idText(id)}
		for _, o := range others {
			if otherID(o) != id {
				change.Others = append(change.Others, c.idText(otherID(o)))
			}
		}
		changes = append(changes, change)
	}
	for same := range runs(overlaps, func(a, b *overlap) bool { return a.id == b.id }) {
		if len(same) > 1 {
			report(true, same[0].id, same, func(o overlap) uint64 { return ids[o.product] })
		}
	}
	slices.SortFunc(overlaps, func(a, b overlap) int { return cmp.Or(cmp.Compare(a.product, b.product), cmp.Compare(a.id, b.id)) })
	for same := range runs(overlaps, func(a, b *overlap) bool { return a.product == b.product }) {
		if len(same) > 1 {
			report(false, ids[same[0].product], same, func(o overlap) uint64 { return o.id })
		}
	}
	return changes, nil
}

// An overlap counts the offers of an earlier product that are in a present one.
type overlap struct {
	id              uint64
	product, offers uint32
}

const gone = ^uint32(0) // the product of an offer that is no longer listed

// readOverlaps returns the overlaps ordered by id.
func (c *Catalog) readOverlaps(ctx context.Context, previous iter.Seq2[Assignment, error]) ([]overlap, error) {
	var all []overlap
	next := uint32(0) // sorted input needs no search
	for a, err := range previous {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if a.Product == "" {
			continue
		}
		digits, ours := strings.CutPrefix(a.Product, "P")
		id, ok := parseID(digits)
		if !ours || !ok {
			id = hashOf(a.Product, 1)
			c.foreign[id] = strings.Clone(a.Product)
		}
		i, found := next, int(next) < len(c.rows) && c.refOf(next) == a.Ref
		if !found {
			i, found = c.find(a.Ref)
		}
		o := overlap{id, gone, 1}
		if found {
			o.product, next = c.productOf[i], i+1
		}
		all = append(all, o)
	}
	slices.SortFunc(all, func(a, b overlap) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.product, b.product)) })
	counted := all[:0]
	for same := range runs(all, func(a, b *overlap) bool { return a.id == b.id && a.product == b.product }) {
		counted = append(counted, overlap{same[0].id, same[0].product, uint32(len(same))})
	}
	return counted, nil
}

func (c *Catalog) assignIDs(overlaps []overlap) []uint64 {
	ids, assigned := make([]uint64, c.Len()), make([]bool, c.Len())
	for p := range ids {
		ids[p] = c.idOf(uint32(p))
	}
	type claim struct {
		overlap
		earlier int32 // the earlier product, by number
		rank    uint32
	}
	var claims []claim
	var taken []bool
	for same := range runs(overlaps, func(a, b *overlap) bool { return a.id == b.id }) {
		for _, o := range same {
			if o.product == gone {
				continue
			}
			rank := 2 * o.offers
			if ids[o.product] == o.id { // in a tie, the id stays with the offer that it came from
				rank++
			}
			claims = append(claims, claim{o, int32(len(taken)), rank})
		}
		taken = append(taken, false)
	}
	slices.SortFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.id, b.id), cmp.Compare(a.product, b.product))
	})
	for _, cl := range claims {
		if !taken[cl.earlier] && !assigned[cl.product] {
			ids[cl.product], taken[cl.earlier], assigned[cl.product] = cl.id, true, true
		}
	}
	for p := range ids {
		for used := !assigned[p]; used; {
			_, used = slices.BinarySearchFunc(overlaps, ids[p], func(o overlap, id uint64) int { return cmp.Compare(o.id, id) })
			if used {
				ids[p] = mix(ids[p])
			}
		}
	}
	return ids
}
