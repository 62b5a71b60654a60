package match

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/batch"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A Decision is a person's verdict on two offers.
//
// "Different" holds through any chain of links. "Same" overrides differing barcodes, as a
// Probable link, but never joins different conditions.
type Decision struct {
	A, B Ref
	// Pair is a Candidate's ID. If given, it names the offers instead of A and B, whose SKUs a
	// spreadsheet may have altered.
	Pair string
	Same bool
	Line int // where it is in its file
}

// Why a decision was not obeyed.
var (
	ErrUnknownOffer  = errors.New("it names no offer in these feeds")
	ErrContradiction = errors.New(`"same" contradicts a "different" decision, which wins`)
	ErrConditions    = errors.New(`"same" cannot join different conditions`)
)

// A DecisionProblem is a decision that could not be obeyed.
type DecisionProblem struct {
	Decision Decision
	Err      error
}

func (p DecisionProblem) Error() string {
	d := p.Decision
	return fmt.Sprintf("line %d: pair %s (%s %q, %s %q): %v", d.Line, cmp.Or(d.Pair, PairID(d.A, d.B)),
		d.A.Supplier, d.A.SKU, d.B.Supplier, d.B.SKU, p.Err)
}

// Unwrap returns the cause.
func (p DecisionProblem) Unwrap() error { return p.Err }

// DecisionProblems returns the decisions that could not be obeyed.
func (c *Catalog) DecisionProblems() []DecisionProblem { return slices.Clone(c.problems) }

// PairID names two offers, in either order, in a form that a spreadsheet leaves alone.
func PairID(a, b Ref) string { return ids.Pair(a.hash(), b.hash()) }

// ReadDecisions reads a CSV file with a decision column ("same" or "different"; blank rows are
// undecided), and either pair or supplier_a, sku_a, supplier_b and sku_b.
func ReadDecisions(r io.Reader) ([]Decision, error) {
	var decisions []Decision
	for rec, err := range feed.ReadTable(r, []string{"decision"}, []string{"pair", "supplier_a", "sku_a", "supplier_b", "sku_b"}) {
		if err != nil {
			return nil, err
		}
		c := rec.Cells
		d := Decision{Pair: c[1], A: Ref{c[2], c[3]}, B: Ref{c[4], c[5]}, Line: rec.Line}
		switch strings.ToLower(c[0]) {
		case "":
			continue
		case "same", "yes", "y", "true", "1":
			d.Same = true
		case "different", "no", "n", "false", "0":
		default:
			return nil, fmt.Errorf(`line %d: the decision %q is not "same" or "different"`, rec.Line, c[0])
		}
		if d.Pair == "" && (d.A.SKU == "" || d.B.SKU == "") {
			return nil, fmt.Errorf("line %d: a decision needs a pair id, or supplier_a, sku_a, supplier_b and sku_b", rec.Line)
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}

// offerKeys returns the keys of the two offers that a decision names, unless its Pair is no id.
func (d Decision) offerKeys() (keys [2]LinkKey, ok bool) {
	if d.Pair == "" {
		return [2]LinkKey{d.A.LinkKey(), d.B.LinkKey()}, true
	}
	hashes, ok := ids.ParsePair(d.Pair)
	return [2]LinkKey{LinkKey(hashes[0]), LinkKey(hashes[1])}, ok
}

// placeDecisions finds each decision's rows, and notes the decisions that have none.
func (c *Catalog) placeDecisions() (placed []batch.Decision) {
	byKey := c.rowsNamedByPairs()
	for i, d := range c.opts.Decisions {
		a, foundA := c.find(d.A)
		b, foundB := c.find(d.B)
		if d.Pair != "" {
			keys, isID := d.offerKeys()
			a, foundA = byKey[keys[0]]
			b, foundB = byKey[keys[1]]
			foundA = foundA && isID
		}
		if !foundA || !foundB || a == b {
			c.problems = append(c.problems, DecisionProblem{d, ErrUnknownOffer})
			continue
		}
		placed = append(placed, batch.Decision{A: min(a, b), B: max(a, b), Same: d.Same, Index: i})
	}
	return placed
}

// rowsNamedByPairs finds the offers that decisions name by a pair id.
func (c *Catalog) rowsNamedByPairs() map[LinkKey]uint32 {
	wanted := map[LinkKey]bool{}
	for _, d := range c.opts.Decisions {
		if keys, isID := d.offerKeys(); isID && d.Pair != "" {
			wanted[keys[0]], wanted[keys[1]] = true, true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	found := map[LinkKey]uint32{}
	note := func(ref Ref, row uint32) {
		if key := ref.LinkKey(); wanted[key] {
			found[key] = row
		}
	}
	for ref, row := range c.formerRefs.get(c.findFormerRefs) {
		note(ref, row)
	}
	for row := range uint32(c.batch.Len()) { // a present SKU overrides a former one
		note(c.refOf(row), row)
	}
	return found
}

func (c *Catalog) noteObjections() {
	causes := map[rules.Objection]error{rules.ConditionsDiffer: ErrConditions, rules.Contradicted: ErrContradiction}
	for _, d := range c.batch.Decisions {
		if cause := causes[d.Objection]; cause != nil {
			c.problems = append(c.problems, DecisionProblem{c.opts.Decisions[d.Index], cause})
		}
	}
}
