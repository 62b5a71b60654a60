// Package backfill keeps the barcodes that were found on suppliers' product pages, and gives them to
// the rows of later feeds. Package source finds them.
//
// Each is a [match.Reference]. It follows its part to a new SKU, and lapses when its SKU names another part or another pack.
package backfill

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
)

// Saved has barcodes by the offer that each was found for.
type Saved map[match.Ref]Entry

// An Entry is a barcode, with what its offer was when that was found.
type Entry struct {
	feed.Backfill
	// Part may be blank. The barcode then holds for whatever its SKU names.
	Part match.Part
}

// EntryFor returns the entry for what was found on a row's page.
func EntryFor(row *feed.Row, found feed.Backfill) Entry { return Entry{found, partOf(row)} }

// partOf has the title too, since a supplier may list a part and a fitting for it under one number.
func partOf(row *feed.Row) match.Part {
	part := match.PartOf(row)
	part.Title = row.Title
	return part
}

// Has reports whether there is an entry for a row's SKU, and the row is still the part, in the pack, that it was saved for.
func (s Saved) Has(row *feed.Row) bool {
	_, e, isSaved := s.own(row)
	return isSaved && e.holdsFor(row)
}

func (e Entry) holdsFor(row *feed.Row) bool {
	knowsPack := e.Part.Condition != "" // a part with none was typed by a person
	return e.Part.IsStill(row) && (!knowsPack || e.Part.Pack == match.PartOf(row).Pack)
}

// own returns the entry under a row's SKU or a former one, whether or not it still holds.
func (s Saved) own(row *feed.Row) (match.Ref, Entry, bool) {
	for _, sku := range [...]string{row.SKU, row.FormerSKU, row.OlderSKU} {
		ref := match.Ref{Supplier: row.Supplier, SKU: sku}
		if e, isSaved := s[ref]; isSaved && sku != "" {
			return ref, e, true
		}
	}
	return match.Ref{}, Entry{}, false
}

// Apply gives saved barcodes to the rows that need them. Unless onLapse is nil, it is told of each entry
// whose SKU names something else now. To mend that, read the offer's page again.
func (s Saved) Apply(rows iter.Seq2[feed.Row, error], onLapse func(lapsed match.Reference, now *feed.Row)) iter.Seq2[feed.Row, error] {
	if len(s) == 0 {
		return rows
	}
	byPart := s.byPart()
	give := func(row *feed.Row) {
		ref, e, isSaved := s.own(row)
		if isSaved && e.holdsFor(row) {
			row.Backfill = e.Backfill
			return
		}
		if isSaved && onLapse != nil {
			onLapse(match.Reference{Ref: ref, Part: e.Part}, row)
		}
		row.Backfill = byPart[suppliersPart{row.Supplier, partOf(row)}]
	}
	return func(yield func(feed.Row, error) bool) {
		var row feed.Row
		var err error
		for row, err = range rows {
			if err == nil && row.NeedsBarcode() {
				give(&row)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

type suppliersPart struct {
	supplier string
	part     match.Part
}

// byPart has no barcode for a part whose offers were found to have several.
func (s Saved) byPart() map[suppliersPart]feed.Backfill {
	found := map[suppliersPart]feed.Backfill{}
	for _, ref := range slices.SortedFunc(maps.Keys(s), match.Ref.Compare) {
		e := s[ref]
		key := suppliersPart{ref.Supplier, e.Part}
		if first, isKnown := found[key]; !isKnown && e.Part.MPN != "" {
			found[key] = e.Backfill
		} else if isKnown && first.GTIN != e.GTIN {
			found[key] = feed.Backfill{}
		}
	}
	return found
}

var columns = []string{"supplier", "sku", "gtin", "url", "mpn", "part"}

// Read reads a backfills file.
func Read(r io.Reader) (Saved, error) {
	const required = 3
	saved := Saved{}
	for rec, err := range feed.ReadTable(r, columns[:required], columns[required:]) {
		if err != nil {
			return nil, err
		}
		// The file was written with whole codes, so putting back a spreadsheet's lost zeros is no guess.
		code, _, err := gtin.Repair(rec.Cells[2])
		if err != nil {
			return nil, fmt.Errorf("line %d: gtin %q: %w", rec.Line, rec.Cells[2], err)
		}
		e := Entry{feed.Backfill{GTIN: code, URL: rec.Cells[3]}, match.Part{MPN: rec.Cells[4]}}
		if part := rec.Cells[5]; part != "" && json.Unmarshal([]byte(part), &e.Part) != nil {
			return nil, fmt.Errorf("line %d: the part %.40q is not as it was written; leave the cell blank to go by the mpn", rec.Line, part)
		}
		saved[match.Ref{Supplier: rec.Cells[0], SKU: rec.Cells[1]}] = e
	}
	return saved, nil
}

// Write writes a backfills file, in order of supplier and SKU.
func (s Saved) Write(w io.Writer) error {
	table := csvcell.NewWriter(w, columns...)
	for _, ref := range slices.SortedFunc(maps.Keys(s), match.Ref.Compare) {
		e := s[ref]
		part, _ := json.Marshal(e.Part) // its fields cannot fail
		table.Write(ref.Supplier, ref.SKU, e.GTIN.String(), e.URL, e.Part.MPN, string(part))
	}
	return table.Flush()
}
