package intake

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// About is what is known of a file beside its rows. Only Supplier is required.
type About struct {
	Supplier string
	Source   stock.Source
	// ChangesOnly says that an offer which a stock file leaves out keeps its stock. A feed's own rows say whether it is an update.
	ChangesOnly bool
	// Currency is that of the supplier's prices which state none, if that is declared.
	Currency string
	// FetchedAt, Date and Live are those of a stock.Fetch. A zero FetchedAt means now.
	FetchedAt, Date time.Time
	Live            bool
	// Unmeasured says that its server stated no length, and EndsLine that its end is not in the middle of a line.
	Unmeasured, EndsLine bool
	// Reader is the one that the rows come from, if any. With it, a column that is lost is named,
	// and an update is known even if it only deletes.
	Reader *feed.Reader
}

// A File is a supplier's file, wholly read. It takes about as much memory as the file does as CSV.
type File struct {
	About
	// Columns are those of feed.Reader.Columns.
	Columns map[feed.Field]string
	// Repeats are the first rows that were dropped for a differing row with their SKU.
	Repeats []feed.Repeat

	entries []entry // by SKU, with each once
	blocks  [][]byte
	digest  uint64 // of its content, in any order
	shape   shapeCounter
	update  *feed.Update
	counts  Counts
}

// Read takes in all of a file's rows. A row may leave its Supplier blank. The first error ends it,
// since half a file must never pass for a whole one.
func Read(about About, rows iter.Seq2[feed.Row, error]) (*File, error) {
	// A database keeps no finer time, and the stock rule compares what it is given with what was stored.
	about.FetchedAt = cmp.Or(about.FetchedAt, time.Now()).Truncate(time.Microsecond)
	about.Date = about.Date.Truncate(time.Microsecond)
	f := &File{About: about}
	var row feed.Row
	var err error
	for row, err = range rows {
		if err == nil {
			err = f.add(&row)
		}
		if err != nil {
			return nil, err
		}
	}
	f.counts.Read = len(f.entries)
	if about.Reader != nil {
		f.learnFrom(about.Reader)
	}
	f.Reader = nil
	if f.update != nil {
		f.ChangesOnly = true
		for _, sku := range f.update.Deleted {
			f.digest += digestOf([]byte(sku))
		}
	}
	f.sortAndDropRepeats()
	return f, nil
}

func (f *File) add(row *feed.Row) error {
	if row.Supplier = cmp.Or(row.Supplier, f.Supplier); row.Supplier != f.Supplier {
		return fmt.Errorf("%w: line %d, SKU %.40q: it is of %q, and in the file of %q", feed.ErrRow, row.Line, row.SKU, row.Supplier, f.Supplier)
	}
	if err := row.Tidy(); err != nil {
		return err
	}
	if row.PricesOnly {
		row.Stock, row.Warehouses = feed.Stock{}, nil
	}
	f.update = cmp.Or(f.update, row.Update)
	f.shape.add(row)
	e := f.pack(row)
	f.digest += e.contentDigest()
	if len(f.entries) == cap(f.entries) { // append alone would copy a long list five times over
		f.entries = slices.Grow(f.entries, len(f.entries))
	}
	f.entries = append(f.entries, e)
	return nil
}

func (f *File) learnFrom(r *feed.Reader) {
	stats := r.Stats()
	f.Columns = r.Columns()
	f.counts.Read, f.counts.Rejected = stats.Read, stats.Rejected
	for _, n := range stats.BadCells {
		f.counts.BadCells += n
	}
	if stats.Update != nil {
		f.update = stats.Update
	}
}

func (f *File) sortAndDropRepeats() {
	bySKU := func(a, b entry) int { return bytes.Compare(f.sku(&a), f.sku(&b)) }
	if !slices.IsSortedFunc(f.entries, bySKU) {
		inFileOrder := func(a, b entry) int { return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.start, b.start)) }
		slices.SortFunc(f.entries, func(a, b entry) int { return cmp.Or(bySKU(a, b), inFileOrder(a, b)) })
	}
	kept := f.entries[:0]
	for start := 0; start < len(f.entries); {
		end := start + 1
		for end < len(f.entries) && bySKU(f.entries[start], f.entries[end]) == 0 {
			end++
		}
		kept = append(kept, f.chooseAmong(f.entries[start:end]))
		start = end
	}
	f.entries = kept
}

// chooseAmong takes the rows of one SKU: a stock file's lowest, an update's last, and a feed's by feed.CompareRepeats.
func (f *File) chooseAmong(same []entry) entry {
	const mostReported = 1000
	switch {
	case len(same) == 1:
		return same[0]
	case f.Source == stock.StockFile:
		return slices.MinFunc(same, func(a, b entry) int { return a.stock().Compare(b.stock()) })
	case f.update != nil:
		return same[len(same)-1]
	}
	least := slices.MinFunc(same, func(a, b entry) int { return feed.CompareRepeats(f.row(&a), f.row(&b)) })
	isRepeated := false
	for _, other := range same {
		if other.contentDigest() == least.contentDigest() {
			continue
		}
		if isRepeated = true; len(f.Repeats) < mostReported {
			f.Repeats = append(f.Repeats, feed.RepeatOf(f.row(&least), f.row(&other)))
		}
	}
	if isRepeated {
		f.counts.Repeated++
	}
	return least
}

// givesStock reports whether the file vouches for its supplier's stock. Beside a stock file, a feed
// that has stock for only a few offers does not: it would keep that file's quantities fresh.
func (f *File) givesStock(s stock.Supplier) bool {
	withStock := f.shape.shape(nil).Filled[feed.FieldStock]
	switch {
	case f.Source == stock.StockFile:
		return true
	case s.Sources[stock.StockFile].AsOf.IsZero():
		return withStock > 0
	}
	return 2*withStock >= max(len(f.entries), 1)
}
