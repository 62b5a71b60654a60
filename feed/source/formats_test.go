package source_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/bmecat"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
	"github.com/partmatch/partmatch/feed/pies"
	"github.com/partmatch/partmatch/feed/source"
)

const samples = "../../testdata/formats/"

// sampleRows reads a sample as of the day that its dates were written for.
func sampleRows(t *testing.T, name string) (rows []feed.Row) {
	file, err := os.Open(samples + name)
	require.NoError(t, err)
	defer file.Close()
	cfg := feed.Config{Date: time.Date(2026, time.December, 15, 0, 0, 0, 0, time.UTC)}
	var r *feed.Reader
	switch kind, _, _ := strings.Cut(name, "-"); kind {
	case "bmecat":
		r = bmecat.NewReader(file, cfg, bmecat.Options{})
	case "pies":
		r = pies.NewReader(file, cfg, pies.Options{})
	case "woo":
		r = feed.NewReader(file, cfg)
	default:
		f, err := source.Read("", name, file, source.Dialect{}, nil)
		require.NoError(t, err)
		r = f.Reader
	}
	for row, err := range r.Rows() {
		require.NoError(t, err, name)
		rows = append(rows, row)
	}
	return rows
}

func TestFormatsAreReadAsTheirSpecificationsSay(t *testing.T) {
	for name, want := range map[string][]string{
		"bmecat-header-defaults.xml": {"A100 60.00 EUR caveats=expired"},
		"bmecat-price-base.xml":      {"BASE1 100.00 EUR pack=50"},
		"bmecat-more.xml":            {"HOME1 10.00 EUR", "STEP1 10.00 EUR min=5 multiple=2", "YEAR1 10.00 EUR list=15.00", "PAIR1 10.00 EUR", "EXP1 20.00 EUR"},
		"bmecat-prices.xml":          {"FOOT1 10.00 EUR", "GROSS1 list=119.00", "LISTF1 60.00 EUR"},
		"pies-blanket.xml":           {"BBBB B1 12.00 USD caveats=not yet valid"},
		"pies-more.xml":              {"BBBB SHEET1 9.00 USD", "BBBB WLS1 6.00 USD", "BBBB MINDZ 6.00 USD min=24 multiple=24"},
		"pies-prices.xml": {"BBBB DZBREAK1 2.00 USD 120=1.50", "BBBB CASEMIN1 2.00 USD min=12 multiple=12", "BBBB PERFOOT1 0.50 USD unit=ft",
			"BBBB QPB1 2.00 USD 25=1.50", "BBBB LIF0 2.00 USD stock=0", "BBBB CORE2 20.00 USD core=15.00", "BBBB OE1 20.00 USD oe=5520"},
		"google-quantity.xml":   {"G0 20.00 USD stock=0 condition=new", "G2 20.00 USD stock=7 condition=new"},
		"shopify-inventory.csv": {"SH-0 stock=2", "SH-1 stock=3"},
		"woo-export.csv": {"W-101 20.00 stock=0", "W-201 20.00 stock=yes", "W-301 20.00 stock=0", "W-401 20.00 stock=4", "W-501 20.00 stock=4",
			"W-601 9.00 list=20.00 stock=4", "W-801 20.00 stock=yes", "W-901 20.00 stock=0"},
		"zero-hidden.xlsx":       {"S-1 5.00 stock=0", "S-2 5.00 stock=0"},
		"formula-zero.xlsx":      {"S-0 list=10.00"},
		"xlsx-cad.xlsx":          {"S-0 12.50 CAD stock=5"},
		"xlsx-cny.xlsx":          {"S-0 12.50 CNY stock=5"},
		"xlsx-merged-price.xlsx": {"S-1 10.00 stock=0", "S-2 12.00 stock=5"},
	} {
		rows := sampleRows(t, name)
		var got []string
		for _, row := range rows {
			got = append(got, feedtest.Terms(row))
		}
		assert.Subset(t, got, want, name)
	}
}

func TestVariantsAndMergedCellsHaveTheirBrand(t *testing.T) {
	for _, name := range []string{"woo-export.csv", "merged-brand.xlsx", "xls-mixed.xls"} {
		rows := sampleRows(t, name)
		for _, row := range rows {
			assert.Equal(t, "Acme", row.Brand, name)
		}
	}
}

func TestASKUThatIsReadDifferentlyKeepsItsFormerOne(t *testing.T) {
	byNumber := source.Dialect{Columns: map[feed.Field]string{"sku": "-"}}
	for name, want := range map[string][]string{
		"formats.xlsx":      {"Acme 555-1234 was -", "Acme 055-1234 was Acme 551234", "Acme AB1234 was Acme 1234", "Acme AB-X12 was Acme X12"},
		"merged-brand.xlsx": {"Acme 18-B5002 was -", "Acme 18-B5012 was 18-B5012"},
	} {
		rows, err := rowsOf(source.Open("", samples+name, byNumber, nil))
		require.NoError(t, err)
		var got []string
		for _, row := range rows {
			got = append(got, row.SKU+" was "+cmp.Or(row.FormerSKU, "-"))
		}
		assert.Subset(t, got, want)
	}
}

func TestXMLGroupsAndShops(t *testing.T) {
	const offer = `<name>Oil filter</name><price>890</price><currencyId>RUR</currencyId>`
	for file, want := range map[string]string{
		`<c><Currency>ZAR</Currency><new><p><sku>A</sku><price>1</price></p></new>` +
			`<standard><p><sku>B</sku><price>2</price></p><p><sku>C</sku><price>3</price></p></standard></c>`: "A 1.00 ZAR|B 2.00 ZAR|C 3.00 ZAR",
		`<offers><offer id="1" available="false">` + offer + `<count>4</count></offer>` +
			`<offer id="2" available="true">` + offer + `<count>2</count><disabled>true</disabled></offer>` +
			`<offer id="3" available="true">` + offer + `<count>3</count><step-quantity>2</step-quantity>` +
			`<condition type="preowned"><quality>good</quality></condition></offer></offers>`: "" +
			"1 890.00 RUB stock=0|2 890.00 RUB stock=0|3 890.00 RUB multiple=2 stock=3 condition=used",
	} {
		_, rows := inspect(t, file)
		var got []string
		for _, row := range rows {
			got = append(got, feedtest.Terms(row))
		}
		assert.Equal(t, want, strings.Join(got, "|"))
	}
}

func TestInspectGivesAConfigEvenForAFileThatCannotBeRead(t *testing.T) {
	in, err := source.Inspect("a", samples+"excel4.xls", source.Dialect{}, nil)
	require.ErrorContains(t, err, "older than Excel 97")
	var config strings.Builder
	require.NoError(t, in.WriteConfig(&config))
	assert.Contains(t, config.String(), "[suppliers.a]")
}
