package main

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// restore loads a dump from testdata. It returns a check that the export is still that of the version which wrote it.
func (s *shop) restore(name string) (sameExport func()) {
	dump, err := os.ReadFile("testdata/" + name + ".sql")
	require.NoError(s, err)
	exported, err := os.ReadFile("testdata/" + name + ".csv")
	require.NoError(s, err)
	yesterday := time.Now().UTC().AddDate(0, 0, -1).Format(time.DateOnly)
	s.exec(s.db, strings.ReplaceAll(string(dump), "2025-01-15", yesterday)) // so that its stock has not expired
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
	s := newEmptyShop(t)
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
	s := newEmptyShop(t)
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

// Commit b0eda32 wrote testdata/schema7-in-use.sql too, and was killed with a load of e waiting for its next try.
// A learned rule for b's numbers is accepted, c's X1 is decided to be a's S0031, and c's S0002 is taken out.
// After the baseline, a raised a price and delisted S0032, and d sent a feed that is held.
func TestADatabaseOfSchema7KeepsAllThatPeopleDid(t *testing.T) {
	t.Parallel()
	s := newEmptyShop(t)
	sameExport := s.restore("schema7-in-use")
	sameExport()
	require.Contains(t, s.run("status"), "The 12 offers that it says are gone are off sale")

	g := &guarded{shop: s}
	g.hook, g.hookURL = s.receiver()
	s.write("e.csv", header+"E1,Nut,N-4410,,Part,1,1\n")
	s.configure("[suppliers.e]\nfile = 'e.csv'\n")
	site := g.serveHook().address
	for sku, want := range map[string]int{"one": 5 + 2 + 1, "two": 5 + 2, "by-x": 5 + 4, "by-y": 5 + 4, "bolt": 0, "returns": 0} {
		g.shows(sku, want)
	}
	require.Contains(t, get(t, site+"/rules.csv"), "prefix,QZ7,Acme,b,30")
	require.Contains(t, get(t, site+"/api/products/Pfapvktq7yek77"), "P5gde1gyqt5jfx", "an id that was merged away")
	changes := get(t, site+"/api/changes?format=csv")
	require.Contains(t, changes, "price up,a,S0001,Acme,K1001-7,10.00,12.00,USD")
	require.Contains(t, changes, "gone,a,S0032,Acme,K1032-224,10.00,,USD,,,,Pfjwp3xnmyrn9p")
	s.eventually("the queued load runs", func() bool { return s.offers()["e/E1"] != nil })

	s.load("a", header+parts(1, 32, "10", 5))
	require.Equal(t, "Pfjwp3xnmyrn9p", s.offers()["a/S0032"]["product"], "the id that it had before it was delisted")
	g.shows("returns", 5)

	require.Contains(t, get(t, site+"/decisions"), `action="/steps/4/undo"`, "the take-out")
	post(t, site+"/api/decisions", `{"supplier_a":"a","sku_a":"S0031","supplier_b":"c","sku_b":"X1","decision":"undo"}`, http.StatusAccepted)
	s.eventually("X1 has its own id again", func() bool { return s.offers()["c/X1"]["product"] == "Pfapvktq7yek77" })
}

// The first command of the new release is the very load that recycles SKUs.
func TestStoredReferencesGainTheirPartsAtTheUpgrade(t *testing.T) {
	t.Parallel()
	g := &guarded{shop: newEmptyShop(t)}
	g.restore("schema7-in-use")
	g.hook, g.hookURL = g.receiver()
	g.load("a", "sku,brand,mpn,upc,title,cost USD,qty,condition\nS0001,Acme,K1001-7,,Part,10,500,used\n"+
		strings.ReplaceAll(parts(2, 30, "10", 5), "\n", ",\n")+"S0031,Acme,K1031-217,,Part,10,500,used\n")
	g.serveHook()
	g.sellsNow("one", 0)
	g.shows("two", 5+2)
	require.Regexp(t, `(?s)LAPSED: The listing one .*LAPSED: The decision on a's S0031`, g.run("status"))
}
