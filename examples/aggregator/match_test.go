package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

func barcode(n int) string {
	body := fmt.Sprintf("400%09d", 902600000+n)
	check, _ := gtin.CheckDigit(body)
	return fmt.Sprint(body, check)
}

// randomFeed draws from so few numbers and barcodes that products merge and split all the time.
func randomFeed(r *rand.Rand, rows map[string]string) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 1 + r.IntN(60) {
		sku, part := fmt.Sprint("S", r.IntN(70)), r.IntN(40)
		number := fmt.Sprint(pick("", "", "0", "WK"), 500+part, pick("", "-"), "20", pick("", "", "", "X", "-REMAN"))
		code := pick("", barcode(part), barcode(part+1), barcode(999), barcode(999), barcode(999))
		rows[sku] = fmt.Sprintf("%s,%s,%s,%s,Part,%d,1\n", sku, pick("Acme", "Acme", "Nordic"), number, code, 1+r.IntN(3))
		if r.IntN(6) == 0 {
			delete(rows, sku)
		}
	}
	text := header + "ALWAYS,Acme,1,,Part,1,1\n"
	for _, sku := range slices.Sorted(maps.Keys(rows)) {
		text += rows[sku]
	}
	return text
}

// isWhole holds the tables to each other, in one snapshot.
func (s *shop) isWhole() {
	s.Helper()
	require.True(s, value[bool](s, `SELECT coalesce((summary ->> 'products')::int, 0) = (SELECT count(*) FROM products) FROM matching`))
	require.True(s, value[bool](s, `SELECT count(*) = count(DISTINCT (supplier, sku)) FROM product_offers`), "no offer is in two products")
	require.True(s, value[bool](s, `SELECT count(DISTINCT number) = (SELECT records FROM matching) AND count(DISTINCT number) = count(*) FROM records`))
}

func TestAnyHistoryEndsAsAFreshMatch(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	s := newShop(t).withRealServers()
	feeds := map[string]map[string]string{"a": {}, "b": {}, "c": {}, "d": {}}
	for supplier, rows := range feeds {
		s.load(supplier, randomFeed(rand.New(rand.NewPCG(uint64(supplier[0]), 1)), rows))
	}
	servers := []*process{s.serve(), s.serve()}
	someOffer := func() match.Ref {
		all := slices.Sorted(maps.Keys(s.offers()))
		supplier, sku, _ := strings.Cut(all[r.IntN(len(all))], "/")
		return match.Ref{Supplier: supplier, SKU: sku}
	}
	for step := range 24 {
		supplier := string(rune('a' + r.IntN(len(feeds))))
		file := s.write(supplier+".csv", randomFeed(r, feeds[supplier]))
		if step%3 == 0 { // it dies at some point of its load or its match, and so does a server
			doomed := s.start("load", "-force", "-supplier", supplier, file)
			time.Sleep(time.Duration(r.IntN(400)) * time.Millisecond)
			doomed.kill()
			servers[step%2].kill()
			servers[step%2] = s.serve()
			s.isWhole()
		}
		s.run("load", "-force", "-supplier", supplier, file)
		if a, b := someOffer(), someOffer(); a != b && step%2 == 0 {
			body, err := json.Marshal(map[string]string{"supplier_a": a.Supplier, "sku_a": a.SKU, "supplier_b": b.Supplier, "sku_b": b.SKU, "decision": "same"})
			require.NoError(t, err)
			post(t, servers[0].address+"/api/decisions", string(body), http.StatusAccepted)
		}
		s.isWhole()
		s.write("decisions.csv", "pair,supplier_a,part_a,supplier_b,part_b,decision\n"+value[string](s, `SELECT coalesce(string_agg(
			concat_ws(',', pair, supplier_a, quote_ident(part_a::text), supplier_b, quote_ident(part_b::text), 'same'), E'\n' ORDER BY step), '') FROM decisions`))
		s.equalsPartmatch("-decisions", "decisions.csv", "a.csv", "b.csv", "c.csv", "d.csv")
	}
}

func TestAnotherInstanceTakesOverALargeMatch(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("b", header+parts(1, 50, "9", 5))
	// While this is held, no match can commit.
	held, err := s.db.Begin(t.Context())
	require.NoError(t, err)
	defer held.Rollback(t.Context()) //nolint:errcheck // it has ended, unless the test failed
	s.exec(held, `LOCK matching IN SHARE MODE`)
	waitsFor := func(event string) {
		s.eventually("a match waits", func() bool {
			return value[bool](s, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = $1)`, event)
		})
	}
	load := s.start("load", "-supplier", "a", s.write("a.csv", header+parts(1, 21000, "10", 5)))
	waitsFor("relation")
	server := s.serve()
	waitsFor("advisory")
	load.kill()
	require.NoError(t, held.Rollback(t.Context()))
	s.eventually("the server does the dead instance's work", func() bool { return value[int](s, `SELECT count(*) FROM unmatched`) == 0 })
	s.isWhole()
	require.Len(t, search(t, server, "K1002-14", "").Products[0].Offers, 2)
	s.equalsPartmatch("a.csv", "b.csv")
}

func TestAJunkBarcodeIsNotFollowed(t *testing.T) {
	t.Parallel()
	const crowd = 1000
	s := newShop(t)
	s.load("a", header+strings.ReplaceAll(parts(1, crowd, "10", 5), ",,", ","+barcode(1)+","))
	fetched := func() int {
		s.closeStores()
		s.eventually("the sessions end, and so hand in their counts", func() bool {
			return value[bool](s, `SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'aggregator')`)
		})
		return value[int](s, `SELECT sum(idx_tup_fetch) FROM pg_stat_user_tables WHERE relname LIKE 'records\__'`)
	}
	before := fetched()
	require.Contains(t, s.load("b", header+strings.ReplaceAll(parts(7, 7, "9", 5), ",,", ","+barcode(1)+",")), "0 exact, 0 verified, 1 probable")
	require.Positive(t, fetched()-before)
	require.Less(t, fetched()-before, crowd/10)
}

func TestANewProductNeverTakesAnIDInUse(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+"1,Acme,4711,,Pump,5,1\n")
	s.load("b", header+"1,Acme,4711,,Pump,5,1\n2,Acme,4711,,Pump,5,1\n")
	id := s.offers()["a/1"]["product"]
	s.load("c", header+"1,Acme,5500,,Hose,5,1\n2,Acme,5500,,Hose,5,1\n")
	s.load("a", header+"1,Acme,5500,,Hose,5,1\n")
	s.load("a", header+"1,Acme,9900,,Belt,5,1\n") // alone again, and out of reach of the product that it founded
	require.Equal(t, id, s.offers()["b/1"]["product"])
	require.NotEqual(t, id, s.offers()["a/1"]["product"])
}

func TestIDsFollowPartsAndCorrectionsLast(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.configure("titles = true\n")
	s.load("a", header+"1,Acme,D1210,,Pads,22,1\n2,Acme,77001,,Belt,5,1\n")
	s.load("b", header+"1,Acme,ACME D1210-2Pack,,Pads,2,1\n")
	s.load("c", header+"1,,,,Acme pads D1210,24,1\n")
	first := s.offers()
	pads, belt := first["a/1"]["product"], first["a/2"]["product"]
	require.Equal(t, []string{pads, "2", "price far below the other offers"}, []string{first["b/1"]["product"], first["b/1"]["inferred_pack"], first["b/1"]["warning"]})
	s.equalsPartmatch("-titles", "a.csv", "b.csv", "c.csv")

	server := s.serve()
	post(t, server.address+"/api/products/"+pads+"/take-out", `{"supplier": "b", "sku": "1"}`, http.StatusAccepted)
	s.load("a", header+"9,Acme,D-1210,,Pads,22,1\n2,Acme,88002,,Hose,5,1\n", "-force")
	now := s.offers()
	require.Equal(t, []string{pads, pads}, []string{now["a/9"]["product"], now["c/1"]["product"]}, "a renamed SKU")
	require.NotEqual(t, pads, now["b/1"]["product"], "it stays out, though a/1 is gone")
	require.NotEqual(t, belt, now["a/2"]["product"], "a recycled SKU")

	s.load("d", header+"1,Acme,77001,,Belt,5,1\n")
	require.Equal(t, belt, s.offers()["d/1"]["product"], "the part is back")

	hose := now["a/2"]["product"]
	post(t, server.address+"/api/products/"+belt+"/join", `{"other": "`+hose+`"}`, http.StatusAccepted)
	joined := s.offers()["d/1"]["product"]
	for _, id := range []string{belt, hose} {
		require.Contains(t, get(t, server.address+"/api/products/"+id), joined)
	}
	post(t, server.address+"/api/decisions", `{"supplier_a": "a", "sku_a": "2", "supplier_b": "d", "sku_b": "1", "decision": "undo"}`, http.StatusAccepted)
	now = s.offers()
	require.Equal(t, []string{belt, hose}, []string{now["d/1"]["product"], now["a/2"]["product"]})
}

func TestAPriceThatContradictsPartsTheOffers(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+"A1,Acme,D1210,,Brake pad set,40,5\n")
	for _, step := range []struct {
		cost     string
		products int
	}{{"38", 1}, {"1.10", 2}, {"39", 1}} {
		s.load("b", header+"B1,Acme,D1210,,Hardware clip only,"+step.cost+",500\n", "-force")
		require.Equal(t, step.products, value[int](s, `SELECT count(*) FROM products`), step.cost)
		s.equalsPartmatch("a.csv", "b.csv")
	}
}
