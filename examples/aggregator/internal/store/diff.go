package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
)

// A diff compares a file with its supplier's stored offers here, so that only changes go to the server.
type diff struct {
	Feed
	supplier supplierState
	offers   map[string]*offerState // by stored SKU
	names    map[string]string      // the stored SKU for each offer's other one
	byCase   map[string]string      // the stored SKU for each upper-case form, or "" if several share it

	reading Reading
	hasher  hasher
	counter stock.ShapeCounter
	late    map[string]*feed.Row // rows that are judged after the reading: an update's, and those of repeated SKUs
	repeats []match.Repeat
}

// An offerState is what is stored of an offer, and what the file makes of it.
type offerState struct {
	identity, detail int64
	warehouses       int64 // a digest
	cost, nextCost   feed.Money
	minOrder         int
	stock, nextStock stock.Offer
	isStored         bool

	word           stock.Word
	said           int64 // digest of its row in the file
	nextWarehouses string
	staged         bool      // its whole row is to be written
	rematch        bool      // what it is may have changed
	row            *feed.Row // if that is so, and it was listed
	repriced       bool      // its price has changed by enough for matching to see
}

func newDiff(ctx context.Context, tx pgx.Tx, f Feed) (d *diff, err error) {
	d = &diff{Feed: f, names: map[string]string{}, late: map[string]*feed.Row{}}
	if d.supplier, err = readSupplier(ctx, tx, f.Supplier); err != nil {
		return nil, err
	}
	d.offers = make(map[string]*offerState, d.supplier.offers)
	return d, d.readOffers(ctx, tx)
}

// readOffers reads the stored offers, and keeps what is known of the file's.
func (d *diff) readOffers(ctx context.Context, tx pgx.Tx) error {
	var sku string
	var stored offerState
	var otherSKU, warehouses pgtype.Text
	var scanner stockScanner
	rows, _ := tx.Query(ctx, `SELECT sku, other_sku, identity_hash, detail_hash, cost_micros, cost_currency,
			coalesce((terms ->> 'MinOrder')::bigint, 0), warehouses, `+stockColumns+`
		FROM offers WHERE supplier = $1`, d.Supplier)
	targets := []any{&sku, &otherSKU, &stored.identity, &stored.detail, &stored.cost.Micros, &stored.cost.Currency, &stored.minOrder, &warehouses}
	_, err := pgx.ForEachRow(rows, append(targets, scanner.targets()...), func() (err error) {
		o := d.offers[sku]
		if o == nil {
			o = &offerState{identity: stored.identity, detail: stored.detail, cost: stored.cost, nextCost: stored.cost, minOrder: stored.minOrder}
			d.offers[sku] = o
		}
		if otherSKU.Valid {
			d.names[otherSKU.String] = sku
		}
		o.isStored, o.warehouses = true, d.hasher.text(warehouses.String).sum()
		o.stock, err = scanner.result(d.supplier.olderOffer)
		return err
	})
	return err
}

// find returns a row's offer. An offer keeps the SKU that it was first stored under, since listings and decisions use it.
func (d *diff) find(row *feed.Row) *offerState {
	if o := d.offers[row.SKU]; o != nil && (o.stock.Listed || !o.isStored || d.Kind == Full && row.FormerSKU == "") {
		return o
	}
	if sku := d.storedName(row); sku != "" {
		others := slices.DeleteFunc(row.FormerSKUs(), func(former string) bool { return former == sku })
		row.SKU, row.FormerSKU, row.OlderSKU = sku, row.SKU, cmp.Or(others...)
	}
	if d.offers[row.SKU] == nil {
		d.offers[strings.Clone(row.SKU)] = &offerState{warehouses: d.hasher.text("").sum()}
	}
	return d.offers[row.SKU]
}

func (d *diff) storedName(row *feed.Row) string {
	if sku := d.names[row.SKU]; sku != "" {
		return sku
	}
	for _, former := range row.FormerSKUs() {
		sku := cmp.Or(d.names[former], former)
		if o := d.offers[sku]; o != nil && o.isStored && (!o.word.Named || d.Kind == StockOnly) {
			return sku
		}
	}
	if d.Kind == Full {
		return ""
	}
	if d.byCase == nil {
		d.byCase = map[string]string{}
		for sku, o := range d.offers {
			if _, shared := d.byCase[strings.ToUpper(sku)]; o.stock.Listed && shared {
				d.byCase[strings.ToUpper(sku)] = ""
			} else if o.stock.Listed {
				d.byCase[strings.ToUpper(sku)] = sku
			}
		}
	}
	return d.byCase[strings.ToUpper(row.SKU)]
}

// read goes through the file, and stages the changed rows of a full feed if c is not nil.
func (d *diff) read(c copier, onProblem func(feed.Problem)) (err error) {
	d.reading, err = d.Read(func(row *feed.Row, isUpdate bool) error {
		o := d.find(row)
		d.counter.Add(row)
		identity, detail := d.hasher.hashes(row)
		said := d.hasher.text(row.SKU).numbers(identity, detail, int64(row.Stock.Level), int64(row.Stock.Count)).sum()
		d.digest += said
		switch {
		case d.Kind == StockOnly:
			d.takeStock(o, row)
		case o.word.Named && said != o.said && !isUpdate:
			d.late[strings.Clone(row.SKU)] = nil
		case isUpdate:
			o.word.Named, d.late[row.SKU] = true, new(*row)
		case !o.word.Named:
			o.said = said
			return d.judge(c, o, row, identity, detail)
		}
		return nil
	}, onProblem)
	for _, sku := range d.reading.Deleted {
		for _, name := range []string{sku, d.names[sku]} {
			if o := d.offers[name]; o != nil && !o.word.Named {
				o.word.Withdrawn = true
				d.digest += d.hasher.text(name).sum()
			}
		}
	}
	return err
}

// takeStock keeps the lowest of a stock file's words for one offer.
func (d *diff) takeStock(o *offerState, row *feed.Row) {
	if !o.word.Named || row.Stock.Compare(o.word.Stock) < 0 {
		o.word, o.nextWarehouses = stock.Word{Named: true, Stock: row.Stock}, warehousesJSON(row)
	}
}

// chooseAmongRepeats reads the file again for the SKUs that have differing rows.
func (d *diff) chooseAmongRepeats() error {
	const mostReported = 1000
	_, err := d.Read(func(row *feed.Row, _ bool) error {
		d.find(row)
		kept, isRepeated := d.late[row.SKU]
		if !isRepeated {
			return nil
		}
		better, worse := new(*row), kept
		if kept != nil && match.CompareRepeats(*row, *kept) >= 0 {
			better, worse = kept, row
		}
		if d.late[row.SKU] = better; worse != nil && len(d.repeats) < mostReported {
			d.repeats = append(d.repeats, match.RepeatOf(*better, *worse))
		}
		return nil
	}, func(feed.Problem) {})
	return err
}

// completeUpdate gives an update's rows the stored values that they leave out.
func (d *diff) completeUpdate(ctx context.Context, tx pgx.Tx) error {
	for stored, err := range offerRows(ctx, tx, `WHERE supplier = $1 AND listed AND sku = ANY($2)`, d.Supplier, slices.Collect(maps.Keys(d.late))) {
		if err != nil {
			return err
		}
		stored.Stock, stored.Warehouses = feed.Stock{}, nil // the stock rule deals with those
		*d.late[stored.SKU] = stored.Updated(*d.late[stored.SKU])
	}
	return nil
}

func (d *diff) judgeLate(c copier) (err error) {
	for sku, row := range d.late {
		identity, detail := d.hasher.hashes(row)
		err = errors.Join(err, d.judge(c, d.offers[sku], row, identity, detail))
	}
	return err
}

func (d *diff) judge(c copier, o *offerState, row *feed.Row, identity, detail int64) error {
	o.word, o.nextWarehouses = stock.Word{Named: true, Stock: row.Stock}, warehousesJSON(row)
	o.nextCost = row.Cost
	o.rematch = !o.stock.Listed || identity != o.identity
	o.repriced = detail != o.detail && !match.Alike(feed.Row{Cost: o.cost, MinOrder: o.minOrder}, feed.Row{Cost: row.Cost, MinOrder: row.MinOrder})
	if o.row = nil; o.rematch && o.stock.Listed {
		o.row = new(*row)
	}
	if o.staged = o.rematch || detail != o.detail; !o.staged || c == nil {
		return nil
	}
	return c(stagedValues(row, identity, detail)...)
}
