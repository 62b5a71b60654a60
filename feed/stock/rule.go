package stock

import (
	"cmp"
	"time"

	"github.com/partmatch/partmatch/feed"
)

// DefaultMaxAge is how long stock counts unless a Rule says otherwise.
const DefaultMaxAge = 48 * time.Hour

// A Rule has the settings for one supplier. The zero value is the default.
type Rule struct {
	// MaxAge is how long stock counts.
	MaxAge time.Duration
	// Yes and Low are how many packs those words stand for, to tell a rise from a fall.
	// Give the numbers that you sell by: as in a match.SellPolicy, zero means none.
	Yes, Low int
}

// An Offer is what is known of one offer's stock. The zero value is that of an offer not yet heard of.
type Offer struct {
	Listed bool
	// Stock is what the applied files come to. By gave it, no later than At.
	Stock feed.Stock
	By    Source
	At    time.Time
	// Other is what the other source said last, if Dispute says that it differs.
	// OtherAt is when that source last changed the stock.
	Other   feed.Stock
	OtherAt time.Time
	// Dispute is zero where the other source says the same, or nothing. Store it as it is.
	Dispute uint8
	// Held has what each source's held files say.
	Held [2]Held
}

// An offer's Dispute says what the other source's word is worth.
const (
	agreed    = iota // it says the same, or nothing
	overruled        // saying it again changes nothing
	unsure           // a file that is surely newer settles it, even with the same word
)

// Held is what a held file says of an offer.
type Held struct {
	Says  bool
	Stock feed.Stock
	// Waived says that an operator chose to keep selling.
	Waived bool
}

// A Word is what a file says of one offer.
type Word struct {
	// Named is false if the file leaves the offer out.
	Named bool
	// Stock is unknown for a blank or bad cell, and for a row that was rejected.
	Stock feed.Stock
	// Withdrawn says that an update deletes the offer, or that a held file gives its SKU to another part.
	Withdrawn bool
}

// expires returns when stock that is as of a time stops counting.
func (r Rule) expires(asOf time.Time) time.Time { return asOf.Add(cmp.Or(r.MaxAge, DefaultMaxAge)) }

// IsExpired reports whether stock that is as of a time no longer counts.
func (r Rule) IsExpired(asOf, now time.Time) bool { return !now.Before(r.expires(asOf)) }

// OnSale returns the stock that can be sold at a time, where the supplier's is as of asOf.
func (r Rule) OnSale(o Offer, asOf, now time.Time) feed.Stock {
	if !o.Listed || r.IsExpired(asOf, now) {
		return feed.StockOf(0)
	}
	stock := o.Stock
	for _, held := range o.Held {
		if held.Says && !held.Waived && r.IsLess(held.Stock, stock) {
			stock = held.Stock
		}
	}
	return stock
}

// IsLess reports whether a lets fewer be sold than b. Where neither lets any, a word for "in stock" is still more than none.
func (r Rule) IsLess(a, b feed.Stock) bool {
	packsOfA, packsOfB := a.Packs(r.Yes, r.Low), b.Packs(r.Yes, r.Low)
	if packsOfA+packsOfB == 0 {
		return b.InStock() && a.Compare(b) < 0
	}
	return packsOfA < packsOfB
}

// Next returns what is known of an offer after an event, in whose file it has the given word.
// Call it for every offer of the supplier, named or not.
func (r Rule) Next(o Offer, e *Event, w Word) Offer {
	f := &e.File
	held := o.Held[f.Source]
	switch e.Action {
	case KeepSelling:
		o.Held[f.Source].Waived = held.Says
		return o
	case Hold, HoldAndSell:
		return r.hold(o, f, w, e.Action == HoldAndSell)
	}
	if e.EndsHold() || w.Named && !f.Outdated && !f.IsRepeat {
		o.Held[f.Source] = Held{}
	}
	if r.isAfterGap(f) {
		o = lapse(o, f)
		if f.Earliest.Before(o.At) && w.Stock.InStock() { // it may be older than the stock that expired
			return o
		}
	}
	if history := f.before.Sources[f.Source]; e.Action == Force && held.Says && history.HeldChanges && f.ChangesOnly {
		// No later file repeats what a held file of changes said.
		earlierFile := *f
		earlierFile.IsRepeat, earlierFile.Age = false, Age{Earliest: history.Age.Earliest, AsOf: history.Age.AsOf, Latest: history.HeldAsOf}
		if held.Stock != o.Stock && (r.IsLess(held.Stock, o.Stock) || !o.At.After(history.HeldAsOf)) {
			o = r.tell(o, &earlierFile, held.Stock)
		}
	}
	return r.apply(o, f, w)
}

// hold notes a held file's word. While a hold lasts, a later file can only lower it.
func (r Rule) hold(o Offer, f *File, w Word, waive bool) Offer {
	stock, says := r.stockIn(o, f, w)
	if isGone(f, w) {
		stock, says = feed.StockOf(0), o.Listed
	}
	held := &o.Held[f.Source]
	switch {
	case !says:
	case held.Says && !r.IsLess(stock, held.Stock):
	case r.IsLess(stock, o.Stock), f.ChangesOnly && !f.Outdated && stock != o.Stock:
		*held = Held{Says: true, Stock: stock}
	}
	held.Waived = held.Says && (held.Waived || waive)
	return o
}

func isGone(f *File, w Word) bool {
	return f.Source == Feed && (w.Withdrawn || !w.Named && !f.ChangesOnly)
}

// stockIn returns the stock that a word amounts to, if any.
func (r Rule) stockIn(o Offer, f *File, w Word) (stock feed.Stock, says bool) {
	stockFile := f.before.Sources[StockFile]
	switch {
	case f.Source == StockFile && !w.Named:
		return feed.StockOf(0), !f.ChangesOnly
	case f.Source == Feed && w.Stock.Level == feed.StockUnknown:
		// A feed leaves its blanks to the stock file. Once that has expired, they must not live on the feed's freshness.
		isLeftToIt := !stockFile.AsOf.IsZero() && (!f.GivesStock || !r.IsExpired(stockFile.AsOf, f.At))
		// An update leaves the stock as it is, but an item that it restates is no longer "unavailable" unless it says so again.
		restates := !f.ChangesOnly || o.By == Feed && o.Stock.IsOut()
		return w.Stock, w.Named && restates && !isLeftToIt && o.Stock.Level != feed.StockUnknown
	}
	return w.Stock, w.Named
}

// isAfterGap is true of a file of changes that makes an expired supplier fresh again.
func (r Rule) isAfterGap(f *File) bool {
	asOf := f.before.AsOf()
	return f.Source == StockFile && f.ChangesOnly && !f.Outdated && !asOf.IsZero() && f.AsOf.After(asOf) && r.IsExpired(asOf, f.At)
}

// lapse forgets an offer's stock, since the changes during a gap are lost.
func lapse(o Offer, f *File) Offer {
	if o.Stock.InStock() || o.Dispute == overruled {
		if o.By != f.Source || o.Dispute == agreed {
			o.Other = o.Stock
		}
		o.Stock, o.By, o.At, o.Dispute = feed.StockOf(0), f.Source, later(o.At, f.before.AsOf()), unsure
	}
	return o
}

func (r Rule) apply(o Offer, f *File, w Word) Offer {
	if isGone(f, w) {
		// If it comes back, its stock must be told again.
		if o.Listed && (f.GivesStock || f.before.Sources[StockFile].WholeAsOf.IsZero()) && o.Stock.InStock() {
			o = o.set(f, feed.StockOf(0))
			o.Dispute = unsure
		}
		o.Listed = false
		return o
	}
	if f.Source == Feed && w.Named && !o.Listed {
		if o.Listed = true; f.Outdated && o.Stock.InStock() { // a newer feed left it out
			o = o.set(f, feed.StockOf(0))
			o.Dispute = unsure
		}
	}
	if stock, says := r.stockIn(o, f, w); says {
		return r.tell(o, f, stock)
	}
	// The last whole stock file left out an offer that was not known then.
	if wholeAsOf := f.before.Sources[StockFile].WholeAsOf; w.Named && o.At.IsZero() && o.Stock.Level == feed.StockUnknown && !wholeAsOf.IsZero() {
		o.Stock, o.By, o.At = feed.StockOf(0), StockFile, wholeAsOf
	}
	return o
}
