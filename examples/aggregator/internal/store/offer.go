package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

// rowColumns are the columns of offers that hold a feed.Row, in the order of stagedValues and rowScanner.
const rowColumns = `cost_micros, list_micros, core_micros, pack, supplier, sku, stock, cost_currency, list_currency,
	core_currency, brand, mpn, title, gtins, repaired, condition, url, extra, terms, warehouses, other_sku`

// qualified puts a table's name before each of a list of columns.
func qualified(table, columns string) string {
	return table + "." + strings.Join(strings.Fields(columns), " "+table+".")
}

func stagedValues(r *feed.Row, identity, detail int64) []any {
	return []any{
		identity, detail, r.Cost.Micros, r.List.Micros, r.Core.Micros, int64(r.Pack), r.Supplier, r.SKU, r.Stock.String(),
		r.Cost.Currency, r.List.Currency, r.Core.Currency, r.Brand, r.MPN, r.Title,
		joinBarcodes(r.GTINs), joinBarcodes(r.Repaired), string(r.Condition), r.URL,
		textOrNull(extraJSON(r)), textOrNull(termsJSON(r)), textOrNull(warehousesJSON(r)), textOrNull(r.FormerSKU),
	}
}

func joinBarcodes(codes []gtin.GTIN) string {
	text := make([]byte, 0, 32)
	for i, code := range codes {
		if i > 0 {
			text = append(text, ' ')
		}
		text, _ = code.AppendText(text)
	}
	return string(text)
}

func extraJSON(r *feed.Row) string {
	if len(r.Extra) == 0 {
		return ""
	}
	text, _ := json.Marshal(r.Extra) // strings cannot fail, and keys come sorted
	return string(text)
}

// terms are stored as JSON.
type terms struct {
	MinOrder, Multiple  int
	Breaks              []feed.Break
	Relations           []feed.Relation `json:",omitempty"`
	Discontinued        bool            `json:",omitzero"`
	SecondMPN, OlderSKU string          `json:",omitzero"`
	Unit                feed.Unit       `json:",omitzero"`
	Caveats             feed.Caveats    `json:",omitzero"`
	QuotedPer           int             `json:",omitzero"`
	StepsFromMinimum    bool            `json:",omitzero"`
}

func termsJSON(r *feed.Row) string {
	hasCounts := r.MinOrder+r.Multiple+r.QuotedPer+len(r.Breaks)+len(r.Relations) > 0
	if !hasCounts && !r.Discontinued && r.SecondMPN == "" && r.OlderSKU == "" && r.Unit == "" && r.Caveats == 0 {
		return ""
	}
	text, _ := json.Marshal(terms{ // these types cannot fail
		MinOrder: r.MinOrder, Multiple: r.Multiple, Breaks: r.Breaks, Relations: r.Relations, Discontinued: r.Discontinued,
		SecondMPN: r.SecondMPN, OlderSKU: r.OlderSKU, Unit: r.Unit, Caveats: r.Caveats, QuotedPer: r.QuotedPer, StepsFromMinimum: r.StepsFromMinimum,
	})
	return string(text)
}

func warehousesJSON(r *feed.Row) string {
	if len(r.Warehouses) == 0 {
		return ""
	}
	text, _ := json.Marshal(r.Warehouses) // these types cannot fail
	return string(text)
}

// A rowScanner reads rowColumns.
type rowScanner struct {
	row                               feed.Row
	stock, gtins, repaired, condition string
	extra, terms, warehouses          []byte
	otherSKU                          pgtype.Text
}

func (s *rowScanner) targets() []any {
	r := &s.row
	return []any{
		&r.Cost.Micros, &r.List.Micros, &r.Core.Micros, &r.Pack, &r.Supplier, &r.SKU, &s.stock, &r.Cost.Currency, &r.List.Currency,
		&r.Core.Currency, &r.Brand, &r.MPN, &r.Title, &s.gtins, &s.repaired, &s.condition, &r.URL, &s.extra,
		&s.terms, &s.warehouses, &s.otherSKU,
	}
}

// result returns the row that was last scanned.
func (s *rowScanner) result() (r feed.Row, err error) {
	r = s.row
	r.Condition = feed.Condition(s.condition)
	if r.Stock, err = feed.ParseStock(s.stock); err != nil {
		return r, err
	}
	if r.GTINs, err = splitBarcodes(s.gtins); err != nil {
		return r, err
	}
	r.Repaired, err = splitBarcodes(s.repaired)
	r.FormerSKU = s.otherSKU.String
	if s.extra == nil && s.terms == nil && s.warehouses == nil {
		return r, err
	}
	var rare struct {
		terms
		extra      map[string]string
		warehouses []feed.Warehouse
	}
	err = errors.Join(err, decodeIfAny(s.extra, &rare.extra), decodeIfAny(s.terms, &rare.terms), decodeIfAny(s.warehouses, &rare.warehouses))
	r.Extra, r.Warehouses, r.MinOrder, r.Multiple, r.Breaks = rare.extra, rare.warehouses, rare.MinOrder, rare.Multiple, rare.Breaks
	r.Relations, r.Discontinued, r.SecondMPN = rare.Relations, rare.Discontinued, rare.SecondMPN
	r.OlderSKU, r.Unit, r.Caveats = rare.OlderSKU, rare.Unit, rare.Caveats
	r.QuotedPer, r.StepsFromMinimum = rare.QuotedPer, rare.StepsFromMinimum
	return r, err
}

func decodeIfAny[T any](text []byte, into *T) error {
	if text == nil {
		return nil
	}
	return json.Unmarshal(text, into)
}

func splitBarcodes(text string) (codes []gtin.GTIN, err error) {
	for digits := range strings.FieldsSeq(text) {
		code, err := gtin.Parse(digits)
		if err != nil {
			return nil, err
		}
		codes = append(codes, code)
	}
	return codes, nil
}

// A hasher digests values. Its results are stored: after a change here, each row is rewritten once.
type hasher struct{ buf []byte }

func (h *hasher) text(values ...string) *hasher {
	for _, s := range values {
		h.buf = append(append(h.buf, s...), 0)
	}
	return h
}

func (h *hasher) numbers(values ...int64) *hasher {
	for _, n := range values {
		h.buf = binary.LittleEndian.AppendUint64(h.buf, uint64(n))
	}
	return h
}

// sum returns the digest, and starts the next.
func (h *hasher) sum() int64 {
	sum := xxhash.Sum64(h.buf)
	h.buf = h.buf[:0]
	return int64(sum)
}

// hashes digests what matching reads of a row but for its price, and the rest but for its stock.
func (h *hasher) hashes(r *feed.Row) (identity, detail int64) {
	h.text(r.Brand, r.MPN, r.Title, string(r.Condition)).numbers(int64(r.Pack), int64(len(r.GTINs)))
	for _, codes := range [...][]gtin.GTIN{r.GTINs, r.Repaired} {
		for _, code := range codes {
			h.numbers(int64(code.Uint64()))
		}
	}
	for _, relation := range r.Relations { // which are among a product's keys
		h.text(string(relation.Kind), relation.Number)
	}
	if r.SecondMPN != "" {
		h.text(r.SecondMPN)
	}
	if r.Unit != "" {
		h.text(string(r.Unit))
	}
	identity = h.sum()
	h.numbers(r.Cost.Micros, r.List.Micros, r.Core.Micros).text(r.Cost.Currency, r.List.Currency, r.Core.Currency, r.URL, extraJSON(r))
	if rare := termsJSON(r) + r.FormerSKU; rare != "" { // other rows keep the digest that they were stored with
		h.text(rare)
	}
	return identity, h.sum()
}
