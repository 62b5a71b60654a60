package stock

import "time"

// An Action is what is done with a file.
type Action uint8

// The actions.
const (
	// Apply takes the file as true.
	Apply Action = iota
	// Hold lets only its decreases count, and only for as long as the hold lasts.
	Hold
	// HoldAndSell lets nothing of it count.
	HoldAndSell
	// Force applies it, and with it whatever is held from its source.
	Force
	// KeepSelling sets aside the decreases that are held from a source so far. Of the file, only Source is read.
	KeepSelling
)

// An Event is a file, and what is done with it.
type Event struct {
	Action Action
	File   File
}

// EndsHold reports whether the event ends a hold on its source. A file that is older than the held
// one does not, and nor does a file of changes: it cannot take the place of another.
func (e Event) EndsHold() bool {
	return e.Action == Force || e.Action == Apply && !e.File.Outdated && !e.File.ChangesOnly
}

// Supplier returns what is known of the supplier after an event with a file.
func (e Event) Supplier() Supplier {
	f, h := e.File, e.File.history
	switch {
	case e.Action == Hold || e.Action == HoldAndSell:
		h.HeldAsOf, h.HeldChanges = later(h.HeldAsOf, f.Latest), f.ChangesOnly
	case f.GivesStock && !f.Outdated && (f.Source == StockFile || !f.ChangesOnly): // an update vouches for no other offer
		h.AsOf = later(h.AsOf, f.AsOf)
		if !f.ChangesOnly {
			h.WholeAsOf = later(h.WholeAsOf, f.AsOf)
		}
	}
	s := f.before
	s.Sources[f.Source] = h
	if e.EndsHold() {
		return s.WithoutHold(f.Source)
	}
	return s
}

// WithoutHold returns the supplier with a source's hold ended. Call it when no offer has anything held any more.
func (s Supplier) WithoutHold(source Source) Supplier {
	s.Sources[source].HeldAsOf, s.Sources[source].HeldChanges = time.Time{}, false
	return s
}
