package columns

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
)

// A Sample is a table's first records, parted at its header.
type Sample struct {
	// Titles stand above the header, and Data below it.
	Titles, Data []text.Record

	header       []string
	headerRecord *text.Record
	// formerHeader is the one row that earlier releases took of a wrapped header.
	formerHeader []string
	// isNamed says that the header has some word that is known, or is given by the settings or the source.
	isNamed bool
	known   *descriptions
}

// Split finds the header among some records, of which there must be one.
func (s *Settings) Split(records []text.Record) Sample {
	sample := Sample{header: records[len(records)-1].Names, headerRecord: &records[0], Data: records, isNamed: true}
	switch {
	case sample.header != nil:
	case s.NoHeader:
		for _, rec := range records {
			sample.header = make([]string, max(len(sample.header), len(rec.Cells)))
		}
	default:
		at := s.findHeader(records)
		sample.Titles, sample.headerRecord, sample.Data = records[:at], &records[at], records[at+1:]
		sample.header = records[at].Formerly().Cells
		sample.isNamed = s.Named(sample.header) > 0 || len(s.Columns) > 0
		if s.IsOrder { // under whose header a heading is likelier than more of the header
			break
		}
		if len(sample.Data) > 1 && sample.Data[0].Line == records[at].Line+1 {
			if joined := s.join(sample.header, sample.Data[0].Formerly().Cells); joined != nil {
				sample.header, sample.Data = joined, sample.Data[1:]
				break
			}
		}
		s.unwrapHeader(&sample)
	}
	sample.header, sample.known = headerTexts(sample.header), &descriptions{s.StockWords, make(map[[2]string]cell, len(records))}
	return sample
}

// HasHeader is false where no row names any column.
func (s Sample) HasHeader() bool { return s.isNamed }

// unwrapHeader joins names that go on in the next row, as "List" does over "Price".
func (s *Settings) unwrapHeader(sample *Sample) {
	const fewestCells = 2 // one is a title
	own, named := sample.headerRecord, max(s.Named(sample.header), 1)
	take := func(upper, lower *text.Record, fewestFields int) bool {
		if lower.Line != upper.Line+1 || min(upper.Filled(), lower.Filled()) < fewestCells || repeatsHeader(lower, upper.Cells) {
			return false
		}
		names := stack(upper.Formerly(), lower.Formerly())
		if s.Named(names) < fewestFields || s.mapping(names).err != nil {
			return false
		}
		sample.formerHeader, sample.header = headerTexts(sample.header), names
		return true
	}
	if last := len(sample.Titles) - 1; last >= 0 && take(&sample.Titles[last], own, named+1) {
		sample.Titles = sample.Titles[:last]
		return
	}
	holdsValues := func(rec text.Record) bool { return slices.ContainsFunc(rec.Cells, cells.HasDigit) }
	if len(sample.Data) < 2 || holdsValues(sample.Data[0]) || !holdsValues(sample.Data[1]) {
		return
	}
	// A row that names fields by itself is no offer, even if joining it gains nothing.
	next, fewestFields := &sample.Data[0], named+1
	if s.Named(next.Cells) >= fewestCells {
		fewestFields = named
	}
	if take(own, next, fewestFields) {
		sample.Data = sample.Data[1:]
	}
}

func stack(upper, lower *text.Record) []string {
	names := make([]string, max(len(upper.Cells), len(lower.Cells)))
	for i := range names {
		names[i] = strings.TrimSpace(upper.Cell(i) + " " + lower.Cell(i))
	}
	return names
}

func headerTexts(header []string) []string {
	names := make([]string, len(header))
	for i, name := range header {
		names[i] = headerText(name)
	}
	return names
}

func headerText(name string) string { return strings.Clone(text.Trim(text.Storable(name))) }

// Named counts the fields that some cells would name, were they a header. It is a text.Judge.
func (s *Settings) Named(row []string) int {
	names := make([]string, len(row))
	hasPrice := false
	for i, cell := range row {
		names[i] = text.Trim(cell)
		hasPrice = hasPrice || cells.HasCents(names[i])
	}
	m := s.mapping(names)
	if s.IsOrder {
		return m.named + s.namedInOrder(names)
	}
	if hasPrice && m.named == 0 {
		return 0
	}
	usual := 0
	for f, found := range usualColumns(m) {
		if len(found) > 0 && !m.given[f] {
			usual++
		}
	}
	return m.named + max(usual, s.Words.CountFields(names))
}

// findHeader looks at cells as they were typed, since a merged one is spread over the rows below.
func (s *Settings) findHeader(records []text.Record) (best int) {
	bestScore := 0
	for i := range min(len(records), text.HeaderRows) {
		if score := text.HeaderScore(records[i].Formerly().Cells, s.Named); score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// join reads a header of two rows, in which a cell of the upper spans several of the lower:
// "Price" over "net" and "gross". It returns nil if the two rows are not such a header.
func (s *Settings) join(upper, lower []string) []string {
	names := make([]string, max(len(upper), len(lower)))
	spanning, spans, alone := "", 0, 0
	for i := range names {
		above, below := (&text.Record{Cells: upper}).Cell(i), (&text.Record{Cells: lower}).Cell(i)
		switch {
		case below == "":
			names[i], spanning = above, ""
			alone += min(len(above), 1)
		case cells.HasDigit(below) || cells.IsDashes(below):
			return nil
		case above != "":
			names[i], spanning = above+" "+below, above
		default:
			names[i] = strings.TrimSpace(spanning + " " + below)
			spans += min(len(spanning), 1)
		}
	}
	if spans == 0 || alone == 0 || s.Named(names) < max(s.Named(upper), s.Named(lower)) {
		return nil
	}
	return names
}

// offers leaves out what would blur the picture of the columns: broken rows, headings and headers.
func (s *Settings) offers(sample Sample) (offers []*text.Record) {
	filled := make([]int, len(sample.Data))
	for i := range sample.Data {
		filled[i] = sample.Data[i].Filled()
	}
	if len(filled) == 0 {
		return nil
	}
	usual := slices.Sorted(slices.Values(filled))[len(filled)*3/4]
	for i := range sample.Data {
		rec := &sample.Data[i]
		if rec.Err == nil && 2*filled[i] > usual && s.fits(rec, sample.header) && !repeatsHeader(rec, sample.header) {
			offers = append(offers, rec)
		}
	}
	return offers
}

// fits reports whether a record has as many cells as its header calls for.
func (s *Settings) fits(rec *text.Record, header []string) bool {
	n := len(rec.Cells)
	switch {
	case n == rec.Width || rec.Width == 0:
		return true
	case n > rec.Width:
		return text.AllBlank(rec.Cells[rec.Width:])
	case s.ShortRows || s.NoHeader:
		return s.ShortRows
	}
	return text.AllBlank(header[min(n, len(header)):])
}

// repeatsHeader allows for a changed cell or two, as where each section's header names the section.
func repeatsHeader(rec *text.Record, header []string) bool {
	same := 0
	for i, name := range header {
		if name != "" && rec.Cell(i) == name {
			same++
		}
	}
	return same > 1 && 2*same >= rec.Filled()
}
