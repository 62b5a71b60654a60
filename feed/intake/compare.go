package intake

import (
	"cmp"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// A comparison is a file beside its supplier's offers. It keeps only those that the file may change.
type comparison struct {
	file   *File
	stored Stored
	opts   Options
	// applied and held are the file, with each of those actions.
	applied, held stock.Event

	pairs     *pairing
	withdrawn map[string]bool
	touched   []offer
	tally     tally
}

// An offer is one that is stored or in the file, with what the file says of it.
type offer struct {
	Offer
	isStored bool
	entry    int
	word     stock.Word
	// row is set where the row to store is not simply the entry's.
	row *feed.Row

	hasOtherDigest bool // so its row is to be written
	hasChanged     bool // which an older digest does not prove
	needsMatch     bool
	cost, nextCost feed.Money
	// formerPart is what its SKU named before, if it names another part now.
	formerPart string
	// isOtherGoods says that its stock was counted in another part, or in packs of another size.
	isOtherGoods bool
}

// after returns the offer's stock after an event. What was told of another part, or in other packs, may only lower it.
func (o *offer) after(rule stock.Rule, event *stock.Event, word stock.Word) stock.Offer {
	next := rule.Next(o.Stock, event, word)
	if !o.isOtherGoods || event.Action != stock.Apply && event.Action != stock.Force {
		return next
	}
	afresh := rule.Next(stock.Offer{Held: o.Stock.Held}, event, word)
	if rule.IsLess(afresh.Stock, next.Stock) {
		return afresh
	}
	return next
}

func (f *File) compare(stored Stored, opts Options) (*comparison, error) {
	dated := opts.Rule.Receive(stored.Stock, f.fetch(stored.Stock))
	c := &comparison{
		file: f, stored: stored, opts: opts, pairs: newPairing(f), withdrawn: map[string]bool{},
		applied: stock.Event{Action: stock.Apply, File: dated}, held: stock.Event{Action: stock.Hold, File: dated},
	}
	if f.update != nil {
		for _, sku := range f.update.Deleted {
			c.withdrawn[sku] = true
		}
	}
	c.startTally()
	if err := c.pairOffers(); err != nil {
		return nil, err
	}
	if err := c.compareRows(); err != nil {
		return nil, err
	}
	for o := range c.offers() {
		c.count(o)
	}
	return c, nil
}

func (c *comparison) pairOffers() error {
	if c.stored.Offers == nil {
		return nil
	}
	var waiting []Offer
	var names []name
	for o, err := range c.stored.Offers {
		if err != nil {
			return err
		}
		n := name{sku: o.SKU, others: [2]string{o.OtherSKU}}
		at := c.pairs.exact(o.SKU)
		switch {
		case at != unnamed && (o.Stock.Listed || c.file.Source == stock.Feed && !c.file.entries[at].hasFormerSKU):
			c.pairs.isClaimed[at] = true
			c.consider(o, at)
		case at != unnamed: // a listed offer that goes by this SKU too has the better claim
			waiting = append(waiting, *o)
		case (o.Stock.Listed || len(c.pairs.byFormerName(n)) > 0) && c.pairs.mayHaveOtherName(n):
			waiting, names = append(waiting, *o), append(names, n)
		default:
			c.consider(o, unnamed)
		}
	}
	slices.SortFunc(names, func(a, b name) int { return cmp.Compare(a.sku, b.sku) })
	paired := c.pairs.settle(names)
	for i := range waiting {
		at, isPaired := paired[waiting[i].SKU]
		if !isPaired {
			at = c.pairs.claimIfFree(c.pairs.exact(waiting[i].SKU))
		}
		c.consider(&waiting[i], at)
	}
	return nil
}

func (p *pairing) claimIfFree(at int) int {
	if at == unnamed || p.isClaimed[at] {
		return unnamed
	}
	p.isClaimed[at] = true
	return at
}

// consider keeps a stored offer if any action could change it. The others it only counts.
func (c *comparison) consider(stored *Offer, at int) {
	o := offer{Offer: *stored, isStored: true, entry: at, word: c.file.wordOf(at)}
	if at == unnamed {
		o.word.Withdrawn = c.withdrawn[o.SKU] || o.OtherSKU != "" && c.withdrawn[o.OtherSKU]
	} else if c.file.Source == stock.Feed {
		c.takeRow(&o)
	}
	if o.hasOtherDigest || c.mayChangeStock(&o) {
		c.touched = append(c.touched, o)
	} else {
		c.countUnchanged(&o)
	}
}

func (c *comparison) mayChangeStock(o *offer) bool {
	rule := c.opts.Rule
	return o.isInHeldFile() ||
		rule.Next(o.Stock, &c.applied, o.word) != o.Stock ||
		rule.Next(o.Stock, &c.held, o.word) != o.Stock ||
		!slices.Equal(c.nextWarehouses(o, &o.Stock), o.Warehouses)
}

// nextWarehouses returns those of the file that gave the offer's stock.
func (c *comparison) nextWarehouses(o *offer, next *stock.Offer) []feed.Warehouse {
	switch {
	case o.word.Named && next.Stock == o.word.Stock && (c.applied.File.GivesStock || !o.isStored):
		return c.file.warehouses(&c.file.entries[o.entry])
	case next.Stock != o.Stock.Stock:
		return nil
	}
	return o.Warehouses
}

// takeRow notes whether a feed's row may differ from the stored one.
func (c *comparison) takeRow(o *offer) {
	e := &c.file.entries[o.entry]
	digest := e.digest
	o.cost.Micros, o.nextCost.Micros = e.costMicros, e.costMicros // unless compareRows finds otherwise
	hasOtherName := string(c.file.sku(e)) != o.SKU || o.OtherSKU != "" && !e.hasFormerSKU
	if hasOtherName && !c.stored.Renames {
		o.row = new(underStoredName(c.file.row(e), &o.Offer))
		digest = Digest(o.row)
	}
	o.hasOtherDigest = !o.Stock.Listed || digest != o.Digest
	o.hasChanged, o.needsMatch = !o.Stock.Listed, !o.Stock.Listed
}

func underStoredName(row feed.Row, stored *Offer) feed.Row {
	if row.SKU == stored.SKU {
		row.FormerSKU = stored.OtherSKU
		return row
	}
	others := slices.DeleteFunc(row.FormerSKUs(), func(former string) bool { return former == stored.SKU })
	row.SKU, row.FormerSKU, row.OlderSKU = stored.SKU, row.SKU, cmp.Or(others...)
	return row
}

// rowOf returns the row to store, with the file's word as its stock.
func (c *comparison) rowOf(o *offer) feed.Row {
	if o.row != nil {
		return *o.row
	}
	return c.file.row(&c.file.entries[o.entry])
}

// compareRows reads the stored rows that may have changed.
func (c *comparison) compareRows() error {
	var skus []string
	bySKU := map[string]*offer{}
	for i := range c.touched {
		if o := &c.touched[i]; o.hasOtherDigest && o.Stock.Listed {
			skus, bySKU[o.SKU] = append(skus, o.SKU), o
		}
	}
	if len(skus) == 0 {
		return nil
	}
	slices.Sort(skus)
	for before, err := range c.stored.Rows(skus) {
		if err != nil {
			return err
		}
		c.compareRow(bySKU[before.SKU], before)
	}
	return nil
}

func (c *comparison) compareRow(o *offer, before feed.Row) {
	after := c.rowOf(o)
	if c.file.update != nil {
		after = before.Updated(after)
		o.row = new(after)
	}
	o.cost, o.nextCost = before.Cost, after.Cost
	digest := Digest(&after)
	o.hasOtherDigest, o.hasChanged = digest != o.Digest, digest != Digest(&before)
	o.needsMatch = o.hasChanged && (c.stored.Alike == nil || !c.stored.Alike(before, after))
	isRepacked := max(before.Pack, 1) != max(after.Pack, 1) || before.Unit.Measure() != after.Unit.Measure()
	o.isOtherGoods = isRepacked || o.needsMatch && c.stored.IsStill != nil && !c.stored.IsStill(&before, &after)
	if o.hasChanged && c.tally.AddParts(&before, &after) {
		o.formerPart = partOf(&before)
	}
}

// offers yields the stored offers that may change, and then the file's new ones. It reuses the latter.
func (c *comparison) offers() iter.Seq[*offer] {
	return func(yield func(*offer) bool) {
		for i := range c.touched {
			if !yield(&c.touched[i]) {
				return
			}
		}
		isFeed := c.file.Source == stock.Feed
		var o offer
		for at, isClaimed := range c.pairs.isClaimed {
			if isClaimed {
				continue
			}
			o = offer{entry: at, word: c.file.wordOf(at), hasOtherDigest: isFeed, hasChanged: isFeed, needsMatch: isFeed}
			o.SKU = string(c.file.sku(&c.file.entries[at]))
			if !yield(&o) {
				return
			}
		}
	}
}
