package stock

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/heldfor"
)

// Limits say when a file is held. Shares are percentages, and nil takes the default.
type Limits struct {
	Shrink     *float64 `toml:"shrink"`      // of the offers, delisted; 30
	Zeroed     *float64 `toml:"zeroed"`      // of the offers in stock, no longer so; 50
	Repriced   *float64 `toml:"repriced"`    // of the priced offers, moved by more than PriceMove; 30
	PriceMove  *float64 `toml:"price_move"`  // of the old cost; 20
	OtherParts *float64 `toml:"other_parts"` // of the offers, now for another part; 30
	MinOffers  *int     `toml:"min_offers"`  // affected, below which no share counts; 10
}

func or[T any](setting *T, usual T) T {
	if setting == nil {
		return usual
	}
	return *setting
}

// Validate refuses a share that was meant as a fraction, or is out of range.
func (l Limits) Validate() error {
	for _, share := range []*float64{l.Shrink, l.Zeroed, l.Repriced, l.PriceMove, l.OtherParts} {
		if v := or(share, 0); v != 0 && (v < 1 || v > 100 && share != l.PriceMove || math.IsNaN(v)) {
			return fmt.Errorf("hold: %v is not a percentage from 1 to 100", v)
		}
	}
	return nil
}

// An Objection is a reason to hold a file.
type Objection struct {
	// Cause is "empty", "cut", "lost column", "other parts", "shrinks", "zeroes" or "reprices".
	Cause string
	// Text says it for a person, with the counts.
	Text string
}

// Judge returns the reasons to hold a file, the plainest first. It returns none for one that can be applied.
func (l Limits) Judge(t Tally) (objections []Objection) {
	if t.Named == 0 && !t.ChangesOnly {
		return []Objection{{heldfor.Empty, "the feed is empty"}}
	}
	object := func(cause, format string, args ...any) {
		objections = append(objections, Objection{cause, fmt.Sprintf(format, args...)})
	}
	least := max(or(l.MinOffers, 10), 1)
	check := func(cause string, n, of int, limit float64, format string) {
		if n >= least && float64(n)*100 > limit*float64(of) {
			object(cause, format+" (%.0f%%; the limit is %g%%)", n, of, float64(n)*100/float64(of), limit)
		}
	}
	if t.MayBeCut {
		object(heldfor.Cut, "the download may have been cut: it has no stated length, and ends in the middle of a line")
	}
	if t.Named >= least && !t.ChangesOnly {
		for _, text := range t.Before.lostIn(t.After) {
			object(heldfor.LostColumn, "%s", text)
		}
	}
	if moved := t.movedParts(); moved >= least {
		object(heldfor.OtherParts, "%d SKUs now name the parts that other SKUs named before, as when SKUs are row numbers", moved)
	} else {
		check(heldfor.OtherParts, t.OtherParts, t.Listed, or(l.OtherParts, 30), "%d of %d SKUs now name other parts")
	}
	check(heldfor.Shrinks, t.Delisted, t.Listed, or(l.Shrink, 30), "the feed shrinks: it delists %d of %d offers")
	check(heldfor.Zeroes, t.Zeroed, t.InStock, or(l.Zeroed, 50), "it zeroes the stock of %d of the %d offers in stock")
	check(heldfor.Reprices, t.Repriced, t.Priced, or(l.Repriced, 30), "it moves %d of %d prices sharply")
	return objections
}

// A Shape is the columns of a file. It can be stored as JSON, to compare the next file with.
type Shape struct {
	// Headers are those of feed.Reader.Columns.
	Headers map[feed.Field]string `json:"headers,omitempty"`
	// Filled counts the offers that have a value, by field.
	Filled map[feed.Field]int `json:"filled,omitempty"`
	// EndsLine says that the file did not end in the middle of a line.
	EndsLine bool `json:"ends_line,omitzero"`
}

// lostIn describes the columns that had values, and are gone or empty in the next file.
func (s Shape) lostIn(next Shape) (lost []string) {
	const fewest = 3 // a column with fewer values may well run empty
	for _, field := range feed.Fields() {
		before, now := s.Headers[field], next.Headers[field]
		filled, isCounted := s.Filled[field]
		name := fmt.Sprintf("the %s column, %.60q,", field, cmp.Or(before, string(field)))
		switch {
		case filled == 0 && (isCounted || before == "") || field == "sale" || field == "sale_dates":
		case now == "" && next.Filled[field] == 0:
			lost = append(lost, name+" is gone")
		case before != "" && now != "" && !containsHeaders(now, before):
			lost = append(lost, fmt.Sprintf("%s is gone or empty, and %.60q would be read in its place", name, now))
		case filled >= fewest && next.Filled[field] == 0:
			lost = append(lost, name+" is empty")
		}
	}
	return lost
}

// containsHeaders compares lists of headers, whatever their case and spacing.
func containsHeaders(all, some string) bool {
	fold := strings.NewReplacer(", ", ",", " ", "", "_", "", "-", "", ".", "")
	for header := range strings.SplitSeq(strings.ToLower(fold.Replace(some)), ",") {
		if !strings.Contains(","+strings.ToLower(fold.Replace(all))+",", ","+header+",") {
			return false
		}
	}
	return true
}
