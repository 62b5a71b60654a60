package gtin_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/gtin"
)

func ExampleParseScan() {
	scan, err := gtin.ParseScan("(02)00036000291452(37)12")
	fmt.Println(scan.GTIN, scan.Count, err)
	// Output: 00036000291452 12 <nil>
}

func TestScans(t *testing.T) {
	code := gtin.MustParse("036000291452")
	for text, want := range map[string]gtin.Scan{
		"(01)00036000291452":                         {GTIN: code},
		"(01) 0 0036000 29145 2 (10) A1":             {GTIN: code},
		"(10)A1(01)00036000291452(240)18 B5032":      {GTIN: code, MPN: "18 B5032"},
		"(01)00036000291452(30)5":                    {GTIN: code, Count: 5},
		"0100036000291452":                           {GTIN: code},
		"01000360002914521727123110A1\x1d3012":       {GTIN: code, Count: 12},
		"0100036000291452103012":                     {GTIN: code}, // all that follows 10 is the lot
		"172712313103000250" + "0100036000291452":    {GTIN: code},
		"\x1d0100036000291452":                       {GTIN: code},
		"]C110A1\x1d0100036000291452":                {GTIN: code},
		"]d2010003600029145221S1{GS}240K100":         {GTIN: code, MPN: "K100"},
		"]C1001061414112345678970200036000291452376": {GTIN: code, Count: 6},
		"]e002000360002914523724":                    {GTIN: code, Count: 24},
		"]E00036000291452":                           {GTIN: code},
		"]E3003600029145212345":                      {GTIN: code},
		"]C018-B5032":                                {Text: "18-B5032"},

		"https://id.gs1.org/01/00036000291452":                        {GTIN: code},
		"]Q1HTTPS://EXAMPLE.COM/01/x/01/00036000291452/10/A%2F1?30=4": {GTIN: code, Count: 4},
		"https://example.com/01/00036000291452/10/0%2F1/21/01":        {GTIN: code},
		"http://example.com/gtin/036000291452/":                       {GTIN: code},

		"[)>\x1e06\x1dPBOARD7\x1d30P99-K100-ND\x1d1PK100,215\x1dK\x1d11K1\x1dQ10\x1e\x04": {MPN: "K100,215", SKU: "99-K100-ND", Count: 10},
		">[)>06\x1dK1\x1d1PK100\x1dQ3\x1d1VAcme":                                          {Brand: "Acme", MPN: "K100", Count: 3},
		"]d1[)>{RS}06{GS}P99-K100-ND{GS}1PK100{GS}1V123456{RS}{EOT}":                      {MPN: "K100", SKU: "99-K100-ND"},
		"[)>␞06␝3P1234567␝Q2␞␄":                                                           {SKU: "1234567", Count: 2},
		"[)>\x1e06\x1d8P00036000291452\x1e\x04":                                           {GTIN: code},
		"[)>\x1e05\x1d0100036000291452\x1d306\x1e\x04":                                    {GTIN: code, Count: 6},
		"[)>\x1e01\x1d96999\x1e06\x1d1PK100\x1e\x04":                                      {MPN: "K100"},
	} {
		got, err := gtin.ParseScan(text)
		assert.Equal(t, want, got, "%q", text)
		assert.NoError(t, err, "%q", text)
	}
}

func TestBadScansNameTheirCause(t *testing.T) {
	for text, want := range map[string]error{
		"":                                      gtin.ErrNotScan,
		"18-B5032":                              gtin.ErrNotScan,
		"036000291452":                          gtin.ErrNotScan,
		"01234567890128":                        gtin.ErrNotScan,
		"0100036000291453":                      gtin.ErrNotScan,
		"24012345":                              gtin.ErrNotScan,
		"(10) K100":                             gtin.ErrNotScan,
		"https://example.com/p/036000291452":    gtin.ErrNotScan,
		"(01)00036000291453":                    gtin.ErrCheckDigit,
		"(01)036000291452":                      gtin.ErrLength,
		"]C1010003600029":                       gtin.ErrLength,
		"https://example.com/01/00036000291453": gtin.ErrCheckDigit,
		"(00)106141411234567897":                gtin.ErrNoPart,
		"[)>\x1e06\x1dPR1\x1dQ5\x1e\x04":        gtin.ErrNoPart,
		"[)>06K11PK100Q4":                       gtin.ErrNoSeparators,
	} {
		_, err := gtin.ParseScan(text)
		assert.ErrorIs(t, err, want, "%q", text)
	}
}

// FuzzParseScan holds every way to send one barcode to the same answer, whatever lot follows it.
func FuzzParseScan(f *testing.F) {
	f.Add(uint64(3600029145), []byte("A1"))
	f.Fuzz(func(t *testing.T, number uint64, lot []byte) {
		_, _ = gtin.ParseScan(string(lot))
		body := fmt.Sprintf("%013d", number%1e13)
		digit, err := gtin.CheckDigit(body)
		require.NoError(t, err)
		code := fmt.Sprint(body, digit)
		for _, form := range []string{"(01)%s(10)A%x", "01%s10A%x", "]d201%s10A%x", "https://example.com/01/%s/10/A%x", "[)>\x1e06\x1d8P%s\x1d1T%x"} {
			scan, err := gtin.ParseScan(fmt.Sprintf(form, code, lot))
			require.NoError(t, err, form)
			require.Equal(t, gtin.Scan{GTIN: gtin.MustParse(code)}, scan, form)
		}
	})
}
