package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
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

// mayHaveBrand goes by keys alone. It takes the whole brand, an alias, its start or its words.
func mayHaveBrand(n *normalize.Normalizer, s rules.Split, e match.Entry) bool {
	const shortestStart = 3
	if s.Brand == "" {
		return true
	}
	typed, aliased := normalize.Brand(s.Brand), n.Brand(s.Brand)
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
	return hasWords(e, s.Brand)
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
		fields = append(fields, a.numberReadings(rules.WithCellsRead(a.n, []rules.Split{{Brand: line.Brand, Number: line.MPN}})))
	}
	for _, code := range line.SKUs {
		fields = append(fields, a.skuReading(code))
	}
	if line.Query != "" {
		readings := a.numberReadings(rules.SplitsOf(a.n, line.Query, line.Brand))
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

func (a *asker) numberReadings(splits []rules.Split) (readings []reading) {
	for _, s := range splits {
		wanted := a.n.QueryKeys(s.Number)
		if len(wanted) == 0 {
			continue
		}
		if s.Brand != "" { // which may have prefixes of its own
			wanted = append(wanted, a.n.For("", s.Brand).IndexKeys(s.Number, false)...)
		}
		if s.Number != a.line.Query { // which has a reading as a SKU already
			wanted = append(wanted, keys.SKU(s.Number))
		}
		readings = append(readings, reading{
			keys:    slices.Compact(wanted),
			accepts: func(e match.Entry) bool { return mayHaveBrand(a.n, s, e) },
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
	s := rules.Split{Brand: a.line.Brand, Number: code.SKU}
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
func (a *asker) splits() (splits []rules.Split) {
	for _, text := range []string{a.line.MPN, a.line.Query} {
		if text != "" {
			splits = append(splits, rules.SplitsOf(a.n, text, a.line.Brand)...)
		}
	}
	return splits
}
