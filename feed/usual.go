package feed

import (
	"cmp"
	"slices"
	"strings"
)

// usualNames are folded headers that are taken at their word, whatever their columns hold.
// They are frozen, because they also tell which SKU version 1 gave a row: see Row.FormerSKU.
// New words belong in internal/columns/words.txt.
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

// foldHeader folds a column name, and takes off a final currency as in "Price (EUR)".
func foldHeader(header string) string {
	header = strings.TrimSpace(header)
	if at := strings.LastIndexAny(strings.TrimRight(header, ")]"), " ([_,"); at > 0 {
		if _, ok := currencyOf(strings.Trim(header[at+1:], "()[]"), ""); ok {
			header = header[:at]
		}
	}
	name := foldName(strings.ReplaceAll(header, "#", "no"))
	for _, number := range []string{"number", "num", "nbr"} {
		if stem, ok := strings.CutSuffix(name, number); ok {
			return stem + "no"
		}
	}
	return name
}

// usualColumns gives the fields that the settings leave open to the columns with their usual names.
func usualColumns(names []string, m *mapping) (columns [fieldCount][]int) {
	folded, taken := foldHeaders(names), make([]bool, len(names))
	for f, given := range m.columns {
		columns[f] = given
		for _, c := range given {
			taken[c] = true
		}
	}
	for f, usual := range usualNames {
		if m.settled[f] {
			continue
		}
		if f == iBrand && newShopify(folded) != nil {
			usual = []string{"vendor"}
		}
		for _, name := range usual {
			for c := range folded {
				hasRoom := len(columns[f]) == 0 || f == iGTIN || f == iBrand
				if folded[c] == name && hasRoom && (!taken[c] || f == iSKU) {
					columns[f] = append(columns[f], c)
					taken[c] = true
				}
			}
		}
	}
	return columns
}

func foldHeaders(names []string) []string {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = foldHeader(name)
	}
	return folded
}

// A formerKey has the columns from which version 1 made a row's SKU.
type formerKey struct{ sku, brands, mpn, url, gtin []int }

// newFormerKey returns nil if version 1 gave the same SKUs, or could not read the file.
func newFormerKey(usual, now *[fieldCount][]int) *formerKey {
	same := func(f int) bool { return slices.Equal(usual[f], now[f]) }
	switch {
	case len(usual[iSKU])+len(usual[iMPN])+len(usual[iGTIN]) == 0:
		return nil
	case same(iSKU) && (len(now[iSKU]) > 0 || same(iMPN) && same(iBrand) && (len(now[iMPN]) > 0 || same(iURL) && same(iGTIN))):
		return nil
	}
	return &formerKey{usual[iSKU], usual[iBrand], usual[iMPN], usual[iURL], usual[iGTIN]}
}

func (k *formerKey) of(rec *Record, brand string) string {
	switch {
	case len(k.sku) > 0:
		return unwrap(rec.cell(k.sku[0]))
	case len(k.mpn) > 0:
		return joinKey(cmp.Or(rec.firstOf(k.brands), brand), unwrap(rec.cell(k.mpn[0])))
	}
	return cmp.Or(rec.firstOf(k.url), rec.cell(k.gtin[0]))
}
