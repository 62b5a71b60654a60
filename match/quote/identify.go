package quote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/foundby"
	"github.com/partmatch/partmatch/match/search"
)

// A question is one thing that is asked of the catalog for a line: a reading of the line, or one of its alternates.
type question struct {
	Line
	found []Candidate
	// isVerbatim says that an offer is listed under just the text of the Query.
	isVerbatim bool
}

// lineQuestions are all that is asked for one line.
type lineQuestions struct{ readings, alternates []*question }

func questionsFor(line Line) lineQuestions {
	asked := lineQuestions{readings: readingsOf(line)}
	for _, other := range line.Alternates {
		asked.alternates = append(asked.alternates, &question{Line: Line{Brand: other.Brand, MPN: other.MPN}})
	}
	return asked
}

// identify gives each wish its options, or says why it has none.
func (p *pricing) identify(ctx context.Context) error {
	byWish := make([]lineQuestions, len(p.wishes))
	var all []*question
	for i, w := range p.wishes {
		if w.IsSkipped {
			continue
		}
		byWish[i] = questionsFor(w.Line)
		all = append(all, byWish[i].readings...)
		all = append(all, byWish[i].alternates...)
	}
	if err := search.Identify(ctx, p.index, linesOf(all), p.Reman, p.noteHits(all)); err != nil {
		return err
	}
	lost := lostAmong(byWish)
	if err := search.Nearby(ctx, p.index, linesOf(lost), p.noteHits(lost)); err != nil {
		return err
	}
	statesAny := slices.ContainsFunc(p.wishes, func(w *wish) bool { return w.Quantity > 0 })
	for i, w := range p.wishes {
		p.settle(w, byWish[i], statesAny)
		if err := checkQuantity(&w.Line, w.Quantity, p.Options); err != nil {
			return err
		}
		w.Quantity *= p.Times
	}
	return nil
}

func linesOf(questions []*question) (lines []Line) {
	for _, q := range questions {
		lines = append(lines, q.Line)
	}
	return lines
}

// mostLost bounds the readings for which near numbers are sought, since each takes a thousand keys.
const mostLost = 200

// lostAmong returns the readings of the first lines for which nothing at all was found.
func lostAmong(byWish []lineQuestions) (lost []*question) {
	for _, asked := range byWish {
		readings := slices.DeleteFunc(slices.Clone(asked.readings), func(q *question) bool { return q.Name() == "" })
		if len(lost) < mostLost && !slices.ContainsFunc(readings, func(q *question) bool { return len(q.found) > 0 }) {
			lost = append(lost, readings...)
		}
	}
	return lost
}

// mostCandidates are as many as a person will look through.
const mostCandidates = 10

func (p *pricing) noteHits(questions []*question) func(int, []search.Hit) {
	return func(place int, hits []search.Hit) {
		q := questions[place]
		for i := range hits[:min(len(hits), mostCandidates)] {
			hit := &hits[i]
			at := slices.IndexFunc(hit.Offers, func(o match.Offer) bool { return match.RefOf(&o.Row) == hit.By })
			by := &hit.Offers[max(at, 0)]
			part := p.partOf(&hit.Product, numberOf(by))
			ref := match.Ref{Supplier: strings.Clone(by.Supplier), SKU: strings.Clone(by.SKU)}
			q.found = append(q.found, Candidate{part.product, hit.Reason, ref, q.Quantity * p.Times, part})
			for _, listed := range []string{by.SKU, by.MPN, by.Brand + " " + by.MPN} {
				q.isVerbatim = q.isVerbatim || hit.Reason.IsExact() && strings.EqualFold(listed, q.Query)
			}
		}
	}
}

func isExact(c Candidate) bool { return c.Reason.IsExact() }

func isReplacement(c Candidate) bool { return c.Reason == foundby.ReplacesIt }

// meaningsOf returns the surest kind of candidate that any reading of a line has.
func meaningsOf(line Line, readings []*question) (meanings []Candidate) {
	for _, q := range readings {
		if q.isVerbatim && q.Query == line.Query {
			return q.found
		}
		meanings = append(meanings, q.found...)
	}
	for _, isOfKind := range []func(Candidate) bool{isExact, isReplacement} {
		if slices.ContainsFunc(meanings, isOfKind) {
			meanings = slices.DeleteFunc(meanings, func(c Candidate) bool { return !isOfKind(c) })
			break
		}
	}
	return meanings[:min(len(meanings), mostCandidates)]
}

// settle takes what the catalog answered for one line. statesAny is false of a plain list of numbers, where one of each is meant.
func (p *pricing) settle(w *wish, asked lineQuestions, statesAny bool) {
	if w.IsSkipped {
		w.Query, w.Status, w.Quantity = w.Name(), statusSkipped, 0
		return
	}
	readings, alternates := asked.readings, asked.alternates
	meanings := meaningsOf(w.Line, readings)
	meant := slices.IndexFunc(meanings, func(c Candidate) bool { return c.Product.ID == p.Settled[w.Place] })
	if len(meanings) == 1 && (isExact(meanings[0]) || isReplacement(meanings[0])) {
		meant = 0
	} else {
		w.Candidates = meanings
	}
	reading := readings[0]
	if len(meanings) > 0 {
		isIt := func(q *question) bool { return slices.Contains(q.found, meanings[max(meant, 0)]) }
		reading = readings[slices.IndexFunc(readings, isIt)]
	}
	if w.Quantity == 0 && statesAny && reading.Query == w.Query && reading.Quantity == 1 && meant >= 0 {
		w.note("no quantity is given, so 1 is priced")
	}
	w.Query, w.Quantity = reading.Name(), reading.Quantity
	switch {
	case w.Quantity == 0:
		w.Status, w.IsSkipped, w.Candidates = statusSkipped, true, nil
	case meant >= 0:
		w.take(meanings[meant], alternates)
	default:
		if w.explainMiss(reading); w.Status != statusAmbiguous {
			w.addAlternates(alternates)
		}
	}
}

// take makes a candidate the line's part. The buyer's own alternates come before a maker's replacement.
func (w *wish) take(c Candidate, alternates []*question) {
	own := option{part: c.part, foundBy: c.Reason, status: Priced}
	if w.Candidates != nil {
		own.foundBy = foundby.Settled
	}
	if isReplacement(c) {
		own.status, own.why = statusReplaced, fmt.Sprintf("%s says that %s replaces it", c.By.Supplier, nameOf(c.Product))
		w.addAlternates(alternates)
		w.options = append(w.options, own)
	} else {
		w.options = []option{own}
		w.addAlternates(alternates)
	}
	w.replaced, w.first = c.part, c.part
}

func (w *wish) addAlternates(alternates []*question) {
	for _, q := range alternates {
		if len(q.found) == 1 && isExact(q.found[0]) {
			why := fmt.Sprintf("its alternate %s is priced", q.Name())
			w.options = append(w.options, option{q.found[0].part, q.found[0].Reason, statusAlternate, why})
		} else {
			w.options = append(w.options, option{why: fmt.Sprintf("its alternate %s names no one listed part", q.Name())})
		}
	}
}

// explainMiss is for a line that names no one product.
func (w *wish) explainMiss(reading *question) {
	const mostNamed = 5
	w.Status = statusUnknown
	_, errScan := gtin.ParseScan(cmp.Or(reading.Query, reading.Barcode))
	switch {
	case w.Query == "":
		w.Status = statusNoNumber
	case len(w.Candidates) > 0 && (isExact(w.Candidates[0]) || isReplacement(w.Candidates[0])):
		w.Status = statusAmbiguous
	case slices.ContainsFunc(w.Candidates, func(c Candidate) bool { return c.Reason.IsNear() && c.Reason != foundby.Near }):
		w.Status = statusNear
	case len(w.Candidates) > 0 && w.Candidates[0].Reason == foundby.OtherCondition:
		w.note("only a %s part has that number, and it was not asked for", conditionName(w.Candidates[0].Product.Condition))
		return
	case errScan != nil && !errors.Is(errScan, gtin.ErrNotScan):
		w.note("%v", errScan)
	default:
		w.note("no supplier lists it")
	}
	for _, c := range w.Candidates[:min(len(w.Candidates), mostNamed)] {
		if w.Status == statusAmbiguous {
			w.note("could be %d of %s (%s %s)", c.Quantity, nameOf(c.Product), c.By.Supplier, c.By.SKU)
		} else {
			w.note("not bought: %s (%s %s), %s", nameOf(c.Product), c.By.Supplier, c.By.SKU, c.Reason)
		}
	}
}

func conditionName(c feed.Condition) string {
	if c == feed.Reman {
		return "remanufactured"
	}
	return string(c)
}
