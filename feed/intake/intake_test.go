package intake_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/pies"
	"github.com/partmatch/partmatch/feed/stock"
)

// A store is one supplier, kept plainly.
type store struct {
	*testing.T
	supplier intake.Supplier
	offers   map[string]intake.Offer
	rows     map[string]feed.Row
	written  int // by the last file
}

func newStore(t *testing.T) *store {
	return &store{T: t, offers: map[string]intake.Offer{}, rows: map[string]feed.Row{}}
}

func (s *store) stored() intake.Stored {
	return intake.Stored{
		Supplier: s.supplier,
		Offers: func(yield func(*intake.Offer, error) bool) {
			for _, o := range s.offers {
				if !yield(&o, nil) {
					return
				}
			}
		},
		Rows: func(skus []string) iter.Seq2[feed.Row, error] {
			var rows []feed.Row
			for _, sku := range skus {
				rows = append(rows, s.rows[sku])
			}
			return feed.Rows(rows...)
		},
	}
}

func (s *store) write(out *intake.Outcome, err error) *intake.Outcome {
	require.NoError(s, err)
	s.supplier, s.written = out.Supplier, 0
	for change := range out.Changes() {
		s.written++
		if s.offers[change.SKU] = change.Offer; change.Row != nil {
			s.rows[change.SKU] = *change.Row
		}
	}
	return out
}

func (s *store) take(f *intake.File, opts intake.Options) *intake.Outcome {
	return s.write(f.Against(s.stored(), opts))
}

func (s *store) takeRows(rows ...feed.Row) *intake.Outcome {
	f, err := intake.Read(intake.About{}, feed.Rows(rows...))
	require.NoError(s, err)
	return s.take(f, intake.Options{})
}

func (s *store) onSale() map[string]string {
	all := map[string]string{}
	for sku, o := range s.offers {
		if o.Stock.Listed {
			all[sku] = stock.Rule{}.OnSale(o.Stock, s.supplier.Stock.AsOf(), time.Now()).String()
		}
	}
	return all
}

func parts(count int) (rows []feed.Row) {
	for i := range count {
		rows = append(rows, feed.Row{SKU: fmt.Sprint("S", i), MPN: fmt.Sprint("K", 1000+i), Cost: feed.Money{Micros: 5e6}, Stock: feed.StockOf(3), Line: i + 2})
	}
	return rows
}

func TestOnlyTheDifferenceIsWritten(t *testing.T) {
	s, rows := newStore(t), parts(40)
	assert.Equal(t, 40, s.takeRows(rows...).Counts.Added)
	slices.Reverse(rows)
	assert.Equal(t, intake.Counts{Read: 40}, s.takeRows(rows...).Counts)
	assert.Zero(t, s.written)

	rows[0].Cost.Micros, rows[1].Stock, rows[2].SKU, rows[3].MPN = 9e6, feed.StockOf(0), "T", "Z77"
	out := s.takeRows(rows...)
	assert.Equal(t, "40 rows read, 0 rejected; 1 added, 3 changed, 1 delisted; 1 went out of stock; 1 sharp price move", out.Counts.String())
	assert.Equal(t, []intake.Example{
		{SKU: "S36", Change: `part "K1036" -> "Z77"`}, {SKU: "S37", Change: "delisted"}, {SKU: "S38", Change: "stock 3 -> 0"},
		{SKU: "S39", Change: "cost 5.00 -> 9.00"}, {SKU: "T", Change: "added"},
	}, out.Examples)
	assert.Equal(t, 5, s.written)
	assert.Equal(t, 40, s.supplier.Listed)
}

func TestACutFileIsHeldUntilSomeoneChooses(t *testing.T) {
	s, rows := newStore(t), parts(40)
	s.takeRows(rows...)
	out := s.takeRows(rows[:10]...)
	require.ErrorIs(t, out.Err(), intake.ErrHeld)
	assert.True(t, out.IsNewHold)
	assert.Len(t, slices.Collect(out.Proposals()), 30)
	assert.Len(t, s.onSale(), 40)
	assert.Equal(t, "0", s.onSale()["S39"])
	assert.Equal(t, 30, s.supplier.Holds[stock.Feed].OffSale)

	s.write(intake.KeepSelling(s.stored(), stock.Feed, stock.Rule{}))
	assert.False(t, s.takeRows(rows[:10]...).IsNewHold)
	assert.Equal(t, "3", s.onSale()["S39"])

	s.supplier.Holds[stock.Feed].Apply = true
	assert.True(t, s.takeRows(rows[:11]...).IsHeld(), "it is not the file that was seen")
	assert.True(t, s.supplier.Holds[stock.Feed].NotApplied)
	s.supplier.Holds[stock.Feed].Apply = true
	assert.Equal(t, stock.Force, s.takeRows(rows[:11]...).Action)
	assert.Len(t, s.onSale(), 11)
	assert.Nil(t, s.supplier.Holds[stock.Feed])
}

func TestAnUpdateIsKnownByItsRowsAlone(t *testing.T) {
	s := newStore(t)
	take := func(kind, items string) {
		file := "<PIES><Header><SubmissionType>" + kind + "</SubmissionType></Header><Items>" + items + "</Items></PIES>"
		f, err := intake.Read(intake.About{}, pies.NewReader(strings.NewReader(file), feed.Config{}, pies.Options{}).Rows())
		require.NoError(t, err)
		require.NoError(t, s.take(f, intake.Options{}).Err())
	}
	item := func(action, number string) string {
		return `<Item MaintenanceType="` + action + `"><PartNumber>` + number + `</PartNumber></Item>`
	}
	take("FULL", item("A", "K1")+item("A", "K2")+item("A", "K3"))
	take("UPDATE", item("A", "K4")+item("D", "K2"))
	assert.Equal(t, map[string]string{"K1": "0", "K3": "0", "K4": "0"}, s.onSale())
}

func TestAFeedWithStockForFewOffersStillGivesIt(t *testing.T) {
	s, rows := newStore(t), parts(5)
	for i := range 4 {
		rows[i].Stock = feed.Stock{}
	}
	s.takeRows(rows...)
	assert.Equal(t, "3", s.onSale()["S4"])
}

func TestAnOfferKeepsItsFirstSKU(t *testing.T) {
	s := newStore(t)
	s.takeRows(feed.Row{SKU: "old", MPN: "K1"})
	assert.Equal(t, intake.Counts{Read: 1, Changed: 1}, s.takeRows(feed.Row{SKU: "new", FormerSKU: "old", MPN: "K1"}).Counts)
	assert.Equal(t, intake.Counts{Read: 1}, s.takeRows(feed.Row{SKU: "new", MPN: "K1"}).Counts)
	assert.Zero(t, s.written)
	assert.Equal(t, "new", s.rows["old"].FormerSKU)
}

func TestOfRepeatedRowsTheLeastIsKept(t *testing.T) {
	rows := parts(2)
	rows[1].SKU, rows[1].Stock = rows[0].SKU, feed.StockOf(1)
	f, err := intake.Read(intake.About{}, feed.Rows(rows[0], rows[1], rows[1]))
	require.NoError(t, err)
	assert.Equal(t, []feed.Repeat{{SKU: "S0", KeptLine: 3, DroppedLine: 2, KeptPart: "K1001", DroppedPart: "K1000"}}, f.Repeats)
}

func TestUnknownDigestsProveNoChange(t *testing.T) {
	s, rows := newStore(t), parts(3)
	s.takeRows(rows...)
	asOf := s.supplier.Stock.AsOf()
	s.supplier.Stock.Sources[stock.Feed].Digest = 0
	for sku, o := range s.offers {
		o.Digest = 0
		s.offers[sku] = o
	}
	assert.Equal(t, intake.Counts{Read: 3}, s.takeRows(rows...).Counts)
	assert.Equal(t, asOf, s.supplier.Stock.AsOf(), "the same content is no fresher")
	assert.Equal(t, intake.Digest(&rows[0]), s.offers["S0"].Digest)
}

// Databases hold digests.
func TestTheDigestIsFrozen(t *testing.T) {
	assert.Equal(t, uint64(0xf751325249e9dc92), intake.Digest(&parts(1)[0]))
}
