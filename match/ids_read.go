package match

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
)

// A keeper gives a catalog's products the ids of an earlier result. Each id is a reference to its founder,
// the offer that it was made from. The keeper reads the result (this file), finds the product that has each
// id's part (ids_find.go), and gives each product the senior of those that it has (ids_choose.go).
//
// Which ids a product has does not depend on rules and decisions that have come and gone, and which is
// senior never changes once two have met. That is why an undo brings every id back.
type keeper struct {
	*Catalog
	byCode map[uint64]*keptID
	all    []*keptID
	// last has, by row, the id of the product that its offer was in. It is nil for a new offer.
	last []*keptID
	// isBack marks the rows of offers that had been delisted.
	isBack []bool
	// gone are the offers that are not listed, or whose SKU names another part.
	gone []Assignment

	// renamed has the row of each offer that has a new SKU since the earlier result.
	renamed map[Ref]uint32
	// newcomers has the parts that are looked for among new offers.
	newcomers partIndex
	// absent has the decisions on offers that are gone, by the product of their other offer.
	absent map[int][]absence

	// hasID marks the products that have been given an earlier id, and split has the new ids of those that left a product.
	hasID []bool
	split []*keptID
}

// A keptID is an id of the earlier result.
type keptID struct {
	code uint64
	// entry is what the result says of the id itself, and then what the next is to say.
	entry    Assignment
	hasEntry bool
	// rows are those of its offers that are still listed.
	rows []uint32
	// heir is the id whose product it was in: itself, unless it had been merged away.
	heir *keptID

	// row is one of the product that has its part, unless grip is lost.
	row       uint32
	grip      grip
	isFounder bool
	// isGuest is for one that had been merged away, and whose part is now with other offers than those that held it.
	isGuest bool
	isLive  bool
}

func (id *keptID) reference() Reference {
	return Reference{Ref{id.entry.Supplier, id.entry.Trail.founder}, id.entry.Part}
}

func newKeeper(c *Catalog) *keeper {
	k := &keeper{
		Catalog: c, byCode: map[uint64]*keptID{}, last: make([]*keptID, c.batch.Len()), isBack: make([]bool, c.batch.Len()),
		renamed: map[Ref]uint32{}, newcomers: partIndex{}, absent: map[int][]absence{},
	}
	for _, a := range c.absences {
		k.absent[c.productOf(a.row)] = append(k.absent[c.productOf(a.row)], a)
	}
	return k
}

func (k *keeper) idNamed(text string) *keptID {
	code := k.names.Read(text)
	if k.byCode[code] == nil {
		k.byCode[code] = &keptID{code: code, entry: Assignment{Product: strings.Clone(text)}}
		k.all = append(k.all, k.byCode[code])
	}
	return k.byCode[code]
}

func (k *keeper) read(ctx context.Context, previous iter.Seq2[Assignment, error]) error {
	next := uint32(0) // sorted input needs no search
	var id *keptID
	var returned []Assignment
	for a, err := range previous {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if a.Product == "" {
			continue
		}
		if id == nil || a.Product != id.entry.Product {
			id = k.idNamed(a.Product)
		}
		if a.SKU == "" {
			id.entry, id.hasEntry = a.clone(), true
			continue
		}
		id.noteFounder(a)
		switch row, found := k.findFrom(next, a.Ref); {
		case !found || !k.isStill(a.Part, row):
			k.gone = append(k.gone, a.clone())
		case a.Trail.isDelisted || k.refOf(row) != a.Ref:
			returned = append(returned, a.clone())
		default:
			k.last[row], next = id, row+1
		}
	}
	slices.SortFunc(k.gone, compareAssignments)
	slices.SortFunc(returned, compareAssignments)
	for _, a := range returned {
		if row, _ := k.find(a.Ref); k.last[row] == nil && !a.Trail.isAdrift {
			k.last[row], k.isBack[row] = k.idNamed(a.Product), a.Trail.isDelisted
		}
	}
	return nil
}

func (k *keeper) findFrom(guess uint32, ref Ref) (row uint32, found bool) {
	if int(guess) < k.batch.Len() && k.refOf(guess) == ref {
		return guess, true
	}
	return k.find(ref)
}

// compareAssignments is a fixed order, so that the order of a ledger's lines changes nothing.
func compareAssignments(a, b Assignment) int {
	if order := cmp.Or(a.Compare(b.Ref), strings.Compare(a.Product, b.Product)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Part.String(), b.Part.String()), strings.Compare(a.Part.Title, b.Part.Title), cmp.Compare(a.Part.Pack, b.Part.Pack))
}

// noteFounder is for a result that has only offers. An id is made from its founder's name, so that shows which it is.
func (id *keptID) noteFounder(offer Assignment) {
	if id.hasEntry || offer.hash() != id.code || offer.Part.MPN == "" {
		return
	}
	offer = offer.clone()
	id.entry = Assignment{Ref: Ref{Supplier: offer.Supplier}, Product: offer.Product, Part: offer.Part, Trail: Trail{founder: offer.SKU}}
}

// clone frees the reader's memory. The copies of the texts are in one piece, which is quicker to make and to collect.
func (a Assignment) clone() Assignment {
	t := &a.Trail
	texts := [...]*string{&a.Supplier, &a.SKU, &a.Product, &a.Part.Brand, &a.Part.MPN, &a.Part.Title, &a.Successor, &t.founder, &t.holder.Supplier, &t.holder.SKU, &t.yieldsTo}
	var pieces [len(texts)]string
	for i, text := range texts {
		pieces[i] = *text
	}
	all := strings.Join(pieces[:], "")
	for _, text := range texts {
		*text, all = all[:len(*text)], all[len(*text):]
	}
	return a
}

// followRenames takes a new offer for one that is gone, if it has that one's supplier and part, and nothing else could be meant.
func (k *keeper) followRenames() {
	keys := make([]partKey, len(k.gone))
	for i, a := range k.gone {
		keys[i] = keyOfPart(k.rules, Reference{a.Ref, a.Part})
		k.newcomers.want(keys[i])
	}
	k.fillIndex(k.newcomers, func(row uint32) bool { return k.last[row] == nil || k.isBack[row] })

	claimants := map[uint32][]*Assignment{}
	for i := range k.gone {
		a := &k.gone[i]
		if _, isHeld := k.listedRow(a.Trail.holder); isHeld && a.Trail.holder.Supplier == a.Supplier && !a.Trail.isAdrift {
			continue // it has its new name already
		}
		if rows := k.newNamesOf(Reference{a.Ref, a.Part}, k.newcomers[keys[i]]); len(rows) > 0 && group.AllSame(rows, k.productOf) {
			claimants[rows[0]] = append(claimants[rows[0]], a)
		}
	}
	for row, all := range claimants {
		k.rename(all, row)
	}
	k.gatherRows()
}

func (k *keeper) rename(claimants []*Assignment, row uint32) {
	placed := group.Where(claimants, func(a *Assignment) bool { return !a.Trail.isAdrift })
	if !group.AllSame(placed, func(a *Assignment) string { return a.Product }) { // they were two parts, and it is only one of them
		return
	}
	for _, a := range claimants {
		if !a.Trail.isDelisted {
			k.renamed[a.Ref] = row
		}
		a.Trail.setHolder(k.refOf(row))
	}
	if len(placed) > 0 && k.last[row] == nil {
		k.last[row] = k.idNamed(placed[0].Product)
	}
}

// listedRow returns the row of an offer that the earlier result listed, and that is still the same part.
func (k *keeper) listedRow(offer Ref) (row uint32, found bool) {
	if offer.SKU == "" {
		return 0, false
	}
	if row, found = k.renamed[offer]; found {
		return row, true
	}
	row, found = k.find(offer)
	return row, found && k.last[row] != nil && !k.isBack[row] && !k.isRecycled(offer)
}

func (k *keeper) isRecycled(offer Ref) bool {
	at, _ := slices.BinarySearchFunc(k.gone, offer, func(a Assignment, offer Ref) int { return a.Compare(offer) })
	for ; at < len(k.gone) && k.gone[at].Ref == offer; at++ {
		if !k.gone[at].Trail.isDelisted {
			return true
		}
	}
	return false
}

// gatherRows gives each id its rows and its heir.
func (k *keeper) gatherRows() {
	for row, id := range k.last {
		if id != nil {
			id.rows = append(id.rows, uint32(row))
		}
	}
	for _, id := range k.all {
		id.heir = id
		for hops := 0; id.heir.entry.Successor != "" && hops < len(k.all); hops++ { // a file that was edited may have a loop
			next := k.byCode[k.names.Read(id.heir.entry.Successor)]
			if next == nil {
				break
			}
			id.heir = next
		}
	}
}
