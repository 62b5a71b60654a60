// Package markets makes up markets whose right answer is known, for tests. Each seller has habits
// of its own: where it keeps the maker's number, where the brand, and in what currency it sells.
package markets

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
)

// A Market is rows, and which part each offers.
type Market struct {
	Sellers []Seller
	Rows    []feed.Row
	Parts   map[match.Ref]int
}

// A Shape says what market to make.
type Shape struct {
	Seed            uint64
	Sellers, Makers int
	// Disjoint gives each maker to one seller only.
	Disjoint bool
	// Barcoded is the share of rows that have their barcode.
	Barcoded float64
}

// A Seller has one habit of each kind.
type Seller struct {
	Name, Number, Brand string
	Currency            string

	markup       float64
	firstSerial  int
	dropsHyphens bool
	code         string
	makerCodes   map[string]string
}

// The words in braces stand for the maker's number, the seller's serial number, its code for itself, and its code for the maker.
var numberHabits = []string{
	"mpn={number}", "mpn={maker}{number}", "mpn={seller}{number}", "mpn={number}-{seller}", "mpn={number}-{maker}",
	"sku={number}", "sku={maker}{number}", "sku={seller}{number}", "sku={number}-{seller}", "sku={number}-{maker}",
	"sku={maker}{number} mpn={number}", "sku={number} mpn={serial}", "second={number} mpn={serial}", "second={number}",
	"title={number}", "title={number} mpn={serial}",
}

type part struct {
	id                   int
	brand, number, title string
	price                float64
}

// New returns the same market for the same shape.
func New(shape Shape) Market {
	r := rand.New(rand.NewPCG(shape.Seed, 1))
	m := Market{Parts: map[match.Ref]int{}}
	for i := range shape.Sellers {
		m.Sellers = append(m.Sellers, newSeller(r, i))
	}
	for maker := range shape.Makers {
		parts := newMaker(r, maker)
		for i := range m.Sellers {
			if carries := r.Float64() < 0.75; shape.Disjoint && maker%shape.Sellers != i || !shape.Disjoint && !carries {
				continue
			}
			for _, p := range parts {
				if r.Float64() < 0.7 {
					m.add(m.Sellers[i].offer(r, p, len(m.Rows)), p, r.Float64() < shape.Barcoded)
				}
			}
		}
	}
	return m
}

func (m *Market) add(row feed.Row, p part, isBarcoded bool) {
	if _, isListed := m.Parts[match.RefOf(&row)]; isListed {
		return
	}
	if isBarcoded {
		body := fmt.Sprint(400_902_600_000 + p.id)
		check, _ := gtin.CheckDigit(body) // it is all digits
		row.GTINs = []gtin.GTIN{gtin.MustParse(fmt.Sprint(body, check))}
	}
	m.Rows = append(m.Rows, row)
	m.Parts[match.RefOf(&row)] = p.id
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func letters(r *rand.Rand, n int) (text string) {
	for range n {
		text += string(pick(r, []rune("BCDEFGHJKLMNPSTUVWZ")...))
	}
	return text
}

func newSeller(r *rand.Rand, i int) Seller {
	s := Seller{
		Name: fmt.Sprint("seller", i), Number: pick(r, numberHabits...), Brand: pick(r, "column", "column", "title", "nowhere"),
		Currency: "USD", markup: 0.85 + 0.3*r.Float64(), dropsHyphens: r.IntN(3) == 0, code: letters(r, 2+r.IntN(2)), makerCodes: map[string]string{},
	}
	s.firstSerial = pick(r, 1, 1000, 100_000, 10_000_000) * (1 + r.IntN(9))
	if r.IntN(4) == 0 {
		s.Currency, s.markup = "CZK", 23*s.markup
	}
	if i == 0 { // somebody must name the makers
		s.Brand = "column"
	}
	return s
}

func newMaker(r *rand.Rand, maker int) (parts []part) {
	const mostParts = 1000
	brand := pick(r, strings.Fields("Al Bor Cal Dun El Fal Gar Hol Ix Jor Kel Lum Mar Nor Os Pol Quin Ros Sil Tor")...) +
		string(rune('a'+maker%26)) + string(rune('a'+maker/26)) + pick(r, "ex", "ano", "tek", "ford", "ica", "ium")
	series := []string{letters(r, 2), letters(r, 2), letters(r, 1)}
	next := pick(r, 1000, 10_000, 100_000)*(1+r.IntN(8)) + r.IntN(500)
	scheme, stride := r.IntN(5), pick(r, 1, 3, 10, 40)
	goods := strings.Fields("valve pump bearing sensor switch relay nozzle hinge cutter lamp belt clamp drill gauge hose motor")
	kinds := strings.Fields("brass steel nylon compact heavy inline rotary sealed angled dual slim outdoor")
	for i := range pick(r, 12, 40, 80, 200) {
		next += 1 + r.IntN(stride)
		number := [...]string{
			fmt.Sprint(next), fmt.Sprint(pick(r, series...), next), fmt.Sprintf("%d-%03d", next/100, next%100),
			fmt.Sprint(series[0], "-", next, pick(r, "", "B", "SS")), fmt.Sprint(letters(r, 3), next, letters(r, 2)),
		}[scheme]
		title := pick(r, kinds...) + " " + pick(r, goods...)
		parts = append(parts, part{maker*mostParts + i, brand, number, title, 3 * (1 + 60*r.Float64()*r.Float64())})
	}
	return parts
}

func (s *Seller) offer(r *rand.Rand, p part, serial int) feed.Row {
	if s.makerCodes[p.brand] == "" {
		s.makerCodes[p.brand] = strings.ToUpper(p.brand[:1]) + letters(r, 2)
	}
	number := p.number
	if s.dropsHyphens {
		number = strings.ReplaceAll(number, "-", "")
	}
	own := fmt.Sprint(s.firstSerial + serial)
	fill := strings.NewReplacer("{number}", number, "{serial}", own, "{seller}", s.code, "{maker}", s.makerCodes[p.brand])
	const micros = 1e6
	row := feed.Row{
		Supplier: s.Name, SKU: own, Title: p.title + pick(r, "", "", " assembly", " unit"),
		Cost: feed.Money{Micros: int64(p.price * s.markup * (0.92 + 0.16*r.Float64()) * micros), Currency: s.Currency},
	}
	for habit := range strings.FieldsSeq(s.Number) {
		switch place, text, _ := strings.Cut(fill.Replace(habit), "="); place {
		case "mpn":
			row.MPN = text
		case "sku":
			row.SKU = text
		case "second":
			row.SecondMPN = text
		case "title":
			row.Title += " " + text
		}
	}
	switch s.Brand {
	case "column":
		row.Brand = p.brand
	case "title":
		row.Title = p.brand + " " + row.Title
	}
	return row
}

// A Score counts pairs of different sellers' offers.
type Score struct{ Right, Wrong, Missed int }

// Score sets a catalog of the market's rows beside the right answer.
func (m Market) Score(catalog *match.Catalog) (s Score) {
	offers := map[int]int{}
	for _, id := range m.Parts {
		s.Missed += offers[id]
		offers[id]++
	}
	for p := range catalog.Products() {
		for i, a := range p.Offers {
			for _, b := range p.Offers[:i] {
				if m.Parts[match.RefOf(&a.Row)] == m.Parts[match.RefOf(&b.Row)] {
					s.Right++
					s.Missed--
				} else if a.Supplier != b.Supplier {
					s.Wrong++
				}
			}
		}
	}
	return s
}

// Precision is the share of the merged pairs that are right.
func (s Score) Precision() float64 { return float64(s.Right) / float64(s.Right+s.Wrong) }

// Recall is the share of the right pairs that are merged.
func (s Score) Recall() float64 { return float64(s.Right) / float64(s.Right+s.Missed) }
