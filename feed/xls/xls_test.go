package xls_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/xls"
)

// sample was written by Python's xlwt. Its two long titles run over several records.
const sample = "../../testdata/formats/prices.xls"

func ExampleNewReader() {
	file, err := os.Open(sample)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	r := xls.NewReader(file, feed.Config{OnProblem: func(p feed.Problem) { fmt.Println(p.Sheet, p.Line, p.Field, p.Text) }}, xls.Options{})
	for row, err := range r.Rows() {
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Printf("%s %s %q %q\n", row.MPN, row.Cost, row.Stock, row.Condition)
	}
	for _, w := range r.Warnings() {
		fmt.Println(w.Kind, w.Sheets)
	}
	// Output:
	// 000123 1355.904 EUR "1200" ""
	// Brakes 4 stock 2027-01-15
	// 18-B5032 12.50 EUR "" ""
	// 17-D1210 7.00 EUR "yes" ""
	// 18-B5032 8.25 EUR "2" "reman"
	// joined sheets [Brakes Refurbished]
	// unread sheet [Last year]
}

func read(data []byte, sheets ...string) (rows []feed.Row, last error) {
	for row, err := range xls.NewReader(bytes.NewReader(data), feed.Config{}, xls.Options{Sheets: sheets}).Rows() {
		if last = err; err == nil {
			rows = append(rows, row)
		}
	}
	return rows, last
}

func TestLongTextsAndNamedSheets(t *testing.T) {
	data, err := os.ReadFile(sample)
	require.NoError(t, err)
	rows, err := read(data, "brakes", "Last year")
	require.NoError(t, err)
	require.Len(t, rows, 4)
	assert.Equal(t, strings.Repeat("Тормозной диск ", 400), rows[0].Title+" ")
	assert.Equal(t, strings.Repeat("Caliper ", 1100), rows[1].Title+" ")

	for length := 0; length < len(data); length += 1000 {
		_, err := read(data[:length])
		require.Error(t, err, length)
	}
}

// FuzzDamage wants a damaged workbook to give the same as a stream as it does when it can be read at any place.
func FuzzDamage(f *testing.F) {
	data, err := os.ReadFile(sample)
	require.NoError(f, err)
	f.Add(uint16(600), []byte{0xff, 0xff})
	f.Add(uint16(44), []byte{0, 0, 0, 0x7f})
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		damaged := bytes.Clone(data)
		copy(damaged[int(at)%len(data):], damage)
		var streamed []feed.Row
		for row, err := range xls.NewReader(iotest.HalfReader(bytes.NewReader(damaged)), feed.Config{}, xls.Options{}).Rows() {
			if err == nil {
				streamed = append(streamed, row)
			}
		}
		rows, _ := read(damaged)
		require.Equal(t, rows, streamed)
	})
}
