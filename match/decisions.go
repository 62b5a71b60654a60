package match

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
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
func PairID(a, b Ref) string {
	x, y := a.hash(), b.hash()
	return string(appendID(appendID([]byte{'R'}, min(x, y)), max(x, y)))
}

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

type resolvedDecision struct {
	Decision
	rows [2]uint32
}

func pairHashes(id string) (hashes [2]uint64, ok bool) {
	if id = strings.ToLower(id); len(id) != 1+2*idLength {
		return hashes, false
	}
	a, okA := parseID(id[1 : 1+idLength])
	b, okB := parseID(id[1+idLength:])
	return [2]uint64{a, b}, okA && okB
}

// resolveDecisions finds each decision's rows, and orders the decisions by them.
func (m *matcher) resolveDecisions() (resolved []resolvedDecision) {
	byHash := map[uint64]uint32{}
	for _, d := range m.opts.Decisions {
		if hashes, ok := pairHashes(d.Pair); ok {
			byHash[hashes[0]], byHash[hashes[1]] = gone, gone
		}
	}
	for i := uint32(0); len(byHash) > 0 && int(i) < len(m.rows); i++ {
		if h := m.refOf(i).hash(); byHash[h] == gone {
			byHash[h] = i
		}
	}
	if len(byHash) > 0 {
		for ref, i := range m.formerRefs() {
			if byHash[ref.hash()] == gone {
				byHash[ref.hash()] = i
			}
		}
	}
	for _, d := range m.opts.Decisions {
		a, okA := m.find(d.A)
		b, okB := m.find(d.B)
		if hashes, ok := pairHashes(d.Pair); d.Pair != "" {
			a, b = byHash[hashes[0]], byHash[hashes[1]]
			okA, okB = ok && a != gone, b != gone
		}
		if !okA || !okB || a == b {
			m.problems = append(m.problems, DecisionProblem{d, ErrUnknownOffer})
			continue
		}
		resolved = append(resolved, resolvedDecision{d, [2]uint32{min(a, b), max(a, b)}})
	}
	slices.SortStableFunc(resolved, func(a, b resolvedDecision) int { return slices.Compare(a.rows[:], b.rows[:]) })
	return resolved
}

// applyDecisions comes before any other link, so that no other link can get in a decision's way.
func (m *matcher) applyDecisions() {
	m.forest = newForest(len(m.rows))
	decisions := m.resolveDecisions()
	m.decided, m.apart = map[[2]uint32]bool{}, map[uint32][]uint32{}
	for _, d := range decisions {
		if m.decided[d.rows] = true; !d.Same {
			a, b := d.rows[0], d.rows[1]
			m.apart[a], m.apart[b] = append(m.apart[a], b), append(m.apart[b], a)
		}
	}
	for _, d := range decisions {
		x, y := &m.rows[d.rows[0]], &m.rows[d.rows[1]]
		switch a, b := m.forest.find(d.rows[0]), m.forest.find(d.rows[1]); {
		case !d.Same:
		case x.condition != y.condition:
			m.problems = append(m.problems, DecisionProblem{d.Decision, ErrConditions})
		case m.decidedApart(a, b):
			m.problems = append(m.problems, DecisionProblem{d.Decision, ErrContradiction})
		default:
			m.unite(a, b)
			x.linkBy(byDecision)
			y.linkBy(byDecision)
		}
	}
}
