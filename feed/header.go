package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The fields by index, as the hot path holds them.
const (
	iSKU = iota
	iBrand
	iMPN
	iGTIN
	iTitle
	iCost
	iList
	iCore
	iCurrency
	iPack
	iStock
	iCondition
	iURL
	fieldCount
)

var fields = [fieldCount]Field{FieldSKU, FieldBrand, FieldMPN, FieldGTIN, FieldTitle, FieldCost, FieldList,
	FieldCore, FieldCurrency, FieldPack, FieldStock, FieldCondition, FieldURL}

// usualNames are folded headers, the most telling first. "price" is the list price only
// where another column is the cost.
var usualNames = [fieldCount][]string{
	iSKU: strings.Fields(`sku variantsku suppliersku vendorsku itemsku productsku supplierpartno vendorpartno
		supplierarticleid supplieraid itemno itemid itemcode stockcode stockno productcode productid artikelnummer artnr id`),
	iBrand: strings.Fields(`brand brandname brandlabel manufacturer manufacturername mfr mfg mfrname marke hersteller
		marque marca бренд брэнд производитель brands brandid brandaaiaid`),
	iMPN: strings.Fields(`mpn manufacturerpartno mfrpartno mfgpartno mfrpn mfgpn mfrno mfgno manufacturerarticleid
		manufacturersku googleshoppingmpn partno pn articleno herstellernummer teilenummer артикул modelno`),
	iGTIN: strings.Fields(`gtin gtins upc ean barcode barcodes variantbarcode upccode eancode upca ean13 ean8 gtin8 gtin12
		gtin13 gtin14 upcean eanupc upcno itemlevelgtin штрихкод`),
	iTitle: strings.Fields(`title productname producttitle description itemdescription productdescription partdescription
		shortdescription descriptionshort desc name itemname bezeichnung beschreibung наименование product`),
	iCost: strings.Fields(`cost unitcost costprice yourcost yourprice netcost netprice dealercost dealerprice wholesaleprice
		wholesale tradeprice variantprice price unitprice preis prix precio цена`),
	iList: strings.Fields(`list listprice msrp rrp srp retail retailprice unitretail variantcompareatprice compareatprice
		uvp listenpreis price`),
	iCore:     strings.Fields(`core corecharge corecost coreprice coredeposit`),
	iCurrency: strings.Fields(`currency currencycode pricecurrency währung`),
	iPack:     strings.Fields(`pack packqty packquantity packsize unitsperpack multipack`),
	iStock: strings.Fields(`qtyavailable quantityavailable availableqty qtyonhand quantityonhand onhand qoh stockqty
		stockquantity variantinventoryqty inventoryquantity qty quantity stock inventory stocklevel available instock
		availability stockstatus bestand lagerbestand колво количество остаток`),
	iCondition: strings.Fields(`condition itemcondition googleshoppingcondition zustand`),
	iURL:       strings.Fields(`url producturl link productlink productpage`),
}

// foldName keeps only letters and digits, in lower case.
func foldName(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// foldHeader folds a column name, and takes off a final currency as in "Price (EUR)".
func foldHeader(header, expected string) (name, currency string) {
	header = strings.TrimSpace(header)
	if at := strings.LastIndexAny(strings.TrimRight(header, ")]"), " ([_,"); at > 0 {
		if code, ok := currencyOf(strings.Trim(header[at+1:], "()[]"), expected); ok {
			header, currency = header[:at], code
		}
	}
	name = foldName(strings.ReplaceAll(header, "#", "no"))
	for _, number := range []string{"number", "num", "nbr"} {
		if stem, ok := strings.CutSuffix(name, number); ok {
			return stem + "no", currency
		}
	}
	return name, currency
}

// A layout says which columns fill each field.
type layout struct {
	names    []string
	columns  [fieldCount][]int // best first; brand and barcode use more than one
	first    [fieldCount]int   // or -1
	currency [fieldCount]string
	twins    [][3]int // field, its column, and another column of the same name
	extra    []int
	named    int // fields found by name
	shopify  *shopify
}

// newLayout reads a header. It returns a layout even with an error, for scoring.
func newLayout(header []string, cfg *Config) (*layout, error) {
	l := &layout{names: make([]string, len(header))}
	folded, currencies := make([]string, len(header)), make([]string, len(header))
	for i, h := range header {
		l.names[i] = strings.Clone(trim(h))
		folded[i], currencies[i] = foldHeader(h, cfg.Currency)
	}
	taken := make([]bool, len(header))
	settled, err := l.applyMapping(cfg, taken)
	l.shopify = newShopify(folded)
	for f, names := range usualNames {
		if settled[f] {
			continue
		}
		if f == iBrand && l.shopify != nil {
			names = []string{"vendor"}
		}
		for _, name := range names {
			for i := range folded {
				if folded[i] == name && (!taken[i] || f == iSKU) && (len(l.columns[f]) == 0 || f == iGTIN || f == iBrand) {
					l.columns[f], taken[i] = append(l.columns[f], i), true
				}
			}
		}
		l.named += min(len(l.columns[f]), 1)
	}
	for f, columns := range l.columns {
		l.first[f] = -1
		if len(columns) == 0 {
			continue
		}
		c := columns[0]
		l.first[f], l.currency[f] = c, currencies[c]
		for i := c + 1; i < len(header) && f != iGTIN && position(cfg.Columns[fields[f]]) == 0; i++ {
			if l.names[i] != "" && strings.EqualFold(l.names[i], l.names[c]) && (!taken[i] || f == iBrand) {
				l.twins, taken[i] = append(l.twins, [3]int{f, c, i}), true
			}
		}
	}
	for i, used := range taken {
		if !used && l.names[i] != "" && cfg.KeepExtra {
			l.extra = append(l.extra, i)
		}
	}
	if err == nil && l.first[iSKU] < 0 && l.first[iMPN] < 0 && l.first[iGTIN] < 0 {
		err = fmt.Errorf("%w: no column is a SKU, part number or barcode among %.300q; name one in the columns setting",
			ErrHeader, strings.Join(l.names, ", "))
	}
	return l, err
}

// applyMapping gives the configured columns to their fields.
func (l *layout) applyMapping(cfg *Config, taken []bool) (settled [fieldCount]bool, err error) {
	for f, field := range fields {
		want, required := cfg.Columns[field]
		if !required {
			var given bool
			if want, given = cfg.Names[field]; !given {
				continue
			}
		}
		if want == "-" || want == "" {
			settled[f] = true
			continue
		}
		i := l.find(want)
		switch {
		case i >= 0:
			l.named++
		case position(want) > 0 && position(want) <= len(l.names):
			i = position(want) - 1
		case required:
			err = cmp.Or(err, fmt.Errorf("%w: %q, for %s, is not among %.300q", ErrColumn, want, field, strings.Join(l.names, ", ")))
			continue
		default:
			continue
		}
		l.columns[f], taken[i], settled[f] = []int{i}, true, true
	}
	return settled, err
}

// find returns the column with a header, as written if possible, or -1.
func (l *layout) find(header string) int {
	if i := slices.Index(l.names, header); i >= 0 || position(header) > 0 || foldName(header) == "" {
		return i
	}
	return slices.IndexFunc(l.names, func(name string) bool { return foldName(name) == foldName(header) })
}

// position reads "#3" or "3". It returns 0 for anything else.
func position(s string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(s, "#"))
	return max(n, 0)
}

// headerScore prefers the record that names most fields, and failing that the widest.
func (c *Config) headerScore(cells []string) int {
	if l, _ := newLayout(cells, c); l.named > 0 {
		return maxColumns + l.named
	}
	return len(cells)
}
