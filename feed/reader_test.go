package feed_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/cells"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/gtin"
)

type result struct {
	rows     []feed.Row
	problems []feed.Problem
	stats    feed.Stats
	err      error
}

func drain(t testing.TB, open func(feed.Config) *feed.Reader, cfg feed.Config) (r result) {
	cfg.OnProblem = func(p feed.Problem) { r.problems = append(r.problems, p) }
	reader := open(cfg)
	for row, err := range reader.Rows() {
		if r.err = err; err == nil {
			r.rows = append(r.rows, row)
		}
	}
	r.stats = reader.Stats()
	require.Len(t, r.rows, r.stats.Accepted)
	require.Equal(t, r.stats.Read, r.stats.Accepted+r.stats.Rejected)
	return r
}

func read(t testing.TB, text string, cfg feed.Config) result {
	return drain(t, func(cfg feed.Config) *feed.Reader {
		return feed.NewReader(iotest.HalfReader(strings.NewReader(text)), cfg)
	}, cfg)
}

// brief gives each row on a line, without its position.
func (r result) brief() (lines []string) {
	for _, row := range r.rows {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%v|%s|%s|%s", row.SKU, row.Brand, row.MPN, row.GTINs, row.Title, row.Cost.Amount(), row.Stock))
	}
	return lines
}

const clean = `SKU,Brand,MPN,UPC,Description,Cost,Qty
01234,Kia,571002E100,036000291452,Hose 5/8" ID,1355.90,12
1234,Total,012.10,,"Öl, 5 l",4.50,0
`

var cleanRows = []string{`01234|Kia|571002E100|[00036000291452]|Hose 5/8" ID|1355.90|12`, `1234|Total|012.10|[]|Öl, 5 l|4.50|0`}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	delimit := func(d string) string { return strings.ReplaceAll(strings.ReplaceAll(clean, ",", d), "Öl"+d, "Öl,") }
	header, body, _ := strings.Cut(clean, "\n")
	for name, c := range map[string]struct {
		text string
		cfg  feed.Config
	}{
		"clean":      {text: clean},
		"crlf":       {text: strings.ReplaceAll(clean, "\n", "\r\n")},
		"cr":         {text: strings.ReplaceAll(clean, "\n", "\r")},
		"no last lf": {text: strings.TrimSpace(clean)},
		"bom":        {text: "\ufeff" + strings.Replace(clean, "SKU", `"SKU"`, 1), cfg: feed.Config{Encoding: "latin1"}},
		"utf-16":     {text: utf16},
		"latin-1":    {text: strings.Replace(clean, "Ö", "\xd6", 1), cfg: feed.Config{Encoding: "Latin-1"}},
		"tab":        {text: delimit("\t")},
		"pipe":       {text: delimit("|")},
		"padded":     {text: delimit("             ,  ")},
		"sep line":   {text: "sep=~\n" + delimit("~")},
		"titles":     {text: "Price list; \"June\n\nPart Number,see below\n" + clean + ",,,,,,\n\nTotal,,,,,1360.40,12\n"},
		"two pages":  {text: strings.Replace(clean, "\n1234", "\n"+header+"\n1234", 1)},
		"trailing":   {text: header + ",,\n" + strings.Replace(body, "12\n", "12,,,\n", 1)},
		"german":     {text: strings.NewReplacer("1355.90;12", "1.355,90 €;12,0", "4.50", "4,5").Replace(delimit(";"))},
		"wrapped":    {text: strings.NewReplacer("01234,", `="01234",`, "0360", "'0360", "MPN", "\"Part\nNumber\"").Replace(clean)},
		"no header": {text: body, cfg: feed.Config{NoHeader: true, Columns: map[feed.Field]string{
			"sku": "#1", "brand": "#2", "mpn": "#3", "gtin": "#4", "title": "#5", "cost": "#6", "stock": "7"}}},
		"fixed width": {cfg: feed.Config{Widths: []int{6, 6, 11, 13, 13, 8, 3}}, text: `SKU   Brand MPN        UPC          Title        Cost    Qty
------------------------------------------------------------
01234 Kia   571002E100 036000291452 Hose 5/8" ID 1355.90 12
1234  Total 012.10                  Öl, 5 l         4.50 0`},
		"json lines": {cfg: feed.Config{Format: "jsonl", Columns: map[feed.Field]string{"cost": "price.net"}}, text: `
{"sku":"01234","brand":"Kia","mpn":"571002E100","gtin":["036000291452"],"title":"Hose 5/8\" ID","price":{"net":1.3559e3},"qty":12}
{"qty":false,"title":"Öl, 5 l","sku":1234,"brand":"Total","mpn":"012.10","gtin":null,"price":{"net":4.500}}`},
	} {
		got := read(t, c.text, c.cfg)
		require.NoError(t, got.err, name)
		assert.Empty(t, got.problems, name)
		assert.Equal(t, cleanRows, got.brief(), name)
	}
}

func TestBadRowsCostOnlyThemselves(t *testing.T) {
	for bad, cause := range map[string]error{
		`A1,"Hose 5/8"",3`: text.ErrQuote, `A1,"Hose" 5,3`: text.ErrQuote, "A1,Hose, long,3": feed.ErrCellCount,
		"A1,Hose": feed.ErrCellCount, ",Hose,3": feed.ErrNoSKU, "A1,Joe\x92s,3": feed.ErrEncoding,
		strings.Repeat("A", 300) + ",Hose,3": feed.ErrTooLong,
	} {
		for _, rest := range []string{"A2,Pipe,4\nA3,Clamp,5\n", "A2,Pipe 3\",4\nA3,\"Clamp, \nsmall\",5"} {
			got := read(t, "sku,title,qty\n"+bad+"\n"+rest, feed.Config{})
			require.NoError(t, got.err)
			require.Len(t, got.problems, 1, bad)
			require.ErrorIs(t, got.problems[0], cause)
			assert.Contains(t, got.problems[0].Error(), "line 2: row rejected")
			require.Len(t, got.rows, 2, bad)
			assert.Equal(t, 4, got.rows[1].Line)
			assert.Equal(t, map[error]int{cause: 1}, got.stats.Rejects)
		}
	}
}

func TestCells(t *testing.T) {
	got := read(t, `Part #,Manufacturer,EAN,UPC,Price (EUR),MSRP,Core Charge,Pack,Stock,Condition,Bin
"BAT54J,115",NXP,"3165143955017
4047024950276",3165143955017,24.79,"1,299",37.80,10,120 Im Regal,Rebuilt,7
4PK850,Gates,4.04702E+12,95205842258,Call,x,,,bald,fair,
4PK850,Contibelt,,,,,,0,,,
4PK850,Da`+"\x00"+`yco,,,,,,-2,,,
`, feed.Config{Supplier: "a", KeepExtra: true, RepairBarcodes: true, StockWords: map[string]feed.Stock{"im  REGAL": {Level: feed.StockYes}}})
	require.NoError(t, got.err)
	assert.Equal(t, []feed.Row{{
		Supplier: "a", SKU: "NXP BAT54J,115", Brand: "NXP", MPN: "BAT54J,115", Line: 2,
		GTINs: []gtin.GTIN{gtin.MustParse("3165143955017"), gtin.MustParse("4047024950276")},
		Cost:  feed.Money{Micros: 24_790_000, Currency: "EUR"}, List: feed.Money{Micros: 1299e6, Currency: "EUR"},
		Core: feed.Money{Micros: 37_800_000, Currency: "EUR"}, Pack: 10, Stock: feed.StockOf(120),
		Condition: feed.Reman, Extra: map[string]string{"Bin": "7"},
	}, {
		Supplier: "a", SKU: "Gates 4PK850", Brand: "Gates", MPN: "4PK850", Line: 4,
		Repaired: []gtin.GTIN{gtin.MustParse("095205842258")}, Extra: map[string]string{"Bin": ""},
	}}, got.rows)
	assert.Equal(t, map[error]int{gtin.ErrSpreadsheet: 1, feed.ErrPrice: 1, feed.ErrStock: 1, cells.ErrCondition: 1, feed.ErrNUL: 1}, got.stats.BadCells)
	assert.Equal(t, map[error]int{feed.ErrPack: 2}, got.stats.Rejects)
	assert.Equal(t, map[string]int{"bald": 1}, got.stats.StockWords)
}

func TestDecimalMarkComesFromOtherPrices(t *testing.T) {
	for rest, want := range map[string]string{"": "", "B;4,50\n": "1.299", "B;4.50\n": "1299.00", "B;4.50\nC;4,50\n": ""} {
		got := read(t, "sku;cost\nA;1,299\n"+rest, feed.Config{})
		assert.Equal(t, want, got.rows[0].Cost.Amount(), rest)
		assert.Equal(t, want == "", got.stats.BadCells[feed.ErrAmbiguousNumber] == 1)
	}
}

func TestColumns(t *testing.T) {
	got := read(t, "sku,cost,price,cost\nA,1,2,1\nB,1,2,3\n", feed.Config{Columns: map[feed.Field]string{"mpn": "SKU"}})
	assert.Equal(t, []string{"A||A|[]||1.00|", "B||B|[]|||"}, got.brief())
	assert.Equal(t, "2.00", got.rows[0].List.Amount())
	require.ErrorIs(t, got.problems[0], feed.ErrTwinColumns)

	crossReferences := "sku,upc\nA,036000291452\n" + strings.Repeat("B,40357\n", 200)
	assert.Empty(t, read(t, crossReferences, feed.Config{}).rows[0].GTINs)
	assert.Len(t, read(t, crossReferences, feed.Config{Columns: map[feed.Field]string{"gtin": "upc"}}).rows[0].GTINs, 1)
}

func TestShopExports(t *testing.T) {
	shopify := read(t, `Handle,Title,Vendor,Variant SKU,Variant Inventory Qty,Variant Price,Variant Barcode,Image Src,Google Shopping / MPN
pad,Brake pad,Acme,'0100,3,9.50,'036000291452,a.png,P1
pad,,,0101,0,9.90,,,P2
pad,,,,,,,b.png,
`, feed.Config{})
	assert.Equal(t, []string{"0100|Acme|P1|[00036000291452]|Brake pad|9.50|3", "0101|Acme|P2|[]|Brake pad|9.90|0"}, shopify.brief())
	assert.Empty(t, shopify.problems)

	google := read(t, "id\ttitle\tdescription\tavailability\tprice\tmpn\tbrand\tcondition\n7\tPad\tLong text\tin_stock\t15.00 GBP\tP1\tAcme\trefurbished\n", feed.Config{})
	assert.Equal(t, []string{"7|Acme|P1|[]|Pad|15.00|yes"}, google.brief())
	assert.Equal(t, "GBP", google.rows[0].Cost.Currency)
	assert.Equal(t, feed.Reman, google.rows[0].Condition)
}

func TestFeedErrors(t *testing.T) {
	jsonl := feed.Config{Format: "jsonl"}
	for i, c := range []struct {
		text string
		cfg  feed.Config
		want error
	}{
		{"", feed.Config{}, feed.ErrHeader},
		{"a,b\n1,2\n", feed.Config{}, feed.ErrHeader},
		{"s\x00k\x00u\x00,\x00q\x00", feed.Config{}, feed.ErrEncoding},
		{clean, feed.Config{Columns: map[feed.Field]string{"cost": "Net"}}, feed.ErrColumn},
		{clean, feed.Config{Columns: map[feed.Field]string{"price": "Cost"}}, feed.ErrConfig},
		{clean, feed.Config{Encoding: "klingon"}, feed.ErrConfig},
		{"1,5;2\n", feed.Config{NoHeader: true, Columns: map[feed.Field]string{"sku": "#1"}}, feed.ErrConfig},
		{clean + strings.Repeat("x", 2<<20), feed.Config{}, feed.ErrLimit},
		{clean + strings.Repeat(",", 5000), feed.Config{}, feed.ErrLimit},
		{`{"sku":` + strings.Repeat("[", 100), jsonl, feed.ErrLimit},
	} {
		assert.ErrorIs(t, read(t, c.text, c.cfg).err, c.want, i)
	}
	assert.ErrorIs(t, read(t, "{\"sku\":\"A\"}\n{\"sku\":\n", jsonl).problems[0], text.ErrJSON)
}

func TestCompressedFiles(t *testing.T) {
	open := func(data []byte) result {
		return drain(t, func(cfg feed.Config) *feed.Reader { return feed.NewReader(bytes.NewReader(data), cfg) }, feed.Config{})
	}
	gz := func(text string) []byte {
		var b bytes.Buffer
		w := gzip.NewWriter(&b)
		_, _ = io.WriteString(w, text)
		require.NoError(t, w.Close())
		return b.Bytes()
	}
	zipped := func(names ...string) []byte {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		for _, name := range names {
			f, _ := w.Create(name)
			_, _ = io.WriteString(f, clean)
		}
		require.NoError(t, w.Close())
		return b.Bytes()
	}
	whole := gz(clean)
	assert.Equal(t, cleanRows, open(whole).brief())
	assert.Equal(t, cleanRows, open(zipped("__MACOSX/._a.csv", "a.csv")).brief())
	require.ErrorContains(t, open(zipped("a.csv", "b.csv")).err, "a.csv, b.csv")
	require.ErrorIs(t, open(whole[:len(whole)-12]).err, io.ErrUnexpectedEOF)
	bomb := bytes.Repeat(gz("sku\n"+strings.Repeat(strings.Repeat(" ", 1<<19)+"\n", 16)), 10)
	require.ErrorIs(t, open(bomb).err, feed.ErrLimit)
}

func TestReadTable(t *testing.T) {
	var got [][]string
	for rec, err := range feed.ReadTable(strings.NewReader("Notes\nB;x;A\n'=1;;2\n;;\n3;;4\n"), []string{"a", "b"}, []string{"c"}) {
		require.NoError(t, err)
		got = append(got, rec.Cells)
	}
	assert.Equal(t, [][]string{{"2", "=1", ""}, {"4", "3", ""}}, got)
	for _, err := range feed.ReadTable(strings.NewReader("x,y\n"), []string{"a"}, nil) {
		assert.ErrorIs(t, err, feed.ErrHeader)
	}
}
