package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type result struct {
	out, log string
	code     int
}

func partmatch(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var out, log bytes.Buffer
	code := run(t.Context(), cli.Console{In: strings.NewReader(stdin), Out: &out, Log: &log}, args)
	return result{out.String(), log.String(), code}
}

// ok runs a command line that must succeed.
func ok(t *testing.T, line string) result {
	t.Helper()
	r := partmatch(t, "", strings.Fields(line)...)
	require.Zero(t, r.code, r.log)
	return r
}

// files moves to a new folder with these names and contents.
func files(t *testing.T, nameAndContent ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(nameAndContent); i += 2 {
		write(t, nameAndContent[i], nameAndContent[i+1])
	}
}

func write(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func column(t *testing.T, text, name string) (cells []string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for i, header := range records[0] {
		for _, record := range records[1:] {
			if header == name {
				cells = append(cells, record[i])
			}
		}
	}
	return cells
}

func TestGolden(t *testing.T) {
	t.Chdir("../../testdata")
	review := filepath.Join(t.TempDir(), "review.csv")
	const line = "match -config partmatch.toml "
	table := ok(t, line+"-review "+review)
	for name, got := range map[string]string{
		"match.txt": table.out, "summary.txt": table.log, "review.csv": read(t, review),
		"match.csv": ok(t, line+"-format csv").out, "match.jsonl": ok(t, line+"-format jsonl").out,
	} {
		if *update {
			write(t, "golden/"+name, got)
		}
		assert.Equal(t, read(t, "golden/"+name), got, name)
	}
	assert.NotContains(t, table.out, "18-B5032X")
	assert.Contains(t, ok(t, line+"-reman").out, "18-B5032X")
	assert.Equal(t, []string{"40117", "wp-301", "NG-1001", "RT77120"}, column(t, ok(t, "search -format csv wk-018b5032 -config partmatch.toml").out, "sku"))
}

func TestTextStaysText(t *testing.T) {
	files(t, "a.csv", "sku,brand,mpn,title,bin\n=1+1,@x,012.10,\"-a;\"\"b\"\"\x1b[2J\",+7\n'=2,,571002E100,\"BAT54J,115\",\n")
	out := ok(t, "match -format csv -extra a.csv").out
	assert.Equal(t, []string{"''=2", "'=1+1"}, column(t, out, "sku"))
	assert.Equal(t, []string{"571002E100", "012.10"}, column(t, out, "mpn"))
	assert.Equal(t, []string{"BAT54J,115", "'-a;\"b\"\x1b[2J"}, column(t, out, "title"))
	assert.Equal(t, []string{"", "'+7"}, column(t, out, "bin"))
	assert.Contains(t, ok(t, "read -format jsonl a.csv").out, `"sku":"=1+1"`)
	assert.NotContains(t, ok(t, "match -all a.csv").out+ok(t, "read a.csv").out, "\x1b")
}

func TestEveryFormatGivesTheSameRows(t *testing.T) {
	const text = "Part Number,Brand,UPC,Cost\n18-B5032,Acme,036000291452,41.20\n"
	var gz, zipped bytes.Buffer
	g, z := gzip.NewWriter(&gz), zip.NewWriter(&zipped)
	entry, err := z.Create("prices.csv")
	require.NoError(t, err)
	fmt.Fprint(g, text)
	fmt.Fprint(entry, text)
	require.NoError(t, g.Close())
	require.NoError(t, z.Close())
	files(t, "a.csv", text, "a.csv.gz", gz.String(), "a.zip", zipped.String(),
		"a.jsonl", `{"mpn":"18-B5032","brand":"Acme","gtin":"036000291452","cost":41.2}`,
		"a.xml", `<PIES><Items><Item><PartNumber>18-B5032</PartNumber><BrandLabel>Acme</BrandLabel><ItemLevelGTIN>00036000291452</ItemLevelGTIN>
			<Prices><Pricing PriceType="JBR"><Price UOM="PE">41.20</Price></Pricing></Prices></Item></Items></PIES>`,
		"a.dat", "18-B5032  Acme 036000291452 41.20\n",
		"fixed.toml", "\ufeff[suppliers.a]\nfile='a.dat'\nwidths=[10,5,13,5]\nno_header=true\ncolumns={mpn='#1',brand='#2',gtin='#3',cost='#4'}")
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]string{"Part Number", "Brand", "UPC", "Cost"}))
	require.NoError(t, book.SetSheetRow("Sheet1", "A2", &[]string{"18-B5032", "Acme", "036000291452", "41.20"}))
	require.NoError(t, book.SaveAs("a.xlsx"))
	want := ok(t, "match -format csv a.csv").out
	assert.Contains(t, want, "Acme,18-B5032,00036000291452,new,41.20")
	for _, source := range []string{"a.csv.gz", "a.zip", "a.jsonl", "a.xml", "a.xlsx", "-config fixed.toml"} {
		assert.Equal(t, want, ok(t, "match -format csv "+source).out, source)
	}
}

func TestFailures(t *testing.T) {
	files(t, "a.csv", "sku,mpn\n1,5120\n", "a.txt", "sku,mpn\n", "b.csv", "sku,mpn\n1,5120\n", "latin.csv", "sku,title\n1,\x92\n",
		"typo.toml", "[suppliers.a]\nencodeing='latin1'", "delay.toml", "[suppliers.a.scrape]\ndelay=5", "rules.csv", "kind,text\nprefx,A\n", "cut.csv.gz", "\x1f\x8b")
	for line, want := range map[string]string{
		"":                                "Usage",
		"mtach":                           `unknown command "mtach"`,
		"match":                           "give a FEED",
		"match -format xml a.csv":         "table, csv, jsonl or xlsx",
		"match none.csv":                  "none.csv: no such file",
		"match cut.csv.gz":                "cut.csv.gz: not a whole .gz file",
		"match a.csv a.txt":               "both the supplier a",
		"match latin.csv":                 "encoding",
		"match -encoding klingon a.csv":   `unknown encoding "klingon"`,
		"match -col mpn=Nr a.csv":         "missing column",
		"match -col mpn=Nr a.csv b.csv":   "no feed has that column",
		"match -col part=mpn a.csv":       `no field is called "part"`,
		"match -config typo.toml a.csv":   "unknown key suppliers.a.encodeing",
		"match -config delay.toml":        "line 2",
		"match -rules rules.csv a.csv":    "line 2",
		"match -review a.csv a.csv b.csv": "would lose it",
		"match -previous a.csv b.csv":     "supplier, sku, product",
		"gtin 4.04702E+12":                "1 of the codes",
	} {
		r := partmatch(t, "", strings.Fields(line)...)
		assert.NotZero(t, r.code, line)
		assert.Contains(t, r.log, want, line)
	}
	assert.Contains(t, ok(t, "match -h").out, "-brandless")
}

func TestProblemsAreReported(t *testing.T) {
	files(t, "a.csv", "sku,mpn,cost,qty\n1,18B5120,4.50,viele\n2,\"77,1,1\n3,88,x1x,2\n", "b.csv", "sku,Nr\n1,18B5120\n")
	r := ok(t, "match -brandless -col mpn=nr -rejects rejects.csv -bad-cells cells.csv a.csv b.csv")
	assert.Contains(t, r.log, "a: 3 rows read, 2 accepted, 1 rejected")
	assert.Contains(t, r.log, `unmapped stock word "viele"`)
	assert.Contains(t, r.log, "1 probable")
	assert.Equal(t, []string{"3"}, column(t, read(t, "rejects.csv"), "line"))
	assert.Equal(t, []string{"stock", "cost"}, column(t, read(t, "cells.csv"), "field"))
}

func TestReviewDecideAndKeepIDs(t *testing.T) {
	files(t, "b.csv", "sku,brand,mpn\n01234,Acme,KFC1652\n", "c.csv", "sku,brand,mpn\n=7,,KFC-1652\n", "a.csv", "sku,brand,mpn\n1,Acme,KFC 1652\n")
	before := ok(t, "match -format csv -review review.csv b.csv c.csv").out
	write(t, "before.csv", before)
	write(t, "before.jsonl", ok(t, "match -format jsonl b.csv c.csv").out)
	write(t, "decided.csv", strings.NewReplacer("01234", "1234", ",\n", ",same\n").Replace(read(t, "review.csv")))
	for _, previous := range []string{"before.csv", "before.jsonl"} {
		r := ok(t, "match -format csv -decisions decided.csv -review review.csv -changes changes.csv a.csv b.csv c.csv -previous "+previous)
		ids := column(t, r.out, "product")
		assert.Equal(t, []string{ids[0], ids[0], ids[0]}, ids)
		assert.Contains(t, column(t, before, "product"), ids[0])
		assert.Equal(t, ids[:1], column(t, read(t, "changes.csv"), "product"))
		assert.Contains(t, r.log, "1 merges, 0 splits")
		assert.Empty(t, column(t, read(t, "review.csv"), "pair"))
	}
	assert.Contains(t, ok(t, "match -decisions decided.csv a.csv b.csv").log, "decision not obeyed: line 2")
}

func TestScrapeAndBackfill(t *testing.T) {
	pages := 0
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/p/w1" {
			http.NotFound(w, r)
			return
		}
		pages++
		fmt.Fprint(w, `<script type="application/ld+json">{"@type":"Product","sku":"w1","gtin12":"036000291452"}</script>`)
	}))
	defer shop.Close()
	files(t, "a.csv", "sku,mpn,upc\n1,5120,036000291452\n", "web.csv", "sku,mpn\nw1,5120\nw2,77\n",
		"crawl.toml", "[suppliers.a]\nfile='a.csv'\n[suppliers.web.scrape]\ndelay='1ms'\nurls=['"+shop.URL+"/p/w1']")
	for range 2 {
		ok(t, "backfill -backfills saved.csv -delay 1ms -url "+shop.URL+"/p/{sku} web.csv")
	}
	assert.Equal(t, 1, pages, "a saved barcode is not fetched again")
	assert.Equal(t, []string{shop.URL + "/p/w1"}, column(t, read(t, "saved.csv"), "url"))
	assert.Contains(t, ok(t, "match -backfills saved.csv a.csv web.csv").log, "0 exact, 1 verified")
	write(t, "web.csv", "sku,mpn\nw1,9999\n")
	assert.Contains(t, ok(t, "match -backfills saved.csv a.csv web.csv").log, "0 verified", "the SKU is another part now")
	assert.Equal(t, []string{"w1"}, column(t, ok(t, "read -format csv -config crawl.toml web").out, "sku"))
}

func TestValuesFromStandardInput(t *testing.T) {
	r := partmatch(t, "\ufeffWK-018B5032\r\n18B5032X\r\n", "normalize", "-format", "csv")
	assert.Equal(t, []string{"18B5032", "18B5032:REMAN"}, column(t, r.out, "key"))
	r = partmatch(t, "04252614\n95205842258\n", "gtin", "-repair", "-format", "csv")
	assert.Equal(t, []string{"00042100005264", "00095205842258"}, column(t, r.out, "gtin"))
	assert.Equal(t, []string{"ok", "repaired"}, column(t, r.out, "note"))
}

func TestSettingsForASupplierWithNoFeedAreReported(t *testing.T) {
	files(t, "a.csv", "sku,mpn\n1,K123\n", "b-may.csv", "sku,mpn\n1,F75K123\n",
		"rules.csv", "kind,text,brand,supplier\nprefix,F75,Fox,b\nprefix,QQ,,a\nprefix,ZZ,,\n",
		"found.csv", "supplier,sku,gtin\nA,1,036000291452\n", "p.toml", "[suppliers.c]\nbrand = 'Fox'\n")
	log := ok(t, "match -rules rules.csv -backfills found.csv -config p.toml a.csv b-may.csv").log
	require.Contains(t, log, `no feed is named "b", so what rules.csv says`)
	require.Contains(t, log, `no feed is named "A", so what found.csv says`)
	require.Contains(t, log, `no feed is named "c", so what p.toml says`)
	require.Equal(t, 3, strings.Count(log, "no feed is named"))
}
