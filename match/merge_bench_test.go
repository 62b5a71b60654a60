package match_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// A requestShape says of how many parts fifty rows are, and from how many sources.
type requestShape struct{ parts, sources int }

var requestShapes = []requestShape{{1, 50}, {5, 12}, {25, 12}}

// rows are what the sources answer to 18-B5032, one after another. The second part is its remanufactured twin.
// There are six spellings, and every third source gives no brand.
func (shape requestShape) rows() (rows []feed.Row) {
	const count = 50
	spellings := []string{"18-B%d", "18B%d", "018-B%d", "WK18B%d", "ACD18B%d", "BRK-18B%d"}
	for i := range count {
		source, part := i*shape.sources/count, i%shape.parts
		row := feed.Row{
			Supplier: fmt.Sprint("source", source), SKU: fmt.Sprint("S-", 1000+i*37%count), Brand: []string{"ACDelco", "AC Delco", ""}[source%3],
			MPN: fmt.Sprintf(spellings[source%len(spellings)], 5032+part*part/2*7), Title: "Disc brake caliper, front left",
			Cost: feed.Money{Micros: int64(40+i*7%23) * 1e6, Currency: "USD"}, Stock: feed.StockOf(i % 5),
		}
		if part == 1 {
			row.MPN += "X"
		}
		rows = append(rows, row)
	}
	return rows
}

func pointersTo(rows []feed.Row) (items []*feed.Row) {
	for i := range rows {
		items = append(items, &rows[i])
	}
	return items
}

func rowAt(item *feed.Row) feed.Row { return *item }

func BenchmarkMerge(b *testing.B) {
	for _, shape := range requestShapes {
		rows := shape.rows()
		items := pointersTo(rows)
		b.Run(fmt.Sprintf("parts=%d/baseline", shape.parts), func(b *testing.B) {
			for b.Loop() {
				byKey := map[normalize.Key][]feed.Row{}
				for _, row := range rows {
					key := normalize.Number(row.MPN)
					byKey[key] = append(byKey[key], row)
				}
			}
		})
		b.Run(fmt.Sprintf("parts=%d/merge", shape.parts), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				match.Merge(match.Request{Query: "18-B5032"}, items, rowAt)
			}
		})
	}
}

func TestMergeAllocatesLittle(t *testing.T) {
	for _, shape := range requestShapes {
		rows := shape.rows()
		items := pointersTo(rows)
		for _, query := range []string{"18-B5032", "ACDelco 18b5032", "18.b.5032", "Bosch 18B5032"} {
			allocations := testing.AllocsPerRun(10, func() { match.Merge(match.Request{Query: query}, items, rowAt) })
			assert.Less(t, allocations, 300.0, "%s among %d parts", query, shape.parts)
		}
	}
}
