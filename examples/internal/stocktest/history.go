// Package stocktest makes up what can happen to a supplier's files, and plays it through the stock rule.
// Its tests hold the rule to invariants on these histories. To hold a program of your own to the rule,
// give it each step of a [History], and compare what it sells with what a [Player] does.
package stocktest

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed/stock"
)

// Offers is how many offers the supplier has.
const Offers = 6

// What a file can say of an offer, beside a count.
const (
	LeftOut  = -1
	Rejected = -2
)

// Start is when every history begins.
var Start = time.Date(2026, time.March, 2, 0, 0, 0, 1000, time.UTC)

// A File is one export, with the truth about it.
type File struct {
	Source      stock.Source
	ChangesOnly bool
	Says        [Offers]int
	Exported    time.Time
	Date        time.Time // what it claims; zero for nothing
}

// A Step is a fetch, or else an operator's choice or nothing but time passing.
type Step struct {
	At          time.Time
	File        *File
	Force       bool
	KeepSelling bool // on the holds of both sources
}

// A History ends with healthy files, after which all of Truth should be on sale.
type History struct {
	Steps []Step
	Truth [Offers]int
}

// A clock says what a source's files claim.
type clock int

const (
	right clock = iota
	slow
	ahead
	absent
	clocks
)

func (c clock) date(exported time.Time) time.Time {
	return [...]time.Time{right: exported, slow: exported.Add(-125 * time.Minute), ahead: exported.AddDate(1, 0, 0), absent: {}}[c]
}

type world struct {
	*rand.Rand
	History
	now         time.Time
	clocks      [2]clock
	changesOnly bool
	told        [Offers]int // by the stock file
	published   [2]*File
	fetched     [2][]*File
}

// New returns the history of a seed.
func New(seed uint64, length int) History {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 1)), now: Start}
	w.clocks, w.changesOnly = [2]clock{clock(w.IntN(int(clocks))), clock(w.IntN(int(clocks)))}, w.IntN(2) == 0
	for i := range w.Truth {
		w.Truth[i], w.told[i] = 50, 50
	}
	w.export(stock.Feed, false)
	w.fetch(stock.Feed, false)
	for len(w.Steps) < length {
		w.happen()
	}
	w.recover()
	return w.History
}

func (w *world) tick() { w.now = w.now.Add(10 * time.Minute) }

func (w *world) happen() {
	source := stock.Source(w.IntN(2))
	switch w.IntN(14) {
	case 0, 1, 2:
		w.Truth[w.IntN(Offers)] = []int{0, 0, 1, 20, 50, 80}[w.IntN(6)]
	case 3:
		if len(w.fetched[source]) > 0 { // a first file has no earlier fetch to be dated by
			w.export(source, false) // and fetched some time later
		}
	case 4, 5, 6:
		w.export(source, false)
		w.fetch(source, false)
	case 7:
		w.export(source, true)
		w.fetch(source, false)
	case 8, 9:
		w.fetch(source, w.IntN(3) == 0)
	case 10:
		// An old file comes back. Only a date can give that away.
		if old := w.fetched[source]; len(old) > 0 && w.clocks[source] <= slow && w.published[source] == old[len(old)-1] {
			newest := w.published[source]
			w.published[source] = old[w.IntN(len(old))]
			w.fetch(source, false)
			w.published[source] = newest
			w.fetch(source, false)
		}
	case 11:
		w.tick()
		w.Steps = append(w.Steps, Step{At: w.now, KeepSelling: true})
	default:
		// A file that lay unfetched for days, and has no date, would pass for a new one.
		for source, f := range w.published {
			if !slices.Contains(w.fetched[source], f) {
				w.fetch(stock.Source(source), false)
			}
		}
		w.now = w.now.Add(time.Duration([]int{3, 25, 49}[w.IntN(3)])*time.Hour + 3*time.Minute)
		w.Steps = append(w.Steps, Step{At: w.now})
	}
}

func (w *world) export(source stock.Source, isBroken bool) {
	changesOnly := source == stock.StockFile && w.changesOnly
	if changesOnly && w.published[source] != nil && !slices.Contains(w.fetched[source], w.published[source]) {
		w.fetch(source, false) // no file of changes is missed
	}
	w.tick()
	f := &File{Source: source, ChangesOnly: changesOnly, Says: w.Truth, Exported: w.now, Date: w.clocks[source].date(w.now)}
	for i := range f.Says {
		if changesOnly && w.told[i] == w.Truth[i] {
			f.Says[i] = LeftOut
		}
		if isBroken && w.IntN(4) > 0 {
			f.Says[i] = []int{0, 0, 0, LeftOut, Rejected}[w.IntN(5)]
		}
	}
	if !slices.ContainsFunc(f.Says[:], func(n int) bool { return n >= 0 }) {
		f.Says[0] = w.Truth[0] // a file of nothing but rejected rows fails, and so is no event
	}
	if source == stock.StockFile {
		w.told = w.Truth
	}
	w.published[source] = f
}

func (w *world) fetch(source stock.Source, force bool) {
	if f := w.published[source]; f != nil {
		w.tick()
		w.Steps = append(w.Steps, Step{At: w.now, File: f, Force: force})
		w.fetched[source] = append(w.fetched[source], f)
	}
}

// recover restocks everything, and sends true files from both sources.
func (w *world) recover() {
	for round := range 2 {
		for i := range w.Truth {
			w.Truth[i] = 100 + 10*round + i
		}
		for _, source := range []stock.Source{stock.Feed, stock.StockFile} {
			w.export(source, false)
			w.fetch(source, false)
		}
		w.now = w.now.Add(3 * time.Hour)
	}
}
