package postgres

import (
	"cmp"
	"context"
	"time"

	"github.com/partmatch/partmatch/feed/stock"
)

// A Supplier is what the catalog knows of one.
type Supplier struct {
	Name string
	// Offers counts those that it lists.
	Offers int
	// Files is the history of its feed and its stock file, and Rule has the age past which its stock counts as none.
	Files stock.Supplier
	Rule  stock.Rule
	// StockAge is by the database's clock, and nil if it never gave stock.
	StockAge *time.Duration
	IsStale  bool
}

// Suppliers returns them all, by name.
func (c *Catalog) Suppliers(ctx context.Context) (all []Supplier, err error) {
	s := Supplier{Rule: c.rule()}
	var now time.Time
	err = c.each(ctx, []any{&s.Name, &s.Offers, &s.Files, &s.Rule.MaxAge, &now}, func() error {
		if asOf := s.Files.AsOf(); !asOf.IsZero() {
			s.StockAge, s.IsStale = new(now.Sub(asOf)), s.Rule.IsExpired(asOf, now)
		}
		all, s = append(all, s), Supplier{Rule: c.rule()}
		return nil
	}, `SELECT name, offers, history, max_stock_age, now() FROM catalog.suppliers ORDER BY name`)
	return all, err
}

// SetMaxStockAge says how long a supplier's stock counts. Zero means stock.DefaultMaxAge.
func (c *Catalog) SetMaxStockAge(ctx context.Context, supplier string, age time.Duration) error {
	age = cmp.Or(age, stock.DefaultMaxAge)
	// Looking first keeps the caller from waiting for a load, where nothing changes.
	isSame, err := value[bool](ctx, c, `SELECT EXISTS (SELECT FROM catalog.suppliers WHERE name = $1 AND max_stock_age = $2)`, supplier, age)
	if err = cmp.Or(CheckName(supplier), err); err != nil || isSame {
		return err
	}
	return c.inTx(ctx, func(c *Catalog) error {
		err := c.exec(ctx, `INSERT INTO catalog.suppliers (name, max_stock_age) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET max_stock_age = $2`, supplier, age)
		if err != nil {
			return err
		}
		return c.announce(ctx, Change{AllStock: true})
	})
}

// HasStockExpiredSince reports whether some supplier's stock has become too old between a time and now.
// No transaction announces that, so whoever sells it must ask.
func (c *Catalog) HasStockExpiredSince(ctx context.Context, since time.Time) (bool, error) {
	return value[bool](ctx, c, `SELECT EXISTS (SELECT FROM catalog.suppliers WHERE stock_as_of + max_stock_age BETWEEN $1 AND now())`, since)
}
