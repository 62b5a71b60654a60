package quote

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/relate"
)

// A succession says what replaces a part.
type succession struct {
	// claim says who names which replacement. It is blank if nobody does.
	claim string
	// part is nil if there is none to try, and end then says why, where the claim does not.
	part *part
	end  string
}

// findSuccessions sets the next of each part, given their products.
func (p *pricing) findSuccessions(ctx context.Context, parts []*part, products map[string]*match.Product) error {
	return inRounds(ctx, p.index, len(parts), func(known match.Index, i int) error {
		product := products[parts[i].key.id]
		links, err := relate.Next(ctx, known, *product)
		if err != nil {
			return err
		}
		next := new(succession)
		parts[i].next = next
		switch {
		case len(links) > 1 || len(links) == 1 && len(links[0].Products) > 1:
			next.end = "it has several replacements, so none was chosen"
		case len(links) == 1:
			step := links[0]
			next.claim = fmt.Sprintf("%s says that it is replaced by %s", step.ClaimedBy.Supplier, step.Relation)
			if len(step.Products) == 1 && p.isSameMaker(product, &step.Products[0]) {
				next.part = p.partOf(&step.Products[0], step.Number)
			} else if len(step.Products) == 1 {
				next.end = "that is another maker's part, so it was not chosen"
			}
		}
		return nil
	})
}

func (p *pricing) isSameMaker(a, b *match.Product) bool {
	n := p.index.Normalizer()
	return a.Brand == "" || b.Brand == "" || n.Brand(a.Brand) == n.Brand(b.Brand)
}

// mostStepsNoted keeps the notes on a long chain short.
const mostStepsNoted = 3

// goToReplacement moves a wish to the next replacement that may have enough, and is false if there is none.
func (w *wish) goToReplacement() bool {
	w.trying = option{}
	for {
		next := w.replaced.next
		switch {
		case next.part == w.first || next.part != nil && next.part == w.lately:
			w.note("its replacements lead in a circle")
			return false
		case next.claim != "" && w.steps < mostStepsNoted:
			w.note("%s", next.claim)
		}
		if next.end != "" {
			w.note("%s", next.end)
		}
		if next.part == nil {
			return false
		}
		w.replaced = next.part
		if w.steps++; bits.OnesCount(uint(w.steps)) == 1 { // ever more rarely, so that a circle of any length is met
			w.lately = next.part
		}
		if isKnownToLack := next.part.next != nil && next.part.room < w.Quantity; isKnownToLack {
			continue
		}
		w.trying = option{part: next.part, foundBy: w.FoundBy, status: statusReplaced}
		if w.steps > mostStepsNoted {
			w.trying.why = fmt.Sprintf("%d replacements on, it is %s", w.steps, nameOf(next.part.product))
		}
		return true
	}
}
