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
	Stage  string // "line code", "format", "prefix" or "marker"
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
	e := Explanation{Input: number, Key: s.Number(number)}
	last := number
	record := func(stage, result, note string) {
		if result != last {
			e.Changes = append(e.Changes, Change{stage, result, note})
		}
		last = result
	}
	table, rest := s.resolve(number)
	note := "line code " + string(appendFormat(nil, number[:len(number)-len(rest)]))
	_, brands := s.CutLineCode(number)
	brands = slices.DeleteFunc(slices.Clone(brands), func(name string) bool { return IsUnnamedLine(foldBrand(name)) })
	if len(brands) > 0 {
		note += ": " + strings.Join(brands, " or ")
	}
	record("line code", rest, note)
	if e.Key.IsZero() {
		record("format", "", "no part number")
		return e
	}
	formatted := appendFormat(nil, rest)
	from, to, marker := table.cutMarker(formatted)
	head, tail := string(formatted[:from]), string(formatted[to:])
	stem := dropZeros(formatted[from:to])
	record("format", head+string(stem)+tail, "formatted")
	record("prefix", head+e.Key.core+tail, "prefix "+table.prefixOf(stem))
	e.Marker, note = marker, "remanufactured: the word "
	if marker.Word == "" {
		note = "may be remanufactured: the bare letter "
	}
	record("marker", e.Key.core, note+marker.String())
	return e
}
