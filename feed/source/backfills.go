package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/scrape"
	"github.com/partmatch/partmatch/gtin"
)

var backfillColumns = []string{"supplier", "sku", "gtin", "url", "mpn"}

// A Ref names an offer. It converts to and from match.Ref.
type Ref struct{ Supplier, SKU string }

// Backfills are barcodes found on product pages in earlier runs.
type Backfills map[Ref]SavedBackfill

// A SavedBackfill holds only while its offer has the part number that it had then, if one is given.
type SavedBackfill struct {
	feed.Backfill
	MPN string
}

// ReadBackfills reads a backfills file.
func ReadBackfills(r io.Reader) (Backfills, error) {
	saved := Backfills{}
	for rec, err := range feed.ReadTable(r, backfillColumns[:3], backfillColumns[3:]) {
		if err != nil {
			return nil, err
		}
		// The file was written with whole codes, so putting back a spreadsheet's lost zeros is no guess.
		code, _, err := gtin.Repair(rec.Cells[2])
		if err != nil {
			return nil, fmt.Errorf("line %d: gtin %q: %w", rec.Line, rec.Cells[2], err)
		}
		saved[Ref{Supplier: rec.Cells[0], SKU: rec.Cells[1]}] = SavedBackfill{feed.Backfill{GTIN: code, URL: rec.Cells[3]}, rec.Cells[4]}
	}
	return saved, nil
}

// Write writes a backfills file, in order of supplier and SKU.
func (b Backfills) Write(w io.Writer) error {
	table := feed.NewTableWriter(w, backfillColumns...)
	byName := func(a, b Ref) int { return cmp.Or(cmp.Compare(a.Supplier, b.Supplier), cmp.Compare(a.SKU, b.SKU)) }
	for _, ref := range slices.SortedFunc(maps.Keys(b), byName) {
		table.Write(ref.Supplier, ref.SKU, b[ref].GTIN.String(), b[ref].URL, b[ref].MPN)
	}
	return table.Flush()
}

// NeedsBarcode reports whether a row has no barcode that could link it.
func NeedsBarcode(row *feed.Row) bool {
	for _, code := range row.GTINs {
		if code.Identifies() {
			return false
		}
	}
	return row.Backfill.GTIN.IsZero()
}

// Apply gives saved barcodes to the rows that need them.
func (b Backfills) Apply(rows iter.Seq2[feed.Row, error]) iter.Seq2[feed.Row, error] {
	if len(b) == 0 {
		return rows
	}
	return func(yield func(feed.Row, error) bool) {
		for row, err := range rows {
			if NeedsBarcode(&row) {
				saved := cmp.Or(b[Ref{row.Supplier, row.SKU}], b[Ref{row.Supplier, row.FormerSKU}], b[Ref{row.Supplier, row.OlderSKU}])
				if saved.MPN == "" || saved.MPN == row.MPN {
					row.Backfill = saved.Backfill
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// A BackfillTally counts the pages that [BackfillSite.Fetch] tried.
type BackfillTally struct{ Found, Without, Failed int }

// Fetch looks up each row that needs a barcode, and gives report the result.
// It gives up on a site that fails ten times running.
func (site BackfillSite) Fetch(ctx context.Context, rows iter.Seq2[feed.Row, error], report func(Ref, SavedBackfill, error)) (BackfillTally, error) {
	var tally BackfillTally
	pages, err := scrape.NewBackfiller(site.URL, site.options())
	if err != nil {
		return tally, err
	}
	running := 0
	for row, err := range rows {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return tally, err
		}
		if !NeedsBarcode(&row) {
			continue
		}
		found, err := pages.Lookup(ctx, row)
		switch {
		case err == nil:
			tally.Found, running = tally.Found+1, 0
		case IsFinal(err):
			tally.Without, running = tally.Without+1, 0
		default:
			tally.Failed, running = tally.Failed+1, running+1
		}
		report(Ref{Supplier: row.Supplier, SKU: row.SKU}, SavedBackfill{found, row.MPN}, err)
		if running == 10 {
			return tally, fmt.Errorf("ten pages in a row failed: %w", err)
		}
	}
	return tally, nil
}

// IsFinal reports whether a failed lookup would fail again.
func IsFinal(err error) bool {
	final := []error{scrape.ErrNoURL, scrape.ErrOtherPart, scrape.ErrNoBarcode, scrape.ErrGone, scrape.ErrNoProduct, scrape.ErrRobots, scrape.ErrHost}
	return slices.ContainsFunc(final, func(cause error) bool { return errors.Is(err, cause) })
}
