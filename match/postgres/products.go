package postgres

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A Product is a match.Product with its offers as they are stored now, and what counts of their stock.
type Product struct {
	match.Product
	Stock map[match.Ref]Sale
}

// OnSale returns the product with each offer's stock as far as it can be trusted. Stock that a supplier never gave stays unknown.
func (p *Product) OnSale() match.Product {
	trusted := p.Product
	trusted.Offers = slices.Clone(p.Offers)
	for i := range trusted.Offers {
		if o := &trusted.Offers[i]; o.Stock.Level != feed.StockUnknown {
			sale := p.Stock[match.RefOf(&o.Row)]
			if o.Stock = sale.OnSale; sale.Stale {
				o.Stale = &match.StaleStock{Stock: sale.whenFresh, AsOf: *sale.AsOf}
			}
		}
	}
	return trusted
}

// engine returns one for reading, under the rules that made the records.
func (c *Catalog) engine(ctx context.Context) (*match.Engine, error) {
	_, opts, err := c.rulesIn(ctx, `catalog.matching`)
	return match.NewEngine(c.newStore(), opts), err
}

// engineWithDecisions is for trying a change out.
func (c *Catalog) engineWithDecisions(ctx context.Context) (*match.Engine, error) {
	_, opts, err := c.rulesIn(ctx, `catalog.matching`)
	if err == nil {
		opts.Decisions, err = c.Decisions(ctx)
	}
	return match.NewEngine(c.newStore(), opts), err
}

// products yields those in a table r of records, by their first supplier and SKU. It reads all from one snapshot.
func (c *Catalog) products(ctx context.Context, from string, args ...any) iter.Seq2[*Product, error] {
	return stream(func(each func(*Product) error) error {
		engine, err := c.engine(ctx)
		if err != nil {
			return err
		}
		var id string
		var data []byte // only beside a product's first offer
		var p *assembly
		flush := func() error {
			if p == nil || len(p.Offers) == 0 { // all its offers have been delisted, or become other parts, since the last match
				return nil
			}
			p.RankOffers()
			return each(&p.Product)
		}
		s := offerScanner{rule: c.rule()}
		err = c.each(ctx, append(s.targets(), &id, &data), func() error {
			if data != nil {
				if err := flush(); err != nil {
					return err
				}
				known, err := engine.Read(match.Record{ID: id, Data: string(data)})
				if err != nil {
					return err
				}
				p = startProduct(engine, known.Product)
			} else if p == nil || p.ID != id {
				return errors.New("a bulk match has replaced the products since this transaction's snapshot")
			}
			o, err := s.result()
			p.add(o)
			return err
		}, `SELECT `+wholeOfferColumns+`, id, CASE WHEN n = 1 THEN data END
			FROM (SELECT id, data, suppliers, skus, suppliers[1] AS first_supplier, skus[1] AS first_sku FROM `+from+` ORDER BY 5, 6 OFFSET 0) r,
			unnest(suppliers, skus) WITH ORDINALITY AS member (named_supplier, named_sku, n),
			LATERAL (SELECT * FROM catalog.offers `+withSuppliers+` WHERE (supplier, sku) = (named_supplier, named_sku) LIMIT 1) o
			ORDER BY first_supplier, first_sku, n`, args...)
		if err != nil {
			return err
		}
		return flush()
	})
}

// An assembly is a Product while its offers are read.
type assembly struct {
	Product
	engine  *match.Engine
	matched match.Product
	byName  map[match.Ref]*match.Offer
}

// startProduct returns one with no offers yet.
func startProduct(engine *match.Engine, matched match.Product) *assembly {
	p := &assembly{Product{matched, map[match.Ref]Sale{}}, engine, matched, make(map[match.Ref]*match.Offer, len(matched.Offers))}
	p.Offers = make([]match.Offer, 0, len(matched.Offers))
	for i := range matched.Offers {
		p.byName[match.RefOf(&matched.Offers[i].Row)] = &matched.Offers[i]
	}
	return p
}

// add gives an offer as it is now the links that it was matched with. One that has changed what it is
// counts for no product until it has been matched again.
func (p *assembly) add(now Offer) {
	matched := p.byName[match.RefOf(&now.Row)]
	if !now.Listed || matched == nil || !p.engine.StillHas(&p.matched, matched, &now.Row) {
		return
	}
	o := *matched
	o.Row, o.Backfill = now.Row, matched.Backfill
	p.Offers, p.Stock[match.RefOf(&o.Row)] = append(p.Offers, o), now.Sale
}

// Products returns those that have some ids, by their first supplier and SKU.
func (c *Catalog) Products(ctx context.Context, ids ...string) (found []*Product, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	err = c.withoutJIT(ctx, func(c *Catalog) error {
		for p, err := range c.products(ctx, namedRecords, storableSet(ids)) {
			if err != nil {
				return err
			}
			found = append(found, p)
		}
		return nil
	})
	return found, err
}

// Product returns the product with an id, or ErrNotFound. For an id that was merged away, ask [Catalog.Successor] first.
func (c *Catalog) Product(ctx context.Context, id string) (*Product, error) {
	found, err := c.Products(ctx, id)
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, fmt.Errorf("product %.40q: %w", id, ErrNotFound)
	}
	return found[0], nil
}

// All yields every product, in the order of [match.Catalog.Products]. It keeps a connection busy until its loop ends.
func (c *Catalog) All(ctx context.Context) iter.Seq2[*Product, error] {
	return c.products(ctx, `catalog.records`)
}

// IDs returns, in order, the first so many ids of products that come after one. A limit of 0 gives all.
func (c *Catalog) IDs(ctx context.Context, after string, limit int) ([]string, error) {
	return pgx.CollectRows(c.query(ctx, `SELECT id FROM catalog.products WHERE id > $1 ORDER BY id LIMIT nullif($2, 0)`, storable(after), limit), pgx.RowTo[string])
}

// Locate is [match.Engine.Locate], as of the last match.
func (c *Catalog) Locate(ctx context.Context, offers ...match.Ref) (map[match.Ref]match.Location, error) {
	if len(offers) == 0 {
		return nil, nil
	}
	engine, err := c.engine(ctx)
	if err != nil {
		return nil, err
	}
	return engine.Locate(ctx, offers...)
}

// Successor returns the id that stands for an earlier one now, after any number of merges. Any other id it returns as it is.
func (c *Catalog) Successor(ctx context.Context, id string) (string, error) {
	engine, err := c.engine(ctx)
	if err != nil {
		return "", err
	}
	return engine.Successor(ctx, id)
}

// A History is all that is known of an id, as of the last match.
type History struct {
	match.History
	// EndedAt is nil while the id has a product.
	EndedAt *time.Time
}

// History returns that of an id, or ErrNotFound.
func (c *Catalog) History(ctx context.Context, id string) (h History, err error) {
	engine, err := c.engine(ctx)
	if err != nil {
		return h, err
	}
	var data []byte
	err = c.each(ctx, []any{&data, &h.EndedAt}, func() (err error) {
		h.History, err = engine.Read(match.Record{ID: id, Data: string(data)})
		return err
	}, `SELECT data, ended_at FROM catalog.records WHERE id = $1`, storable(id))
	if err == nil && data == nil {
		err = fmt.Errorf("product %.40q: %w", id, ErrNotFound)
	}
	return h, err
}

// Resolve is [match.Catalog.Resolve] on the products of the last match.
func (c *Catalog) Resolve(ctx context.Context, row feed.Row) (r match.Resolution, err error) {
	engine, err := c.engineWithDecisions(ctx)
	if err == nil {
		r, err = engine.Resolve(ctx, row)
	}
	if err != nil {
		return match.Resolution{}, err
	}
	named := map[string]*match.Product{}
	if r.Product != nil {
		named[r.Product.ID] = r.Product
	}
	for i := range r.Possibilities {
		named[r.Possibilities[i].Product.ID] = &r.Possibilities[i].Product
	}
	stored, err := c.Products(ctx, slices.Collect(maps.Keys(named))...)
	for _, p := range stored {
		*named[p.ID] = p.OnSale()
	}
	return r, err
}
