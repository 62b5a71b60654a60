package report

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
)

// Money has its amount as text, so that no JSON reader rounds it.
type Money struct {
	Amount   string `json:"amount"`
	Currency string `json:"currency"`
}

// A Row is the JSON form of a feed.Row.
type Row struct {
	Supplier     string            `json:"supplier"`
	SKU          string            `json:"sku"`
	Brand        string            `json:"brand"`
	MPN          string            `json:"mpn"`
	SecondMPN    string            `json:"second_mpn,omitzero"`
	Title        string            `json:"title"`
	GTINs        []gtin.GTIN       `json:"gtin,omitempty"`
	Repaired     []gtin.GTIN       `json:"repaired_gtin,omitempty"`
	BackfillGTIN gtin.GTIN         `json:"backfill_gtin,omitzero"`
	BackfillURL  string            `json:"backfill_url,omitzero"`
	Cost         Money             `json:"cost,omitzero"`
	List         Money             `json:"list,omitzero"`
	Core         Money             `json:"core,omitzero"`
	Pack         int               `json:"pack,omitzero"`
	Stock        feed.Stock        `json:"stock,omitzero"`
	Condition    feed.Condition    `json:"condition,omitzero"`
	URL          string            `json:"url,omitzero"`
	Line         int               `json:"line,omitzero"`
	Extra        map[string]string `json:"extra,omitempty"`
	FormerSKU    string            `json:"former_sku,omitzero"`
	MinOrder     int               `json:"min_order,omitzero"`
	Multiple     int               `json:"multiple,omitzero"`
	Breaks       []Break           `json:"breaks,omitempty"`
	Warehouses   []feed.Warehouse  `json:"warehouses,omitempty"`
	Relations    []feed.Relation   `json:"relations,omitempty"`
	Discontinued bool              `json:"discontinued,omitzero"`

	Unit             feed.Unit    `json:"unit,omitzero"`
	Caveats          feed.Caveats `json:"caveats,omitzero"`
	StepsFromMinimum bool         `json:"steps_from_minimum,omitzero"`
}

// A Break is the JSON form of a feed.Break.
type Break struct {
	From int   `json:"from"`
	Cost Money `json:"cost"`
}

// An Offer is the JSON form of a match.Offer.
type Offer struct {
	Row
	Link          match.Tier     `json:"link"`
	Reason        match.Reason   `json:"reason"`
	UnitCost      Money          `json:"unit_cost,omitzero"`
	Margin        Money          `json:"margin,omitzero"`
	MarginPercent float64        `json:"margin_percent,omitzero"`
	Inferred      match.Inferred `json:"inferred,omitzero"`
	// Warning says why the offer may not be what it seems.
	Warning string `json:"warning,omitzero"`
	// Best marks the lowest unit cost that is not out of stock, in each currency and measure.
	Best bool `json:"best,omitzero"`
}

// A Product is the JSON form of a match.Product.
type Product struct {
	ID        string         `json:"product"`
	Tier      match.Tier     `json:"tier"`
	Condition feed.Condition `json:"condition"`
	Brand     string         `json:"brand"`
	MPN       string         `json:"mpn"`
	Title     string         `json:"title"`
	Offers    []Offer        `json:"offers"`
	// FoundBy is set only in the results of a search.
	FoundBy search.Reason `json:"found_by,omitzero"`
}

func moneyOf(m feed.Money) Money {
	if m.IsZero() {
		return Money{}
	}
	return Money{m.Amount(), m.Currency}
}

func (m Money) String() string { return strings.TrimSpace(m.Amount + " " + m.Currency) }

// RowOf converts a row.
func RowOf(r *feed.Row) Row {
	out := Row{
		Supplier: r.Supplier, SKU: r.SKU, FormerSKU: r.FormerSKU, Brand: r.Brand, MPN: r.MPN, SecondMPN: r.SecondMPN, Title: r.Title,
		GTINs: r.GTINs, Repaired: r.Repaired, BackfillGTIN: r.Backfill.GTIN, BackfillURL: r.Backfill.URL,
		Cost: moneyOf(r.Cost), List: moneyOf(r.List), Core: moneyOf(r.Core),
		Pack: r.Pack, MinOrder: r.MinOrder, Multiple: r.Multiple, Stock: r.Stock,
		Condition: r.Condition, URL: r.URL, Line: r.Line, Extra: r.Extra, Discontinued: r.Discontinued,
		Unit: r.Unit, Caveats: r.Caveats, StepsFromMinimum: r.StepsFromMinimum, Relations: r.Relations, Warehouses: r.Warehouses,
	}
	for _, b := range r.Breaks {
		out.Breaks = append(out.Breaks, Break{b.From, moneyOf(b.Cost)})
	}
	return out
}

// ProductOf converts a product, adding the margins and the best offers.
func ProductOf(p *match.Product) Product {
	out := Product{ID: p.ID, Tier: p.Tier, Condition: p.Condition, Brand: p.Brand, MPN: p.MPN, Title: p.Title, Offers: make([]Offer, len(p.Offers))}
	bests := p.Bests()
	for i, margin := range p.Margins() {
		o := &p.Offers[i]
		out.Offers[i] = Offer{
			Row: RowOf(&o.Row), Link: o.Link, Reason: o.Reason, UnitCost: moneyOf(o.UnitCost),
			Margin: moneyOf(margin), MarginPercent: percentOfList(margin, o.UnitCost),
			Inferred: o.Inferred, Warning: warningOf(o),
			Best: slices.Contains(bests, o),
		}
	}
	return out
}

// percentOfList has one decimal.
func percentOfList(margin, cost feed.Money) float64 {
	if margin.IsZero() {
		return 0
	}
	percent := 100 * float64(margin.Micros) / float64(margin.Micros+cost.Micros)
	return math.Round(percent*10) / 10
}

func appendJSON[T Product | Row](dst []byte, value T) []byte {
	buf := bytes.NewBuffer(dst)
	enc := json.NewEncoder(buf)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(value) // a buffer and these types cannot fail
	return buf.Bytes()
}
