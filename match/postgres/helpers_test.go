package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/postgres/private"
)

// The tests share one real server, on which each has a schema.
var (
	pool    *pgxpool.Pool
	schemas atomic.Int64
)

func TestMain(m *testing.M) {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "postgres-test-"))
	server := must(private.Start(ctx, dir, private.Options{Throwaway: true}))
	pool = must(pgxpool.New(ctx, server.URL("postgres")+"&pool_max_conns=16"))
	if err := os.Setenv("DATABASE_URL", server.URL("postgres")); err != nil { // for the examples
		log.Fatal(err)
	}
	m.Run()
	pool.Close()
	if err := errors.Join(server.Close(), os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newSchema returns a name that needs quoting.
func newSchema() string { return fmt.Sprint(`Parts "catalog.`, schemas.Add(1)) }

type catalog struct {
	*testing.T
	*postgres.Catalog
}

func open(t *testing.T, opts postgres.Options) catalog {
	if opts.Schema == "" {
		opts.Schema = newSchema()
	}
	return catalog{t, must(postgres.Open(t.Context(), pool, opts))}
}

func (c catalog) take(supplier string, rows []feed.Row, opts postgres.TakeOptions) intake.Report {
	c.Helper()
	report, err := c.Take(c.Context(), must(intake.Read(intake.About{Supplier: supplier}, feed.Rows(rows...))), opts)
	require.NoError(c, err)
	return report
}

func (c catalog) load(supplier string, rows ...feed.Row) {
	c.Helper()
	c.take(supplier, rows, postgres.TakeOptions{Force: true})
	must(c.Match(c.Context()))
}

func (c catalog) products() (all []match.Product) {
	c.Helper()
	for p, err := range c.All(c.Context()) {
		require.NoError(c, err)
		all = append(all, p.OnSale())
	}
	return all
}

// equalsRun holds the catalog to a fresh run, but for the ids.
func (c catalog) equalsRun(opts match.Options, rows []feed.Row) {
	c.Helper()
	want, got := slices.Collect(must(match.Run(c.Context(), opts, feed.Rows(rows...))).Products()), c.products()
	require.Len(c, got, len(want))
	for i := range want {
		want[i].ID = got[i].ID
		require.Equal(c, want[i], got[i])
	}
	require.Equal(c, len(want), must(c.MatchStatus(c.Context())).Summary.Products)
}

func parts(supplier string, count int) (rows []feed.Row) {
	for i := range count {
		rows = append(rows, feed.Row{
			Supplier: supplier, SKU: fmt.Sprint("S", i), Brand: "Acme", MPN: fmt.Sprint("K", 10_000+i), Title: "Oil filter",
			Cost: feed.Money{Micros: 5e6, Currency: "EUR"}, Stock: feed.StockOf(4),
		})
	}
	return rows
}

func (c catalog) sells(listings ...match.Listing) (quantities []int) {
	for i, at := range must(c.Follow(c.Context(), listings...)) {
		quantities = append(quantities, match.SellPolicy{StandIn: match.Probable}.Sell(listings[i], at))
	}
	return quantities
}
