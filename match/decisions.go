package match

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/ids"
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

	// Out is a "different" that says which offer is the odd one: A is taken out of B's product, and
	// stays apart from every offer with B's brand and number. See [Linker.TakeOut].
	Out bool
	// PartA and PartB make each side a [Reference]. The decision then follows a renamed SKU, lapses with a
	// recycled one, and after a delisting holds against the other offers of that part. A [Live] catalog fills them in.
	PartA, PartB Part
}

// References returns the decision's two sides.
func (d Decision) References() [2]Reference { return [2]Reference{{d.A, d.PartA}, {d.B, d.PartB}} }

// Why a decision was not obeyed.
var (
	ErrUnknownOffer  = errors.New("it names no offer in these feeds")
	ErrLapsed        = errors.New("it has lapsed, since one of its SKUs names another part now")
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
	return fmt.Sprintf("line %d: pair %s (%s %q, %s %q): %v", d.Line, d.PairID(),
		d.A.Supplier, d.A.SKU, d.B.Supplier, d.B.SKU, p.Err)
}

// Unwrap returns the cause.
func (p DecisionProblem) Unwrap() error { return p.Err }

// DecisionProblems returns the decisions that could not be obeyed.
func (c *Catalog) DecisionProblems() []DecisionProblem { return slices.Clone(c.problems) }

// PairID returns the decision's Pair or, if it has none, the id of its two offers. That is the same in
// either order, and has a form that a spreadsheet leaves alone.
func (d Decision) PairID() string { return cmp.Or(d.Pair, ids.Pair(d.A.hash(), d.B.hash())) }

// ReadDecisions reads a CSV file with a decision column ("same", "different", or "out" to take
// offer a out of b's product; blank rows are undecided), and either pair or supplier_a, sku_a,
// supplier_b and sku_b. It takes the parts from part_a and part_b, which have them as JSON, or else
// from brand_a, mpn_a, title_a and those of b.
func ReadDecisions(r io.Reader) ([]Decision, error) {
	var decisions []Decision
	optional := []string{"pair", "supplier_a", "sku_a", "supplier_b", "sku_b", "brand_a", "mpn_a", "brand_b", "mpn_b", "part_a", "part_b", "title_a", "title_b"}
	for rec, err := range feed.ReadTable(r, []string{"decision"}, optional) {
		if err != nil {
			return nil, err
		}
		c := rec.Cells
		d := Decision{Pair: c[1], A: Ref{c[2], c[3]}, B: Ref{c[4], c[5]}, Line: rec.Line}
		d.PartA, d.PartB = typedPart(c[6], c[7], c[12]), typedPart(c[8], c[9], c[13])
		switch strings.ToLower(c[0]) {
		case "":
			continue
		case "same", "yes", "y", "true", "1":
			d.Same = true
		case "different", "no", "n", "false", "0":
		case "out":
			d.Out = true
		default:
			return nil, fmt.Errorf(`line %d: the decision %q is not "same" or "different", or "out"`, rec.Line, c[0])
		}
		if err := cmp.Or(d.PartA.readIfAny(c[10]), d.PartB.readIfAny(c[11])); err != nil {
			return nil, fmt.Errorf("line %d: %w", rec.Line, err)
		}
		if (d.Pair == "" || d.Out) && (d.A.SKU == "" || d.B.SKU == "") {
			return nil, fmt.Errorf("line %d: a decision needs a pair id, or supplier_a, sku_a, supplier_b and sku_b", rec.Line)
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}

// offerKeys returns the keys of the two offers that a decision names, unless its Pair is no id.
func (d Decision) offerKeys() (keys [2]LinkKey, ok bool) {
	if d.Pair == "" {
		return [2]LinkKey{d.A.linkKey(), d.B.linkKey()}, true
	}
	hashes, ok := ids.ParsePair(d.Pair)
	keys = [2]LinkKey{LinkKey(hashes[0]), LinkKey(hashes[1])}
	if keys[0] == d.B.linkKey() || keys[1] == d.A.linkKey() {
		slices.Reverse(keys[:])
	}
	return keys, ok
}

func typedPart(brand, mpn, title string) Part {
	if mpn != "" {
		return Part{Brand: brand, MPN: mpn}
	}
	return Part{Brand: brand, Title: title}
}

func (p *Part) readIfAny(cell string) error {
	if cell == "" {
		return nil
	}
	*p = Part{}
	if json.Unmarshal([]byte(cell), p) != nil {
		return fmt.Errorf("the part %.40q is not as it was written; leave the cell blank to go by the brand and number", cell)
	}
	return nil
}
