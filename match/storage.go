package match

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// Millions of rows are held without pointers, so that the garbage collector need not scan them:
// what matching reads again and again is in a row, and the rest is in a record.

const chunkBits = 12

// A row is an offer's matching state. Rows are sorted by supplier and SKU, which makes a row's
// index, and so every tie-break, a matter of content alone.
type row struct {
	ref       uint32 // chunk and place of its record
	source    uint32 // with the brand that matching gave it
	family    uint32 // hash of the coarsest form of its number
	spelling  uint32 // hash of its number as written, or 0; only for Stats
	flags     flags
	condition condition
	link      link
}

type flags uint16

const (
	numbered        flags = 1 << iota
	lettered              // its number ends in a bare marker letter
	letterCounts          // and that letter means remanufactured
	stated                // its condition is the supplier's word
	barcoded              // it has a good barcode
	severalBarcodes       // or more than one
	caseOnly              // it has only case codes, and no pack
	unsizedCase           // and its product has other rows
	looseChain            // see markLooseChains
	brandless             // it links by number under Options.Brandless
	coded                 // a line code comes off its number
	treeBarcoded          // on a root: some row of its tree is barcoded
)

type condition uint8

const (
	isNew condition = iota
	isReman
	isUsed
)

var conditions = [...]feed.Condition{feed.New, feed.Reman, feed.Used}

// A source is what many rows share.
type source struct {
	supplierName string
	brandName    string
	currency     string
	condition    feed.Condition

	supplierKey  string // what tells suppliers apart
	supplierHash uint64
	scope        normalize.Scope
	placeholder  bool // brandName is that of an unnamed line
	supplier     uint32
	brand        uint32 // 0 for none
	id           uint32
}

type chunk struct {
	records []record
	text    string
	extras  []extra
	sources []*source

	// What analyse found, until orderRows has used it.
	rows    []row
	ordered bool // one supplier's, in strictly rising order of SKU
	junk    JunkBarcodes
}

type record struct {
	cost, list int64 // in the source's currency, or noPrice
	barcode    [1]gtin.GTIN
	text       uint32 // where its SKU, number, URL and title start
	source     uint32
	extra      uint32 // index plus one
	line       uint32
	stock      int32
	pack       int32

	skuLen, mpnLen, urlLen uint16
	level                  feed.Level
}

const noPrice = -1 << 63

// extra is what few rows have.
type extra struct {
	gtins, repaired []gtin.GTIN
	backfill        feed.Backfill
	list, core      feed.Money
	columns         map[string]string

	formerSKU          string
	minOrder, multiple int
	breaks             []feed.Break
	warehouses         []feed.Warehouse
}

func (c *chunk) sku(r *record) string { return c.text[r.text : r.text+uint32(r.skuLen)] }

func (c *chunk) mpn(r *record) string {
	start := r.text + uint32(r.skuLen)
	return c.text[start : start+uint32(r.mpnLen)]
}

func (c *chunk) title(i uint32) string {
	r, end := &c.records[i], uint32(len(c.text))
	if int(i+1) < len(c.records) {
		end = c.records[i+1].text
	}
	return c.text[r.text+uint32(r.skuLen)+uint32(r.mpnLen)+uint32(r.urlLen) : end]
}

// read restores the row as it was given.
func (c *chunk) read(i uint32, out *feed.Row) {
	r := &c.records[i]
	s := c.sources[r.source]
	url := r.text + uint32(r.skuLen) + uint32(r.mpnLen)
	*out = feed.Row{}
	out.Supplier, out.Brand, out.Condition = s.supplierName, s.brandName, s.condition
	out.SKU, out.MPN, out.Title, out.URL = c.sku(r), c.mpn(r), c.title(i), c.text[url:url+uint32(r.urlLen)]
	out.Pack, out.Line, out.Stock = int(r.pack), int(r.line), feed.Stock{Level: r.level, Count: int(r.stock)}
	if r.cost != noPrice {
		out.Cost = feed.Money{Micros: r.cost, Currency: s.currency}
	}
	if r.list != noPrice {
		out.List = feed.Money{Micros: r.list, Currency: s.currency}
	}
	if !r.barcode[0].IsZero() {
		out.GTINs = r.barcode[:]
	}
	if r.extra != 0 {
		e := &c.extras[r.extra-1]
		out.GTINs, out.Repaired, out.Backfill = e.gtins, e.repaired, e.backfill
		out.List, out.Core, out.Extra = e.list, e.core, e.columns
		out.FormerSKU, out.MinOrder, out.Multiple, out.Breaks, out.Warehouses = e.formerSKU, e.minOrder, e.multiple, e.breaks, e.warehouses
	}
}

// A barcode is a code with the link that it can give at best.
type barcode struct {
	code   gtin.GTIN
	origin link
}

// appendBarcodes appends a record's barcodes, good or not.
func (c *chunk) appendBarcodes(dst []barcode, r *record) []barcode {
	if r.extra == 0 {
		if !r.barcode[0].IsZero() {
			dst = append(dst, barcode{r.barcode[0], byOwnBarcode})
		}
		return dst
	}
	e, start := &c.extras[r.extra-1], len(dst)
	add := func(origin link, codes ...gtin.GTIN) {
	next:
		for _, code := range codes {
			for _, b := range dst[start:] {
				if b.code == code {
					continue next
				}
			}
			if !code.IsZero() && len(dst)-start < maxBarcodes {
				dst = append(dst, barcode{code, origin})
			}
		}
	}
	add(byOwnBarcode, e.gtins...)
	add(byBackfilledBarcode, e.backfill.GTIN)
	add(byRepairedBarcode, e.repaired...)
	return dst
}

// maxBarcodes is how many of one row's barcodes take part in matching.
const maxBarcodes = 64

func (c *Catalog) locate(ref uint32) (*chunk, uint32) {
	return c.chunks[ref>>chunkBits], ref & (1<<chunkBits - 1)
}

func (c *Catalog) record(i uint32) (*chunk, *record) {
	ch, at := c.locate(c.rows[i].ref)
	return ch, &ch.records[at]
}

func (c *Catalog) sourceOf(i uint32) *source  { return c.sources[c.rows[i].source] }
func (c *Catalog) supplierOf(i uint32) uint32 { return c.sourceOf(i).supplier }
func (c *Catalog) brandOf(i uint32) uint32    { return c.sourceOf(i).brand }

func (c *Catalog) skuOf(i uint32) string {
	ch, r := c.record(i)
	return ch.sku(r)
}

func (c *Catalog) mpnOf(i uint32) string {
	ch, r := c.record(i)
	return ch.mpn(r)
}

func (c *Catalog) titleOf(i uint32) string {
	ch, at := c.locate(c.rows[i].ref)
	return ch.title(at)
}

func (c *Catalog) refOf(i uint32) Ref { return Ref{c.sourceOf(i).supplierName, c.skuOf(i)} }

// scopeOf gives the rules for one reading of a row's number.
func (c *Catalog) scopeOf(i uint32, r reading) normalize.Scope {
	if r == asWritten {
		return c.sourceOf(i).scope.AsWritten()
	}
	return c.sourceOf(i).scope
}

// appendNumber appends a row's number at a step, with a final letter that is no marker.
func (c *Catalog) appendNumber(dst []byte, i uint32, step normalize.Step) []byte {
	dst, marker := c.sourceOf(i).scope.AppendForm(dst, c.mpnOf(i), step)
	if marker.Letter != 0 && c.rows[i].flags&letterCounts == 0 {
		dst = append(dst, marker.Letter)
	}
	return dst
}
