package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// restore loads a dump from testdata. It returns a check that the export is still that of the version which wrote it.
func (s *shop) restore(name string) (sameExport func()) {
	dump, err := os.ReadFile("testdata/" + name + ".sql")
	require.NoError(s, err)
	exported, err := os.ReadFile("testdata/" + name + ".csv")
	require.NoError(s, err)
	s.exec(s.db, string(dump))
	return func() {
		got := strings.Split(s.run("export"), "\n")
		want := strings.Split(string(exported), "\n")
		require.Len(s, got, len(want))
		for i := range want {
			require.True(s, strings.HasPrefix(got[i], want[i]), "%s\n%s", want[i], got[i]) // columns are added at the end
		}
	}
}

// testdata/schema2.sql is a dump of a database that commit 7446948 wrote, and schema2.csv is that version's export.
// Supplier a has a held feed, b a decision, a zero from a stock file and a queued load, and c is PIES.
func TestADatabaseOfSchema2OpensWhole(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	sameExport := s.restore("schema2")
	s.exec(s.db, `WITH shift AS (SELECT now() - interval '1 hour' - max(stock_as_of) AS by FROM suppliers),
		queued AS (UPDATE river_job SET scheduled_at = now()),
		moved AS (UPDATE offers SET stock_as_of = stock_as_of + by FROM shift)
		UPDATE suppliers SET stock_as_of = stock_as_of + by, complete_as_of = complete_as_of + by FROM shift`)

	sameExport()
	require.Contains(t, s.run("status"), "The 12 offers that it says are gone are off sale")

	g := &guarded{shop: s}
	g.hook, g.hookURL = s.receiver()
	s.writeAged("b.csv", header+parts(1, 3, "9", 2), 2*hour)
	s.configure("[suppliers.b]\nfile = 'b.csv'\n")
	site := g.serveHook().address
	require.Contains(t, get(t, site+"/decisions"), `action="/steps/1/undo"`)
	require.Equal(t, 12, strings.Count(get(t, site+"/runs/"+value[string](s, `SELECT run::text FROM holds`)), ">paused<"), "the hold's offers")
	s.eventually("the queued load runs", func() bool {
		return value[int](s, `SELECT count(*) FROM runs WHERE (supplier, kind, status) = ('b', 'full', 'applied')`) == 2
	})
	for sku, want := range map[string]int{"one": 7, "three": 5, "four": 12, "twenty": 0} {
		g.shows(sku, want)
	}

	// PIES items have other SKUs now. The stored one stands, with its listing, through both versions of the format.
	for _, brand := range []string{"<BrandAAIAID>BBBB</BrandAAIAID><BrandLabel>Acme</BrandLabel>", "<BrandID>BBBB</BrandID>"} {
		file := s.write("c.xml", "<PIES><Items><Item><PartNumber>K1004-28</PartNumber>"+brand+"</Item></Items></PIES>")
		require.Contains(t, s.run("load", "-supplier", "c", file), "0 added, 1 changed, 0 delisted")
		if strings.Contains(brand, "Acme") {
			sameExport()
		}
	}
	s.load("a", "sku,brand,mpn,upc,title,cost,qty\n"+parts(1, 20, "10", 5))
	g.shows("twenty", 5)
	require.Equal(t, "USD", s.offers()["a/S0001"]["currency"], "which the file does not state")
}

// Commit b0eda32 wrote testdata/schema7.sql, whose dates were then set back.
// It took a's and c's prices for dollars, and did not know c's word for the brand.
func TestADatabaseOfSchema7OpensWhole(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	sameExport := s.restore("schema7")
	sameExport()

	require.Contains(t, s.load("a", "sku,brand,mpn,title,cost,qty\n"+strings.ReplaceAll(parts(1, 12, "10", 5), ",,", ",")), "applied")
	require.Contains(t, s.load("c", "Výrobce,MPN,Price,Qty\nAcme,K1004-28,11,3\nAcme,K1005-35,12,4\n"), "0 added, 2 changed, 0 delisted")
	s.load("d", "MPN,Price\nK9,5\n")
	offers := s.offers()
	for offer, currency := range map[string]string{"a/S0012": "USD", "b/B1": "EUR", "c/K1004-28": "USD", "d/K9": ""} {
		require.Contains(t, offers, offer)
		require.Equal(t, currency, offers[offer]["currency"], offer)
	}

	g := &guarded{shop: s}
	g.hook, g.hookURL = s.receiver()
	g.serveHook()
	g.shows("four", 3+5) // the listing is of c's offer, which now matches a's
}
