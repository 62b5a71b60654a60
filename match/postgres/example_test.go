package postgres_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/postgres"
	"github.com/partmatch/partmatch/match/search"
)

var ctx = context.Background()

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	check(err)
	defer pool.Close()
	catalog, err := postgres.Open(ctx, pool, postgres.Options{})
	check(err)

	for supplier, text := range map[string]string{
		"north": "sku,brand,mpn,cost EUR,qty\nN-1,Acme,18-B5032,41.20,3\n",
		"south": "sku,brand,mpn,cost EUR,qty\n77,ACME Inc,WK18B5032,43.90,6\n",
	} {
		prices, err := source.Read(supplier, "prices.csv", strings.NewReader(text), source.Dialect{}, nil)
		check(err)
		file, err := prices.Intake(intake.About{})
		check(err)
		report, err := catalog.Take(ctx, file, postgres.TakeOptions{})
		check(err)
		check(report.Err()) // a file that looks wrong is held
	}
	_, err = catalog.Match(ctx)
	check(err)

	index, err := catalog.Index(ctx)
	check(err)
	found, err := search.Find(ctx, index, "18b5032", search.Options{})
	check(err)
	best, _ := found.Hits[0].Best("EUR")
	fmt.Println(len(found.Hits[0].Offers), "offers; the best is", best.Supplier, best.Cost)
	// Output: 2 offers; the best is north 41.20 EUR
}

func ExampleOptions_onChange() {
	_, err := pool.Exec(ctx, `CREATE TABLE outbox (product text)`)
	check(err)

	catalog, err := postgres.Open(ctx, pool, postgres.Options{
		Schema: "parts",
		OnChange: func(ctx context.Context, tx pgx.Tx, change postgres.Change) error {
			_, err := tx.Exec(ctx, `INSERT INTO outbox SELECT unnest($1::text[])`, slices.Concat(change.Added, change.Changed, change.Removed))
			return err
		},
	})
	check(err)

	file, err := intake.Read(intake.About{Supplier: "north"}, feed.Rows(feed.Row{SKU: "N-1", MPN: "18-B5032"}))
	check(err)
	_, err = catalog.Take(ctx, file, postgres.TakeOptions{})
	check(err)
	_, err = catalog.Match(ctx)
	check(err)
	var product string
	check(pool.QueryRow(ctx, `SELECT mpn FROM outbox JOIN parts.products ON id = product`).Scan(&product))
	fmt.Println(product)
	// Output: 18-B5032
}
