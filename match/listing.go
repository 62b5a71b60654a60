package match

import (
	"context"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
)

// A Listing is what a shop sells under one SKU: a product, or else a supplier's offer. It is a [Reference].
// Pin it once, store it, and never rewrite it: where its part is now is worked out each time that it is used.
type Listing struct {
	// Product is an id. If it is blank, the listing is of the Offer.
	Product string
	// Offer is pinned for a product too, if that has just one.
	Offer Ref
	// Part is what the Offer was when the listing was pinned.
	Part Part
	// Pack is how many units one sale takes. Zero means the Part's pack, or one for a product.
	Pack int
}

// NeedsPinning is true of a listing of an offer that has not been in the catalog yet. Until then, it takes its SKU for whatever that names.
func (l Listing) NeedsPinning() bool { return l.Product == "" && !l.Part.isPinned() }

// A Standing says what has become of a reference:
//
//   - "listed": its part is listed, under its own SKU or a new one.
//   - "delisted": the offer or the product is gone. Other suppliers may have the offer's part.
//   - "lapsed": its SKU names another part now. A listing then sells nothing.
//   - "unknown": the catalog has never had the offer or the id.
type Standing string

const (
	standingListed   Standing = "listed"
	standingDelisted Standing = "delisted"
	standingLapsed   Standing = "lapsed"
	standingUnknown  Standing = "unknown"
)

// A ListingState says where a listing's part is.
type ListingState struct {
	Standing Standing
	// Product has the offers that can fill the listing, as they were last matched. Where there are none
	// it has only an ID, and a change of that product may bring some.
	Product Product
	// Offer is the listing's own among them, under its present SKU, if it has one.
	Offer Ref
	// Now is what the SKU of a lapsed listing names.
	Now Part

	// lastTier is that of the product when the listing's offer was last in it.
	lastTier Tier
}

// Follow finds the parts of some listings.
func (e *Engine) Follow(ctx context.Context, listings ...Listing) ([]ListingState, error) {
	s, err := e.survey(ctx, listings)
	if err != nil {
		return nil, err
	}
	found := make([]ListingState, len(listings))
	for i, l := range listings {
		found[i] = s.follow(l)
	}
	return found, nil
}

// Pin gives listings the parts that they name now, unless they have one. That of a delisted offer is the last that it had.
func (e *Engine) Pin(ctx context.Context, listings []Listing) error {
	s, err := e.survey(ctx, listings)
	for i := 0; i < len(listings) && err == nil; i++ {
		l := &listings[i]
		if r := s.byID[l.Product]; r != nil && len(r.rows) == 1 && !l.Part.isPinned() {
			l.Offer, l.Part = refOfRow(&r.rows[0]), partOf(&r.rows[0])
		}
		if !l.NeedsPinning() {
			continue
		}
		if row, _ := s.listed(l.Offer); row != nil {
			l.Offer, l.Part = refOfRow(row), partOf(row)
		} else if last, _ := s.delisted(*l); last != nil {
			l.Part = last.Part
		}
	}
	return err
}

// A survey has the records that some listings may lead to.
type survey struct {
	linker  *Linker
	byID    map[string]*record
	byOffer map[Ref][]*visit
}

func (e *Engine) survey(ctx context.Context, listings []Listing) (*survey, error) {
	s := &survey{linker: e.linker, byID: map[string]*record{}, byOffer: map[Ref][]*visit{}}
	var ids []string
	for _, l := range listings {
		if l.Product != "" {
			ids = append(ids, l.Product)
		}
	}
	for len(ids) > 0 {
		records, err := e.recordsByID(ctx, ids)
		if err != nil {
			return nil, err
		}
		ids = nil
		for id, r := range records {
			if s.byID[id] = r; r.entry.Successor != "" && s.byID[r.entry.Successor] == nil {
				ids = append(ids, r.entry.Successor)
			}
		}
	}
	var offers []Ref
	var keys []LinkKey
	for _, l := range listings {
		if offer := s.offerToFind(l); offer.SKU != "" {
			offers, keys = append(offers, offer), append(keys, offer.linkKey())
		}
	}
	holders, err := newWalk(e.store, e.linker, 0).holders(ctx, keys, 0)
	for i := 0; i < len(offers) && err == nil; i++ {
		s.byOffer[offers[i]] = holders[i]
	}
	return s, err
}

// successorOf returns the record that stands for an id now, or nil.
func (s *survey) successorOf(id string) *record {
	r := s.byID[id]
	for hops := 0; r != nil && s.byID[r.entry.Successor] != nil && hops < len(s.byID); hops++ { // a ledger that was edited may have a loop
		r = s.byID[r.entry.Successor]
	}
	return r
}

// offerToFind returns none for most listings of products.
func (s *survey) offerToFind(l Listing) Ref {
	r := s.successorOf(l.Product)
	switch {
	case r == nil || l.Offer.SKU != "" && !r.hasStill(l):
		return l.Offer
	case len(r.rows) == 0:
		return Ref{r.entry.Supplier, r.entry.Trail.founder}
	}
	return Ref{}
}

func (r *record) hasStill(l Listing) bool {
	row := r.rowOf(l.Offer)
	return row != nil && l.Part.isStillAt(row)
}

// listed returns the row with a SKU, whatever part it is, and its record.
func (s *survey) listed(offer Ref) (*batch.Matched, *record) {
	row := rowNamed(offer.linkKey(), s.byOffer[offer])
	for _, v := range s.byOffer[offer] {
		if row != nil && v.rowOf(refOfRow(row)) == row {
			return row, &v.record
		}
	}
	return nil, nil
}

// delisted returns what is kept of a listing's offer that is gone, and the record that has it.
// A SKU that has named several parts is kept once for each.
func (s *survey) delisted(l Listing) (last *Assignment, in *record) {
	for _, v := range s.byOffer[l.Offer] {
		for i := range v.delisted {
			a := &v.delisted[i]
			if a.Ref != l.Offer || !l.Part.IsStill(new(a.Part.row(a.Supplier))) {
				continue
			}
			if last == nil || last.Part != l.Part && (a.Part == l.Part || compareAssignments(*a, *last) < 0) {
				last, in = a, &v.record
			}
		}
	}
	return last, in
}

func (s *survey) follow(l Listing) ListingState {
	if l.Product == "" {
		return s.followOffer(l)
	}
	r := s.successorOf(l.Product)
	if r == nil {
		return ListingState{Standing: standingUnknown, Product: Product{ID: l.Product}}
	}
	// An id stays with the product when an offer is taken out. A listing that was of that offer alone goes with it.
	if l.Offer.SKU != "" && !r.hasStill(l) {
		if own := s.followOffer(l); own.Standing == standingListed {
			return ListingState{Standing: standingListed, Product: own.Product}
		} else if r.wasLeftBy(l) || own.Standing == standingLapsed && len(r.rows) == 0 {
			return ListingState{Standing: own.Standing, Product: own.Product, Now: own.Now}
		}
	}
	if len(r.rows) > 0 {
		return ListingState{Standing: standingListed, Product: s.linker.productOf(r)}
	}
	if row, _ := s.listed(Ref{r.entry.Supplier, r.entry.Trail.founder}); row != nil && !r.entry.Part.isStillAt(row) {
		return ListingState{Standing: standingLapsed, Product: Product{ID: r.id()}, Now: partOf(row)}
	}
	return ListingState{Standing: standingDelisted, Product: Product{ID: r.id()}}
}

// wasLeftBy reports whether the product keeps nothing of a listing's offer, which is gone, or keeps it as one whose part it no longer has.
func (r *record) wasLeftBy(l Listing) bool {
	return len(r.rows) > 0 && !slices.ContainsFunc(r.delisted, func(a Assignment) bool {
		return a.Ref == l.Offer && !a.Trail.isAdrift && l.Part.IsStill(new(a.Part.row(a.Supplier)))
	})
}

func (s *survey) followOffer(l Listing) ListingState {
	row, in := s.listed(l.Offer)
	if row != nil && s.isPartOf(l, row) {
		return ListingState{Standing: standingListed, Product: s.linker.productOf(in), Offer: refOfRow(row)}
	}
	found := ListingState{Standing: standingUnknown}
	if last, home := s.delisted(l); last != nil {
		found = ListingState{Standing: standingDelisted, Product: Product{ID: home.id()}, lastTier: last.Tier}
		if home.rowOf(last.Trail.holder) != nil && !last.Trail.isAdrift {
			found.Product = s.linker.productOf(home)
			isRenamed := func(row batch.Matched) bool { return row.Supplier == l.Offer.Supplier && s.isPartOf(l, &row) }
			if at := slices.IndexFunc(home.rows, isRenamed); at >= 0 {
				return ListingState{Standing: standingListed, Product: found.Product, Offer: refOfRow(&home.rows[at])}
			}
		}
	} else if l.Part.isPinned() {
		found.Standing = standingDelisted
	}
	if row == nil {
		return found
	}
	if found.Product.ID == "" {
		found.Product.ID = in.id()
	}
	return ListingState{Standing: standingLapsed, Product: Product{ID: found.Product.ID}, Now: partOf(row)}
}

// isPartOf also takes a brand and number that the rule table reads as the listing's. It needs the same measure, since stock is counted in that.
func (s *survey) isPartOf(l Listing, row *batch.Matched) bool {
	now := partOf(row)
	if l.Part.isPinned() && l.Part.Unit.Measure() != now.Unit.Measure() {
		return false
	}
	if l.Part.isStillAt(row) {
		return true
	}
	key := keyOfPart(s.linker.rules, Reference{l.Offer, l.Part})
	respelled := l.Part
	respelled.Brand, respelled.MPN = now.Brand, now.MPN
	return key.IsKnown() && key == keyOfPart(s.linker.rules, Reference{l.Offer, now}) && respelled.isStillAt(row)
}

// Sell returns how many sales a listing can make, by [SellPolicy.Quantity]. The offers of its product must have the stock that is on sale.
func (p SellPolicy) Sell(l Listing, at ListingState) int {
	var supplies []Supply
	pack := l.Part.Pack
	for i := range at.Product.Offers {
		o := &at.Product.Offers[i]
		isOwn := RefOf(&o.Row) == at.Offer
		supplies = append(supplies, Supply{Supplier: o.Supplier, Stock: o.Stock, Pack: o.Units(), Unit: o.Unit, Listed: isOwn})
		if isOwn && (o.Pack <= 1 || l.NeedsPinning()) { // a pack in its title may have been borne out since
			pack = max(pack, o.Units())
		}
	}
	tier := at.Product.Tier
	if l.Product != "" {
		pack = 1
	} else if !slices.ContainsFunc(supplies, func(s Supply) bool { return s.Listed }) {
		// An offer that is gone counts only as the one that was listed, with the tier that it had then.
		supplies = append(supplies, Supply{Supplier: l.Offer.Supplier, Unit: l.Part.Unit, Listed: true})
		if at.lastTier != None && (tier == None || at.lastTier < tier) {
			tier = at.lastTier
		}
	}
	if l.Pack > 0 {
		pack = l.Pack
	}
	return p.Quantity(tier, supplies, time.Time{}) / max(pack, 1)
}

// StillHas reports whether a product can go on counting an offer that has changed since it was matched.
// It cannot if the offer is another part, contradicts what it was, or has gained something that parts it from the others.
func (e *Engine) StillHas(p *Product, matched *Offer, now *feed.Row) bool {
	was := matched.Row
	was.Backfill = now.Backfill
	if Alike(was, *now) {
		return true
	}
	if !isStill(&was, now) || e.linker.rules.ContradictsItself(&was, now) {
		return false
	}
	return !slices.ContainsFunc(p.Offers, func(other Offer) bool { return other.Part().IsStill(&was) && !other.Part().IsStill(now) })
}
