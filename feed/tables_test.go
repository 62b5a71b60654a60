package feed_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
)

var today = time.Date(2026, time.December, 15, 0, 0, 0, 0, time.UTC)

// checkTables reads files whose lines are parted by " | ", and wants their rows parted in the same way.
func checkTables(t *testing.T, cfg feed.Config, want map[string]string) {
	t.Helper()
	cfg.Date = today
	for file, rows := range want {
		got := read(t, strings.ReplaceAll(file, " | ", "\n"), cfg)
		require.NoError(t, got.err, file)
		var terms []string
		for _, row := range got.rows {
			terms = append(terms, feedtest.Terms(row))
		}
		assert.Equal(t, rows, strings.Join(terms, " | "), file)
	}
}

func TestStockIsWhatCanBeShippedNow(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"SKU,Out Of Stock | A,Yes | B,No":           "A stock=0 | B stock=yes",
		"SKU,Not Available | A,1 | B,0":             "A stock=0 | B stock=yes",
		"SKU,Non-Stock | A,Y | B,N":                 "A stock=0 | B",
		"SKU,Qty,Out of Stock | A,5,X | B,5,":       "A stock=0 | B stock=5",
		"SKU,Track Inventory,Manage Stock | A,Y,1":  "A",
		"SKU,Stock Value,Stock Location | A,500,12": "A",
		"SKU,Stock Frobs,Warehouse | A,40,3":        "A",
		"SKU,Stock UK | A,40":                       "A stock=40",
		"SKU,Stock | A,1.7E+01 | B,более 50":        "A stock=17 | B stock=51+",

		"SKU,On Hand,Allocated,Reserved | A,8,5,3 | B,9,1, | C,9,#REF!,0":                                   "A stock=0 | B stock=8 | C",
		"SKU,Available,Committed | A,8,5":                                                                   "A stock=8",
		"SKU,On Hand,Available | A,8,1":                                                                     "A stock=1",
		"SKU,Quantity,Availability | A,50,Out of stock | B,5,In stock | C,,In stock | D,3,Ships in 3 weeks": "A stock=0 | B stock=5 | C stock=yes | D stock=0",
		"SKU,Qty,Status | A,50,Backorder | B,5,N | C,4,Discontinued":                                        "A stock=0 | B stock=5 | C stock=4",
		"SKU,In stock?,Stock | A,1, | B,1,7 | C,0,7":                                                        "A stock=yes | B stock=7 | C stock=0",

		"SKU,Warehouse,Qty | A,North,0 | A,On order,500 | A,In transit,200 | B,Damaged,4": "A stock=0 | B stock=0",
		"SKU,Warehouse,Condition,Qty | A,North,new,0 | A,South,used,40":                   "A stock=0 condition=new | A stock=40 condition=used",
		"SKU,Warehouse,Qty | A,North,5 | A,Total,50":                                      "A stock=5",
	})
	checkTables(t, feed.Config{Columns: map[feed.Field]string{"stock": "Qty"}}, map[string]string{
		"SKU,Qty,Stock,Availability | A,50,1,yes | B,50,1,sold out": "A stock=50 | B stock=0",
	})
}

func TestEveryWarehouseCounts(t *testing.T) {
	file := "SKU,Warehouse,Qty"
	for i := range 1500 {
		file += fmt.Sprintf(" | A,Shop %d,2", i)
	}
	checkTables(t, feed.Config{}, map[string]string{file: "A stock=3000"})
}

func TestUnitsOfMeasure(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"SKU,Price,UOM,Qty | A,24.00,DZ,5 | B,9.00,C,500 | C,15.00,BX/10,2 | D,90.00,M,1 | E,1.00,FT,100 | F,3.00,BX,1 | G,3.00,XYZ,1": "" +
			"A 24.00 pack=12 stock=5 | B 0.09 stock=500 | C 15.00 pack=10 stock=2 | D 0.09 stock=1 | E 1.00 unit=ft stock=100 | " +
			"F 3.00 unit=pack stock=1 | G 3.00 unit=pack stock=1",
		"Art.-Nr.;Preis;Einheit | A;8,00;100 Stk | B;1,20;M | C;50,00;100 m | D;4,00;500 ml": "A 0.08 | B 1.20 unit=m | C 0.50 unit=m | D 4.00",
		"Art.-Nr.;Preis;Preiseinheit;ME | A;80,00;100;m | B;5,00;1;Karton à 20":              "A 0.80 unit=m | B 5.00 pack=20",

		"SKU,Price,Per | A,18.50,100 | B,5.00,heap":                   "A 0.185 | B",
		"SKU,Price | A,24.00/DZ | B,0.50 per ft":                      "A 2.00 multiple=12 | B 0.50 unit=ft",
		"SKU,Price per kg,Weight,Unit | A,24.00,5,g":                  "A 24.00 unit=kg",
		"SKU,Unit Price,UOM | A,15.00,BX/10":                          "A 15.00 pack=10",
		"SKU,Price,UOM,Pack | A,15.00,CS,6 | B,2.00,EA,6":             "A 15.00 pack=6 | B 2.00 multiple=6",
		"SKU,Price,Pack | A,5.00,25 ft | B,5.00,10/BX":                "A 5.00 pack=1 | B 5.00 pack=10",
		"SKU,Pack,Units In Stock | A,10,30 | B,10,5":                  "A pack=10 stock=3 | B pack=10 stock=0",
		"SKU,Pack,Stock | A,10,30 | B,10,30 pcs":                      "A pack=10 stock=30 | B pack=10 stock=3",
		"SKU,Unit Price,Pack Qty,Packs In Stock | A,1.00,10,3":        "A 1.00 multiple=10 stock=30",
		"SKU,Price,Pack,Min Order Units,Price 100+ pcs | A,9,10,25,8": "A 9.00 10=8.00 pack=10 min=3",
	})
	checkTables(t, feed.Config{Units: map[string]string{"M": "metre", "Tray": "box of 24"}}, map[string]string{
		"SKU,Price,UOM | A,90.00,M | B,12.00,tray": "A 90.00 unit=m | B 12.00 pack=24",
	})
}

func TestPrices(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"SKU,Break Quantity,Unit Price | A,1,0.50 | A,100,0.30 | A,500,0.30":              "A 0.50 100=0.30 500=0.30",
		"SKU;Menge;Preis | A;0;9,00 | A;100;7,50":                                         "A 9.00 100=7.50",
		"SKU,Your Price,Qty Discount,Qty Discount Price | A,4.50,12+,4.10":                "A 4.50 12=4.10",
		"SKU,Price | A,12.00/15.00 | B,12.50 ea":                                          "A | B 12.50",
		"SKU;Preis bis 9 Stk;Preis bis 99 Stk;Preis ab 100 Stk | A;5,00;4,50;4,00":        "A 5.00 10=4.50 100=4.00",
		"SKU;Опт от 30000 руб.;Опт от 100000 руб. | A;4,50;4,00":                          "A 4.50 RUB",
		"SKU,Price in cents | A,1299":                                                     "A 12.99",
		"SKU,Price List 2025,Price List 2026 | A,9,#N/A | B,10,11 | C,8,#N/A":             "A | B list=11.00 | C",
		"SKU,Price 2025,Price 2026,Price 2027 | A,9,10,11":                                "A 10.00",
		"codice,prezzo_vendita,prezzo_pubblico | A,400,549":                               "A 400.00 list=549.00",
		"SKU,Net price for this market (VAT +23%),Curr. | A,5.25,PLN** | B,по запиту,PLN": "A 5.25 PLN | B",
	})
}

func TestACurrencyIsUnknownUnlessSomethingStatesIt(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"SKU,Price | A,5.00":                                 "A 5.00",
		"SKU,Price | A,$5.00":                                "A 5.00 USD",
		"SKU,Price ex GST | A,$5.00":                         "A 5.00",
		"SKU,Price (CAD) | A,$5.00":                          "A 5.00 CAD",
		"Código;Precio | A;$ 1678,50":                        "A 1678.50",
		"Codigo,Precio | A,$1678.50":                         "A 1678.50",
		"SKU,Price | A,99 kr | B,¥500":                       "A 99.00 | B 500.00",
		"SKU,Price | A,5 EUR | B,6 | C,7":                    "A 5.00 EUR | B 6.00 | C 7.00",
		"All prices in EUR | SKU,Price | A,5.00":             "A 5.00 EUR",
		`{"currency":"ZAR","items":[{"sku":"A","price":5}]}`: "A 5.00 ZAR",
	})
	checkTables(t, feed.Config{Currency: "MXN"}, map[string]string{"Código;Precio | A;$ 16,50 | B;3 | C;4 €": "A 16.50 MXN | B 3.00 MXN | C 4.00 EUR"})
}

func TestTaxAndDates(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"Prices valid from 1.1.2026 to 30.6.2026 | SKU,MPN,Price | A1,K1,5.00":                   "A1 5.00 caveats=expired",
		"Gültig bis:;31.12.2026 | SKU;Preis | A;5,00":                                            "A 5.00",
		"SKU,Price,Valid until | A,1,46370 | B,1,46371":                                          "A 1.00 caveats=expired | B 1.00",
		"Effective 1/1/2020 | SKU,Price | A,5.00":                                                "A 5.00",
		"SKU,Price incl. VAT | A,119.00":                                                         "A 119.00 caveats=includes tax",
		"Prices include VAT | SKU,Price | A,119.00":                                              "A 119.00 caveats=includes tax",
		"SKU,Price,Incl. VAT | A,119.00,yes | B,1,no":                                            "A 119.00 caveats=includes tax | B 1.00",
		"SKU,Price,Valid from,Valid until | A,1,,2026-12-14 | B,1,,15.12.2026 | C,1,2027-01-01,": "A 1.00 caveats=expired | B 1.00 | C 1.00 caveats=not yet valid",
	})
	checkTables(t, feed.Config{TaxRate: 19}, map[string]string{
		"SKU,Price incl. VAT,List,Price 10+ | A,119.00,238.00,107.10": "A 100.00 10=90.00 list=200.00",
		"SKU,Price | A,119.00":           "A 100.00",
		"SKU,Price excl. VAT | A,119.00": "A 119.00",
	})
	require.ErrorIs(t, feed.Config{TaxRate: 0.19}.Validate(), feed.ErrConfig)
}

func TestRowsAndColumns(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"Наименование;Оптовая цена, руб;Остаток | Фильтры;; | Фильтр масляный;450;12":                            "Фильтр масляный 450.00 RUB stock=12",
		"Lp,,Description,Price | 1,AB-100,Brake pad,5.00 | 2,AB-101,Oil filter,6.00":                             "AB-100 5.00 | AB-101 6.00",
		"Артикул;Номенклатура;Цена | 008_Circulators;PG1; | 4111288;STAR-ZD 25/6;494,00 | 4111289;STAR-ZD 25/7;": "4111288 494.00 | 4111289",
		"Old Part Number,New Part Number | BP-100,BP-200 | BP-150,BP-200":                                        "BP-200 replaces=BP-100 replaces=BP-150",
		"SKU,Status | BP-100,Replaced by BP-200. | BP-200,Active since 2020":                                     "BP-100 replaced_by=BP-200 | BP-200",
		"Kod;Numer katalogowy oryginału | A1;1K0615301":                                                          "A1 oe=1K0615301",

		`{"brakes":[{"sku":"A","price":1}],"used":[{"sku":"B","price":2}],"deleted":[{"sku":"C","price":2}],"tags":[{"name":"x"}]}`: "A 1.00 | B 2.00 condition=used",
	})
	checkTables(t, feed.Config{Only: map[string]string{"country": "Peru"}}, map[string]string{
		"Country,MPN,Price | Chile,K1,5 | Peru,K1,6": "K1 6.00",
	})
}

func TestAListThatStartsLateIsRead(t *testing.T) {
	const rows = 50_000 // more than the start that is searched for lists
	file := `{"a":[` + strings.Repeat(`{"sku":"A","price":1.00},`, rows) + `{"sku":"A","price":1}],"tags":[{"name":"x"}],"b":[{"sku":"B","price":2}]}`
	got := read(t, file, feed.Config{})
	require.Len(t, got.rows, rows+2)
	assert.Equal(t, "B", got.rows[rows+1].SKU)
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	var skipped []string
	got := read(t, "Price list\nSKU,Title,Price\nAB-100,Pad,5.00\nAB-101\nFatal error: out of memory\nBRAKES\nAB-102,Hose,6.00\nTotal,,11.00\n", feed.Config{
		OnSkip: func(s feed.Skip) { skipped = append(skipped, fmt.Sprint(s.Line, " ", s.Reason)) },
	})
	assert.Equal(t, []string{"1 above the header", "6 a heading", "8 a total"}, skipped)
	assert.Equal(t, 3, got.stats.Skipped)
	require.Len(t, got.problems, 2)
	assert.Equal(t, []any{4, "AB-101", feed.ErrCellCount}, []any{got.problems[0].Line, got.problems[0].SKU, got.problems[0].Err})
	assert.Equal(t, []any{5, feed.ErrServerMessage}, []any{got.problems[1].Line, got.problems[1].Err})
}

func TestBarcodesWithoutCheckDigits(t *testing.T) {
	const file = "SKU,UPC\nA,03600029145\nB,62354374268\n"
	rows, _, warnings := reading(t, file, feed.Config{})
	assert.Empty(t, append(rows[1].GTINs, rows[1].Repaired...))
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Text, "lack their check digits")

	rows, _, warnings = reading(t, file, feed.Config{RepairBarcodes: true})
	assert.Equal(t, "[00036000291452] [00623543742680]", fmt.Sprint(rows[0].Repaired, rows[1].Repaired))
	assert.Empty(t, warnings)
}

func TestAFileThatLeavesNothingInDoubtIsQuiet(t *testing.T) {
	for _, file := range []string{
		"SKU,Qty\nA,5\nB,0",
		"SKU,MPN,Price,Qty,Status Code,Year\nA,K1,$5.00,5,2,2020\nB,K2,$5.00,0,3,2021",
		"SKU,MPN,Cost,MAP,MSRP,Cost incl. tax,Weight,On Order\nA,K1,$5.00,$8.00,$9.00,$5.50,1.25,40",
	} {
		_, _, warnings := reading(t, file, feed.Config{})
		assert.Empty(t, warnings, file)
	}
}

func TestRowsForEachCountryAreNamed(t *testing.T) {
	_, _, warnings := reading(t, "Country,MPN,Price,Currency\nChile,K1,5,CLP\nChile,K2,7,CLP\nPeru,K1,6,PEN\nPeru,K2,8,PEN\n", feed.Config{})
	require.Len(t, warnings, 1)
	assert.Equal(t, []any{"repeated SKUs", []string{"Country"}}, []any{warnings[0].Kind, warnings[0].Columns})
}

func TestFormerSKUs(t *testing.T) {
	for file, want := range map[string]string{
		"Výrobce,MPN\nAcme,K1":                                  "Acme K1 [K1]",               // a word that was not known
		"Výrobce,Mfr Code,EAN\nAcme,K1,4009026037935":           "Acme K1 [K1 4009026037935]", // and a header that version 1 did not know
		"Code article,MPN,Stock,Entrepôt\nA1,K1,1,X\nA1,K1,1,Y": "A1 [K1]",
	} {
		rows, _, _ := reading(t, file, feed.Config{})
		assert.Equal(t, want, fmt.Sprint(rows[0].SKU, " ", rows[0].FormerSKUs()), file)
	}
}

func TestHeadersAsSellersWriteThem(t *testing.T) {
	checkTables(t, feed.Config{}, map[string]string{
		"Código;Precio s/IVA;Precio c/IVA | A;10;12,10":        "A 10.00",
		"SKU,Price (ex GST),Price (inc GST) | A,$10.00,$11.00": "A 10.00",
		"SKU,FY25 List Price,FY26 List Price | A,9,10":         "A list=10.00",
		"SKU,MRP | A,450": "A list=450.00",
		"SKU,Jobber Price,Customer Price | A,12,10":                       "A 10.00",
		"SKU,Net,Std Pkg | A,1.50,25":                                     "A 1.50",
		"SKU;Prijs;Verpakt per | A;1,50;10":                               "A 1.50 multiple=10",
		"SKU,Package,Price | A,0603,0.01 | B,1206,0.02":                   "A 0.01 | B 0.02",
		"SKU,PKG,Price | A,BX,9 | B,ea,1":                                 "A 9.00 unit=pack | B 1.00",
		"SKU,Quantity Available,Price,@ qty | A,500,0.30,100":             "A 0.30 min=100 stock=500",
		"SKU;Stan mag. | A;4":                                             "A stock=4",
		"SKU;Giac.;Impegnato | A;4;1":                                     "A stock=3",
		"SKU,Physical Stock,Qty. on Sales Order | A,4,1":                  "A stock=3",
		"Part,,List,Dealer | Number,Title,Price,Price | K1,Pad,20,12.00":  "K1 12.00 list=20.00",
		"Part,List,Dealer | Number,Price,Price | K1,20.00,12.00 | K2,9,5": "K1 12.00 list=20.00 | K2 5.00 list=9.00",
	})
}

func TestWhatNamesTheRows(t *testing.T) {
	const counted = " | 1,K1,5 | 2,K2,5 | 3,K3,5 | 4,K4,5 | 5,K5,5"
	for file, want := range map[string]struct{ sku, mpn, former string }{
		"No.,Code,Price" + counted:                                     {"K1", "", "1"},
		"No.,Model,Price" + counted:                                    {"K1", "K1", "1"},
		"Item No,Model,Price" + counted:                                {"1", "", ""},
		"Model,Description,Price | K1,Brake pad,5":                     {"K1", "K1", ""},
		"Model,Price | Big Blue,5":                                     {"Big Blue", "", ""},
		"Type,id,Price | A1.40,A1,5 | A1.50,A1,6":                      {"A1.40", "", "A1"},
		"Vendor Part #,Zeta Part #,Vendor | K1,Z1,Acme | K2,Z2,Bolt":   {"Z1", "K1", "K1"},
		",Brand,Part,Dealer | No.,Name,Number,Price | S1,Acme,K1,5.00": {"S1", "K1", "Acme K1"},
	} {
		got := read(t, strings.ReplaceAll(file, " | ", "\n"), feed.Config{})
		require.NoError(t, got.err, file)
		row := got.rows[0]
		assert.Equal(t, want, struct{ sku, mpn, former string }{row.SKU, row.MPN, row.FormerSKU}, file)
	}
}

func TestPricesThatAreNotReadAreNamed(t *testing.T) {
	for file, want := range map[string][]string{
		"SKU,MSRP,Tier 1,Tier 2 | A,$16.00,$11.00,$10.50":      {"Tier 1", "Tier 2"},
		`[{"sku":"A","prices":[{"price":5.0},{"price":4.0}]}]`: {"prices.price"},
		"SKU,Price VAT | A,12.10":                              {"Price VAT"},
		"SKU,Cost,Jobber | A,10.00,13.00":                      nil,
		"SKU,Dealer,Jobber | A,10.00,13.00":                    {"Dealer", "Jobber"},
	} {
		var named []string
		r := feed.NewReader(strings.NewReader(strings.ReplaceAll(file, " | ", "\n")), feed.Config{Currency: "USD"})
		for _, err := range r.Rows() {
			require.NoError(t, err)
		}
		for _, w := range r.Warnings() {
			named = append(named, w.Columns...)
		}
		assert.Equal(t, want, named, file)
	}
}
