package normalize

import (
	"fmt"
	"slices"
	"strings"
)

// An Explanation shows how a number became its key.
type Explanation struct {
	Input   string
	Key     Key
	Marker  Marker
	Changes []Change // only the stages that changed something, in order
}

// A Change is what one stage did.
type Change struct {
	Stage  string // "line code", the name of a caller's Stage, "format", "prefix" or "marker"
	Result string // the text after the stage
	Note   string // for a person to read
}

// String gives the explanation on one line.
func (e Explanation) String() string {
	var b strings.Builder
	b.WriteString(e.Input)
	for _, c := range e.Changes {
		fmt.Fprintf(&b, " -> %s (%s)", c.Result, c.Note)
	}
	return b.String()
}

// Explain shows what each stage does to a number under the default rules.
func Explain(number string) Explanation { return Scope{}.Explain(number) }

// Explain shows what each stage does to a number.
func (s Scope) Explain(number string) Explanation {
	table, rest := s.resolve(number)
	var t trace
	core, marker := table.appendForm(nil, rest, IgnorePrefix, &t)

	e := Explanation{Input: number, Key: Key{string(core), !marker.isZero()}, Marker: marker}
	e.record(Change{"line code", rest, s.lineCodeNote(number)})
	for _, change := range t.rewrites {
		e.record(change)
	}
	if e.Key.IsZero() {
		e.record(Change{"format", "", "no part number"})
		return e
	}
	e.record(Change{"format", t.head + t.stem + t.tail, "formatted"})
	e.record(Change{"prefix", t.head + e.Key.core + t.tail, "prefix " + t.prefix})
	e.record(Change{"marker", e.Key.core, markerNote(marker)})
	return e
}

// record keeps a change only if it is one.
func (e *Explanation) record(change Change) {
	before := e.Input
	if len(e.Changes) > 0 {
		before = e.Changes[len(e.Changes)-1].Result
	}
	if change.Result != before {
		e.Changes = append(e.Changes, change)
	}
}

func (s Scope) lineCodeNote(number string) string {
	rest, brands := s.CutCode(Prefix, number)
	note := "line code " + string(appendFormat(nil, strings.TrimSuffix(number, rest)))
	brands = slices.DeleteFunc(slices.Clone(brands), func(name string) bool { return IsUnnamedLine(foldBrand(name)) })
	if len(brands) > 0 {
		note += ": " + strings.Join(brands, " or ")
	}
	return note
}

func markerNote(marker Marker) string {
	if marker.Word == "" {
		return "may be remanufactured: the bare letter " + marker.String()
	}
	return "remanufactured: the word " + marker.String()
}

// A trace keeps what the stages made on their way. A nil trace keeps nothing.
type trace struct {
	rewrites     []Change
	head, tail   string // the marker, before and after the number
	stem, prefix string // the formatted number between them, and what comes off it
}

func (t *trace) rewritten(stage, result string) {
	if t != nil {
		t.rewrites = append(t.rewrites, Change{stage, result, stage})
	}
}

func (t *trace) markerCut(head, tail []byte) {
	if t != nil {
		t.head, t.tail = string(head), string(tail)
	}
}

func (t *trace) prefixFound(stem []byte, prefix string) {
	if t != nil {
		t.stem, t.prefix = string(stem), prefix
	}
}
