package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/search"
	"github.com/partmatch/partmatch/match/storetest"
	"github.com/partmatch/partmatch/normalize"
)

func TestTheStoreConforms(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) match.Store { return open(t, postgres.Options{}).Store() })
}

func TestEveryFieldOfARowIsKept(t *testing.T) {
	t.Parallel()
	code, euros := gtin.MustParse("036000291452"), func(n int64) feed.Money { return feed.Money{Micros: n, Currency: "EUR"} }
	row := feed.Row{
		Supplier: "s", SKU: "k'\"\\", FormerSKU: "f", OlderSKU: "o", Brand: "b", MPN: "m1", SecondMPN: "2", Title: "Öl\t\n",
		GTINs: []gtin.GTIN{code, gtin.MustParse("4009026000007")}, Repaired: []gtin.GTIN{code}, Backfill: feed.Backfill{GTIN: code, URL: "p"},
		Cost: euros(1), List: euros(2), Core: euros(3), QuotedPer: 4, Pack: 5, Unit: "m", Stock: feed.StockOf(6), Condition: feed.Used, URL: "u",
		MinOrder: 7, Multiple: 8, Breaks: []feed.Break{{From: 9, Cost: euros(10)}}, Warehouses: []feed.Warehouse{{Name: "w", Stock: feed.StockOf(6)}},
		Relations: []feed.Relation{{Kind: feed.FieldOE, Number: "n1", Brand: "r"}}, Discontinued: true, Caveats: feed.Expired,
		StepsFromMinimum: true, Extra: map[string]string{"x": "y"},
	}
	c := open(t, postgres.Options{})
	c.load("s", row)
	c.equalsRun(match.Options{}, []feed.Row{row})
	assert.Equal(t, intake.Counts{Read: 1}, c.take("s", []feed.Row{row}, postgres.TakeOptions{}).Counts)
	for read := range c.Rows(t.Context()) {
		assert.True(t, match.Alike(row, read), "a match reads all that bears on it")
	}

	row.Title = "no\x00text"
	_, err := c.Take(t.Context(), must(intake.Read(intake.About{Supplier: "s"}, feed.Rows(row))), postgres.TakeOptions{})
	assert.ErrorContains(t, err, `SKU "k'\"\\"`)
}

func TestPricesAndStockCountWithoutAMatch(t *testing.T) {
	t.Parallel()
	c, rows := open(t, postgres.Options{}), parts("a", 3)
	c.load("a", rows...)
	rows[0].Stock, rows[1].Cost.Micros = feed.StockOf(0), 5_010_000
	c.take("a", rows, postgres.TakeOptions{})
	assert.Nil(t, must(c.Match(t.Context())))
	c.equalsRun(match.Options{}, rows)
}

func TestACutFileIsHeld(t *testing.T) {
	t.Parallel()
	c, rows := open(t, postgres.Options{}), parts("a", 30)
	c.load("a", rows...)
	require.ErrorIs(t, c.take("a", rows[:5], postgres.TakeOptions{Run: 7}).Err(), intake.ErrHeld)
	last := match.RefOf(&rows[29])
	onSale := func() string { return must(c.Offers(t.Context(), last))[last].OnSale.String() }
	hold := must(c.Holds(t.Context()))[0]
	assert.Equal(t, []any{int64(7), 25, "0", 30}, []any{hold.Run, hold.OffSale, onSale(), len(c.products())})
	assert.Len(t, must(c.Proposals(t.Context(), hold, 20, 100)), 5)

	require.NoError(t, c.KeepSelling(t.Context(), hold))
	assert.Equal(t, "4", onSale())
	c.take("a", rows[:6], postgres.TakeOptions{})
	require.ErrorIs(t, c.AskToApply(t.Context(), hold), postgres.ErrNotFound, "nobody has seen the file that is held now")
	require.NoError(t, c.AskToApply(t.Context(), must(c.Holds(t.Context()))[0]))
	require.NoError(t, c.take("a", rows[:6], postgres.TakeOptions{}).Err())
	assert.Len(t, c.products(), 6)
	assert.Empty(t, must(c.Holds(t.Context())))
}

func TestTheCallersWorkIsInTheSameTransaction(t *testing.T) {
	t.Parallel()
	outbox := pgx.Identifier{fmt.Sprint("outbox", schemas.Add(1))}.Sanitize()
	must(pool.Exec(t.Context(), `CREATE TABLE `+outbox+` (product text)`))
	var refusal error
	c := open(t, postgres.Options{OnChange: func(ctx context.Context, tx pgx.Tx, change postgres.Change) error {
		_, err := tx.Exec(ctx, `INSERT INTO `+outbox+` SELECT unnest($1::text[])`, change.Added)
		return errors.Join(err, refusal)
	}})
	told := func() []string {
		rows, _ := pool.Query(t.Context(), `SELECT product FROM `+outbox+` ORDER BY product COLLATE "C"`)
		return must(pgx.CollectRows(rows, pgx.RowTo[string]))
	}
	c.take("a", parts("a", 2), postgres.TakeOptions{})
	refusal = errors.New("not now")
	_, err := c.Match(t.Context())
	require.ErrorIs(t, err, refusal)
	assert.Empty(t, told())
	assert.Empty(t, c.products())

	refusal = nil
	must(c.Match(t.Context()))
	assert.Len(t, told(), 2)
	assert.Equal(t, must(c.IDs(t.Context(), "", 0)), told())

	tx := must(pool.Begin(t.Context()))
	catalog{t, c.On(tx)}.load("b", parts("b", 3)...)
	require.NoError(t, tx.Rollback(t.Context()))
	assert.Len(t, c.products(), 2)
}

func TestRulesDecisionsAndBackfillsAreStored(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), open(t, postgres.Options{})
	a, b := parts("a", 3), parts("b", 3)
	b[0].MPN, b[1].MPN, b[2].Brand, a[2].GTINs = "ZZ"+b[0].MPN, "77001", "", []gtin.GTIN{gtin.MustParse("036000291452")}
	c.load("a", a...)
	c.load("b", b...)
	count := func() int {
		must(c.Match(ctx))
		return len(c.products())
	}
	require.Equal(t, 6, count())

	require.NoError(t, c.SetRules(ctx, postgres.Rules{Table: []normalize.Rule{{Kind: normalize.Prefix, Text: "ZZ", Brand: "Acme", Supplier: "b"}}}))
	require.Equal(t, 5, count())
	require.ErrorIs(t, c.SetRules(ctx, postgres.Rules{Table: []normalize.Rule{{Kind: "nonsense"}}}), normalize.ErrRule)

	same := match.Decision{A: match.RefOf(&a[1]), B: match.RefOf(&b[1]), Same: true}
	require.NoError(t, c.SetFileDecisions(ctx, []match.Decision{same, {Pair: "no id"}}))
	require.Equal(t, 4, count())
	step := must(c.Decide(ctx, match.Decision{A: same.B, B: same.A}))
	require.Equal(t, 5, count())
	require.NoError(t, c.Undo(ctx, step))
	require.Equal(t, 4, count())
	require.ErrorIs(t, c.Undo(ctx, step), postgres.ErrNotFound)

	require.Len(t, must(c.WithoutBarcode(ctx, "b", 10)), 3)
	require.NoError(t, c.SaveBackfills(ctx, backfill.Saved{{Supplier: "b", SKU: "S2"}: {Backfill: feed.Backfill{GTIN: a[2].GTINs[0]}}}))
	require.Equal(t, 3, count())
	found := must(c.Resolve(ctx, feed.Row{Brand: "ACME", MPN: "k-10002"}))
	assert.Equal(t, match.Verified, found.Product.Tier)
	assert.Equal(t, feed.StockOf(4), found.Product.Offers[0].Stock)
}

func TestIDsComeFromALedger(t *testing.T) {
	t.Parallel()
	c := open(t, postgres.Options{})
	c.load("a", parts("a", 2)...)
	must(c.KeepIDs(t.Context(), match.Assignments(match.Assignment{Ref: match.Ref{Supplier: "a", SKU: "S1"}, Product: "part-17"})))
	assert.Equal(t, "K10001", must(c.Product(t.Context(), "part-17")).MPN)
	c.load("a", parts("a", 1)...)
	assert.NotNil(t, must(c.History(t.Context(), "part-17")).EndedAt)
}

func TestNewerTablesAreRefused(t *testing.T) {
	t.Parallel()
	schema := newSchema()
	var opening sync.WaitGroup
	for range 3 {
		opening.Go(func() {
			_, err := postgres.Open(t.Context(), pool, postgres.Options{Schema: schema})
			assert.NoError(t, err)
		})
	}
	opening.Wait()
	must(pool.Exec(t.Context(), `UPDATE `+pgx.Identifier{schema, "catalog_version"}.Sanitize()+` SET version = 99`))
	_, err := postgres.Open(t.Context(), pool, postgres.Options{Schema: schema})
	assert.ErrorIs(t, err, postgres.ErrSchema)
}

func TestReadersAndStockGoOnDuringABulkMatch(t *testing.T) {
	t.Parallel()
	ctx, schema := t.Context(), newSchema()
	c, a := open(t, postgres.Options{Schema: schema}), parts("a", 20)
	c.load("a", a...)
	must(pool.Exec(ctx, `CREATE VIEW own_view AS SELECT * FROM `+pgx.Identifier{schema, "product_offers"}.Sanitize()))
	// A reader's open transaction keeps the match from its last step.
	reader := must(pool.Begin(ctx))
	must(reader.Exec(ctx, `SELECT FROM own_view`))
	c.take("b", parts("b", 6000), postgres.TakeOptions{})
	matched := make(chan error)
	go func() { _, err := c.Match(ctx); matched <- err }()
	require.Eventually(t, func() (isWaiting bool) {
		err := pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND relation = $1::text::regclass)`, pgx.Identifier{schema, "records"}.Sanitize()).Scan(&isWaiting)
		return err == nil && isWaiting
	}, time.Minute, 10*time.Millisecond)

	a[3].Stock = feed.StockOf(0)
	c.take("a", a, postgres.TakeOptions{})
	offersOf := func(query string) []match.Offer {
		return must(search.Find(ctx, must(c.Index(ctx)), query, search.Options{ExactOnly: true})).Hits[0].Offers
	}
	require.Len(t, offersOf("K10003"), 1)
	assert.True(t, offersOf("K10003")[0].Stock.IsOut())

	require.NoError(t, errors.Join(reader.Rollback(ctx), <-matched))
	assert.Len(t, offersOf("K10003"), 2)
	assert.Equal(t, int64(6020), must(pool.Exec(ctx, `SELECT FROM own_view`)).RowsAffected())
}

// Each instance's connections are ended at random, which is all that the server sees of a killed process.
func TestInstancesThatAreKilledLoseNothing(t *testing.T) {
	t.Parallel()
	schema := newSchema()
	c := open(t, postgres.Options{Schema: schema})
	last := map[string]*[]feed.Row{"a": new([]feed.Row), "b": new([]feed.Row)}
	var instances sync.WaitGroup
	for supplier, rows := range last {
		instances.Go(func() {
			r := rand.New(rand.NewPCG(uint64(supplier[0]), 1))
			for round := range 12 {
				*rows = parts(supplier, 150+round%6/5*6000*int(supplier[0]-'a'))
				for i := range 150 {
					(*rows)[i].MPN = fmt.Sprint("K", 10_000+r.IntN(200))
				}
				file := must(intake.Read(intake.About{Supplier: supplier}, feed.Rows(*rows...)))
				for tries := 0; !takeAndMatch(t, c.Catalog, file, time.Duration(r.IntN(20<<tries))*time.Millisecond); {
					tries++
				}
			}
		})
	}
	instances.Wait()
	c.equalsRun(match.Options{}, slices.Concat(*last["a"], *last["b"]))
}

// takeAndMatch reports whether it got through before its connection was ended.
func takeAndMatch(t *testing.T, c *postgres.Catalog, file *intake.File, life time.Duration) bool {
	conn := must(pgx.ConnectConfig(t.Context(), pool.Config().ConnConfig))
	defer conn.Close(t.Context())
	pid := conn.PgConn().PID()
	kill := time.AfterFunc(life, func() { _, _ = pool.Exec(t.Context(), `SELECT pg_terminate_backend($1)`, pid) })
	_, err := c.On(conn).Take(t.Context(), file, postgres.TakeOptions{Force: true})
	if err == nil {
		_, err = c.On(conn).Match(t.Context())
	}
	if wasSpared := kill.Stop(); wasSpared {
		assert.NoError(t, err)
		return true
	}
	return err == nil
}

func TestCorrectionsAreStepsThatListingsFollow(t *testing.T) {
	t.Parallel()
	var last postgres.Change
	ctx, c := t.Context(), open(t, postgres.Options{OnChange: func(_ context.Context, _ pgx.Tx, change postgres.Change) error {
		last = change
		return nil
	}})
	a, b := parts("a", 1), parts("b", 1)
	b[0].MPN, b[0].Title = "77001", "Ölfilter"
	c.load("a", a...)
	c.load("b", b...)
	listings := []match.Listing{{Offer: match.RefOf(&a[0])}, {Offer: match.RefOf(&b[0]), Pack: 2}, {Product: "none such"}}
	require.NoError(t, c.Pin(ctx, listings))
	productOf := func(i int) string { return must(c.Follow(ctx, listings[i]))[0].Product.ID }
	quantities := func() []int {
		must(c.Match(ctx))
		return c.sells(listings...)
	}
	require.Equal(t, []int{4, 2, 0}, quantities())

	before := []string{productOf(0), productOf(1)}
	shown := must(c.Product(ctx, before[0])).Product
	version := func() string { return must(c.Versions(ctx, shown)).Of(shown) }
	seen := version()
	joined := must(c.Join(ctx, before[0], before[1]))
	assert.NotEqual(t, seen, version(), "even before the match")
	require.Equal(t, []int{8, 4, 0}, quantities())
	require.ElementsMatch(t, before, last.Written)

	takenOut := must(c.TakeOut(ctx, productOf(0), listings[1].Offer))
	require.NoError(t, c.WhenMatched(ctx, func(still *postgres.Catalog) error {
		assert.Len(t, must(still.IDs(ctx, "", 0)), 2)
		return nil
	}))
	require.Equal(t, []int{4, 2, 0}, quantities())
	steps := must(c.Steps(ctx, postgres.StepFilter{Text: "Ölf"}))
	require.Len(t, steps, 2)
	assert.Equal(t, []any{takenOut, true, false, before[1]}, []any{steps[0].ID, steps[0].TakenOut, steps[0].Overruled, steps[0].Offers[0].Product})
	assert.Equal(t, []any{joined, true, true}, []any{steps[1].ID, steps[1].Same, steps[1].Overruled})
	assert.Empty(t, must(c.Steps(ctx, postgres.StepFilter{Text: "pads"})))
}
