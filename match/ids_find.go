package match

import (
	"cmp"
	"slices"

	"github.com/partmatch/partmatch/match/internal/group"
)

// This file finds the product that has a reference's part. Ids and delisted offers are found in the same way.

// A grip is how sure it is that a product has a reference's part. Greater is surer.
type grip uint8

const (
	lost grip = iota
	// byLikeness is for a product of new offers that has the part's brand and number.
	byLikeness
	// loose is for offers that were in a product with the part, and do not contradict it.
	loose
	firm
)

// findIDs finds each id by its founder or, failing that, by the offers that were in its product.
func (k *keeper) findIDs() {
	k.nameFounders()
	var missing []*keptID
	for _, id := range k.all {
		if k.findFounder(id) {
			continue
		}
		if k.findByHolder(id); id.grip == lost {
			missing = append(missing, id)
		}
	}
	k.findAmongNewProducts(missing)
}

func (k *keeper) findByHolder(id *keptID) {
	trail, former := &id.entry.Trail, id.heir.rows
	holder, wasHeld := k.listedRow(trail.holder)
	if wasHeld && trail.isBound {
		former = nil
	}
	id.row, id.grip = k.findHolder(id.reference(), trail, former)
	id.isGuest = id.heir != id && wasHeld && k.productOf(holder) != k.productOf(id.row)
	if hadEnded := len(id.heir.rows) == 0; hadEnded && id.grip == loose { // only its own part brings it back
		id.grip = lost
	}
}

func (k *keeper) findFounder(id *keptID) bool {
	founder, trail := id.reference(), &id.entry.Trail
	row, found := k.founderRow(id)
	if isFoundersTie := trail.tie == handedOn || trail.tie == takenOut; found != isFoundersTie {
		trail.holder, trail.tie = Ref{}, ""
	}
	if !found {
		return false
	}
	id.row, id.grip, id.isFounder, trail.isBound = row, firm, true, false
	id.entry.Part, trail.founder = k.partAt(row).or(founder.Part), k.refOf(row).SKU
	return true
}

// founderRow finds the founder under its own SKU or a new one.
func (k *keeper) founderRow(id *keptID) (row uint32, found bool) {
	founder := id.reference()
	if founder.SKU == "" {
		return 0, false
	}
	if row, found = k.find(founder.Ref); found && k.isStill(founder.Part, row) {
		return row, true
	}
	row, found = k.renamed[founder.Ref]
	return row, found && k.isStill(founder.Part, row) && k.keyAt(row) == keyOfPart(k.rules, founder)
}

func (k *keeper) sharesProduct(row uint32, others []uint32) bool {
	return slices.ContainsFunc(others, func(other uint32) bool { return k.productOf(other) == k.productOf(row) })
}

// nameFounders is for ids from a ledger that does not name theirs, or from a result that no longer has it.
func (k *keeper) nameFounders() {
	for _, id := range k.all {
		if id.entry.Trail.founder != "" {
			continue
		}
		rows := id.heir.rows
		if id.hasEntry {
			rows = k.foundersAmong(rows, id)
		}
		if len(rows) > 0 {
			row := k.largestSide(rows)[0]
			id.entry.Supplier, id.entry.Trail.founder, id.entry.Part = k.refOf(row).Supplier, k.refOf(row).SKU, k.partAt(row)
		}
	}
	for _, a := range k.gone { // these are all that is known of some ids
		id := k.idNamed(a.Product)
		isAsWritten := a.Supplier == id.entry.Supplier && a.Part.Brand == id.entry.Part.Brand && a.Part.MPN == id.entry.Part.MPN
		if id.entry.Trail.founder == "" && (!id.hasEntry || isAsWritten) {
			id.entry.Supplier, id.entry.Trail.founder, id.entry.Part = a.Supplier, a.SKU, a.Part
		}
	}
}

func (k *keeper) foundersAmong(rows []uint32, id *keptID) []uint32 {
	if id.entry.Part == (Part{}) && id.entry.Successor == "" {
		return rows
	}
	named := group.Where(rows, func(row uint32) bool { return k.batch.Row(row).Hash() == id.code && k.isStill(id.entry.Part, row) })
	if len(named) > 0 {
		return named
	}
	return group.Where(rows, func(row uint32) bool {
		now := k.partAt(row)
		isAsWritten := now.MPN != "" && now.MPN == id.entry.Part.MPN && now.Brand == id.entry.Part.Brand
		return isAsWritten && k.batch.Row(row).Supplier == id.entry.Supplier && k.isStill(id.entry.Part, row)
	})
}

// sides returns some rows by the products that they are in now, the largest first.
func (k *keeper) sides(rows []uint32) [][]uint32 {
	sides := slices.Collect(group.By(rows, k.productOf))
	slices.SortStableFunc(sides, func(a, b []uint32) int { return cmp.Compare(len(b), len(a)) })
	return sides
}

func (k *keeper) largestSide(rows []uint32) []uint32 { return k.sides(rows)[0] }

// findHolder returns a row of the product that has the part of a reference whose own offer is gone.
// It tries the trail's holder, and then some rows that were in one product with the part. It keeps
// a holder in the trail even where the grip is lost, since undoing a change may bring that back.
func (k *keeper) findHolder(ref Reference, trail *Trail, former []uint32) (row uint32, best grip) {
	row, isHeld := k.listedRow(trail.holder)
	hasJustLostOffer := !isHeld
	if isHeld {
		best = k.gripOn(ref, trail.tie, k.productOf(row))
	}
	for _, side := range k.sides(former) {
		if best == firm {
			break
		}
		if g := k.gripOn(ref, trail.tie, k.productOf(side[0])); g > best || !isHeld {
			row, best, isHeld = k.bestHolder(ref, side), g, true
			trail.isBound = false
		}
	}
	if trail.holder = (Ref{}); isHeld {
		trail.holder = k.refOf(row)
	}
	if hasJustLostOffer && best == firm && k.isOnlyDecided(ref, k.productOf(row)) {
		trail.tie = byDecision
	}
	return row, best
}

// bestHolder prefers the reference's own supplier, and then its own brand, since such a row is the least likely to be parted from it.
func (k *keeper) bestHolder(ref Reference, rows []uint32) uint32 {
	still := group.Where(rows, func(row uint32) bool { return k.isStill(ref.Part, row) && k.wouldJoin(ref, row) })
	own := group.Where(still, func(row uint32) bool { return k.batch.Row(row).Supplier == ref.Supplier })
	return slices.Concat(own, still, rows)[0]
}

// gripOn says whether a product would have a reference's offer, if that were listed.
func (k *keeper) gripOn(ref Reference, t tie, product int) grip {
	isDecided := false
	for _, a := range k.absent[product] {
		if !a.same && a.gone.Supplier == ref.Supplier && k.isAbout(a, ref) {
			return lost
		}
		isDecided = isDecided || a.same && k.isAbout(a, ref)
	}
	rows := k.rowsOf(product)
	hasPart := k.hasPart(ref, rows)
	isPossible := func(row uint32) bool { return k.isStill(ref.Part, row) }
	switch {
	case isDecided, hasPart && t != byDecision:
		return firm
	case !hasPart && (t == byDecision || !slices.ContainsFunc(rows, isPossible)):
		return lost
	case t == byDefault:
		return firm
	}
	return loose
}

// hasPart is true too where nothing is known of the part.
func (k *keeper) hasPart(ref Reference, rows []uint32) bool {
	if ref.Part.MPN == "" && ref.Part.Barcode.IsZero() {
		return true
	}
	key := keyOfPart(k.rules, ref)
	return slices.ContainsFunc(rows, func(row uint32) bool {
		isOwn := k.batch.Row(row).Supplier == ref.Supplier
		return k.wouldJoin(ref, row) || (isOwn || key.IsKnown()) && k.keyAt(row) == key && k.isStill(ref.Part, row)
	})
}

// isAbout reports whether the offer that a decision has lost is a reference's, or one of its part.
func (k *keeper) isAbout(a absence, ref Reference) bool {
	if a.gone.Ref == ref.Ref {
		return a.gone.Part.IsStill(new(ref.Part.row(ref.Supplier)))
	}
	return k.partsWouldJoin(a.gone, ref)
}

// isOnlyDecided reports whether a decision ties a part to an offer that looks like it. Something then
// kept the two apart which a Part does not show, such as their prices.
func (k *keeper) isOnlyDecided(ref Reference, product int) bool {
	return slices.ContainsFunc(k.absent[product], func(a absence) bool {
		return a.same && k.isAbout(a, ref) && k.hasPart(ref, []uint32{a.row})
	})
}

// findAmongNewProducts brings back the ids whose parts have returned from another supplier.
func (k *keeper) findAmongNewProducts(missing []*keptID) {
	parts, keys := partIndex{}, make([]partKey, len(missing))
	for i, id := range missing {
		keys[i] = keyOfPart(k.rules, id.reference())
		parts.want(keys[i])
	}
	isOld := make([]bool, k.Len())
	for row, id := range k.last {
		if id != nil {
			isOld[k.productOf(uint32(row))] = true
		}
	}
	k.fillIndex(parts, func(row uint32) bool { return !isOld[k.productOf(row)] })
	for i, id := range missing {
		ref := id.reference()
		rows := group.Where(parts[keys[i]], func(row uint32) bool {
			return k.hasPart(ref, []uint32{row}) && k.gripOn(ref, "", k.productOf(row)) == firm
		})
		if len(rows) > 0 && group.AllSame(rows, k.productOf) {
			id.row, id.grip = k.bestHolder(ref, rows), byLikeness
		}
	}
}

// findDelisted files each offer that is gone under the product that has its part. It is for when the ids are chosen.
func (k *keeper) findDelisted() {
	returned := map[partKey][]uint32{}
	for _, id := range k.all {
		if id.grip == byLikeness {
			returned[keyOfPart(k.rules, id.reference())] = k.rowsOf(k.productOf(id.row))
		}
	}
	for i := range k.gone {
		a := &k.gone[i]
		ref, id := Reference{a.Ref, a.Part}, k.idNamed(a.Product)
		rows := slices.Clone(id.heir.rows)
		if id.grip != lost {
			rows = append(rows, k.rowsOf(k.productOf(id.row))...)
		}
		if _, isHeld := k.listedRow(a.Trail.holder); isHeld && a.Trail.isBound {
			rows = nil
		}
		if len(returned) > 0 {
			rows = append(rows, returned[keyOfPart(k.rules, ref)]...)
		}
		slices.Sort(rows)
		if row, g := k.findHolder(ref, &a.Trail, slices.Compact(rows)); a.Trail.holder.SKU != "" {
			a.Product, a.Trail.isAdrift = k.idOf(k.productOf(row)), g != firm
			a.Trail.isBound = a.Trail.isBound || a.Trail.isAdrift
		}
	}
	for i := range k.gone { // only now, since isRecycled tells by this which SKUs were listed
		k.gone[i].Trail.isDelisted = true
	}
}
