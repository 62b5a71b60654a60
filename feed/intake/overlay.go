package intake

import (
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// Overlay yields a feed's rows with the stock that a stock file leaves them, where nothing is
// stored and the stock file is the newer. A row that it names by another SKU comes last. Once all
// are yielded, unknown is set to the count of its SKUs that no row has, unless it is nil.
func (f *File) Overlay(rows iter.Seq2[feed.Row, error], unknown *int) iter.Seq2[feed.Row, error] {
	return func(yield func(feed.Row, error) bool) {
		pairs := newPairing(f)
		var rule stock.Rule
		event := &stock.Event{File: rule.Receive(stock.Supplier{}, f.fetch(stock.Supplier{}))}
		give := func(row feed.Row, at int) bool {
			before := stock.Offer{Listed: true, Stock: row.Stock}
			word := f.wordOf(at)
			if row.Stock = rule.Next(before, event, word).Stock; word.Named {
				row.Warehouses = f.warehouses(&f.entries[at])
			} else if !f.ChangesOnly {
				row.Warehouses = nil
			}
			return yield(row, nil)
		}

		var waiting []feed.Row
		var names []name
		for row, err := range rows {
			if err != nil {
				yield(row, err)
				return
			}
			n := name{row.SKU, [2]string{row.FormerSKU, row.OlderSKU}}
			at := pairs.exact(row.SKU)
			if at != unnamed {
				pairs.isClaimed[at] = true
			} else if pairs.mayHaveOtherName(n) {
				waiting, names = append(waiting, row), append(names, n)
				continue
			}
			if !give(row, at) {
				return
			}
		}
		paired := pairs.settle(names)
		for _, row := range waiting {
			at, isPaired := paired[row.SKU]
			if !isPaired {
				at = unnamed
			}
			if !give(row, at) {
				return
			}
		}
		if unknown != nil {
			*unknown = pairs.unclaimed()
		}
	}
}

func (p *pairing) unclaimed() (count int) {
	for _, isClaimed := range p.isClaimed {
		if !isClaimed {
			count++
		}
	}
	return count
}

func (f *File) wordOf(at int) stock.Word {
	if at == unnamed {
		return stock.Word{}
	}
	return stock.Word{Named: true, Stock: f.entries[at].stock()}
}

func (f *File) fetch(s stock.Supplier) stock.Fetch {
	return stock.Fetch{
		Source: f.Source, ChangesOnly: f.ChangesOnly, GivesStock: f.givesStock(s),
		Digest: f.digest, At: f.FetchedAt, Date: f.Date, Live: f.Live,
	}
}
