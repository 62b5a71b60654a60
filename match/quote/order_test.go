package quote_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

func describe(lines []quote.Line) string {
	var all []string
	for _, l := range lines {
		text := fmt.Sprintf("%d:%d", l.Number, l.Quantity)
		if l.IsSkipped {
			text = fmt.Sprintf("%d:skip", l.Number)
		}
		for _, field := range [][2]string{{"brand", l.Brand}, {"mpn", l.MPN}, {"query", l.Query}, {"gtin", l.Barcode}} {
			if field[1] != "" {
				text += " " + field[0] + "=" + field[1]
			}
		}
		for _, code := range l.SKUs {
			text += strings.TrimSuffix(" sku="+code.SKU+"@"+code.Supplier, "@")
		}
		for _, other := range l.Alternates {
			text += " or=" + strings.TrimSpace(other.Brand+" "+other.MPN)
		}
		all = append(all, text)
	}
	return strings.Join(all, " | ")
}

func checkOrders(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		lines, err := quote.ReadOrder(strings.NewReader(text), "order.csv", source.Dialect{})
		if err != nil {
			require.ErrorIs(t, err, quote.ErrOrder)
			assert.Equal(t, want, strings.TrimPrefix(err.Error(), "bad order: "), text)
		} else {
			assert.Equal(t, want, describe(lines), text)
		}
	}
}

func TestEachFieldHasItsOwnColumn(t *testing.T) {
	checkOrders(t, map[string]string{
		"Brand;Part Number;Order Qty\nAcme;K100;2\nAcme;K100;\n":             "2:2 brand=Acme query=K100 | 3:0 brand=Acme query=K100",
		"Mfr,MPN,Supplier,Supplier Part,EAN,Qty\nAcme,K1,North,N1,4006381,2": "2:2 brand=Acme mpn=K1 gtin=4006381 sku=N1@North",
		"MPN,Mouser,Digi-Key PN,Qty\nK1,595-K1,296-K1-ND,2":                  "2:2 mpn=K1 sku=595-K1 sku=296-K1-ND",
		"No.,MPN,Qty\n3,,2\n":                           "2:2",
		"Item,Designator,Part Number\n1,J1,xxxx\n":      "2:1",
		"Item No,Description,Qty\n10,Winch,2\n":         "2:2",
		"Reference,Value,Qty\nJ1,LM7805,2\n":            "2:2",
		"Référence;Quantité\nK100;2\n":                  "2:2 query=K100",
		"number,quantity\nK100,2\n":                     "2:2 query=K100",
		"sku,qty\nN1,2\n,3\n":                           "2:2 sku=N1 | 3:3",
		"Order No,Item,Qty\n5001,K100,2\n5001,K2,1\n":   "2:2 query=K100 | 3:1 query=K2",
		"Web Order #,Item Code,MPN\n1987654,100-123,K1": "2:0 mpn=K1 query=100-123",
		"Mfr Code,Part #,Qty\nWIX,51515,2":              "2:2 brand=WIX query=51515",
		"Line Code,Part #,Qty\nWIX,51515,2":             "2:2 brand=WIX query=51515",
		"Customer Part Number,MPN\n77-1,\n77-2,K1\n":    "3:0 mpn=K1",
		`[{"mpn":"K100","qty":2}]`:                      "1:2 mpn=K100",
		"colour,qty\nred,2\n":                           `line 1: missing column: none of the columns "colour,qty" is a part number; call one "part number"`,
		"thing,howmuch\nK100,2\n":                       `line 1: missing column: none of the columns "thing,howmuch" is a part number; call one "part number"`,
		"mpn,qty\nK7000,1,000\n":                        "line 2: the number of cells differs from the header's (if only blank last cells are left off, set short_rows): put quotes around a cell that has a comma in it",
		"\n":                                            "it has no lines",
	})
}

func TestTheQuantityIsWhatIsOrdered(t *testing.T) {
	checkOrders(t, map[string]string{
		"MPN,Quantity,Min Qty\nK1,500,1\n":             "2:500 mpn=K1",
		"MPN,Pack Qty,Qty Ordered\nK1,10,500\n":        "2:500 mpn=K1",
		"MPN,Supplier Order Qty,Qty\nK1,10,2":          "2:2 mpn=K1",
		"MPN,Number of Boards,Qty per Board\nK1,10,2":  "2:2 mpn=K1",
		"MPN,Amount\nK1,500\n":                         "2:500 mpn=K1",
		"MPN,Amount,Pcs\nK1,12.50,500\n":               "2:500 mpn=K1",
		"MPN,Qty per board,Total Qty\nK1,5,500\n":      "2:500 mpn=K1",
		"MPN,Qty Available,Qty Shipped,Qty\nK1,9,1,5":  "2:5 mpn=K1",
		"mpn,qty\nK1,\"1,000\"\nK2,1 000\nK3,2.00\n":   "2:1000 mpn=K1 | 3:1000 mpn=K2 | 4:2 mpn=K3",
		"MPN;Menge\nK1;1.000\nK2;2,000\nK3;3 Stk.\n":   "2:1000 mpn=K1 | 3:2 mpn=K2 | 4:3 mpn=K3",
		"mpn,qty,price\nK1,2.000,4.50\n":               "2:2 mpn=K1",
		"mpn,qty\nK1,1.000\n":                          `line 2: the quantity "1.000" may have a decimal point or a thousands mark; write it with neither`,
		"mpn,qty\nK1,2\nK2,abc\n":                      `line 3: the quantity "abc" is not a whole number from 0 to 1000000`,
		"mpn,qty\nK1,-2\n":                             `line 2: the quantity "-2" is not a whole number from 0 to 1000000`,
		"mpn,kpl\nK1,20\n":                             `line 1: missing column: no column is plainly the quantity, but "kpl" holds counts; call the right one "quantity"`,
		"mpn,qty\nK1,2\n" + strings.Repeat("K2,\n", 9): "2:2 mpn=K1" + skipped(3, 11, "mpn=K2"),
	})
}

func skipped(from, to int, fields string) (text string) {
	for line := from; line <= to; line++ {
		text += fmt.Sprintf(" | %d:skip %s", line, fields)
	}
	return text
}

func TestBillsOfMaterials(t *testing.T) {
	checkOrders(t, map[string]string{
		"Designator,MPN\n\"R1,R2,R3,R4\",K1\nC1-C3 C7,K2\nD1..4,K3\n":  "2:4 mpn=K1 | 3:4 mpn=K2 | 4:4 mpn=K3",
		"Parts;Value;MPN\nR1, R2;10k;K1\nR3;10k (DNP);K2\n":            "2:2 mpn=K1 | 3:skip mpn=K2",
		"MPN,Qty,DNP\nK1,0,\nK2,2,x\nK3,2,no\nK4,DNP,\n":               "2:skip mpn=K1 | 3:skip mpn=K2 | 4:2 mpn=K3 | 5:skip mpn=K4",
		"MPN,Qty,Populate\nK1,2,No\nK2,2,Yes\n":                        "2:skip mpn=K1 | 3:2 mpn=K2",
		"MPN,Alternate MPN\nK1,\"BC847B,215; K3\"\n":                   "2:0 mpn=K1 or=BC847B,215 or=K3",
		"Manufacturer 1,MPN 1,Manufacturer 2,MPN 2\nAcme,K1,Nordic,K2": "2:0 brand=Acme mpn=K1 or=Nordic K2",
		"Mfr,MPN,Mfr,MPN\nAcme,K1,Nordic,K2":                           "2:0 brand=Acme mpn=K1 or=Nordic K2",

		"Board 7\n\nMPN,Qty\nResistors,\nK1,2\nPOWER\nMPN,Qty\nK2,3\nTotal,5\n":  "5:2 mpn=K1 | 8:3 mpn=K2",
		"```\n| MPN | Qty |\n|:--|--:|\n| `K1` | **2** |\n```\n":                 "4:2 mpn=K1",
		"Part,Qty\nBoard 2 parts,\nAcme K100,\n":                                 "3:0 query=Acme K100",
		"Qty,Description,MPN\n,Mechanical,\n4,Screw,\n,Fetch these by Friday,\n": "3:4",
	})
}

func TestLinesAsPeopleTypeThem(t *testing.T) {
	checkOrders(t, map[string]string{
		"- 2x K100\n\nAcme\tK100\t3\nK100 (4)\n5 pcs K100\nK100\n":     "1:2 query=K100 | 3:3 query=Acme K100 | 4:4 query=K100 | 5:5 query=K100 | 6:0 query=K100",
		"K7000, 10000\n20000 x K7000\nK7000 12000 pcs\nK7000, 1,000\n": "1:10000 query=K7000 | 2:20000 query=K7000 | 3:12000 query=K7000 | 4:1000 query=K7000",
		"3×K100\nK100 (qty 6)":                                   "1:3 query=K100 | 2:6 query=K100",
		"Part 4711 x2\n18B5032X\n":                               "1:2 query=Part 4711 | 2:0 query=18B5032X",
		"K100 qty 2\nqty 3 K200\nK300 x0":                        "1:2 query=K100 | 2:3 query=K200 | 3:skip query=K300",
		"Acme, 77001\n3M, 77001\n4, 77001\n77001, 4\nBC847B,215": "1:0 query=Acme 77001 | 2:0 query=3M 77001 | 3:4 query=77001 | 4:4 query=77001 | 5:0 query=BC847B,215",
		"Hello Sam,\nBrakes:\n```text\nK100 x 2\n```\n":          "4:2 query=K100",
		"\"K100\",\"2\"\nHose 5/8\" x3\n":                        "1:2 query=K100 | 2:3 query=Hose 5/8\"",
		"K100 qty 2.5":                                           `line 1: the quantity "2.5" is not a whole number from 0 to 1000000`,
		"K100, 2000000":                                          `line 1: the quantity "2000000" is not a whole number from 0 to 1000000`,
	})
}

func TestOneSheetIsReadAndNamed(t *testing.T) {
	read := func(d source.Dialect) (string, []string) {
		file, err := os.Open("../../testdata/formats/order-two-sheets.xlsx")
		require.NoError(t, err)
		defer file.Close()
		var tables []feed.Table
		var skips []feed.Skip
		d.OnTable = func(table feed.Table) { tables = append(tables, table) }
		d.OnSkip = func(skip feed.Skip) { skips = append(skips, skip) }
		lines, err := quote.ReadOrder(file, file.Name(), d)
		require.NoError(t, err)
		return describe(lines), report.OrderRemarks(tables, skips)
	}
	lines, remarks := read(source.Dialect{})
	assert.Equal(t, "2:2 query=CAP-100N | 3:3 query=RES-10K | 4:1 query=RLY-12", lines)
	assert.Equal(t, []string{
		`sheet "Parts" is read`, `designators from "PCB designators", quantity from "Count", query from "part number"`, `sheet "Export" is not read`,
	}, remarks)
	lines, _ = read(source.Dialect{Sheet: "export", Columns: map[feed.Field]string{feed.FieldMPN: "Value"}})
	assert.Equal(t, "2:2 mpn=100n | 3:3 mpn=10k | 4:1 mpn=Relay", lines)
}

func TestAPricedOrderCanBeReadAgain(t *testing.T) {
	c := catalogOf(t, match.Options{}, "sku,brand,mpn,cost,qty\n1,Acme,K100,5,3\n2,Acme,-K200,6,9\n", "sku,brand,mpn,cost,qty\nB1,Acme,K-100,6,9\n")
	first := price(t, c, "MPN,Qty\nK100,5\n-K200,2\nNOSUCH9,4\n,7\nK200,0\n", quote.Options{Split: true})
	for _, format := range []report.Format{report.CSV, report.XLSX, report.JSONLines} {
		var file bytes.Buffer
		lines, totals := report.Quote(first)
		require.NoError(t, report.Write(&file, format, lines, totals))
		assert.Equal(t, summary(first), summary(price(t, c, file.String(), quote.Options{Split: true})), format)
	}
}

func TestAnOrderPastALimitIsRefused(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(strings.Repeat(strings.Repeat(" ", 900)+"\n", 60_000)))
	require.NoError(t, w.Close())
	for cause, order := range map[string]string{
		"over 10000 lines":           strings.Repeat("K1\n", 10_001),
		"over 10 MiB":                strings.Repeat("\n", quote.MaxOrderBytes+1),
		"over 100000 rows":           "mpn,qty\n" + strings.Repeat(",\n", 100_001),
		"over 1000 bytes long":       strings.Repeat("K1000 ", 20_000),
		"number of over 1000 bytes":  "mpn,qty\n" + strings.Repeat("K1000 ", 20_000) + ",1",
		"over 10 SKUs or alternates": "mpn,alternates\nK1," + strings.Repeat("K2;", 11),
		"over 100000 words":          strings.Repeat(strings.Repeat("K1 ", 100)+"\n", 1001),
		"unpacks to over 50 MiB":     packed.String(),
	} {
		_, err := quote.ReadOrder(strings.NewReader(order), "order", source.Dialect{})
		require.ErrorIs(t, err, feed.ErrLimit, cause)
		require.ErrorIs(t, err, quote.ErrOrder, cause)
		require.ErrorContains(t, err, cause)
	}
	_, err := quote.Price(t.Context(), catalog(), []quote.Line{{Number: 7, Query: "K100", Quantity: 1001}}, quote.Options{Times: 1000})
	require.ErrorContains(t, err, "line 7 asks for 1001000")
}

// FuzzOrder holds whatever is read to the promise that each line is answered, with all of its quantity.
func FuzzOrder(f *testing.F) {
	f.Add("Designator,MPN,Alt\nR1-R3,K100,K101\n")
	f.Add("2 x acme 18B5032\n[)>\x1e06\x1d1PK100\x1dQ3\n")
	index := catalog().Index()
	f.Fuzz(func(t *testing.T, text string) {
		order, err := quote.ReadOrder(strings.NewReader(text), "order", source.Dialect{})
		var q quote.Quote
		if err == nil {
			q, err = quote.Price(t.Context(), index, order, quote.Options{Split: true})
		}
		if err != nil {
			require.ErrorIs(t, err, quote.ErrOrder)
			return
		}
		answered := map[int]int{}
		for _, l := range q.Lines {
			answered[l.Place] += l.Quantity
			require.NotEmpty(t, l.Status)
		}
		require.Len(t, answered, len(order))
		for place, l := range order {
			require.True(t, l.Quantity == 0 || l.Quantity == answered[place])
		}
	})
}
