package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/ids"
)

// This file gives each product one of the ids whose parts it has, or a new one.

// An ownID says what id some offers could go back to.
type ownID uint8

const (
	noID ownID = iota
	fromTakeOut
	ofItsPart
)

// handOn lets an id stay with its product when its founder leaves that: one of the rest becomes the founder.
func (k *keeper) handOn() {
	own := make([]ownID, k.Len())
	for _, id := range k.all {
		if id.grip <= byLikeness {
			continue
		}
		kind := ofItsPart
		if id.entry.Trail.tie == takenOut {
			kind = fromTakeOut
		}
		own[k.productOf(id.row)] = max(own[k.productOf(id.row)], kind)
	}
	for _, id := range k.all {
		if !id.isFounder || k.handBack(id) {
			continue
		}
		trail, rest := &id.entry.Trail, k.restOf(id)
		if len(rest) == 0 || !k.staysWith(id, rest, own[k.productOf(rest[0])]) {
			if len(k.leftBehind[id.row]) > 0 && trail.tie == "" {
				trail.tie = takenOut
			}
			continue
		}
		if trail.tie != handedOn && (own[k.productOf(rest[0])] != noID || k.hasSeniorAmong(id, rest[0])) {
			trail.holder, trail.tie = k.refOf(id.row), handedOn
		}
		k.refound(id, k.bestHolder(id.reference(), rest))
	}
}

// hasSeniorAmong reports whether an id gives way to that of another product of the same part as a row, to which an undo may return the row.
func (k *keeper) hasSeniorAmong(id *keptID, row uint32) bool {
	return slices.ContainsFunc(strings.Fields(id.entry.Trail.yieldsTo), func(text string) bool {
		senior := k.byCode[ids.Code(text)]
		if senior == nil || senior.grip == lost || k.productOf(senior.row) == k.productOf(id.row) {
			return false
		}
		return k.sharesProduct(row, k.leftBehind[id.row]) && k.isStill(senior.entry.Part, row)
	})
}

func (k *keeper) refound(id *keptID, row uint32) {
	id.row, id.entry.Supplier, id.entry.Trail.founder, id.entry.Part = row, k.refOf(row).Supplier, k.refOf(row).SKU, k.partAt(row)
}

// restOf returns the most offers that a present id's founder has just parted from.
func (k *keeper) restOf(id *keptID) []uint32 {
	if k.last[id.row] != id || id.heir != id || k.isBack[id.row] {
		return nil
	}
	others := group.Where(id.rows, func(row uint32) bool { return k.productOf(row) != k.productOf(id.row) })
	if len(others) == 0 {
		return nil
	}
	return k.largestSide(others)
}

// staysWith is true where the founder is taken out, or parts from more offers of the same part. It is false
// where the rest have an id of their own to go back to, unless they look like a founder that is taken out.
func (k *keeper) staysWith(id *keptID, rest []uint32, own ownID) bool {
	looksAlike := slices.ContainsFunc(rest, func(row uint32) bool { return k.isStill(id.entry.Part, row) })
	if id.entry.Trail.tie != takenOut && k.sharesProduct(rest[0], k.leftBehind[id.row]) {
		return own != ofItsPart || looksAlike
	}
	return own == noID && len(rest) > k.offersIn(id) && looksAlike && k.hasPart(id.reference(), rest)
}

// handBack returns an id to the founder that handed it on, when the two part again other than by a take-out.
func (k *keeper) handBack(id *keptID) (isBack bool) {
	trail := &id.entry.Trail
	if trail.tie != handedOn {
		return false
	}
	former, isListed := k.listedRow(trail.holder)
	if !isListed {
		trail.holder, trail.tie = Ref{}, ""
		return false
	}
	trail.holder = k.refOf(former)
	hasJustParted := k.last[former] == id.heir && k.productOf(former) != k.productOf(id.row)
	if !hasJustParted || k.sharesProduct(id.row, k.leftBehind[former]) {
		return false
	}
	k.refound(id, former)
	trail.holder, trail.tie = Ref{}, ""
	return true
}

// offersIn counts those of an id's offers that are in the product which has its part. One that was delisted does not count.
func (k *keeper) offersIn(id *keptID) (count int) {
	for _, row := range id.rows {
		if k.productOf(row) == k.productOf(id.row) && !k.isBack[row] {
			count++
		}
	}
	return count
}

// chooseIDs gives each product one of the ids that have the surest grip on it.
func (k *keeper) chooseIDs() {
	k.kept = make([]uint64, k.Len())
	k.hasID = make([]bool, k.Len())
	found := group.Where(k.all, func(id *keptID) bool { return id.grip != lost })
	found = slices.SortedFunc(slices.Values(found), func(a, b *keptID) int {
		return cmp.Or(cmp.Compare(k.productOf(a.row), k.productOf(b.row)), cmp.Compare(b.grip, a.grip))
	})
	for ofProduct := range group.Runs(found, func(a, b **keptID) bool { return k.productOf((*a).row) == k.productOf((*b).row) }) {
		surest := ofProduct[0].grip
		k.chooseAmong(group.Where(ofProduct, func(id *keptID) bool { return id.grip == surest }))
		for _, id := range ofProduct {
			if id.grip < surest {
				id.grip = lost
			}
		}
	}
	for _, id := range k.all {
		if id.grip == lost {
			id.entry.Successor = ""
			id.entry.Trail.isBound = id.entry.Trail.holder.SKU != ""
		}
	}
}

func (k *keeper) chooseAmong(rivals []*keptID) {
	seniors := seniorsAmong(rivals)
	if rivals[0].grip == byLikeness && len(seniors) != 1 { // they were several parts, and nothing says which is back
		for _, id := range rivals {
			id.grip = lost
		}
		return
	}
	if len(seniors) == 0 { // each has given way to another at some time
		seniors = rivals
	}
	winner := slices.MinFunc(seniors, k.largerFirst)
	product := k.productOf(winner.row)
	k.kept[product], k.hasID[product], winner.isLive = winner.code, true, true
	for _, id := range rivals {
		trail := &id.entry.Trail
		switch id.grip {
		case byLikeness:
			trail.setHolder(k.refOf(id.row))
		case loose:
			trail.tie = byDefault
		case lost, firm:
		}
		if id.entry.Successor = ""; id != winner {
			id.entry.Successor = winner.entry.Product
			trail.setYields(winner.code, true)
			winner.entry.Trail.setYields(id.code, false)
		}
	}
}

// seniorsAmong returns the ids that give way to none of the others.
func seniorsAmong(rivals []*keptID) []*keptID {
	if len(rivals) == 1 {
		return rivals
	}
	isRival := make(map[uint64]bool, len(rivals))
	for _, id := range rivals {
		isRival[id.code] = true
	}
	return group.Where(rivals, func(id *keptID) bool { return !id.entry.Trail.yieldsToAny(isRival) })
}

// largerFirst orders ids that have not met before.
func (k *keeper) largerFirst(a, b *keptID) int {
	defaultID := k.defaultID(k.productOf(a.row))
	return cmp.Or(
		group.TrueFirst(a.heir == a, b.heir == b),
		group.TrueFirst(!a.isGuest, !b.isGuest),
		group.TrueFirst(a.heir != a && !a.isFounder, b.heir != b && !b.isFounder), // the other was split off since: see mint
		cmp.Compare(k.offersIn(b), k.offersIn(a)),
		group.TrueFirst(a.code == defaultID, b.code == defaultID),
		cmp.Compare(a.code, b.code),
	)
}

// mint gives the other products ids that were never used.
func (k *keeper) mint(takenAmong func([]uint64) ([]uint64, error)) error {
	var products []int
	var codes []uint64
	for product, hasID := range k.hasID {
		if !hasID {
			products, codes = append(products, product), append(codes, k.defaultID(product))
		}
	}
	if err := ids.Mint(codes, func(code uint64) bool { return k.byCode[code] != nil }, takenAmong); err != nil {
		return err
	}
	mergedInto := map[*keptID][]*keptID{}
	for _, id := range k.all {
		if id.heir != id && id.isFounder { // one with no founder may turn up anywhere, and must not oust the new id there
			mergedInto[id.heir] = append(mergedInto[id.heir], id)
		}
	}
	for i, product := range products {
		k.kept[product] = codes[i]
		if trail := k.trailOfNew(product, mergedInto); trail != (Trail{}) {
			entry := k.firstEntryOf(product)
			entry.Trail.yieldsTo, entry.Trail.tie = trail.yieldsTo, trail.tie
			k.split = append(k.split, &keptID{code: codes[i], entry: entry, isLive: true})
		}
	}
	return nil
}

// trailOfNew has a new id give way to the ids of the products that its offers have left.
func (k *keeper) trailOfNew(product int, mergedInto map[*keptID][]*keptID) (trail Trail) {
	for _, row := range k.rowsOf(product) {
		from := k.last[row]
		if from == nil || trail.yields(from.heir.code) {
			continue
		}
		trail.setYields(from.heir.code, true)
		for _, id := range mergedInto[from.heir] {
			trail.setYields(id.code, true)
		}
	}
	if len(k.leftBehind[k.rowsOf(product)[0]]) > 0 {
		trail.tie = takenOut
	}
	return trail
}

// changes returns the splits and then the merges.
func (k *keeper) changes() (changes []Change) {
	var overlaps []ids.Overlap
	for _, id := range k.all {
		for i := 0; i < len(id.rows) && id.heir == id; i++ {
			overlaps = append(overlaps, ids.Overlap{ID: id.code, Product: uint32(k.productOf(id.rows[i]))})
		}
	}
	for _, found := range ids.Changes(k.kept, overlaps) {
		change := Change{Split: found.Split, ID: k.names.Text(found.ID)}
		for _, other := range found.Others {
			change.Others = append(change.Others, k.names.Text(other))
		}
		changes = append(changes, change)
	}
	return changes
}
