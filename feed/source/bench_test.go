package source_test

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed/source"
)

// A template writes a file of any length. Its row takes one number.
type template struct{ name, start, row, end string }

var templates = []template{
	{"csv-with-units", "sku,mpn,price,uom,on hand,allocated\n", "A%d,K-%[1]d,1.25,DZ,8,5\n", ""},
	{"json", `[{"sku":"0"}`, `,{"sku":"A%d","mpn":"K-%[1]d","title":"Brake pad set","price":1.255,"qty":3}`, `]`},
	{"xml", `<items>`, `<item><sku>A%d</sku><mpn>K-%[1]d</mpn><title>Brake pad set</title><price>1.25</price></item>`, `</items>`},
	{"bmecat", `<BMECAT><T_NEW_CATALOG>`, `<ARTICLE><SUPPLIER_AID>A%d</SUPPLIER_AID><ARTICLE_PRICE_DETAILS><ARTICLE_PRICE price_type="net_list">` +
		`<PRICE_AMOUNT>1.25</PRICE_AMOUNT></ARTICLE_PRICE></ARTICLE_PRICE_DETAILS></ARTICLE>`, `</T_NEW_CATALOG></BMECAT>`},
	{"xlsx", `<worksheet><sheetData><row><c t="str"><v>sku</v></c><c t="str"><v>cost</v></c></row>`,
		`<row><c t="str"><v>A%d</v></c><c><v>1.255</v></c></row>`, `</sheetData></worksheet>`},
}

func (t template) write(b *testing.B, rows int) (path string) {
	file, err := os.Create(filepath.Join(b.TempDir(), t.name))
	require.NoError(b, err)
	defer file.Close()
	to := io.Writer(file)
	if t.name == "xlsx" {
		parts := zip.NewWriter(file)
		defer parts.Close()
		to, _ = parts.Create("xl/workbook.xml")
		fmt.Fprint(to, `<workbook><sheet name="A" id="1"/></workbook>`)
		to, _ = parts.Create("xl/_rels/workbook.xml.rels")
		fmt.Fprint(to, `<R><r Id="1" Type="worksheet" Target="s.xml"/></R>`)
		to, _ = parts.Create("xl/s.xml")
	}
	w := bufio.NewWriter(to)
	fmt.Fprint(w, t.start)
	for i := range rows {
		fmt.Fprintf(w, t.row, i)
	}
	fmt.Fprint(w, t.end)
	require.NoError(b, w.Flush())
	return file.Name()
}

// liveHeap is the most memory in use at ten points of a file.
func liveHeap(b *testing.B, path string, rows int) (most float64) {
	f, err := source.Open("", path, source.Dialect{}, nil)
	require.NoError(b, err)
	defer f.Close()
	read := 0
	for _, err := range f.Rows() {
		require.NoError(b, err)
		if read++; read%(rows/10) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			most = max(most, float64(stats.HeapAlloc))
		}
	}
	require.GreaterOrEqual(b, read, rows)
	return most
}

// BenchmarkStreaming reports the memory for a million rows as a ratio to that for a tenth of them.
func BenchmarkStreaming(b *testing.B) {
	rows := 100_000
	if testing.Short() {
		rows = 1000
	}
	for _, t := range templates {
		b.Run(t.name, func(b *testing.B) {
			small, large := t.write(b, rows), t.write(b, 10*rows)
			for b.Loop() {
				b.ReportMetric(liveHeap(b, large, 10*rows)/liveHeap(b, small, rows), "memory-ratio")
			}
		})
	}
}
