package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/normalize"
)

// A reading is one thing that a query may mean.
type reading struct {
	reason Reason
	keys   []string
	all    bool
	// accepts sifts what the keys find, or is nil. In a reading with a judge, it only says which to judge first.
	accepts func(match.Entry) bool
	// judge is nil where the keys are enough. An exact reading has one, since keys ignore too much to buy by.
	judge func(*match.Product, match.Entry) verdict
}

// A split is a number, and perhaps a brand.
type split struct {
	brand, number string
	// nextWord is the word of the brand that was typed beside the number. It is blank for a brand that has a field of its own.
	nextWord string
}

// splitsOf returns a query whole, and with each run of words at either end taken for a brand.
// brand is one that is known from elsewhere, or blank.
func splitsOf(n *normalize.Normalizer, query, brand string) []split {
	const mostBrandWords = 8
	words := strings.Fields(strings.ReplaceAll(query, ", ", " "))
	splits := []split{{brand: brand, number: query}}
	for count := 1; count < len(words) && count <= mostBrandWords; count++ {
		rest := len(words) - count
		splits = append(splits,
			split{strings.Join(words[:count], " "), strings.Join(words[count:], " "), words[count-1]},
			split{strings.Join(words[rest:], " "), strings.Join(words[:rest], " "), words[rest]})
	}
	return withCellsRead(n, splits)
}

// withCellsRead adds each number without a label such as P/N, or its own brand, before it.
func withCellsRead(n *normalize.Normalizer, splits []split) []split {
	for _, s := range splits {
		if number := n.For("", s.brand).ReadCell(s.number).Number; number != s.number {
			splits = append(splits, split{s.brand, number, s.nextWord})
		}
	}
	return splits
}

// mayHaveBrand goes by keys alone. It takes the whole brand, an alias, its start or its words.
func (s split) mayHaveBrand(n *normalize.Normalizer, e match.Entry) bool {
	const shortestStart = 3
	if s.brand == "" {
		return true
	}
	typed, aliased := normalize.Brand(s.brand), n.Brand(s.brand)
	first, _ := slices.BinarySearch(e.Keys, keys.BrandKind)
	for _, key := range e.Keys[first:] {
		brand, isBrand := strings.CutPrefix(key, keys.BrandKind)
		if !isBrand {
			break
		}
		if brand == typed || brand == aliased || len(typed) >= shortestStart && strings.HasPrefix(brand, typed) {
			return true
		}
	}
	return hasWords(e, s.brand)
}

// hasWords reports whether a product's brands and titles have every word of a text.
func hasWords(e match.Entry, text string) bool {
	words := keys.AppendWords(nil, text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		_, found := slices.BinarySearch(e.Keys, word)
		return !found
	})
}

// withScan returns a line with what a scan in its Query or Barcode says, in the fields that are blank.
func withScan(line feed.OrderLine) feed.OrderLine {
	for _, text := range []*string{&line.Query, &line.Barcode} {
		scan, err := gtin.ParseScan(*text)
		if err != nil {
			continue
		}
		if mayBeNumber := keys.Written(*text) == *text; !mayBeNumber || text == &line.Barcode {
			*text = ""
		}
		line.Query, line.Barcode = cmp.Or(line.Query, scan.Text), cmp.Or(line.Barcode, scan.GTIN.String())
		line.Brand, line.MPN = cmp.Or(line.Brand, scan.Brand), cmp.Or(line.MPN, scan.MPN)
		if scan.SKU != "" {
			line.SKUs = append(slices.Clip(line.SKUs), feed.OrderSKU{SKU: scan.SKU})
		}
	}
	return line
}

// An asker makes the exact readings of one line.
type asker struct {
	n    *normalize.Normalizer
	line feed.OrderLine
}

// fields returns the readings of each field that the line has, in the order in which they are tried.
func (a *asker) fields() (fields [][]reading) {
	line := &a.line
	if line.MPN != "" {
		fields = append(fields, a.numberReadings(withCellsRead(a.n, []split{{brand: line.Brand, number: line.MPN}})))
	}
	for _, code := range line.SKUs {
		fields = append(fields, a.skuReading(code))
	}
	if line.Query != "" {
		readings := a.numberReadings(splitsOf(a.n, line.Query, line.Brand))
		fields = append(fields, slices.Concat(readings, a.barcodeReading(line.Query), a.skuReading(feed.OrderSKU{SKU: line.Query})))
	}
	fields = append(fields, a.barcodeReading(line.Barcode))
	if line.MPN == "" && line.Query == "" { // a supplier's SKU is often the maker's number
		for _, code := range line.SKUs {
			fields = append(fields, a.skuAsNumber(code))
		}
	}
	return fields
}

func (a *asker) numberReadings(splits []split) (readings []reading) {
	for _, s := range splits {
		wanted := a.n.QueryKeys(s.number)
		if len(wanted) == 0 {
			continue
		}
		if s.brand != "" { // which may have prefixes of its own
			wanted = append(wanted, a.n.For("", s.brand).IndexKeys(s.number, false)...)
		}
		if s.number != a.line.Query { // which has a reading as a SKU already
			wanted = append(wanted, keys.SKU(s.number))
		}
		readings = append(readings, reading{
			keys:    slices.Compact(wanted),
			accepts: func(e match.Entry) bool { return s.mayHaveBrand(a.n, e) },
			judge:   func(p *match.Product, e match.Entry) verdict { return a.judgeNumber(s, p, e) },
		})
	}
	return readings
}

func (a *asker) skuReading(code feed.OrderSKU) []reading {
	if keys.SKU(code.SKU) == keys.SKU("") {
		return nil
	}
	judge := func(p *match.Product, e match.Entry) verdict { return a.judgeSKU(code, p, e) }
	return []reading{{keys: []string{keys.SKU(code.SKU)}, judge: judge}}
}

func (a *asker) skuAsNumber(code feed.OrderSKU) []reading {
	s := split{brand: a.line.Brand, number: code.SKU}
	judge := func(p *match.Product, e match.Entry) verdict { return a.judgeSKUAsNumber(s, p, e) }
	return []reading{{keys: a.n.QueryKeys(code.SKU), judge: judge}}
}

func (a *asker) barcodeReading(text string) []reading {
	code, _, err := gtin.Repair(text)
	if err != nil {
		return nil
	}
	judge := func(p *match.Product, _ match.Entry) verdict { return a.judgeBarcode(code, p) }
	return []reading{{keys: []string{string(keys.AppendBarcode(nil, code))}, judge: judge}}
}

// splits returns all that may be the line's number.
func (a *asker) splits() (splits []split) {
	for _, text := range []string{a.line.MPN, a.line.Query} {
		if text != "" {
			splits = append(splits, splitsOf(a.n, text, a.line.Brand)...)
		}
	}
	return splits
}
