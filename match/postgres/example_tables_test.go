package postgres_test

import (
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// matchOwnTables needs nothing of package postgres. It is here for the database.
func matchOwnTables(tx pgx.Tx) {
	var opts match.Options
	var ledger []match.Assignment
	check(tx.QueryRow(ctx, `SELECT decisions, ledger FROM state`).Scan(&opts.Decisions, &ledger))
	rows, _ := tx.Query(ctx, `SELECT supplier, sku, brand, mpn, cost, stock FROM offers`)
	offers, err := pgx.CollectRows(rows, pgx.RowToStructByNameLax[feed.Row])
	check(err)

	catalog, err := match.Run(ctx, opts, feed.Rows(offers...))
	check(err)
	_, err = catalog.KeepIDs(ctx, match.Assignments(ledger...))
	check(err)

	var writes pgx.Batch
	writes.Queue(`UPDATE state SET ledger = $1`, slices.Collect(catalog.Ledger()))
	for p := range catalog.Products() {
		for _, o := range p.Offers {
			writes.Queue(`UPDATE offers SET product = $1, tier = $2 WHERE supplier = $3 AND sku = $4`, p.ID, p.Tier, o.Supplier, o.SKU)
		}
	}
	check(tx.SendBatch(ctx, &writes).Close())
}

func Example_tablesOfYourOwn() {
	tx, err := pool.Begin(ctx)
	check(err)
	defer func() { check(tx.Rollback(ctx)) }()
	after := func(change string, args ...any) (product, tier string) {
		_, err := tx.Exec(ctx, change, args...)
		check(err)
		matchOwnTables(tx)
		check(tx.QueryRow(ctx, `SELECT product, tier FROM offers WHERE supplier = 'south'`).Scan(&product, &tier))
		return product, tier
	}

	first, tier := after(`CREATE TABLE state AS SELECT NULL::json AS decisions, NULL::json AS ledger;
		CREATE TABLE offers (supplier text, sku text, brand text, mpn text, cost text, stock text, product text, tier text);
		INSERT INTO offers VALUES ('north', 'N-1', 'Acme', '18-B5032', '41.20 USD', '3'), ('south', '77', 'ACME Inc', 'WK18B5032', NULL, 'yes')`)
	fmt.Println(tier)

	apart := match.Decision{A: match.Ref{Supplier: "north", SKU: "N-1"}, B: match.Ref{Supplier: "south", SKU: "77"}}
	product, tier := after(`UPDATE state SET decisions = $1`, []match.Decision{apart})
	fmt.Println(tier, product == first)

	after(`UPDATE state SET decisions = NULL`)
	product, tier = after(`DELETE FROM offers WHERE supplier = 'north'`)
	fmt.Println(tier, product == first)
	// Output:
	// probable
	// none false
	// none true
}
