package quote

import (
	"context"
	"slices"

	"github.com/partmatch/partmatch/match"
)

// A line that its own part cannot fill goes on to its alternates, and then along its maker's replacements.
// All lines take a step together, so that the index is asked once for each step and not for each line.

const (
	// offersPerLoad bounds the offers that are in memory at once.
	offersPerLoad = 20_000
	// offersKept are shared among an order's parts, for planning it as a whole. Each part keeps at least fewestKept.
	offersKept, fewestKept = 40_000, 4
)

func (p *pricing) fill(ctx context.Context) error {
	waiting := p.wishes
	for len(waiting) > 0 {
		var parts []*part
		for _, w := range waiting {
			if !w.advance() {
				continue
			}
			if part := w.trying.part; len(part.waiting) == 0 {
				parts = append(parts, part)
			}
			w.trying.waiting = append(w.trying.waiting, w)
		}
		waiting = nil
		for len(parts) > 0 {
			count := handful(parts)
			refused, err := p.fillParts(ctx, parts[:count])
			if err != nil {
				return err
			}
			waiting, parts = append(waiting, refused...), parts[count:]
		}
		slices.SortFunc(waiting, func(a, b *wish) int { return a.Place - b.Place })
	}
	return nil
}

// handful is how many of the first parts to read at once.
func handful(parts []*part) (count int) {
	for size := 0; count < len(parts) && size < offersPerLoad; count++ {
		size += parts[count].size
	}
	return count
}

// advance moves a wish to the next part to try, and is false if there is none.
func (w *wish) advance() bool {
	for len(w.options) > 0 {
		if w.trying, w.options = w.options[0], w.options[1:]; w.trying.part != nil {
			return true
		}
		w.note("%s", w.trying.why)
	}
	if w.replaced == nil || w.replaced.next == nil {
		w.trying = option{}
		return false
	}
	return w.goToReplacement()
}

// fillParts returns the lines that may try elsewhere.
func (p *pricing) fillParts(ctx context.Context, parts []*part) (refused []*wish, err error) {
	var entries []match.Entry
	for _, part := range parts {
		entries = append(entries, p.index.entries[part.key.id])
	}
	loaded, err := p.index.ProductsOf(ctx, entries...)
	if err != nil {
		return nil, err
	}
	byID := map[string]*match.Product{}
	for i := range loaded {
		byID[loaded[i].ID] = &loaded[i]
	}
	var lacking []*part
	for _, part := range parts {
		if byID[part.key.id] == nil { // it has ended since it was looked up
			byID[part.key.id] = part.product
		}
		own, err := p.fillPart(part, byID[part.key.id].Offers)
		if err != nil {
			return nil, err
		}
		if refused = append(refused, own...); len(own) > 0 && part.next == nil {
			lacking = append(lacking, part)
		}
	}
	return refused, p.findSuccessions(ctx, lacking, byID)
}
