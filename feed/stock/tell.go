package stock

import "github.com/partmatch/partmatch/feed"

// tell weighs one source's word against what is known.
func (r Rule) tell(o Offer, f *File, stock feed.Stock) Offer {
	isOwn, isChange := o.By == f.Source, r.isChange(o, f, stock)
	switch {
	case stock == o.Stock && isChange && !f.Outdated:
		o = o.set(f, stock)
		if !isOwn && stock.Level != feed.StockUnknown {
			o.Other, o.Dispute = feed.Stock{}, agreed
		}
		return o
	case stock == o.Stock:
		return o
	case r.IsLess(o.Stock, stock):
		return r.raise(o, f, stock, isChange)
	case isChange || isOwn:
		return o.set(f, stock) // whatever its date says
	}
	// The stock file is believed when it goes on saying less. The feed is not, while there is a stock file.
	if (f.Source == StockFile || r.isOtherSilent(f)) && f.AsOf.After(o.At) {
		return o.set(f, stock)
	}
	return o
}

// isChange is false of a word that its source merely repeats.
func (Rule) isChange(o Offer, f *File, stock feed.Stock) bool {
	switch {
	case f.ChangesOnly && !f.IsRepeat:
		return true
	case o.By == f.Source || o.Dispute == agreed:
		return stock != o.Stock
	}
	return stock != o.Other || f.before.Sources[f.Source].AsOf.IsZero()
}

func (r Rule) isOtherSilent(f *File) bool {
	return r.IsExpired(f.before.Sources[f.Source.other()].AsOf, f.At)
}

func (r Rule) raise(o Offer, f *File, stock feed.Stock, isChange bool) Offer {
	other := f.before.Sources[f.Source.other()]
	// An expired file must not live on the freshness of another.
	if f.Outdated || r.IsExpired(f.AsOf, f.At) && other.AsOf.After(f.AsOf) {
		return o
	}
	// A whole stock file vouches for every offer as of its date, also for those that it did not change.
	isBehindStockFile := f.Source == Feed && other.WholeAsOf.After(f.Earliest) && o.At.Before(other.WholeAsOf)
	isOwn, otherSaysMore := o.By == f.Source, o.Dispute != agreed && r.IsLess(o.Stock, o.Other)
	switch {
	case isOwn && otherSaysMore && (isBehindStockFile || f.Earliest.Before(o.OtherAt)):
		// It may undo its own word, but not the other's.
		if r.IsLess(o.Other, stock) {
			o.Stock, o.By, o.At, o.OtherAt = o.Other, f.Source.other(), later(o.OtherAt, other.WholeAsOf), o.At
			return o.overrule(f, stock, o.By, true)
		}
	case isBehindStockFile && (isChange || o.Dispute == unsure):
		if o.Stock.Level == feed.StockUnknown {
			o.Stock = feed.StockOf(0)
		}
		return o.overrule(f, stock, StockFile, other.WholeAsOf.Before(f.Latest))
	case isOwn && f.Earliest.Before(o.OtherAt):
		return o
	case isOwn || o.At.IsZero():
	case !isChange && o.Dispute != unsure && !r.isOtherSilent(f):
		return o
	case f.Earliest.Before(o.At):
		return o.overrule(f, stock, o.By, o.At.Before(f.Latest))
	}
	// This is newer, too, than what the other source's held changes say.
	if other.HeldChanges && isChange && !f.Earliest.Before(other.HeldAsOf) && !o.At.After(other.HeldAsOf) {
		o.Held[f.Source.other()] = Held{}
	}
	return o.set(f, stock)
}

// overrule keeps the stock, and notes the word that did not get through.
func (o Offer) overrule(f *File, word feed.Stock, by Source, mayBeNewer bool) Offer {
	if o.By != by {
		o.By, o.At = by, later(o.At, f.before.Sources[by].WholeAsOf)
	}
	wasUnsure := o.Dispute == unsure && (o.Other == word || o.Other.Level == feed.StockUnknown || f.IsRepeat)
	o.Other, o.Dispute = word, overruled
	if mayBeNewer || wasUnsure {
		o.Dispute = unsure
	}
	return o
}

// set takes a file's word.
func (o Offer) set(f *File, stock feed.Stock) Offer {
	other := f.before.Sources[f.Source.other()]
	// The other source has said what stood until now, unless it never gave stock.
	if (o.By != f.Source || o.Dispute == agreed) && !other.AsOf.IsZero() {
		o.Other, o.Dispute = o.Stock, overruled
	}
	switch {
	case stock.Level == feed.StockUnknown && o.Stock.InStock():
		o.Dispute = unsure
	case stock.Level == feed.StockUnknown:
	case o.Dispute == unsure && o.By == f.Source:
		o.Dispute = overruled
	}
	if o.Other == stock && o.Dispute == overruled || other.AsOf.IsZero() {
		o.Other, o.Dispute = feed.Stock{}, agreed
	}
	at := f.Latest
	if at.Before(o.At) { // it claims to be older than what it changes, so its clock is wrong
		at = later(f.At, o.At)
	}
	if o.By != f.Source {
		o.OtherAt = o.At
	}
	o.Stock, o.By, o.At = stock, f.Source, at
	return o
}
