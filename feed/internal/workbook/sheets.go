// Package workbook is what the readers of .xlsx and .xls share: which sheets to read, and how a cell shows.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/warn"
)

// A Sheet is one table of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	// Read fills rows and passes each to add, until that returns false. It may be called again.
	Read func(add func(*Row) bool) error
}

// Read gives the sink the named sheets, "*" being all that hold offers. With no name, it reads
// the visible sheets that hold offers. It names what it leaves out.
func Read(to *feed.Sink, cfg feed.Config, sheets []Sheet, names []string) error {
	const maxSheets = 1000
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	if len(sheets) == 0 {
		return fmt.Errorf("%w: the workbook has no sheet", feed.ErrHeader)
	} else if len(sheets) > maxSheets {
		return fmt.Errorf("%w: the workbook has over %d sheets", feed.ErrLimit, maxSheets)
	}
	for _, name := range names {
		if name != "*" && !slices.ContainsFunc(sheets, func(s Sheet) bool { return isCalled(s, name) }) {
			return fmt.Errorf("%w: no sheet is called %q; there are %q", feed.ErrConfig, name, namesOf(sheets))
		}
	}
	if to.IsForOrder() {
		return readOrder(to, cfg, sheets, names)
	}
	chosen := sheets
	if len(sheets) > 1 {
		var err error
		if chosen, err = choose(to, cfg, sheets, names); err != nil {
			return err
		}
	}
	for _, sheet := range chosen {
		if len(sheets) > 1 {
			to.StartSheet(sheet.Name)
		}
		if more, err := pour(to, sheet); err != nil || !more {
			return err
		}
	}
	return nil
}

func isCalled(s Sheet, name string) bool {
	return strings.EqualFold(strings.TrimSpace(s.Name), strings.TrimSpace(name))
}

func namesOf(sheets []Sheet) (names []string) {
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	return names
}

func pour(to *feed.Sink, sheet Sheet) (more bool, err error) {
	more = true
	uncalculated, firstRow := 0, 0
	err = sheet.Read(func(row *Row) bool {
		if uncalculated == 0 {
			firstRow = row.Line
		}
		uncalculated += row.uncalculated
		more = to.Add(row.finish())
		return more
	})
	if err != nil {
		return false, fmt.Errorf("sheet %q: %w", sheet.Name, err)
	}
	if uncalculated > 0 {
		to.Warn(feed.Warning{Kind: warn.DoubtfulPrices, Sheets: []string{sheet.Name}, Text: fmt.Sprintf(
			"sheet %q has %d formulas that were never calculated, the first in row %d, and they read as #N/A; open it in a spreadsheet and save it",
			sheet.Name, uncalculated, firstRow)})
	}
	return more, nil
}

// A probe is what the start of a sheet holds.
type probe struct {
	Sheet
	isNamed bool // by the settings
	filled  int  // rows of several cells
	skus    map[string]bool
	cause   error  // why it gives no offers
	twinOf  string // an earlier sheet with the same SKUs
	// isByTitle says that it has no codes. Beside a sheet that has, it is more likely notes than offers.
	isByTitle bool
}

func probeSheet(sheet Sheet, cfg feed.Config) (probe, error) {
	const enough = 200 // offers
	p := probe{Sheet: sheet, skus: map[string]bool{}}
	cfg.OnProblem, cfg.OnSkip, cfg.OnTable = nil, nil, nil
	reader := feed.FromSource(func(to *feed.Sink) error {
		return sheet.Read(func(row *Row) bool {
			if len(row.Cells) > 1 {
				p.filled++
			}
			return to.Add(row.finish())
		})
	}, cfg)
	for row, err := range reader.Rows() {
		if errors.Is(err, feed.ErrHeader) || errors.Is(err, feed.ErrColumn) {
			p.cause = err
			break
		} else if err != nil {
			return p, fmt.Errorf("sheet %q: %w", sheet.Name, err)
		}
		p.isByTitle = row.SKU == row.Title && row.MPN == ""
		if p.skus[strings.Clone(row.SKU)] = true; len(p.skus) == enough {
			break
		}
	}
	return p, nil
}

func choose(to *feed.Sink, cfg feed.Config, sheets []Sheet, names []string) (chosen []Sheet, err error) {
	takesAll := len(names) == 0 || slices.Contains(names, "*")
	var probes []probe
	for _, sheet := range sheets {
		p := probe{Sheet: sheet, isNamed: slices.ContainsFunc(names, func(name string) bool { return isCalled(sheet, name) })}
		if !p.isNamed {
			if p, err = probeSheet(sheet, cfg); err != nil && takesAll {
				return nil, err
			}
			p.cause = cmp.Or(p.cause, err) // nobody asked for it
		}
		probes = append(probes, p)
	}
	hasCodes := slices.ContainsFunc(probes, func(p probe) bool { return p.hasOffers() && !p.isByTitle })
	var taken, left []probe
	for _, p := range probes {
		if len(names) == 0 {
			p.twinOf = p.twinAmong(taken)
		}
		if p.isNamed || takesAll && p.hasOffers() && p.twinOf == "" && (!p.isByTitle || !hasCodes) {
			taken = append(taken, p)
		} else {
			left = append(left, p)
		}
	}
	if len(taken) == 0 { // the fullest sheet then gives the error
		fullest := slices.MaxFunc(left, func(a, b probe) int { return a.filled - b.filled })
		return []Sheet{fullest.Sheet}, nil
	}
	for _, p := range taken {
		chosen = append(chosen, p.Sheet)
	}
	if len(names) == 0 && len(taken) > 1 {
		to.Warn(feed.Warning{Kind: warn.JoinedSheets, Sheets: namesOf(chosen), Text: fmt.Sprintf(
			"the sheets %q were read as one feed; name those that you want in the sheets setting", namesOf(chosen))})
	}
	const fewestRows = 3 // of what may be a table
	for _, p := range left {
		if len(p.skus) > 0 || p.filled >= fewestRows {
			to.Warn(p.leftOut())
		}
	}
	return chosen, nil
}

func (p probe) hasOffers() bool { return len(p.skus) > 0 && !p.Hidden }

// twinAmong names a sheet of which this is another version, as June is of May.
func (p probe) twinAmong(others []probe) string {
	for _, other := range others {
		shared := 0
		for sku := range p.skus {
			if other.skus[sku] {
				shared++
			}
		}
		if 2*shared > min(len(p.skus), len(other.skus)) {
			return other.Name
		}
	}
	return ""
}

func (p probe) leftOut() feed.Warning {
	why := "it holds offers; to read it, name it in the sheets setting"
	switch {
	case p.cause != nil && !errors.Is(p.cause, feed.ErrHeader):
		why = p.cause.Error()
	case len(p.skus) == 0:
		why = "no offers were found in it"
	case p.twinOf != "":
		why = fmt.Sprintf("it lists the same SKUs as %q; to read it instead, name it in the sheet setting", p.twinOf)
	case p.Hidden:
		why = "it is hidden; to read its offers, name it in the sheets setting"
	}
	return feed.Warning{Kind: warn.UnreadSheet, Sheets: []string{p.Name}, Text: fmt.Sprintf("sheet %q was not read: %s", p.Name, why)}
}
