package pies_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/feedtest"
	"github.com/partmatch/partmatch/feed/pies"
)

const document = `<?xml version="1.0" encoding="ISO-8859-1"?>
<PIES xmlns="http://www.autocare.org"><Header><CurrencyCode>CAD</CurrencyCode></Header><Items>
<Item MaintenanceType="A"><ItemLevelGTIN GTINQualifier="UP">00036000291452</ItemLevelGTIN>
 <PartNumber>18-B5032</PartNumber><BrandAAIAID>BBBB</BrandAAIAID><BrandLabel>Acme</BrandLabel>
 <Descriptions><Description DescriptionCode="DES" LanguageCode="FR">` + "\xc9" + `trier</Description>
  <Description DescriptionCode="SHO" LanguageCode="EN">Caliper</Description></Descriptions>
 <Prices><Pricing PriceType="JBR"><Price UOM="PE">20.0000</Price><PriceBreak>10</PriceBreak></Pricing>
  <Pricing PriceType="JBR"><Price UOM="PE">24.790</Price></Pricing>
  <Pricing PriceType="LST"><CurrencyCode>USD</CurrencyCode><Price UOM="PE">40.0000</Price></Pricing>
  <Pricing PriceType="CRJ"><Price UOM="PE">37.8000</Price></Pricing></Prices>
 <ExtendedInformation><ExtendedProductInformation EXPICode="PRC">REM</ExtendedProductInformation></ExtendedInformation>
 <Packages><Package><PackageLevelGTIN>00036000291452</PackageLevelGTIN></Package>
  <Package><PackageLevelGTIN>10036000291459</PackageLevelGTIN></Package></Packages>
 <PartInterchangeInfo><PartInterchange><PartNumber>OTHER</PartNumber></PartInterchange></PartInterchangeInfo></Item>
<Item MaintenanceType="D"><PartNumber>OLD</PartNumber><BrandAAIAID>BBBB</BrandAAIAID></Item>
<Item><PartNumber>0042</PartNumber><BrandID>CCCC</BrandID>
 <Prices><Pricing PriceType="WD1"><Price UOM="HP">12.5000</Price></Pricing></Prices>
 <ExtendedInformation><ExtendedProductInformation EXPICode="LIF">8</ExtendedProductInformation></ExtendedInformation></Item>
</Items><Trailer><ItemCount>3</ItemCount></Trailer></PIES>`

func ExampleNewReader() {
	for r, err := range pies.NewReader(strings.NewReader(document), feed.Config{}, pies.Options{}).Rows() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d %s|%v|%s|%s|%s|%s|%s|%s\n", r.Line, r.SKU, r.GTINs, r.Title, r.Cost, r.List, r.Core, r.Condition, r.Stock)
	}
	// Output:
	// 3 BBBB 18-B5032|[00036000291452 10036000291459]|Caliper|24.79 CAD|40.00 USD|37.80 CAD|reman|
	// 16 CCCC 0042|[]||0.125 CAD||||0
}

func failure(text string) (last error) {
	for _, err := range pies.NewReader(strings.NewReader(text), feed.Config{}, pies.Options{}).Rows() {
		last = err
	}
	return last
}

func TestBrokenDocuments(t *testing.T) {
	require.ErrorContains(t, failure(document[:strings.Index(document, "</Items>")]), "line 19: not whole")
	require.ErrorContains(t, failure(strings.Replace(document, ">3<", ">4<", 1)), "trailer counts 4")
	require.ErrorContains(t, failure("<rss/>"), "root element is rss")
	require.ErrorIs(t, failure("<PIES><Items><Item>"+strings.Repeat("<a>", 100)), feed.ErrLimit)
	assert.ErrorIs(t, failure("<PIES><Items><Item>"+strings.Repeat("x", 17<<20)), feed.ErrLimit)
}

// FuzzRoundTrip writes an item that is priced by the dozen and has a break, and reads it back.
func FuzzRoundTrip(f *testing.F) {
	f.Add("Hose & clamp", uint16(200), byte(10))
	f.Fuzz(func(t *testing.T, title string, cents uint16, dozens byte) {
		written, ok := feedtest.Escaped(title)
		if !ok || dozens == 0 || cents == 0 {
			return
		}
		text := fmt.Sprintf(`<PIES><Header><CurrencyCode>USD</CurrencyCode></Header><Items><Item><PartNumber>K1</PartNumber>
			<Descriptions><Description DescriptionCode="DES">%s</Description></Descriptions><Prices>
			<Pricing PriceType="JBR"><Price UOM="PD">%.2f</Price></Pricing>
			<Pricing PriceType="QPB"><Price UOM="PE">0.01</Price><PriceBreak UOM="DZ">%d</PriceBreak></Pricing>
			</Prices></Item></Items></PIES>`, written, float64(cents)*12/100, dozens)
		var got []string
		for row, err := range pies.NewReader(strings.NewReader(text), feed.Config{}, pies.Options{}).Rows() {
			require.NoError(t, err)
			got = append(got, row.Title, feedtest.Terms(row))
		}
		require.Equal(t, []string{strings.TrimSpace(title), fmt.Sprintf("K1 %.2f USD %d=0.01", float64(cents)/100, 12*int(dozens))}, got)
	})
}

func TestATestSubmissionIsRefused(t *testing.T) {
	require.ErrorContains(t, failure(`<PIES><Header><SubmissionType>TEST</SubmissionType></Header><Items/></PIES>`), "the submission type is TEST")
}

func TestAnUpdateWithPriceSheets(t *testing.T) {
	r := pies.NewReader(strings.NewReader(`<PIES><Header><SubmissionType>UPDATE</SubmissionType></Header>
<PriceSheets><PriceSheet><PriceSheetNumber>7</PriceSheetNumber><CurrencyCode>CAD</CurrencyCode></PriceSheet></PriceSheets><Items>
<Item MaintenanceType="D"><PartNumber>OLD</PartNumber><BrandID>BBBB</BrandID></Item>
<Item><PartNumber>H1</PartNumber><BrandAAIAID>BBBB</BrandAAIAID><BrandLabel>Acme</BrandLabel>
 <Descriptions><Description MaintenanceType="D" DescriptionCode="TLE">Gone</Description><Description DescriptionCode="SHO">Hose</Description></Descriptions>
 <Prices><Pricing PriceType="USR"><Price>99</Price></Pricing>
  <Pricing PriceType="WD1"><ExpirationDate>2001-01-01</ExpirationDate><Price>1</Price></Pricing>
  <Pricing PriceType="WD1"><EffectiveDate>2999-01-01</EffectiveDate><Price>2</Price></Pricing>
  <Pricing PriceType="WD1"><PriceSheetNumber>7</PriceSheetNumber><Price UOM="HF">50</Price></Pricing>
  <Pricing PriceType="WD1"><PriceSheetNumber>7</PriceSheetNumber><Price UOM="HF">40</Price><PriceBreak>500</PriceBreak></Pricing></Prices>
 <Packages><Package><PackageLevelGTIN>00036000291452</PackageLevelGTIN><QuantityofEaches>10</QuantityofEaches></Package></Packages>
</Item></Items></PIES>`), feed.Config{}, pies.Options{})
	var got []string
	for row, err := range r.Rows() {
		require.NoError(t, err)
		got = append(got, fmt.Sprintf("%s|%s|%s|%v|%s|%v", row.SKU, row.FormerSKU, row.Title, row.GTINs, row.Cost, row.Breaks))
	}
	assert.Equal(t, []string{"BBBB H1|Acme H1|Hose|[]|0.50 CAD|[{500 0.40 CAD}]"}, got)
	require.NotNil(t, r.Stats().Update)
	deleted := r.Stats().Update.Deleted
	assert.Contains(t, deleted, "BBBB OLD")

	assert.ErrorIs(t, failure("<PIES><Items><Item><Prices>"+strings.Repeat("<Pricing/>", 60_000)), feed.ErrLimit)
}

func TestRelations(t *testing.T) {
	r := pies.NewReader(strings.NewReader(`<PIES><Items><Item><PartNumber>K100</PartNumber><BrandID>BBBB</BrandID><ExtendedInformation>
<ExtendedProductInformation EXPICode="PTS">K101</ExtendedProductInformation>
<ExtendedProductInformation EXPICode="PTN">K99</ExtendedProductInformation>
<ExtendedProductInformation EXPICode="OEP">4773415</ExtendedProductInformation>
<ExtendedProductInformation EXPICode="LIF">9</ExtendedProductInformation></ExtendedInformation>
<PartInterchangeInfo><PartInterchange BrandLabel="Torqline"><PartNumber>TQ55</PartNumber></PartInterchange>
<PartInterchange><TypeCode>O</TypeCode><BrandLabel>Nordic Motors</BrandLabel><PartNumber>5520</PartNumber></PartInterchange></PartInterchangeInfo>
</Item></Items></PIES>`), feed.Config{}, pies.Options{})
	var got []feed.Relation
	for row, err := range r.Rows() {
		require.NoError(t, err)
		assert.True(t, row.Discontinued)
		got = row.Relations
	}
	assert.ElementsMatch(t, []feed.Relation{
		{Kind: feed.FieldReplacedBy, Number: "K101"},
		{Kind: feed.FieldReplaces, Number: "K99"},
		{Kind: feed.FieldOE, Number: "4773415"},
		{Kind: feed.FieldOE, Number: "5520", Brand: "Nordic Motors"},
		{Kind: feed.FieldEquivalent, Number: "TQ55", Brand: "Torqline"},
	}, got)
}
