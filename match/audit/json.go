package audit

import (
	"cmp"
	"encoding/json"

	"github.com/partmatch/partmatch/match"
)

// A figure is null where there is no evidence for it.
func figure(value float64, known bool) *float64 {
	if !known {
		return nil
	}
	return &value
}

type scoreJSON struct {
	Precision *float64 `json:"precision"`
	Recall    *float64 `json:"recall"`
	Right     int      `json:"right"`
	Wrong     int      `json:"wrong"`
	Missed    int      `json:"missed"`
}

func (s Score) forJSON() scoreJSON {
	return scoreJSON{figure(s.Precision()), figure(s.Recall()), s.Right, s.Wrong, s.Missed}
}

// partJSON has one of its first three fields.
type partJSON struct {
	Suppliers []string     `json:"suppliers,omitempty"`
	Reason    match.Reason `json:"reason,omitempty"`
	Rule      string       `json:"rule,omitempty"`
	scoreJSON
}

type judgedJSON struct {
	Reason    match.Reason `json:"reason,omitempty"`
	Precision *float64     `json:"precision"`
	Low       *float64     `json:"low"`
	High      *float64     `json:"high"`
	Pairs     int          `json:"pairs"`
	Right     int          `json:"right"`
	Wrong     int          `json:"wrong"`
}

func (e Estimate) forJSON(reason match.Reason) judgedJSON {
	interval, known := e.Precision()
	j := judgedJSON{Reason: reason, Precision: figure(interval.Value, known), Low: figure(interval.Low, known), High: figure(interval.High, known)}
	for _, each := range e.Reasons {
		j.Pairs += each.Pairs
		j.Right += each.Right
		j.Wrong += each.Wrong
	}
	return j
}

type sampleJSON struct {
	judgedJSON
	Strays   int          `json:"strays"`
	ByReason []judgedJSON `json:"by_reason"`
}

type reportJSON struct {
	scoreJSON
	Apart       int         `json:"apart"`
	Unchecked   int         `json:"unchecked"`
	BySuppliers []partJSON  `json:"by_suppliers"`
	ByReason    []partJSON  `json:"by_reason"`
	ByRule      []partJSON  `json:"by_rule"`
	Judged      *sampleJSON `json:"judged"`
}

// MarshalJSON gives the report without its Catalog, in the form that docs/audit.md describes.
func (r Report) MarshalJSON() ([]byte, error) {
	b := r.Barcodes
	out := reportJSON{
		scoreJSON: b.forJSON(), Apart: b.Apart, Unchecked: b.Unchecked,
		BySuppliers: []partJSON{}, ByReason: []partJSON{}, ByRule: []partJSON{}, // so that none is null
	}
	for _, s := range b.Suppliers {
		out.BySuppliers = append(out.BySuppliers, partJSON{Suppliers: []string{s.A, s.B}, scoreJSON: s.forJSON()})
	}
	for _, s := range b.Reasons {
		out.ByReason = append(out.ByReason, partJSON{Reason: s.Reason, scoreJSON: s.forJSON()})
	}
	for _, s := range b.Rules {
		out.ByRule = append(out.ByRule, partJSON{Rule: s.Rule.CSV(), scoreJSON: s.forJSON()})
	}
	if r.Judged.Reasons != nil || r.Judged.Strays > 0 {
		out.Judged = &sampleJSON{judgedJSON: r.Judged.forJSON(""), Strays: r.Judged.Strays, ByReason: []judgedJSON{}}
		out.Precision = cmp.Or(out.Precision, out.Judged.Precision)
		for _, j := range r.Judged.Reasons {
			out.Judged.ByReason = append(out.Judged.ByReason, Estimate{Reasons: []JudgedReason{j}}.forJSON(j.Reason))
		}
	}
	return json.Marshal(out)
}
