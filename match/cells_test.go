package match_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
	"github.com/partmatch/partmatch/normalize"
)

func productOf(c *match.Catalog, sku string) (p match.Product) {
	_, i, _ := c.Offer(ref(sku))
	c.Load(i, &p)
	return p
}

func offerOf(c *match.Catalog, sku string) match.Offer {
	o, _, _ := c.Offer(ref(sku))
	return o
}

func TestTheNumberIsFoundWhereverItIs(t *testing.T) {
	for _, c := range []struct{ rows, products, queue string }{
		{"A1|Acme|ACME 142-B21 / B1|Acme|142B21", "A1+B1 probable", ""},
		{"A1|Acme|P/N 142-B21-5Pack / A2|Acme|142-B21 / B1|Acme|142B21", "A1+A2+B1 probable", ""},
		{"A1||ACME R45 / B1|Acme|R-45", "A1+B1 probable", ""},
		{"A1||NORDIC R45 / B1|Acme|R-45", "A1; B1", ""},
		{"A1|Acme|NORDIC 51515 / B1|Acme|51515 / C1|Nordic|51515", "A1; B1; C1", "A1~B1 B1~C1"},
		{"A1|Acme|6PK1200 / B1|Acme|1200", "A1; B1", "A1~B1"},

		{"A1|||title=Acme turntable - PSLX350H / B1|||title=ACME PS-LX350H belt drive", "A1+B1 probable", ""},
		{"A1|||title=Acme turntable PSLX350H / B1|Acme|PS-LX350H", "A1+B1 probable", ""},
		{"A1|||title=Acme belt for PSLX350H / B1|Acme|PS-LX350H", "A1; B1", "A1~B1"},
		{"A1|||title=Nordic turntable PSLX350H / B1|Acme|PS-LX350H", "A1; B1", "A1~B1"},
		{"A1|||title=Acme drive 1000GB 2005-2010 / B1|Acme|1000GB / B2|Acme|2005-2010", "A1; B1; B2", "A1~B1 A1~B2"},
		{"A1|||title=Acme KFC1652 KFC1653 / B1|Acme|KFC1652 / C1|Acme|KFC1653", "A1; B1; C1", "A1~B1 A1~C1 B1~C1"},
		{"A1|||title=Acme KFC1652 red / B1|||title=Acme KFC1652 blue", "A1; B1", "A1~B1"},
		{"A1|||title=Acme KFC1652 rebuilt / B1|Acme|KFC1652", "A1 reman; B1", ""},
	} {
		catalog := run(t, match.Options{Titles: true}, rows(strings.Split(c.rows, " / ")...))
		assert.Equal(t, c.products, outline(catalog), c.rows)
		assert.Equal(t, c.queue, queue(t, catalog), c.rows)
	}
	assert.Equal(t, "A1; B1", outline(run(t, match.Options{}, rows("A1|||title=Acme PSLX350H", "B1|Acme|PSLX350H"))), "titles are read on request")
}

func TestWhatIsWorkedOutIsShownApart(t *testing.T) {
	c := run(t, match.Options{Titles: true}, rows("A1||Acme 142-B21-5Pack|cost=50", "B1|Acme|142-B21|cost=11", "C1|||title=Acme drive 142B21"))
	a := offerOf(c, "A1")
	assert.Equal(t, "Acme 142-B21-5Pack", a.MPN)
	assert.Equal(t, match.Inferred{Brand: "Acme", MPN: "142-B21", Pack: 5}, a.Inferred)
	assert.Equal(t, "10.00", a.UnitCost.Amount())
	assert.Equal(t, match.Reason("same brand and number once a brand, label or pack size is taken off"), a.Reason)
	assert.Equal(t, match.Inferred{Brand: "Acme", MPN: "142B21"}, offerOf(c, "C1").Inferred)
	assert.Equal(t, match.Reason("same brand and number; one is from a title"), offerOf(c, "C1").Reason)
	assert.Zero(t, offerOf(c, "B1").Inferred)
	assert.Len(t, must(search.Find(t.Context(), c, "142b21", search.Options{ExactOnly: true})).Hits, 1)
}

func TestDoubtfulNumbersAreQueued(t *testing.T) {
	for _, c := range []struct{ rows, products, queue string }{
		{"A1|Acme|K100|title=Starter, REBUILT / B1|Acme|K100", "A1 reman; B1", ""},
		{"A1|Acme|#DIV/0! / B1|Acme|#DIV/0! / A2|Acme|Sep-04 / B2|Acme|Sep-04", "A1; A2; B1; B2", ""},
		{"A1|Acme|48213.0 / B1|Acme|482130 / B2|Acme|48213", "A1; B1; B2", "A1~B2"},
		{"A1|Acme|2.5TVX47CA / B1|Acme|2.5TVX4.7CA", "A1; B1", "A1~B1"},
		{"A1|Acme|16523.10 / B1|Acme|1652310", "A1+B1 probable", ""},
		{"A1|Acme|WK8422 / B1|||title=Fuel filter WK8422", "A1; B1", "A1~B1"},
		{"A1|Acme|AB0123 / B1|||title=Fuel filter AB0123", "A1; B1", "A1~B1"},
		{"A1|Acme|KFC-1652 / B1|||title=Speaker KFC–1652", "A1; B1", "A1~B1"},
		{"A1|Acme|4711 / B1||4711", "A1; B1", "A1~B1"},
		{"A1|Acme|101255|title=Hub / A2|Acme|101-255|title=Front hub", "A1; A2", ""},
		{"A1||18-B5032 / B1||18B5033", "A1; B1", "A1~B1"},
	} {
		catalog := run(t, match.Options{Brandless: true}, rows(strings.Split(c.rows, " / ")...))
		assert.Equal(t, c.products, outline(catalog), c.rows)
		assert.Equal(t, c.queue, queue(t, catalog), c.rows)
	}
}

func TestWildPricesAreFlaggedAndQueued(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|D1210|cost=22|stock=1", "B1|Acme|D1210|cost=1.10|stock=1", "C1|Acme|D1210|cost=24|stock=1"))
	best, _ := productOf(c, "A1").Best("")
	assert.True(t, best.SuspectPrice)
	assert.False(t, productOf(c, "A1").Offers[1].SuspectPrice)
	assert.Equal(t, "A1~B1", queue(t, c))

	c = run(t, match.Options{}, rows("A1|Acme|D1210|cost=22|stock=1", "B1|Acme|D1210|cost=220|stock=1", "C1|Acme|D1210|cost=24|stock=1"))
	best, _ = productOf(c, "A1").Best("")
	assert.False(t, best.SuspectPrice, "it is the dear one that is odd")
	assert.Equal(t, "B1~C1", queue(t, c))
}

func TestAProductShowsTheBestSpelling(t *testing.T) {
	all := rows("A1|fishbone-offroad|fb21|title=a", "B1|FISHBONE OFFROAD|FB-21|title=b", "C1|Fishbone Offroad|FB21|title=c")
	assert.Equal(t, "Fishbone Offroad", productOf(run(t, match.Options{}, all), "A1").Brand)
	p := productOf(run(t, match.Options{Prefer: "B"}, all), "A1")
	assert.Equal(t, []string{"FISHBONE OFFROAD", "FB-21", "b"}, []string{p.Brand, p.MPN, p.Title})
}

func TestRunEndsWithItsContextThoughNoRowComes(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go func() {
		for _, err := io.WriteString(w, "sku,brand,mpn\n"); err == nil; {
			_, err = io.WriteString(w, strings.Repeat(",Acme,K1\n", 1000))
		}
	}()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := match.Run(ctx, match.Options{}, feed.NewReader(r, feed.Config{Columns: map[feed.Field]string{feed.FieldSKU: "sku"}}).Rows())
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestANumberThatIsNoTierHasNoTiersName(t *testing.T) {
	assert.Equal(t, "Tier(9)", match.Tier(9).String())
}

func TestARuleForALabelDoesNotHideTheBrandAfterIt(t *testing.T) {
	label := must(normalize.New(normalize.Options{Rules: []normalize.Rule{{Kind: normalize.Prefix, Text: "MODEL #", Supplier: "A"}}}))
	c := run(t, match.Options{Normalizer: label}, rows("A1|Evo|MODEL #EVO3050", "B1|Evo|3050", "A2|Evo|MODEL #EVO1062", "B2|Evo|EVO-1062"))
	assert.Equal(t, "A1+B1 probable; A2+B2 probable", outline(c))
}
