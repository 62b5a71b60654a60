package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

// reading returns a file's rows, its columns as "field=header", and its warnings.
func reading(t *testing.T, text string, cfg feed.Config) (rows []feed.Row, columns string, warnings []feed.Warning) {
	t.Helper()
	r := feed.NewReader(strings.NewReader(text), cfg)
	for row, err := range r.Rows() {
		require.NoError(t, err, text)
		rows = append(rows, row)
	}
	var pairs []string
	for _, field := range feed.Fields() {
		if header := r.Columns()[field]; header != "" {
			pairs = append(pairs, string(field)+"="+header)
		}
	}
	return rows, strings.Join(pairs, "|"), r.Warnings()
}

func TestColumnsInNineLanguages(t *testing.T) {
	const rows = "\nA100;Bosch;0986-494;Brake pad set;12,50;19,90;4\nA101;Mann;W712/75;Oil filter;3,10;6,00;0\n"
	for _, header := range []string{
		"ItemID;Mfr;MfrPartNumber;Short Description;vendor_cost;MSRP;TotalQOH",
		"Artikelnummer;Hersteller;Herstellerartikelnummer;Artikelbezeichnung;Einkaufspreis;UVP;Lagerbestand",
		"Code article;Marque;Réf. fabricant;Désignation;Prix d'achat HT;Prix public;Qté dispo",
		"Código;Marca;Ref. fabricante;Descripción;Precio neto;PVP;Existencias",
		"Codice articolo;Marchio;Codice produttore;Descrizione;Prezzo;Listino;Giacenza",
		"Artikelcode;Merk;Fabrikantnummer;Omschrijving;Inkoopprijs;Adviesprijs;Voorraad",
		"Kod towaru;Producent;Kod producenta;Nazwa;Cena netto;Cena detaliczna;Stan magazynowy",
		"Код товара;Производитель;Артикул;Наименование;Цена опт;РРЦ;Остаток",
		"Код товару;Виробник;Артикул;Найменування;Ціна гуртова;Роздрібна ціна;Наявність",
	} {
		got, columns, warnings := reading(t, header+rows, feed.Config{Currency: "EUR"})
		h := strings.Split(header, ";")
		assert.Equal(t, fmt.Sprintf("sku=%s|brand=%s|mpn=%s|title=%s|cost=%s|list=%s|stock=%s", h[0], h[1], h[2], h[3], h[4], h[5], h[6]), columns)
		assert.Equal(t, "12.50 EUR", got[0].Cost.String(), header)
		assert.Empty(t, warnings, header)
	}
}

func TestWhichColumnIsTheCost(t *testing.T) {
	for text, want := range map[string]string{
		"Part #,WHSL,MSRP\nA1,10.00,20.00":                   "10.00 20.00",
		"sku,Price incl VAT,Price excl VAT\nA1,12.00,10.00":  "10.00 ",
		"sku,Quoted Price\nA1,10.00":                         "10.00 ",
		"sku,Price,Purchase Price\nA1,20,12":                 "12.00 20.00",
		"sku;Preis;Preiseinheit\nA1;18,50;100":               "0.185 ",
		"sku,Price per 100\nA1,18.50":                        "0.185 ",
		"sku,List Price,Discount %\nA1,20,10":                "18.00 20.00",
		"sku,cost\nA1,5.890E+01":                             "58.90 ",
		"sku,cost\nA1,１２．５０":                                 "12.50 ",
		"id,price,sale_price\nA1,20.00 USD,15.00 USD":        "15.00 20.00",
		"sku;Preis;;Menge\n;netto;brutto;\nA1;10,00;11,90;3": "10.00 ",

		"id,price,sale_price,sale_price_effective_date\nA1,20.00,15.00,2020-01-01T00:00Z/2020-02-01T00:00Z": "20.00 ",
	} {
		rows, _, _ := reading(t, text, feed.Config{})
		assert.Equal(t, want, rows[0].Cost.Amount()+" "+rows[0].List.Amount(), text)
	}
}

func TestAUnitPriceIsNotDividedByThePack(t *testing.T) {
	rows, _, _ := reading(t, "sku,mpn,Unit Price,Pack Qty\nA1,K1,2.00,10", feed.Config{})
	assert.Equal(t, []any{"2.00", 0, 10}, []any{rows[0].Cost.Amount(), rows[0].Pack, rows[0].Multiple})
}

func TestWarnings(t *testing.T) {
	const row = "\nA1,Acme,K1,"
	for text, want := range map[string]feed.Warning{
		"Price,Qty,Case Qty" + row + "$96,1,120":    {Kind: "unused column", Field: "pack", Columns: []string{"Case Qty"}},
		"Price,Qty,Discount %" + row + "$20,1,10":   {Kind: "unused column", Field: "discount", Columns: []string{"Discount %"}},
		"Net 1,Net 2,Qty" + row + "$5.00,$4.50,1":   {Kind: "chosen column", Field: "cost", Columns: []string{"Net 1", "Net 2"}},
		"Kaina,Qty" + row + "5.25,1":                {Kind: "missing field", Field: "cost", Columns: []string{"Kaina"}},
		"Price,Qty" + row + "$5,":                   {Kind: "missing field", Field: "stock"},
		"Price,Qty" + row + "165300,1":              {Kind: "unknown currency", Field: "currency"},
		"Price,Qty" + row + "\"99,00 kr\",1":        {Kind: "unknown currency", Field: "currency"},
		"Price incl. VAT,Qty" + row + "£12.00,1":    {Kind: "doubtful prices", Field: "cost"},
		"Cost,List,Qty" + row + "$12.00,$10.00,1":   {Kind: "chosen column", Field: "cost", Columns: []string{"Cost", "List"}},
		"Cost,Qty Rome,Qty Pisa" + row + "$1.5,1,2": {Kind: "chosen column", Field: "stock", Columns: []string{"Qty Rome", "Qty Pisa"}},
	} {
		_, _, warnings := reading(t, "sku,brand,mpn,"+text, feed.Config{})
		require.Len(t, warnings, 1, text)
		for _, column := range want.Columns {
			assert.Contains(t, warnings[0].Text, column)
		}
		warnings[0].Text = ""
		assert.Equal(t, want, warnings[0], text)
	}
}

func TestAWordOfYourOwn(t *testing.T) {
	_, columns, _ := reading(t, "Prekės nr,Pirkimo kaina\nA1,5.25", feed.Config{Words: map[string]string{"prekės nr": "sku", "kain*": "price", "pirkimo": "cost"}})
	assert.Equal(t, "sku=Prekės nr|cost=Pirkimo kaina", columns)
	require.ErrorIs(t, feed.Config{Words: map[string]string{"fiyat": "money"}}.Validate(), feed.ErrConfig)
}

func TestASparseColumnIsNoKey(t *testing.T) {
	rows, _, _ := reading(t, "own_code,name,ean\nX1,Brake pad,4009026037935\nX2,Filter,\n", feed.Config{})
	assert.Equal(t, []string{"X1", "4009026037935", "X2", ""}, []string{rows[0].SKU, rows[0].FormerSKU, rows[1].SKU, rows[1].FormerSKU})

	rows, _, _ = reading(t, "PartNumber,ManufacturerPartNumber,Qty\n001,K1,1\n002,,1\n003,,2\n", feed.Config{})
	assert.Equal(t, []string{"001", "K1", "002"}, []string{rows[0].SKU, rows[0].MPN, rows[1].SKU})
}

func TestRowsForTheEyeAreSkipped(t *testing.T) {
	got := read(t, `Part No,Description,Price,Qty
---,---,EUR,pcs
BRAKES
A1,Pad,1.50,3
,Filters,,7
4x4 parts,,,
Part No,Filters,Price,Qty
A2,Oil filter,2.50,7
A3,,,
`, feed.Config{})
	assert.Equal(t, []string{"A1||A1|[]|Pad|1.50|3", "A2||A2|[]|Oil filter|2.50|7", "A3||A3|[]|||"}, got.brief())
	assert.Equal(t, 5, got.stats.Skipped)
	assert.Empty(t, got.problems)
}

func TestShopifyOfToday(t *testing.T) {
	rows, _, warnings := reading(t, `Title,URL handle,Vendor,Status,SKU,Barcodes,Price,Cost per item,Inventory quantity,Google Shopping / Manufacturer part number (MPN),Google Shopping / Condition
Pad,pad,Acme,active,A1,ean:4006381333931; upc:036000291452,9.50,4.00,3,P1,refurbished
,pad,,,A2,upc:095205842258,9.90,4.00,2,P2,
Old,old,Acme,archived,A3,,1.00,0.50,8,P3,new
`, feed.Config{Currency: "USD"})
	var got []string
	for _, r := range rows {
		got = append(got, fmt.Sprint(r.MPN, " ", len(r.GTINs), " ", r.Cost.Amount(), " ", r.Stock, " ", r.Condition))
	}
	assert.Equal(t, []string{"P1 2 9.50 3 reman", "P2 1 9.90 2 reman", "P3 0 1.00 0 new"}, got)
	assert.Empty(t, warnings)
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"V 150126Preisliste\nA;N;1;00;Rohr;;1;0;St;100":    "Datanorm",
		"ISA*00*          *00*          *ZZ*SELLER~":       "X12",
		"UNA:+.? 'UNB+UNOC:3+A+B'":                         "EDIFACT",
		"<!DOCTYPE html>\n<script>(function(d, s, id) {\n": "a web page, not a feed",
		"PK\x03\x04....[Content_Types].xml":                ".xlsx workbook",
		"SKU-1001,5,10.00\nSKU-1002,7,12.00\n":             "no_header",
		"SKU      MPN\nA1       K1\n":                      "widths",
	} {
		err := read(t, text, feed.Config{}).err
		require.ErrorIs(t, err, feed.ErrHeader, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestASecondNumberColumn(t *testing.T) {
	for text, want := range map[string]string{
		"SKU,MPN,Model,Price\nA1,06019H5200,GSR 18V-55,10":              "06019H5200|GSR 18V-55",
		"SKU,Modell,Preis\nA1,DS-2CD2143,10":                            "|DS-2CD2143",
		"SKU,Mfr Part Number,Catalog Number,Price\nA1,911401,XB4-21,10": "911401|XB4-21",
		"SKU,MPN,Mfr Model,Price\nA1,911401,XB4-21,10":                  "911401|XB4-21",
		"SKU,MPN,Typ,Price\nA1,911401,XB4-21,10":                        "911401|XB4-21",
		"SKU,MPN,Model,Price\nA1,911401,Wrangler,10":                    "911401|",
		"SKU,MPN,Customs Code,Price\nA1,911401,87083091,10":             "911401|",
	} {
		rows, _, _ := reading(t, text, feed.Config{})
		assert.Equal(t, want, rows[0].MPN+"|"+rows[0].SecondMPN, text)
	}
}
