package columns

import (
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// usualNames are folded headers that are taken at their word, whatever their columns hold.
// They are frozen, because they also tell which SKU version 1 gave a row.
// New words belong in words.txt.
var usualNames = [FieldCount][]string{
	SKU: strings.Fields(`sku variantsku suppliersku vendorsku itemsku productsku supplierpartno vendorpartno
		supplierarticleid supplieraid itemno itemid itemcode stockcode stockno productcode productid artikelnummer artnr id`),
	Brand: strings.Fields(`brand brandname brandlabel manufacturer manufacturername mfr mfg mfrname marke hersteller
		marque marca бренд брэнд производитель brands brandid brandaaiaid`),
	MPN: strings.Fields(`mpn manufacturerpartno mfrpartno mfgpartno mfrpn mfgpn mfrno mfgno manufacturerarticleid
		manufacturersku googleshoppingmpn partno pn articleno herstellernummer teilenummer артикул modelno`),
	GTIN: strings.Fields(`gtin gtins upc ean barcode barcodes variantbarcode upccode eancode upca ean13 ean8 gtin8 gtin12
		gtin13 gtin14 upcean eanupc upcno itemlevelgtin штрихкод`),
	Title: strings.Fields(`title productname producttitle description itemdescription productdescription partdescription
		shortdescription descriptionshort desc name itemname bezeichnung beschreibung наименование product`),
	Cost: strings.Fields(`cost unitcost costprice yourcost yourprice netcost netprice dealercost dealerprice wholesaleprice
		wholesale tradeprice variantprice price unitprice preis prix precio цена`),
	List: strings.Fields(`list listprice msrp rrp srp retail retailprice unitretail variantcompareatprice compareatprice
		uvp listenpreis price`),
	Core:     strings.Fields(`core corecharge corecost coreprice coredeposit`),
	Currency: strings.Fields(`currency currencycode pricecurrency währung`),
	Pack:     strings.Fields(`pack packqty packquantity packsize unitsperpack multipack`),
	Stock: strings.Fields(`qtyavailable quantityavailable availableqty qtyonhand quantityonhand onhand qoh stockqty
		stockquantity variantinventoryqty inventoryquantity qty quantity stock inventory stocklevel available instock
		availability stockstatus bestand lagerbestand колво количество остаток`),
	Condition: strings.Fields(`condition itemcondition googleshoppingcondition zustand`),
	URL:       strings.Fields(`url producturl link productlink productpage`),
}

// foldHeader folds a column name, and takes off a final currency as in "Price (EUR)".
func foldHeader(header string) string {
	header = strings.TrimSpace(header)
	if at := strings.LastIndexAny(strings.TrimRight(header, ")]"), " ([_,"); at > 0 {
		if cells.IsCurrency(strings.Trim(header[at+1:], "()[]")) {
			header = header[:at]
		}
	}
	name := cells.Fold(strings.ReplaceAll(header, "#", "no"))
	for _, number := range []string{"number", "num", "nbr"} {
		if stem, ok := strings.CutSuffix(name, number); ok {
			return stem + "no"
		}
	}
	return name
}

// usualColumns gives the fields that the settings leave open to the columns with their usual names.
func usualColumns(m *mapping) (columns [FieldCount][]int) {
	folded, taken := foldHeaders(m.names), map[int]bool{}
	for f, given := range m.fields[:FieldCount] {
		columns[f] = given
		for _, c := range given {
			taken[c] = true
		}
	}
	for f := range FieldCount {
		usual := usualNames[f]
		if m.given[f] {
			continue
		}
		if f == Brand && isShopify(folded) {
			usual = []string{"vendor"}
		}
		for _, name := range usual {
			for c := range folded {
				hasRoom := len(columns[f]) == 0 || f == GTIN || f == Brand
				if folded[c] == name && hasRoom && (!taken[c] || f == SKU) {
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
