package intake

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// A shapeCounter counts the values of a file's rows, for its Shape.
type shapeCounter struct{ counts [len(counted)]int }

var counted = [...]feed.Field{feed.FieldBrand, feed.FieldMPN, feed.FieldGTIN, feed.FieldTitle, feed.FieldCost, "list",
	"core", "pack", feed.FieldStock, "condition"}

func (c *shapeCounter) add(r *feed.Row) {
	for i, isFilled := range [len(counted)]bool{r.Brand != "", r.MPN != "", len(r.GTINs) > 0, r.Title != "", !r.Cost.IsZero(), !r.List.IsZero(),
		!r.Core.IsZero(), r.Pack > 0, r.Stock.Level != feed.StockUnknown, r.Condition != ""} {
		if isFilled {
			c.counts[i]++
		}
	}
}

// shape returns the counts with a file's headers.
func (c *shapeCounter) shape(headers map[feed.Field]string) stock.Shape {
	s := stock.Shape{Headers: headers, Filled: map[feed.Field]int{}}
	for i, field := range counted {
		s.Filled[field] = c.counts[i]
	}
	return s
}
