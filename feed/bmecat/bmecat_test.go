package bmecat_test

import (
	"fmt"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/bmecat"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
)

const version12 = `<BMECAT version="1.2"><HEADER><CATALOG><CURRENCY>EUR</CURRENCY></CATALOG></HEADER><T_NEW_CATALOG>
<ARTICLE><SUPPLIER_AID>700</SUPPLIER_AID><ARTICLE_DETAILS><DESCRIPTION_SHORT>Schelle</DESCRIPTION_SHORT><EAN>4009026037935</EAN>
 <MANUFACTURER_AID>S-12</MANUFACTURER_AID><MANUFACTURER_NAME>Nordvik</MANUFACTURER_NAME></ARTICLE_DETAILS>
 <ARTICLE_ORDER_DETAILS><PRICE_QUANTITY>100</PRICE_QUANTITY><QUANTITY_MIN>50</QUANTITY_MIN></ARTICLE_ORDER_DETAILS>
 <ARTICLE_PRICE_DETAILS><DATETIME type="valid_end_date"><DATE>2013-05-31</DATE></DATETIME>
  <ARTICLE_PRICE price_type="net_customer"><PRICE_AMOUNT>18.50</PRICE_AMOUNT></ARTICLE_PRICE>
  <ARTICLE_PRICE price_type="net_customer"><PRICE_AMOUNT>15</PRICE_AMOUNT><LOWER_BOUND>500</LOWER_BOUND></ARTICLE_PRICE>
 </ARTICLE_PRICE_DETAILS></ARTICLE></T_NEW_CATALOG></BMECAT>`

const version2005 = `<BMECAT xmlns="http://www.bmecat.org/bmecat/2005"><HEADER><CATALOG><CURRENCY>CHF</CURRENCY></CATALOG>
<PARTIES><PARTY><PARTY_ID>m1</PARTY_ID><ADDRESS><NAME>Voltaro</NAME></ADDRESS></PARTY></PARTIES></HEADER><T_UPDATE_PRODUCTS>
<PRODUCT mode="delete"><SUPPLIER_PID>1</SUPPLIER_PID></PRODUCT>
<PRODUCT mode="update"><SUPPLIER_PID>2</SUPPLIER_PID><PRODUCT_DETAILS><INTERNATIONAL_PID type="gtin">036000291452</INTERNATIONAL_PID>
 <MANUFACTURER_PID>Z9</MANUFACTURER_PID><MANUFACTURER_IDREF>m1</MANUFACTURER_IDREF><PRODUCT_STATUS type="refurbished"/></PRODUCT_DETAILS>
 <PRODUCT_ORDER_DETAILS><NO_CU_PER_OU>4</NO_CU_PER_OU></PRODUCT_ORDER_DETAILS>
 <PRODUCT_PRICE_DETAILS><VALID_START_DATE>2027-01-01</VALID_START_DATE>
  <PRODUCT_PRICE price_type="net_customer"><PRICE_AMOUNT>99</PRICE_AMOUNT></PRODUCT_PRICE></PRODUCT_PRICE_DETAILS>
 <PRODUCT_PRICE_DETAILS><PRODUCT_PRICE price_type="net_list"><PRICE_AMOUNT>10</PRICE_AMOUNT><PRICE_FACTOR>0.8</PRICE_FACTOR></PRODUCT_PRICE>
  <PRODUCT_PRICE price_type="nrp"><PRICE_AMOUNT>15</PRICE_AMOUNT></PRODUCT_PRICE></PRODUCT_PRICE_DETAILS></PRODUCT></T_UPDATE_PRODUCTS></BMECAT>`

func ExampleNewReader() {
	r := bmecat.NewReader(strings.NewReader(version12), feed.Config{}, bmecat.Options{})
	for row, err := range r.Rows() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.SKU, row.Brand, row.MPN, row.GTINs, row.Cost, row.MinOrder, row.Breaks)
	}
	fmt.Println(r.Warnings()[0].Kind)
	// Output:
	// 700 Nordvik S-12 [04009026037935] 0.185 EUR 50 [{500 0.15 EUR}]
	// doubtful prices
}

func TestAnUpdateOf2005(t *testing.T) {
	r := bmecat.NewReader(strings.NewReader(version2005), feed.Config{Date: time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)}, bmecat.Options{})
	var got []string
	for row, err := range r.Rows() {
		require.NoError(t, err)
		got = append(got, fmt.Sprintln(row.SKU, row.Brand, row.MPN, row.GTINs, row.Cost, row.List, row.Pack, row.Condition))
	}
	assert.Equal(t, []string{"2 Voltaro Z9 [00036000291452] 8.00 CHF 15.00 CHF 4 reman\n"}, got)
	require.NotNil(t, r.Stats().Update)
	deleted := r.Stats().Update.Deleted
	assert.Equal(t, []string{"1"}, deleted)
}

// FuzzRoundTrip writes an article, and then an update of its price, and reads them back.
func FuzzRoundTrip(f *testing.F) {
	f.Add("Schelle <12>", uint16(2500), uint16(2600), byte(100))
	f.Fuzz(func(t *testing.T, title string, before, after uint16, per byte) {
		written, ok := feedtest.Escaped(title)
		if !ok || per == 0 {
			return
		}
		read := func(transaction, details string, cents uint16) (row feed.Row) {
			text := fmt.Sprintf(`<BMECAT><HEADER><CATALOG><CURRENCY>EUR</CURRENCY></CATALOG></HEADER><%s><ARTICLE><SUPPLIER_AID>A</SUPPLIER_AID>%s
				<ARTICLE_PRICE_DETAILS><ARTICLE_PRICE price_type="net_customer"><PRICE_AMOUNT>%.2f</PRICE_AMOUNT></ARTICLE_PRICE></ARTICLE_PRICE_DETAILS>
				</ARTICLE></%[1]s></BMECAT>`, transaction, details, float64(cents)*float64(per)/100)
			for each, err := range bmecat.NewReader(strings.NewReader(text), feed.Config{}, bmecat.Options{}).Rows() {
				require.NoError(t, err)
				row = each
			}
			return row
		}
		row := read("T_NEW_CATALOG", fmt.Sprintf(`<ARTICLE_DETAILS><DESCRIPTION_SHORT>%s</DESCRIPTION_SHORT></ARTICLE_DETAILS>
			<ARTICLE_ORDER_DETAILS><PRICE_QUANTITY>%d</PRICE_QUANTITY></ARTICLE_ORDER_DETAILS>`, written, per), before)
		require.Equal(t, int64(before)*10_000, row.Cost.Micros)
		row = row.Updated(read("T_UPDATE_PRICES", "", after))
		require.Equal(t, int64(after)*10_000, row.Cost.Micros)
		require.Equal(t, strings.TrimSpace(title), row.Title)
	})
}

func TestAnUpdateReplacesAnArticleWholeOrAllItsPrices(t *testing.T) {
	euros := func(n int64) feed.Money { return feed.Money{Micros: n * 1e6, Currency: "EUR"} }
	old := feed.Row{SKU: "A", Cost: euros(10), List: euros(15), Pack: 50, Discontinued: true, Breaks: []feed.Break{{From: 5, Cost: euros(9)}}}
	assert.Equal(t, feed.Row{SKU: "A", Cost: euros(1)}, old.Updated(feed.Row{SKU: "A", Cost: euros(1)}))
	assert.Equal(t, feed.Row{SKU: "A", Pack: 50, Discontinued: true}, old.Updated(feed.Row{SKU: "A", PricesOnly: true}), "on request")
}

func TestStepsCountFromTheMinimum(t *testing.T) {
	text := strings.Replace(version12, "<QUANTITY_MIN>50</QUANTITY_MIN>", "<QUANTITY_MIN>5</QUANTITY_MIN><QUANTITY_INTERVAL>2</QUANTITY_INTERVAL>", 1)
	var got []int
	for row := range bmecat.NewReader(strings.NewReader(text), feed.Config{}, bmecat.Options{}).Rows() {
		got = append(got, row.Orderable(1), row.Orderable(6), row.Orderable(7))
	}
	assert.Equal(t, []int{5, 7, 7}, got)
}

func TestRelations(t *testing.T) {
	text := strings.NewReplacer("</ARTICLE_DETAILS>", `<ARTICLE_STATUS type="old_article"/></ARTICLE_DETAILS>`, "</ARTICLE>", `
<ARTICLE_REFERENCE type="followup"><ART_ID_TO>701</ART_ID_TO></ARTICLE_REFERENCE>
<ARTICLE_REFERENCE type="accessories"><ART_ID_TO>900</ART_ID_TO></ARTICLE_REFERENCE></ARTICLE>`).Replace(version12)
	var got []feed.Relation
	for row, err := range bmecat.NewReader(strings.NewReader(text), feed.Config{}, bmecat.Options{}).Rows() {
		require.NoError(t, err)
		assert.True(t, row.Discontinued)
		got = row.Relations
	}
	assert.Equal(t, []feed.Relation{{Kind: feed.FieldReplacedBy, Number: "701"}}, got)
}
