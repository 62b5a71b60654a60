package stocktest_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/partmatch/partmatch/examples/internal/stocktest"
	"github.com/partmatch/partmatch/feed/stock"
)

var histories = flag.Uint64("histories", 3000, "how many to play through the stock rule")

// A witness knows the truth about each file, and nothing of how the rule works.
type witness struct {
	offers  [stocktest.Offers]offerRecord
	sources [2]sourceRecord
	seen    map[*stocktest.File]bool
	waived  bool      // an operator has chosen to keep selling, at some time
	news    time.Time // when a file that was not there before was last applied
}

type offerRecord struct {
	onSale    int
	loweredBy *stocktest.File // the last file that took some of it off sale
	stands    bool            // and its source has said nothing else since
	said      [2]int          // by each source's newest applied file
	changedAt [2]time.Time
}

type sourceRecord struct {
	last, newest       *stocktest.File
	hasSpoken, wasHeld bool
}

// says returns the count that a file gives an offer, if it gives one.
func says(f *stocktest.File, i int) (count int, ok bool) {
	return max(f.Says[i], 0), f.Says[i] != stocktest.LeftOut || !f.ChangesOnly
}

// isNewer goes by the truth. A slow clock can pass for a right one, so where one lowered, its claim will do.
func (w *witness) isNewer(f, than *stocktest.File) bool {
	if newest := w.sources[f.Source].newest; newest != nil && newest.Says == f.Says && newest.Exported.After(f.Exported) {
		f = newest
	}
	return than == nil || !f.Exported.Before(than.Exported) || f.Source != than.Source && !than.Date.IsZero() && than.Date.Before(f.Exported)
}

func (w *witness) isChange(f *stocktest.File, i int) bool {
	source := w.sources[f.Source]
	count, named := says(f, i)
	return named && !w.seen[f] && (!source.hasSpoken || f.ChangesOnly && f.Says != source.last.Says || count != w.offers[i].said[f.Source])
}

// overridesChange is true where the other source has lately stated a lower count, and this one has not changed its word since.
func (w *witness) overridesChange(s stocktest.Step, i int) bool {
	o := w.offers[i]
	return o.stands && o.loweredBy.Source != s.File.Source && o.loweredBy.Says[i] >= 0 && !w.waived &&
		s.At.Sub(o.loweredBy.Exported) < stock.DefaultMaxAge/2 && o.changedAt[s.File.Source].Before(o.loweredBy.Exported)
}

// breach returns the invariant that an offer's new quantity breaks, if any.
func (w *witness) breach(s stocktest.Step, i, now int, held bool) string {
	f, before := s.File, w.offers[i].onSale
	rose := now > before
	switch {
	case now > 0 && s.At.Sub(w.news) >= stock.DefaultMaxAge:
		return "sells on expired stock"
	case f == nil && rose && !s.KeepSelling:
		return "rose as time passed"
	case f == nil:
		return ""
	}
	switch count, named := says(f, i); {
	case w.isChange(f, i) && count < before && now > count && !w.waived:
		return "sells more than its file has just changed to"
	case !rose || s.Force:
	case held:
		return "rose under a hold"
	case !named && before == 0:
		return "came back on a file that does not name it"
	case !w.isNewer(f, w.offers[i].loweredBy):
		return "rose on a file older than the one that lowered it"
	case !w.isChange(f, i) && !w.sources[f.Source].wasHeld && w.overridesChange(s, i):
		return "rose on a word that was only repeated"
	}
	return ""
}

func (w *witness) note(s stocktest.Step, i, now int, held bool) {
	o, f := &w.offers[i], s.File
	before := o.onSale
	if o.onSale = now; now > before {
		o.loweredBy, o.stands = nil, false
	}
	if f == nil {
		return
	}
	count, named := says(f, i)
	if named && now < before && now == count {
		o.loweredBy, o.stands = f, true
	}
	if named && o.stands && o.loweredBy.Source == f.Source && o.loweredBy.Says[i] != f.Says[i] {
		o.stands = false
	}
	source := w.sources[f.Source]
	if named && !held && (source.newest == nil || !f.Exported.Before(source.newest.Exported)) {
		if count != o.said[f.Source] || f.ChangesOnly || !source.hasSpoken {
			o.changedAt[f.Source] = s.At
		}
		o.said[f.Source] = count
	}
}

func (w *witness) check(s stocktest.Step, onSale [stocktest.Offers]int, held bool) (broken string) {
	f := s.File
	w.waived = w.waived || s.KeepSelling
	if f != nil && !held && (!w.seen[f] || w.sources[f.Source].wasHeld) {
		w.news = s.At
	}
	for i, now := range onSale {
		if breach := w.breach(s, i, now, held); breach != "" {
			return fmt.Sprint("offer ", i, " ", breach)
		}
		w.note(s, i, now, held)
	}
	if f != nil {
		source := &w.sources[f.Source]
		w.seen[f], source.last, source.wasHeld = true, f, held
		source.hasSpoken = source.hasSpoken || !held
		if source.newest == nil || f.Exported.After(source.newest.Exported) {
			source.newest = f
		}
	}
	return ""
}

func TestTheRuleKeepsItsInvariants(t *testing.T) {
	const length = 30
	failures := 0
	for seed := uint64(0); seed < *histories && failures < 3; seed++ {
		h := stocktest.New(seed, 3+int(seed%length))
		var player stocktest.Player
		w := witness{seen: map[*stocktest.File]bool{}}
		var onSale [stocktest.Offers]int
		var held bool
		broken := ""
		for i := 0; i < len(h.Steps) && broken == ""; i++ {
			onSale, held = player.Play(h.Steps[i])
			if broken = w.check(h.Steps[i], onSale, held); broken != "" {
				h.Steps = h.Steps[:i+1]
			}
		}
		if broken == "" && onSale != h.Truth {
			broken = "healthy files did not bring sales back"
		}
		if broken != "" {
			failures++
			t.Errorf("seed %d: %s\n%s", seed, broken, h)
		}
	}
}
