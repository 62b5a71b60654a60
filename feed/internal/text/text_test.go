package text_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed/internal/text"
)

// countsSKU is a judge that knows one word.
func countsSKU(cells []string) int {
	if slices.Contains(cells, "sku") {
		return len(cells)
	}
	return 0
}

func records(t *testing.T, file string, d text.Dialect) (all []text.Record) {
	keep := func(rec *text.Record) bool {
		all = append(all, rec.Clone())
		return true
	}
	require.NoError(t, text.Read(iotest.HalfReader(strings.NewReader(file)), d, countsSKU, keep))
	return all
}

func TestKindsAreToldByTheirBytes(t *testing.T) {
	for file, want := range map[string]string{
		"sku,qty\n":      "delimited",
		"<A>,<B>\n1,2":   "delimited",
		` [{"sku":"A"}]`: "jsonl",
		"\ufeff<?xml version='1.0'?><!-- a --><!DOCTYPE BMECAT [<!ENTITY a 'b'>]><BMECAT version='1.2'><HEADER>": "bmecat",
		`<p:PIES xmlns:p="x"><Header>`: "pies",
		"<shop><offers>":               "xml",
		text.CompoundMagic:             "xls",
	} {
		content, err := text.Unpack(strings.NewReader(file), "feed.txt", "")
		require.NoError(t, err)
		assert.Equal(t, want, string(content.Kind), file)
	}
	for file, want := range map[string]string{
		"\x09\x04\x06\x00\x00\x00\x10\x00\x00\x00": "older than Excel 97",
		"%PDF-1.7":              "PDF",
		"<html><body>":          "a web page",
		"<Workbook><Worksheet>": "Excel 2003",
		"s\x00k\x00u\x00,\x00":  "utf-16",
	} {
		content, err := text.Unpack(strings.NewReader(file), "feed.xls", "")
		require.NoError(t, err)
		assert.ErrorContains(t, content.NotText, want)
	}
}

func TestPackingIsTakenOff(t *testing.T) {
	var zipped, both bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, name := range []string{"README.txt", "a.csv"} {
		entry, _ := archive.Create(name)
		_, _ = io.WriteString(entry, "sku;qty\nA;1\n")
	}
	require.NoError(t, archive.Close())
	packer := gzip.NewWriter(&both)
	_, _ = packer.Write(zipped.Bytes())
	require.NoError(t, packer.Close())
	assert.Equal(t, []string{"A", "1"}, records(t, both.String(), text.Dialect{})[1].Cells)
}

// FuzzDelimited reads back whatever encoding/csv writes.
func FuzzDelimited(f *testing.F) {
	f.Add("a, \"b\"", "c\nd", byte(0))
	f.Add("5/8\" ID", " padded ", byte(1))
	f.Fuzz(func(t *testing.T, a, b string, choice byte) {
		if both := a + " " + b; !utf8.ValidString(both) || strings.ContainsAny(both, "\r\x00") {
			return
		}
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = rune(",;|"[choice%3])
		want := [][]string{{"sku", "title", "notes", "url"}, {"A", a, b, "x"}, {"B", b, a, "y"}}
		require.NoError(t, w.WriteAll(want))
		var got [][]string
		for _, rec := range records(t, file.String(), text.Dialect{Kind: text.Table, Delimiter: w.Comma}) {
			if rec.Err != nil { // lines that could each be a row are refused, for fear of an inch mark
				require.Contains(t, a+b, "\n")
				return
			}
			got = append(got, rec.Cells)
		}
		require.Equal(t, want, got)
	})
}

// FuzzJSON reads back whatever encoding/json writes, as lines and as a document.
func FuzzJSON(f *testing.F) {
	f.Add("a\"\n", 1.5e-9)
	f.Fuzz(func(t *testing.T, title string, price float64) {
		type offer struct {
			SKU   string  `json:"sku"`
			Title string  `json:"title"`
			Price float64 `json:"price"`
		}
		line, err := json.Marshal(offer{"A", title, price})
		if err != nil || !utf8.ValidString(title) {
			return
		}
		o := string(line)
		for _, file := range []string{o + "\n" + o, "[" + o + "," + o + "]", `{"a":[` + o + `],"n":2,"b":[` + o + "]}"} {
			got := records(t, file, text.Dialect{})
			require.Len(t, got, 2)
			for _, rec := range got {
				var number float64
				require.NoError(t, json.Unmarshal([]byte(rec.Number(2)), &number))
				require.Equal(t, offer{"A", title, price}, offer{rec.Cells[0], rec.Cells[1], number})
			}
		}
	})
}

// FuzzFixedWidth holds the cutting to slices of runes.
func FuzzFixedWidth(f *testing.F) {
	f.Add("Äb  12345", byte(4))
	f.Fuzz(func(t *testing.T, line string, width byte) {
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n\x00") {
			return
		}
		letters, at := []rune("x"+line), 1+int(width%16)
		got := records(t, "sku\nx"+line, text.Dialect{Kind: text.Table, Widths: []int{at, len(letters)}})
		at = min(at, len(letters))
		require.Equal(t, []string{string(letters[:at]), string(letters[at:])}, got[1].Cells)
	})
}

// FuzzSplitting holds the splitter, which reuses a line's cuts for the next, to strings.Split.
func FuzzSplitting(f *testing.F) {
	f.Add("a,b,cd\nab,,cd\na,b,,d\n  a         ,b,c\t\r\na,b,c,")
	f.Add("_,00,")
	f.Fuzz(func(t *testing.T, rows string) {
		const quotesAndControls = "\"'=\x00\x1a"
		if rows = strings.ToValidUTF8(rows, ""); strings.ContainsAny(rows, quotesAndControls) {
			return
		}
		file := "sku,title,brand\n" + rows
		var want, got [][]string
		for _, line := range strings.FieldsFunc(file, func(r rune) bool { return r == '\n' || r == '\r' }) {
			want = appendTrimmed(want, strings.Split(line, ","))
		}
		for _, rec := range records(t, file, text.Dialect{Delimiter: ','}) {
			got = appendTrimmed(got, rec.Cells)
		}
		require.Equal(t, want, got)
	})
}

// appendTrimmed leaves out a blank line.
func appendTrimmed(lines [][]string, cells []string) [][]string {
	for i := range cells {
		cells[i] = text.Trim(cells[i])
	}
	if text.AllBlank(cells) {
		return lines
	}
	return append(lines, cells)
}
