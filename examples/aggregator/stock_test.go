package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func (s *shop) stocks() map[string]string {
	s.Helper()
	stocks := map[string]string{}
	for _, offer := range s.offers() {
		stocks[offer["sku"]] = offer["stock"]
	}
	return stocks
}

func TestStockFilesTouchOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 4, "10", 5))
	versions := func() []string {
		return value[[]string](s, `SELECT array_agg(xmin::text ORDER BY sku) FROM offers WHERE listed`)
	}
	before, matched := versions(), value[time.Time](s, `SELECT matched_at FROM matching`)

	out := s.stock("a", "S0001,5\nS0002,low\nS0003,9\nS0003,2\nS0009,7\n")
	require.Contains(t, out, "3 changed, 0 delisted; 1 went out of stock; 1 unknown SKU")
	require.Equal(t, map[string]string{"S0001": "5", "S0002": "low", "S0003": "2", "S0004": "0"}, s.stocks())
	require.Equal(t, before[0], versions()[0])
	require.Equal(t, matched, value[time.Time](s, `SELECT matched_at FROM matching`))

	s.stock("a", "S0004,1\n", "-changes-only")
	s.stock("a", "", "-changes-only")
	require.Equal(t, map[string]string{"S0001": "5", "S0002": "low", "S0003": "2", "S0004": "1"}, s.stocks())

	s.load("a", "sku,mpn,cost\nS0001,K1001-7,10\nS0008,K8,10\nS0009,K9,10\n")
	require.Equal(t, map[string]string{"S0001": "5", "S0008": "0", "S0009": "7"}, s.stocks(), "a feed with no stock leaves it to the stock file")

	s.load("a", "sku,mpn,cost,pack\nS0001,F220,10,\nS0008,K8,10,\nS0009,K9,10,10\n")
	require.Equal(t, map[string]string{"S0001": "0", "S0008": "0", "S0009": "0"}, s.stocks(), "but not what that said of another part, or of other packs")
}

func TestOlderStockNeverReplacesNewer(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	load := func(content string, age time.Duration, flags ...string) string {
		return s.run(append([]string{"load", "-supplier", "a", s.writeAged("a.csv", content, age)}, flags...)...)
	}
	load(header+parts(1, 3, "10", 5), 9*time.Hour)
	load("sku,qty\nS0001,0\nS0002,5\nS0003,5\n", 6*time.Hour, "-stock-only")
	require.Contains(t, load(header+parts(1, 4, "11", 8), 7*time.Hour), "newer stock is stored")
	require.Equal(t, map[string]string{"S0001": "0", "S0002": "5", "S0003": "5", "S0004": "0"}, s.stocks())
	require.Equal(t, "11.00", s.offers()["a/S0001"]["cost"])

	load("sku,qty\nS0002,5\nS0003,0\n", 2*time.Hour, "-stock-only", "-changes-only")
	load(header+parts(1, 4, "11", 8), 3*time.Hour)
	require.Equal(t, map[string]string{"S0001": "8", "S0002": "5", "S0003": "0", "S0004": "8"}, s.stocks())

	load(header+parts(1, 4, "11", 1), -24*time.Hour)
	s.stock("a", "S0001,3\n")
	require.Equal(t, "3", s.stocks()["S0001"], "a file dated tomorrow locks out no later one")
}

func TestStockDoesNotWaitForAnotherSuppliersLoad(t *testing.T) {
	t.Parallel()
	g := newGuarded(newShop(t), "")
	g.load("b", header+parts(50, 60, "10", 5))
	awaitWriter, release := g.blockOffer("b", "S0055")
	p := g.start("load", "-supplier", "b", g.write("b.csv", header+parts(50, 61, "11", 5)))
	awaitWriter()
	g.stock("a", "S0002,5\nS0003,5\n")
	g.shows("one", 0)
	release()
	require.Zero(t, p.exitCode())
}
