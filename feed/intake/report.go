package intake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// ErrHeld is wrapped by [Report.Err].
var ErrHeld = errors.New("the file is held")

// A Report says what a file changed or, if it is held, what it would have.
type Report struct {
	Action stock.Action
	// Objections are the reasons to hold it, even if it was forced.
	Objections []stock.Objection
	Counts     Counts
	// Examples are the changes of the first few SKUs.
	Examples []Example
	// AsOf is how recent its content is.
	AsOf time.Time
	// OnlyLowered says that newer stock is stored, so that of its own only the decreases were used.
	OnlyLowered bool
}

// IsHeld reports whether the file was not applied.
func (r Report) IsHeld() bool { return r.Action == stock.Hold || r.Action == stock.HoldAndSell }

// Reason gives the objections in words.
func (r Report) Reason() string {
	var texts []string
	for _, o := range r.Objections {
		texts = append(texts, o.Text)
	}
	return strings.Join(texts, "; ")
}

// Err returns nil unless the file is held.
func (r Report) Err() error {
	if !r.IsHeld() {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrHeld, r.Reason())
}

// Counts are of a file's rows, and of the offers that it changes.
type Counts struct {
	Read     int `json:"read"`
	Rejected int `json:"rejected"`
	BadCells int `json:"bad_cells"`
	Repeated int `json:"repeated"` // SKUs with differing rows
	Added    int `json:"added"`
	Changed  int `json:"changed"`
	Delisted int `json:"delisted"`
	Zeroed   int `json:"zeroed"`
	Repriced int `json:"repriced"` // sharply
	Unknown  int `json:"unknown"`  // SKUs of a stock file that no feed lists
}

func (c Counts) String() string {
	counted := func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprint(n, " ", noun)
	}
	text := fmt.Sprintf("%s read, %d rejected; %d added, %d changed, %d delisted", counted(c.Read, "row"), c.Rejected, c.Added, c.Changed, c.Delisted)
	if c.Zeroed > 0 {
		text += fmt.Sprintf("; %d went out of stock", c.Zeroed)
	}
	nouns := []string{"sharp price move", "unknown SKU", "repeated SKU", "bad cell"}
	for i, n := range []int{c.Repriced, c.Unknown, c.Repeated, c.BadCells} {
		if n > 0 {
			text += "; " + counted(n, nouns[i])
		}
	}
	return text
}

// An Example is one offer's change, in words.
type Example struct {
	SKU    string `json:"sku"`
	Change string `json:"change"`
}

// A tally is what a file would change if it were applied.
type tally struct {
	stock.Tally
	counts   Counts
	examples []Example
	// refused counts the words for "in stock" that the rule did not take.
	refused int
}

func (c *comparison) startTally() {
	f, before := c.file, c.stored.Shapes[c.file.Source]
	c.tally.counts = f.counts
	c.tally.Tally = stock.Tally{
		ChangesOnly: f.ChangesOnly, Currency: f.Currency, Before: before, After: f.shape.shape(f.Columns),
		MayBeCut: f.Unmeasured && !f.EndsLine && (before.EndsLine || f.ChangesOnly && f.Source == stock.StockFile),
	}
}

func (c *comparison) countUnchanged(o *offer) { c.countAs(o, &o.Stock) }

func (c *comparison) count(o *offer) {
	next := c.opts.Rule.Next(o.Stock, &c.applied, o.word)
	c.countAs(o, &next)
	if o.isAffected(&next) {
		c.addExample(o, &next)
	}
}

func (c *comparison) countAs(o *offer, next *stock.Offer) {
	t := &c.tally
	t.Add(c.opts.Limits, &stock.Change{Before: o.Stock, After: *next, CostBefore: o.cost, CostAfter: o.nextCost, Named: o.word.Named})
	add := func(count *int, when bool) {
		if when {
			*count++
		}
	}
	add(&t.counts.Unknown, o.word.Named && !next.Listed)
	add(&t.counts.Added, next.Listed && !o.Stock.Listed)
	add(&t.counts.Changed, next.Listed && o.Stock.Listed && o.isAffected(next))
	add(&t.refused, o.word.Stock.InStock() && next.Stock != o.word.Stock)
}

// isAffected reports whether applying the file adds, changes or delists the offer.
func (o *offer) isAffected(next *stock.Offer) bool {
	return o.Stock.Listed != next.Listed || next.Listed && (o.hasChanged || next.Stock != o.Stock.Stock)
}

func (c *comparison) addExample(o *offer, next *stock.Offer) {
	const mostExamples = 20
	all := c.tally.examples
	if len(all) == mostExamples && o.SKU > all[mostExamples-1].SKU {
		return
	}
	at, _ := slices.BinarySearchFunc(all, o.SKU, func(e Example, sku string) int { return strings.Compare(e.SKU, sku) })
	all = slices.Insert(all, at, Example{o.SKU, c.describe(o, next)})
	c.tally.examples = all[:min(len(all), mostExamples)]
}

func (c *comparison) describe(o *offer, next *stock.Offer) string {
	switch {
	case !next.Listed:
		return "delisted"
	case !o.Stock.Listed:
		return "added"
	}
	var words []string
	change := func(what, from, to string) {
		if from != to {
			words = append(words, fmt.Sprintf("%s %s -> %s", what, cmp.Or(from, "unknown"), cmp.Or(to, "unknown")))
		}
	}
	if o.formerPart != "" {
		change("part", fmt.Sprintf("%.60q", o.formerPart), fmt.Sprintf("%.60q", partOf(new(c.rowOf(o)))))
	}
	change("cost", o.cost.Amount(), o.nextCost.Amount())
	change("stock", o.Stock.Stock.String(), next.Stock.String())
	if len(words) == 0 {
		return "details changed"
	}
	return strings.Join(words, ", ")
}

func partOf(r *feed.Row) string {
	return cmp.Or(strings.TrimSpace(r.Brand+" "+r.MPN), r.Title, fmt.Sprint(r.GTINs))
}

// report leaves the Action to the caller.
func (c *comparison) report() Report {
	t, file := &c.tally, &c.applied.File
	r := Report{Counts: t.counts, Examples: t.examples, AsOf: file.AsOf}
	r.Counts.Delisted, r.Counts.Zeroed, r.Counts.Repriced = t.Delisted, t.Zeroed, t.Repriced
	r.Objections = slices.DeleteFunc(c.opts.Limits.Judge(t.Tally), func(o stock.Objection) bool { return slices.Contains(c.opts.Ignore, o.Cause) })
	isBehind := file.Outdated || file.Earliest.Before(c.stored.Stock.AsOf()) && t.refused > 0
	r.OnlyLowered = len(r.Objections) == 0 && file.GivesStock && isBehind
	return r
}
