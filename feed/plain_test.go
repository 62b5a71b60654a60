package feed_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
)

// paddedFeed has the shape of a large distributor's file.
func paddedFeed(rows int) []byte {
	r := rand.New(rand.NewPCG(1, 1))
	out := []byte("sku,brand,mpn,upc,description,cost,list,qty\n")
	for i := range rows {
		body := fmt.Sprintf("7%010d", i)
		check, _ := gtin.CheckDigit(body)
		title := fmt.Sprintf("%-41s", "BRAKE PAD SET FRONT CERAMIC")
		if r.IntN(50) == 0 {
			title = "\"BRAKE PAD SET, 12\"\"\nKIT     \""
		}
		cost := float64(100+r.IntN(50000)) / 100
		out = fmt.Appendf(out, "A%08d   ,%-16s,%-18s,%s%d  ,%s,%8.2f,%8.2f,%5d\n",
			i, "NORRAYCO", fmt.Sprint("18-B", r.IntN(99999)), body, check, title, cost, cost*1.5, r.IntN(200))
	}
	return out
}

// plainRows is the readable twin of the reader for that file, and the benchmark's baseline.
func plainRows(data []byte, each func(feed.Row)) {
	r := csv.NewReader(bytes.NewReader(data))
	r.ReuseRecord = true
	money := func(s string) feed.Money {
		f, _ := strconv.ParseFloat(s, 64)
		return feed.Money{Micros: int64(math.Round(f * 1e6))}
	}
	_, _ = r.Read()
	for {
		c, err := r.Read()
		if err != nil {
			return
		}
		for i := range c {
			c[i] = strings.TrimSpace(c[i])
		}
		line, _ := r.FieldPos(0)
		n, _ := strconv.Atoi(c[7])
		row := feed.Row{SKU: c[0], Brand: c[1], MPN: c[2], Title: c[4], Cost: money(c[5]), List: money(c[6]), Stock: feed.StockOf(n), Line: line}
		if g, err := gtin.Parse(c[3]); err == nil {
			row.GTINs = []gtin.GTIN{g}
		}
		each(row)
	}
}

func TestAgreesWithPlainAcrossBlocks(t *testing.T) {
	data := paddedFeed(5000)
	var want []feed.Row
	plainRows(data, func(r feed.Row) { want = append(want, r) })
	require.Equal(t, want, read(t, string(data), feed.Config{}).rows)

	for i := range want {
		want[i].Title = strings.ReplaceAll(want[i].Title, "\n", "\r\n")
	}
	require.Equal(t, want, read(t, strings.ReplaceAll(string(data), "\n", "\r\n"), feed.Config{}).rows)
}

func count(r io.Reader) (n int) {
	for range feed.NewReader(r, feed.Config{}).Rows() {
		n++
	}
	return n
}

func TestRowsAllocateByTheBlock(t *testing.T) {
	allocs := func(data []byte) float64 {
		return testing.AllocsPerRun(1, func() { count(bytes.NewReader(data)) })
	}
	require.Less(t, allocs(paddedFeed(22000))-allocs(paddedFeed(2000)), 20000.0/10)
}

// FuzzReader wants any file to give text that a database takes, and the same again however its bytes arrive.
func FuzzReader(f *testing.F) {
	f.Add(clean, byte(0))
	f.Add("sep=;\rsku;qty;pack;cost\r\"a\r\nb\";1,000;2;1.299", byte(0))
	f.Add("sku,price,uom,reserved,qty,status\nA,1/DZ,C,#REF!,5,Replaced by B1", byte(0))
	f.Add(`{"sku":"a\u0000","gtin":[1,{"a":2}],"cost":1e400}`, byte(1))
	f.Add(jsonDocuments[1], byte(1))
	f.Add("sku qty\nÄ   1", byte(2))
	f.Fuzz(func(t *testing.T, text string, format byte) {
		cfg := []feed.Config{{KeepExtra: true}, {Format: "jsonl"}, {Widths: []int{4, 3}}}[format%3]
		rows := read(t, text, cfg).rows
		for _, row := range rows {
			all := row.SKU + " " + row.Brand + " " + row.MPN + " " + row.Title
			require.NotEmpty(t, row.SKU)
			require.True(t, utf8.ValidString(all) && !strings.Contains(all, "\x00"))
		}
		byteByByte := func(cfg feed.Config) *feed.Reader {
			return feed.NewReader(iotest.OneByteReader(strings.NewReader(text)), cfg)
		}
		require.Equal(t, rows, drain(t, byteByByte, cfg).rows)
	})
}

// FuzzQuoting checks that whatever encoding/csv writes is read back, or else reported.
func FuzzQuoting(f *testing.F) {
	f.Add("a, \"b\"", "c\r\nd")
	f.Fuzz(func(t *testing.T, title, url string) {
		var b strings.Builder
		require.NoError(t, csv.NewWriter(&b).WriteAll([][]string{{"sku", "title", "url", "mpn"}, {"A", title, url, "1"}}))
		got := read(t, b.String(), feed.Config{Delimiter: ','})
		if len(got.problems) == 0 && got.err == nil {
			require.Equal(t, []feed.Row{{SKU: "A", Title: strings.TrimSpace(title), URL: strings.TrimSpace(url), MPN: "1", Line: 2}}, got.rows)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	rows := 1_400_000
	if testing.Short() {
		rows = 14_000
	}
	data := paddedFeed(rows)
	b.Run("baseline", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			plainRows(data, func(feed.Row) {})
		}
	})
	b.Run("partmatch", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			require.Equal(b, rows, count(bytes.NewReader(data)))
		}
	})
}
