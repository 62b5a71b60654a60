package intake

import (
	"iter"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/heldfor"
	"github.com/partmatch/partmatch/feed/stock"
)

// A Hold is a file that waits for an operator.
type Hold struct {
	// Digest is that of its content, or zero if that is unknown.
	Digest uint64 `json:"digest,string"`
	// Gist digests what an operator judges it by: its rows and, if it is held for its zeros, which those are. Zero means unknown.
	Gist   uint64 `json:"gist,string,omitzero"`
	Reason string `json:"reason"`

	// Apply and KeepSelling are an operator's choices. KeepSelling holds only for this very content. A store
	// sets Apply, and the next file is then forced if it is this one again, or differs only in stock that was no cause to hold it.
	Apply       bool `json:"apply,omitzero"`
	KeepSelling bool `json:"keep_selling,omitzero"`
	// NotApplied says that Apply was set, but that the file had changed by then.
	NotApplied bool `json:"not_applied,omitzero"`

	// Gone counts the offers in stock that the file says are not, and OffSale those of them that are not sold meanwhile.
	Gone    int `json:"gone"`
	OffSale int `json:"off_sale"`
	// Earlier counts those of Gone that this file has, but that an earlier held one lacked. They stay off sale until the hold ends.
	Earlier int `json:"earlier,omitzero"`
	// Lowered counts the offers that are sold at the file's lower quantity.
	Lowered int `json:"lowered"`
}

func (h *Hold) isOf(f *File, r Report) bool {
	return h != nil && (h.Digest == f.digest || h.Digest == 0 && h.Reason == r.Reason())
}

// continuesIn reports whether a file is the held one again, but for stock that has moved.
func (h *Hold) continuesIn(f *File, r Report) bool {
	return h.isOf(f, r) || h != nil && !f.ChangesOnly && len(r.Objections) > 0 && h.Gist == f.gist(r)
}

func (f *File) gist(r Report) (sum uint64) {
	isForZeroes := slices.ContainsFunc(r.Objections, func(o stock.Objection) bool { return o.Cause == heldfor.Zeroes })
	for i := range f.entries {
		e := &f.entries[i]
		if sum += e.digest; isForZeroes && e.stock().InStock() {
			sum += mix(e.digest)
		}
	}
	return sum
}

// action goes by the objections, and by the operator's last choice for this very content.
func (c *comparison) action(r Report) stock.Action {
	hold := c.stored.Holds[c.file.Source]
	isSameContent := hold.isOf(c.file, r)
	addsToHeldChanges := hold != nil && c.file.Source == stock.StockFile && c.file.ChangesOnly && len(r.Objections) == 0
	switch {
	case c.opts.Force, (hold.continuesIn(c.file, r) || addsToHeldChanges) && hold.Apply:
		return stock.Force
	case len(r.Objections) == 0:
		return stock.Apply
	case c.opts.KeepSelling, isSameContent && hold.KeepSelling:
		return stock.HoldAndSell
	}
	return stock.Hold
}

// hold notes the file as the one that is held from its source.
func (out *Outcome) hold() {
	f := out.c.file
	earlier, next := out.Supplier.Holds[f.Source], Hold{Digest: f.digest, Gist: f.gist(out.Report), Reason: out.Reason()}
	out.IsNewHold = !earlier.isOf(f, out.Report)
	out.ContinuesHold = earlier.continuesIn(f, out.Report)
	if earlier != nil {
		next.KeepSelling = earlier.KeepSelling && !out.IsNewHold
		next.NotApplied = earlier.Apply || earlier.NotApplied && out.ContinuesHold
	}
	out.Supplier.Holds[f.Source] = &next
}

// settleHolds ends the holds that are over, and counts what the others do to sales.
func (out *Outcome) settleHolds() {
	s := &out.Supplier
	for source := range stock.Source(len(s.Holds)) {
		isOwn := source == out.event.File.Source
		isOver := isOwn && out.event.EndsHold()
		if s.Holds[source] != nil && !isOver {
			hold := *s.Holds[source]
			hasWords := out.countHeld(source, &hold)
			s.Holds[source] = &hold
			// Later files have overtaken all that held changes said.
			isOver = s.Stock.Sources[source].HeldChanges && !hasWords && (!isOwn || !out.IsHeld())
		}
		if isOver {
			s.Stock, s.Holds[source] = s.Stock.WithoutHold(source), nil
		}
	}
}

func (out *Outcome) countHeld(source stock.Source, h *Hold) (hasWords bool) {
	rule := out.c.opts.Rule
	var fresh time.Time
	isOwnFile := out.IsHeld() && source == out.event.File.Source
	if h.Gone, h.OffSale, h.Lowered = 0, 0, 0; isOwnFile {
		h.Earlier = 0
	}
	for o := range out.c.offers() {
		next := out.next(o)
		held := next.Held[source]
		hasWords = hasWords || held.Says
		switch {
		case !held.Says || !next.Listed || !rule.IsLess(held.Stock, next.Stock):
		case held.Stock.InStock() && !held.Waived:
			h.Lowered++
		case held.Stock.InStock():
		case rule.OnSale(next, fresh, fresh).InStock():
			h.Gone++
		default:
			h.Gone++
			h.OffSale++
			if isOwnFile && o.after(rule, &out.c.applied, o.word).Stock.InStock() && o.word.Named && o.formerPart == "" {
				h.Earlier++
			}
		}
	}
	h.Earlier = min(h.Earlier, h.OffSale)
	return hasWords
}

// KeepSelling puts back on sale the offers that a held file has paused, and takes back a choice to
// apply it. The file stays held.
func KeepSelling(stored Stored, source stock.Source, rule stock.Rule) (*Outcome, error) {
	c := &comparison{file: new(File), pairs: new(pairing), opts: Options{Rule: rule}}
	for o, err := range stored.Offers {
		if err != nil {
			return nil, err
		}
		if o.isInHeldFile() {
			c.touched = append(c.touched, offer{Offer: *o, isStored: true, entry: unnamed})
		}
	}
	out := &Outcome{Report: Report{Action: stock.KeepSelling}, Supplier: stored.Supplier, c: c}
	out.event = stock.Event{Action: stock.KeepSelling, File: stock.File{Fetch: stock.Fetch{Source: source}}}
	for s, before := range stored.Holds {
		if before == nil {
			continue
		}
		hold := *before
		if stock.Source(s) == source {
			hold.KeepSelling, hold.Apply, hold.NotApplied = true, false, false
		}
		out.countHeld(stock.Source(s), &hold)
		out.Supplier.Holds[s] = &hold
	}
	return out, nil
}

// HeldChanges returns a file that, once forced, applies what a supplier's held stock files of
// changes said. No fetch could bring those again. It adds no freshness of its own.
func HeldChanges(name string, s Supplier) *File {
	last := s.Stock.Sources[stock.StockFile]
	about := About{Supplier: name, Source: stock.StockFile, ChangesOnly: true, FetchedAt: last.Fetched, Date: last.Date}
	return &File{About: about, digest: last.Digest}
}

// A Proposal is an offer as a held file would make it.
type Proposal struct {
	SKU string
	// Gravity orders proposals, from 0 for the gravest.
	Gravity int
	// IsUnchanged says that a file of changes takes back what an earlier one proposed.
	IsUnchanged bool
	Listed      bool
	Stock       feed.Stock
	// Cost is nil where the stored one would stand.
	Cost *feed.Money
	// OtherPart is what the file has under the SKU, if that is another part.
	OtherPart string
}

const (
	gravityLost   = iota // delisted, out of stock, another part, or off sale for an earlier held file
	gravityMoved         // in cost or stock
	gravitySlight        // new, or changed in its details
	unchanged
)

// Proposals yields what applying the file would make of each offer, for an operator to check.
func (out *Outcome) Proposals() iter.Seq[Proposal] {
	c := out.c
	return func(yield func(Proposal) bool) {
		for o := range c.offers() {
			next := o.after(c.opts.Rule, &c.applied, o.word)
			p := Proposal{SKU: o.SKU, Gravity: o.gravity(&next), Listed: next.Listed, Stock: next.Stock}
			if p.Gravity != gravityLost && !c.file.ChangesOnly && out.isPaused(o) {
				p.Gravity = gravityLost // for as long as the hold lasts
			}
			if o.hasOtherDigest {
				row := c.rowOf(o)
				if p.Cost = new(row.Cost); o.formerPart != "" {
					p.OtherPart = partOf(&row)
				}
			}
			p.IsUnchanged = p.Gravity == unchanged
			if (!p.IsUnchanged || o.word.Named && c.file.ChangesOnly) && !yield(p) {
				return
			}
		}
	}
}

// isPaused reports whether a held file from this source, this one or an earlier, keeps an offer off sale.
func (out *Outcome) isPaused(o *offer) bool {
	next := out.next(o)
	held := next.Held[out.c.file.Source]
	return next.Listed && next.Stock.InStock() && held.Says && !held.Waived && !held.Stock.InStock()
}

func (o *offer) gravity(next *stock.Offer) int {
	runsOut := o.Stock.Stock.InStock() && !next.Stock.InStock()
	switch {
	case !o.isAffected(next):
		return unchanged
	case o.formerPart != "" || runsOut || !next.Listed:
		return gravityLost
	case o.Stock.Listed && (o.cost != o.nextCost || o.Stock.Stock != next.Stock):
		return gravityMoved
	}
	return gravitySlight
}
