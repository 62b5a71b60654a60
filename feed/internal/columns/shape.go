package columns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Line is what a record of a table is.
type Line int

// The kinds of line. A row is an offer if it has the shape of the table's other offers.
const (
	Offer Line = iota
	Blank
	RepeatedHeader
	Total
	Units // a rule of dashes, or a row such as ",,EUR,pcs" under the header
	Heading
	// ServerMessage and Misshapen stand where an offer should, so they are rejected and not skipped.
	ServerMessage
	Misshapen
)

// A shape is what the first offers have in common.
type shape struct {
	header         []string
	firstLine      int
	isMostlyPriced bool
	hasProseTitles bool
	keysHaveDigits bool
	keyTraits      trait // those that the keys of priced rows have
}

// A trait is something that a heading's text has, and that codes often lack.
type trait uint8

const (
	hasUnderscore trait = 1 << iota
	hasSpace
	hasLowerCaseWord
	hasWord
	allTraits = hasUnderscore | hasSpace | hasLowerCaseWord | hasWord
)

func traitsOf(key string) (t trait) {
	const shortestWord = 4
	letters, lowerCase := 0, 0 // in a row
	for _, r := range key {
		letters, lowerCase = letters+1, lowerCase+1
		if !unicode.IsLower(r) {
			lowerCase = 0
		}
		if !unicode.IsLetter(r) {
			letters = 0
		}
		if letters >= shortestWord {
			t |= hasWord
		}
		if letters >= shortestWord && lowerCase >= shortestWord-1 {
			t |= hasLowerCaseWord
		}
	}
	if strings.Contains(key, "_") {
		t |= hasUnderscore
	}
	if t&hasWord != 0 && strings.Contains(key, " ") {
		t |= hasSpace
	}
	return t
}

func (p *planner) learnShape(sample Sample) {
	const rare = 100 // one key in so many may be odd
	s := shape{header: sample.header, hasProseTitles: p.Has(Title) && p.column(Title).mostly(isWords)}
	if len(sample.Data) > 0 {
		s.firstLine = sample.Data[0].Line
	}
	priced, valued, counts := 0, 0, map[trait]int{}
	prices, keys := p.PriceColumns(), slices.Concat(p.Fields[SKU], p.Fields[MPN])
	for _, rec := range p.offers {
		if rec.FirstOf(prices) != "" {
			priced++
		} else if rec.FirstOf(p.Fields[Stock]) == "" {
			continue
		}
		valued++
		counts[traitsOf(rec.FirstOf(keys))]++
	}
	for each := trait(1); each < allTraits; each <<= 1 {
		n := 0
		for traits, count := range counts {
			if traits&each != 0 {
				n += count
			}
		}
		if rare*n > valued || valued == 0 {
			s.keyTraits |= each
		}
	}
	if key := cmp.Or(p.column(SKU), p.column(MPN), p.column(GTIN)); key != nil {
		s.keysHaveDigits = key.shareOf(cells.HasDigit) > 0.6
	}
	s.isMostlyPriced = 2*priced > len(p.offers)
	p.shape = s
}

var serverMessage = regexp.MustCompile(`(?i)^(<\w+ ?/?>|php )*(fatal error|parse error|error\b|warning:|notice:|deprecated:|exception|traceback|` +
	`stack trace|uncaught|internal server error|\d\d\d (bad gateway|gateway|service|internal)|ora-\d|sqlstate|maximum execution|allowed memory|<(br|b|html|!doctype)\b)`)

// Classify says what a record is, given its values.
func (p *Plan) Classify(rec *text.Record, v *Values) Line {
	first := slices.IndexFunc(rec.Cells, func(cell string) bool { return text.Trim(cell) != "" && cell != "\x1a" })
	switch {
	case first < 0:
		return Blank
	case rec.Names != nil: // where a source names its columns, each record is meant as an offer
		return Offer
	}
	label, fits := text.Trim(rec.Cells[first]), p.settings.fits(rec, p.shape.header)
	isAlone := text.AllBlank(rec.Cells[first+1:])
	switch {
	case (isAlone || !fits) && len(p.Columns) > 1 && serverMessage.MatchString(label):
		return ServerMessage
	case p.isRepeatedHeader(rec, v):
		return RepeatedHeader
	case isTotal(rec.Cells[first+1:], label, v):
		return Total
	case p.isUnitsRow(rec, v):
		return Units
	case p.isHeading(rec.Cells[first+1:], label, v):
		return Heading
	case !fits:
		return Misshapen
	}
	return Offer
}

func (p *Plan) isRepeatedHeader(rec *text.Record, v *Values) bool {
	for _, f := range [...]Field{SKU, MPN, GTIN, Title, Cost, Stock} {
		if v[f] != "" && v[f] == p.Columns[p.First(f)].Name {
			return repeatsHeader(rec, p.shape.header)
		}
	}
	return false
}

// isTotal knows that TOTAL is also a brand: a totals row has nothing but numbers beside its label,
// and no SKU or part number but that.
func isTotal(rest []string, label string, v *Values) bool {
	const longestLabel = 24
	isUnnamed := v[SKU] == "" && (v[MPN] == "" || v[MPN] == label) || v[SKU] == label
	if !isUnnamed || len(label) >= longestLabel || cells.HasDigit(label[len(label)-1:]) || !cells.SaysTotal(label) {
		return false
	}
	return !slices.ContainsFunc(rest, func(cell string) bool { return text.Trim(cell) != "" && !cells.HasDigit(cell) })
}

func (p *Plan) isUnitsRow(rec *text.Record, v *Values) bool {
	isLabel := text.AllBlank(rec.Cells[1:]) // of the first section
	isUnderHeader := rec.Line == p.shape.firstLine && v[Title] == "" && !isLabel
	return !hasKey(v) && (isUnderHeader || cells.IsDashes(v[SKU]) || cells.IsDashes(v[MPN])) && !slices.ContainsFunc(rec.Cells, cells.HasDigit)
}

// isHeading is true of a section's name: alone in its row, with a code of its own or, among priced offers, with subtotals.
func (p *Plan) isHeading(rest []string, label string, v *Values) bool {
	const narrowest = 3
	isByTitle := p.Has(SKU) && p.First(SKU) == p.First(Title)
	hasTwoNumbers := v[SKU] != "" && v[MPN] != "" && v[SKU] != v[MPN]
	isPriced := v[Cost] != "" && v[Cost] != label
	if len(p.Columns) < narrowest && !isByTitle || !p.Has(Cost, List, Stock) || p.Shop != nil || isPriced || hasTwoNumbers {
		return false
	}
	isLabelAKey := label == v[SKU] || label == v[MPN] || label == v[GTIN]
	if text.AllBlank(rest) {
		return !isLabelAKey || isByTitle || p.isNoCode(label)
	}
	if hasKey(v) {
		key := v[SKU] + v[MPN]
		hasMore := v[List] != "" || v[Stock] != "" || v[GTIN] != "" || v[Brand] != "" || v[Pack] != "" || v[Unit] != ""
		odd := traitsOf(key) &^ p.shape.keyTraits
		hasOddTitle := p.shape.hasProseTitles && cells.CountWords(v[Title]) == 0
		return !hasMore && len(p.Breaks) == 0 && (odd&^hasWord != 0 || odd != 0 && hasOddTitle)
	}
	hasOtherText := slices.ContainsFunc(rest, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	return p.shape.isMostlyPriced && v[List] == "" && !hasOtherText && cells.IsProse(label)
}

// isNoCode is true of text, alone in the column of the keys, that is not written as they are.
func (p *Plan) isNoCode(label string) bool {
	odd := traitsOf(label) &^ p.shape.keyTraits
	if cells.IsProse(label) {
		return odd != 0 || strings.Contains(label, " ") || p.shape.keysHaveDigits
	}
	return odd&^hasWord != 0
}

func hasKey(v *Values) bool {
	isKey := func(cell string) bool { return cell != "" && !cells.IsDashes(cell) }
	return isKey(v[SKU]) || isKey(v[MPN]) || isKey(v[GTIN])
}
