package intake

import (
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// Stored is what a store has of one supplier. The zero value has nothing.
type Stored struct {
	Supplier
	// Offers yields all that are known, listed or not, in any order. It may reuse the Offer, and may be run twice.
	Offers iter.Seq2[*Offer, error]
	// Rows yields the rows of some listed offers, in any order.
	Rows func(skus []string) iter.Seq2[feed.Row, error]
	// Alike, such as match.Alike, says which changes of a row need no new match. If it is nil, all do.
	Alike func(before, after feed.Row) bool
	// IsStill, as by match.Part.IsStill, says whether a SKU still names the part that it did. If not, the stock that
	// was told of the former part is forgotten. It may be nil.
	IsStill func(before, after *feed.Row) bool
	// Renames gives an offer that a feed names by a former SKU its new one. Without it, an offer
	// keeps the SKU that it was first stored under, for the sake of tables that refer to it.
	Renames bool
}

// A Supplier is what is kept of a supplier from one file to the next. It can be stored as JSON.
type Supplier struct {
	Stock stock.Supplier `json:"stock"`
	// Listed counts its offers.
	Listed int `json:"listed"`
	// Shapes are those of the last file that was applied from each stock.Source, and Holds are nil where none is held.
	Shapes [2]stock.Shape `json:"shapes"`
	Holds  [2]*Hold       `json:"holds"`
}

// An Offer is what is kept of an offer beside its row. One that is not listed has left its feed, or
// is known only from a stock file.
type Offer struct {
	SKU string
	// OtherSKU is its row's FormerSKU.
	OtherSKU string
	// Digest is the [Digest] of its row.
	Digest     uint64
	Stock      stock.Offer
	Warehouses []feed.Warehouse
}

// isInHeldFile reports whether a held file from either source says something of the offer.
func (o *Offer) isInHeldFile() bool {
	return o.Stock.Held[stock.Feed].Says || o.Stock.Held[stock.StockFile].Says
}

// Options say how to treat a file. The zero value holds one that passes the default limits.
type Options struct {
	Rule   stock.Rule
	Limits stock.Limits
	// Ignore has the causes of a [stock.Objection] for which no file is held.
	Ignore []string
	// KeepSelling goes on selling what a held file says is gone.
	KeepSelling bool
	// Force applies a file that would be held.
	Force bool
}
