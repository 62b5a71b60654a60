package stocktest

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// MinOffers is the hold limit under which histories are played.
const MinOffers = 2

// A Player is a pipeline that keeps the rule's state in memory.
type Player struct {
	rule     stock.Rule
	supplier stock.Supplier
	offers   [Offers]stock.Offer
}

// Play takes a step. It returns what is then on sale, and whether the step's file was held.
func (p *Player) Play(s Step) (onSale [Offers]int, held bool) {
	switch {
	case s.File != nil:
		held = p.load(s)
	case s.KeepSelling:
		for _, source := range []stock.Source{stock.Feed, stock.StockFile} {
			p.offers = p.next(&stock.Event{Action: stock.KeepSelling, File: stock.File{Fetch: stock.Fetch{Source: source}}}, &File{})
		}
	}
	for i, o := range p.offers {
		onSale[i] = p.rule.OnSale(o, p.supplier.AsOf(), s.At).Count
	}
	return onSale, held
}

// Content is what can be read of a file: a rejected row is as good as left out, unless it is a change.
func (f *File) Content() [Offers]int {
	says := f.Says
	for i := range says {
		if says[i] == Rejected && !f.ChangesOnly {
			says[i] = LeftOut
		}
	}
	return says
}

func (f *File) word(i int) stock.Word {
	switch n := f.Content()[i]; n {
	case LeftOut:
		return stock.Word{}
	case Rejected:
		return stock.Word{Named: true}
	default:
		return stock.Word{Named: true, Stock: feed.StockOf(n)}
	}
}

func (p *Player) next(e *stock.Event, f *File) (offers [Offers]stock.Offer) {
	for i, o := range p.offers {
		offers[i] = p.rule.Next(o, e, f.word(i))
	}
	return offers
}

func (p *Player) load(s Step) (held bool) {
	f, digest := s.File, fnv.New64()
	fmt.Fprint(digest, f.Content())
	e := stock.Event{File: p.rule.Receive(p.supplier, stock.Fetch{
		Source: f.Source, ChangesOnly: f.ChangesOnly, GivesStock: true, Digest: digest.Sum64(), At: s.At, Date: f.Date,
	})}
	limits, tally := stock.Limits{MinOffers: new(MinOffers)}, stock.Tally{ChangesOnly: f.ChangesOnly}
	for i, after := range p.next(&e, f) {
		tally.Add(limits, &stock.Change{Before: p.offers[i], After: after, Named: f.word(i).Named})
	}
	if s.Force {
		e.Action = stock.Force
	} else if limits.Judge(tally) != nil {
		e.Action = stock.Hold
	}
	p.offers, p.supplier = p.next(&e, f), e.Supplier()
	return e.Action == stock.Hold
}

// String tells the history, a step to a line, with what the rule then has on sale.
func (h History) String() string {
	const layout = "2006-01-02 15:04"
	var p Player
	var story strings.Builder
	for _, s := range h.Steps {
		onSale, held := p.Play(s)
		fmt.Fprint(&story, s.At.Format(layout), " sells ", onSale)
		if f := s.File; f != nil {
			fmt.Fprintf(&story, " after source %d said %v (changes %t, held %t, forced %t), exported %s, dated %s",
				f.Source, f.Says, f.ChangesOnly, held, s.Force, f.Exported.Format(layout), f.Date.Format(layout))
		} else if s.KeepSelling {
			story.WriteString(" after keep selling")
		}
		story.WriteString("\n")
	}
	return story.String()
}
