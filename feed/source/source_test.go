package source_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/config"
)

func ExampleSupplier_Open() {
	eastline := source.Supplier{File: "../../testdata/feeds/eastline.csv", Stock: source.StockFile{File: "../../testdata/feeds/eastline-stock.csv"}}
	supply, err := eastline.Open(context.Background(), "eastline", source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer supply.Close()
	for row, err := range supply.Rows() {
		if err == nil && row.Stock.Count > 20 {
			fmt.Println(row.MPN, row.Stock) // the stock is from the stock file
		}
	}
	// Output: BKR6E11 25
}

func gz(t *testing.T, data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data)
	require.NoError(t, w.Close())
	return b.Bytes()
}

func zipped(t *testing.T, data []byte) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	entry, _ := w.Create("prices.dat")
	_, _ = entry.Write(data)
	require.NoError(t, w.Close())
	return b.Bytes()
}

func rowsOf(f *source.Feed, err error) (rows []feed.Row, _ error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	for row, err := range f.Rows() {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func TestFirstBytesOutweighTheName(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetCol("Sheet1", "A1", &[]string{"SKU", "B1"}))
	workbook, err := book.WriteToBuffer()
	require.NoError(t, err)
	oldWorkbook, err := os.ReadFile("../../testdata/formats/prices.xls")
	require.NoError(t, err)
	for format, text := range map[string]string{
		"delimited": "sku\tqty\nB1\t1\n", "jsonl": "\ufeff[\n{\"sku\":\"B1\"}]", "xlsx": workbook.String(), "xls": string(oldWorkbook),
		"xml":    `<?xml version="1.0"?><a><b><sku>B1</sku><qty>1</qty></b></a>`,
		"pies":   `<!-- x --><PIES><Items><Item><PartNumber>B1</PartNumber></Item></Items></PIES>`,
		"bmecat": `<!DOCTYPE BMECAT SYSTEM "b.dtd"><BMECAT><T_NEW_CATALOG><ARTICLE><SUPPLIER_AID>B1</SUPPLIER_AID></ARTICLE></T_NEW_CATALOG></BMECAT>`,
	} {
		for _, data := range [][]byte{[]byte(text), gz(t, []byte(text)), zipped(t, []byte(text))} {
			for _, name := range []string{"a.csv", "a.xls", "a.xml.gz", "a.json"} {
				f, err := source.Read("", name, io.MultiReader(bytes.NewReader(data)), source.Dialect{}, nil)
				rows, err := rowsOf(f, err)
				require.NoError(t, err, "%s as %s", format, name)
				assert.Equal(t, []any{format, "a", "B1"}, []any{f.Format, rows[0].Supplier, rows[0].SKU})
			}
		}
	}
	_, err = rowsOf(source.Read("", "a.xml", strings.NewReader("<html><body>Log in</body></html>"), source.Dialect{}, nil))
	assert.ErrorIs(t, err, feed.ErrWebPage)
}

// inspect returns the proposed config, and the rows that it gives.
func inspect(t *testing.T, text string) (proposed string, rows []feed.Row) {
	dir := t.TempDir()
	path, configFile := filepath.Join(dir, "the feed.txt"), filepath.Join(dir, "c.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	in, err := source.Inspect("a.b", path, source.Dialect{}, nil)
	require.NoError(t, err)
	var written strings.Builder
	require.NoError(t, in.WriteConfig(&written))
	require.NoError(t, os.WriteFile(configFile, []byte(written.String()), 0o600))
	loaded, err := config.Load(configFile)
	require.NoError(t, err, written.String())
	rows, err = rowsOf(source.Open("a.b", loaded.Suppliers["a.b"].File, loaded.Suppliers["a.b"].Dialect, nil))
	require.NoError(t, err)
	return written.String(), rows
}

func TestTheProposedConfigGivesTheSameRows(t *testing.T) {
	for _, text := range []string{
		"sku,mpn,upc,\"Net\n1\",\"Net \"\"2\"\"\n[x]\",Qty North,Qty South\nA,K1,036000291452,5.00,4.50,1,2\n",
		"sku,Unit Price,Pack,Qty 2,Price 2,Price 500+\nA,2.00,10,100,1.50,1.25\n",
		"SKU,Quantity,Price\nA,1,0.98\nA,100,0.60\n",
		"<a><b id='A'><price>1.50</price></b></a>",
	} {
		config, rows := inspect(t, text)
		plain, err := rowsOf(source.Read("a.b", "x", strings.NewReader(text), source.Dialect{}, nil))
		require.NoError(t, err)
		assert.Equal(t, plain, rows, config)
	}
	config, _ := inspect(t, "sku,Net 1,Net 2\nA,5.00,4.50\n")
	assert.Contains(t, config, "\ncost = \"Net 1\"\n# cost = \"Net 2\"\n")
}

func TestColumnsAndWidthsAreProposed(t *testing.T) {
	var bare, foreign, fixed, titled strings.Builder
	foreign.WriteString("Preke;Pavadinimas;Kaina\n")
	fmt.Fprintf(&titled, "%-12s%-22s%8s\n", "Part No", "Description", "Price")
	for i := range 30 {
		number, title := fmt.Sprintf("K%d-%d", 100+i*37, i), []string{"Brake pad set", "Oil filter", "Timing belt"}[i%3]+" "+strings.Repeat("x", i%5)
		fmt.Fprintf(&bare, "%s;%s;%d,25\n", number, title, 9+i)
		fmt.Fprintf(&fixed, "%-12s%-22s%09d%04d\n", number, title, 925+i*111, i)
		fmt.Fprintf(&titled, "%-12s%-22s%5d.25\n", number, title, 9+i)
	}
	for _, text := range []string{bare.String(), foreign.String() + bare.String(), fixed.String(), titled.String()} {
		config, rows := inspect(t, text)
		require.Len(t, rows, 30, config)
		assert.Equal(t, "K100-0|Brake pad set|9.25", rows[0].MPN+"|"+rows[0].Title+"|"+rows[0].Cost.Amount(), config)
	}
}

func TestAFileIsNamedAfterItsSupplier(t *testing.T) {
	for name, want := range map[string]string{"in/acme.csv": "acme", "acme.CSV.GZ": "acme", "acme.2027.xlsx": "acme.2027", "acme.zip": "acme", ".hidden": ".hidden"} {
		assert.Equal(t, want, source.SupplierOf(name))
	}
}
