package match_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/search"
)

func TestCases(t *testing.T) {
	const lineCodes = "prefix,F75,Fox,B\nprefix,DU,Dura,B\nprefix,DU,Duplo,B\n"
	for _, c := range []struct {
		name, rows, products, review, rules string
		brandless                           bool
	}{
		{name: "four spellings", rows: "A1|Acme|18-B5032 B1|Acme|18B5032 C1|ACME Inc.|018-B5032 D1|Acme|WK18B5032 D2|Acme|18B5032X",
			products: "A1+B1+C1+D1 probable; D2 reman"},
		{name: "four spellings with no brand", rows: "A1||18-B5032 B1||18B5032 C1||018-B5032 D1||WK18B5032 D2||18B5032X", brandless: true,
			products: "A1+B1+C1+D1 probable; D2 reman"},
		{name: "two blank brands do not agree", rows: "A1||18B5032 B1|Generic|18B5032", products: "A1; B1", review: "A1~B1"},
		{name: "brandless between two brands", rows: "A1|Acme|8863B B1|Nordic|8863B C1||8863B", brandless: true,
			products: "A1; B1; C1", review: "A1~B1 A1~C1 B1~C1"},
		{name: "one number under two brands", rows: "A1|Acme|8863B B1|Nordic|8863B", products: "A1; B1", review: "A1~B1"},
		{name: "case and spaces", rows: "A1|Kia|58101D7A50 B1|KIA|58101_D7A50", products: "A1+B1 probable"},
		{name: "Cyrillic", rows: "A1|Knecht|OC90 B1|Knecht|ОС90", products: "A1+B1 probable"},
		{name: "a final plus", rows: "A1|Maxim|MAX11125ATI+ B1|Maxim|MAX11125ATI", products: "A1; B1", review: "A1~B1"},
		{name: "a dot that matters", rows: "A1|Lf|1.5SMC68CA A2|Lf|1.5SMC6.8CA B1|Lf|1.5SMC6.8CA", products: "A1; A2+B1 probable"},
		{name: "a zero that matters", rows: "A1|Filtron|AP0103 A2|Filtron|AP103 B1|Filtron|AP_103", products: "A1; A2+B1 probable"},
		{name: "a step that makes two numbers one", rows: "A1|Lf|15-68 A2|Lf|156-8 B1|Lf|1568", products: "A1; A2; B1", review: "A1~B1 A2~B1"},
		{name: "a bare number for a marked one", rows: "A1|Mann|HU719/7 B1|Mann|HU7197", products: "A1+B1 probable"},
		{name: "a spaced number is not bare", rows: "A1|Mann|C_2716/1 B1|Mann|C_27_161", products: "A1; B1", review: "A1~B1"},
		{name: "a bare number bridges nothing", rows: "A1|W|78512+06 A2|W|78512-06 B1|W|7851206", products: "A1; A2+B1 probable"},
		{name: "neighbours of one supplier", rows: "A1|TRW|JTC1244 A2|TRW|JTC1245 B1|TRW|JTC1245", products: "A1; A2+B1 probable"},
		{name: "near miss", rows: "A1|TRW|JTC1244 B1|TRW|JTC1245", products: "A1; B1", review: "A1~B1"},
		{name: "distance two", rows: "A1|TRW|JTC1244 B1|TRW|JTC1255", products: "A1; B1"},
		{name: "near miss with barcodes", rows: "A1|TRW|JTC1244|gtin=1 B1|TRW|JTC1245|gtin=2", products: "A1; B1"},
		{name: "no number at all", rows: "A1|Acme|N/A B1|Acme|N/A A2|Acme|0 B2|Acme|-", products: "A1; A2; B1; B2"},

		{name: "an X with no twin", rows: "A1|MANN|HU_719/7_x B1|MANN|HU719/7X", products: "A1+B1 probable"},
		{name: "an R that is a side", rows: "A1|Acme|512 A2|Acme|512R A3|Acme|512L", products: "A1; A2; A3"},
		{name: "X and R", rows: "A1|Acme|5120 A2|Acme|5120X B1|Acme|5120R", products: "A1; A2 reman; B1 reman", review: "A2~B1"},
		{name: "X and a word", rows: "A1|Acme|5120X B1|Acme|5120-REMAN", products: "A1+B1 probable reman"},
		{name: "a keep rule", rows: "A1|Acme|5120 A2|Acme|5120X", rules: "keep,X,Acme,", products: "A1; A2"},
		{name: "a word in the title", rows: "A1|Acme|5120|title=REMFG_shoe B1|Acme|5120", products: "A1 reman; B1"},
		{name: "the column beats the title", rows: "A1|Acme|5120|title=fits_REMAN_cores|is=new B1|Acme|5120", products: "A1+B1 probable"},
		{name: "condition by barcode and number", rows: "A1|Acme|5120|gtin=1|is=reman B1|Acme|5120|gtin=1", products: "A1+B1 exact reman"},
		{name: "one barcode on new and reman", rows: "A1|Acme|5120|gtin=1|is=reman B1|Acme|5120|gtin=1|is=new", products: "A1 reman; B1", review: "A1~B1"},

		{name: "own barcodes", rows: "A1|Acme|5120|gtin=1 B1|Acme|5120|gtin=1", products: "A1+B1 exact"},
		{name: "a backfilled barcode", rows: "A1|Acme|5120|gtin=1 B1|Acme|5120|backfill=1", products: "A1+B1 verified"},
		{name: "a repaired barcode", rows: "A1|Acme|5120|gtin=1 B1|||repaired=1", products: "A1+B1 probable"},
		{name: "the weakest link", rows: "A1|Acme|5120|gtin=1 B1|Acme|5120|gtin=1 C1|Acme|5120", products: "A1+B1+C1 probable"},
		{name: "no bridge between barcodes", rows: "A1|Acme|5120|gtin=1 B1|Acme|5120 C1|Acme|5120|gtin=2", products: "A1; B1; C1", review: "A1~B1 A1~C1 B1~C1"},
		{name: "one row carries both", rows: "A1|Acme|5120|gtin=1 B1|Acme|5120|gtin=1|gtin=2 C1|Acme|5120|gtin=2", products: "A1+B1+C1 exact"},
		{name: "a barcode and nothing else", rows: "A1|Acme|5120|gtin=1 B1|Nordic|77|gtin=1", products: "A1; B1", review: "A1~B1"},
		{name: "placeholders", rows: "A1|Acme|5120|gtin=123456789012 B1|Nordic|77|gtin=123456789012", products: "A1; B1"},
		{name: "an in-house code", rows: "A1|Acme|5120|gtin=0000000031233 B1|Nordic|77|gtin=0000000031233", products: "A1; B1"},
		{name: "junk is no conflict", rows: "A1|Acme|5120|gtin=123456789012 B1|Acme|5120|gtin=1", products: "A1+B1 probable"},
		{name: "a reused barcode", rows: "A1|Acme|5120|gtin=1 A2|Acme|9977|gtin=1 B1|Nordic|77|gtin=1", products: "A1; A2; B1"},
		{name: "a case and its unit", rows: "A1|Acme|5120|gtin=10036000291459 B1|Acme|5120|gtin=036000291452", products: "A1; B1"},
		{name: "a case of no stated size", rows: "A1|Acme|5120|gtin=10036000291459 B1|Acme|5120", products: "A1; B1", review: "A1~B1"},
		{name: "a case of ten", rows: "A1|Acme|5120|gtin=10036000291459|pack=10 B1|Acme|5120", products: "A1+B1 probable"},

		{name: "an alias", rows: "A1|Mann_&_Hummel|W712 B1|MANN-FILTER|W_712", rules: "alias,Mann & Hummel,MANN-FILTER,", products: "A1+B1 probable"},
		{name: "a line code", rows: "A1|Fox|098-02 B1||F75098-02 C1||F75098-02", rules: lineCodes, products: "A1+B1 probable; C1"},
		{name: "a shared line code", rows: "A1|Dura|1001 A2|Dura|2002 A3|Duplo|2002 B1||DU1001 B2||DU2002", rules: lineCodes,
			products: "A1+B1 probable; A2; A3; B2", review: "A2~B2 A3~B2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lines := strings.Fields(strings.ReplaceAll(c.rows, " Inc", "_Inc"))
			for i := range lines {
				lines[i] = strings.ReplaceAll(lines[i], "_", " ")
			}
			catalog := run(t, match.Options{Normalizer: withRules(c.rules), Brandless: c.brandless}, rows(lines...))
			assert.Equal(t, c.products, outline(catalog))
			assert.Equal(t, c.review, queue(t, catalog))
		})
	}
}

func TestEachOfferHasItsOwnLink(t *testing.T) {
	c := run(t, match.Options{Brandless: true}, rows("A1|Acme|18-B5032|gtin=1", "B1|Acme|18-B5032|gtin=1", "C1|Acme|x|backfill=1",
		"D1|Acme|18-b5032", "E1|Acme|18B5032", "F1|Acme|018B5032", "G1|Acme|WK18B5032", "H1||18B5032"))
	for sku, want := range map[string]match.Verdict{
		"A1": {Tier: match.Exact, Reason: match.Reason("same barcode")}, "C1": {Tier: match.Verified, Reason: match.Reason("same barcode; one is from a product page")},
		"D1": {Tier: match.Probable, Reason: match.Reason("same brand and number")}, "E1": {Tier: match.Probable, Reason: match.Reason("same brand and number but for separators")},
		"F1": {Tier: match.Probable, Reason: match.Reason("same brand and number but for leading zeros")}, "G1": {Tier: match.Probable, Reason: match.Reason("same brand and number but for a prefix")},
		"H1": {Tier: match.Probable, Reason: match.Reason("same number; no brand given and at most one brand has it")},
	} {
		o, _, ok := c.Offer(ref(sku))
		require.True(t, ok)
		assert.Equal(t, want, match.Verdict{Tier: o.Link, Reason: o.Reason}, sku)
	}
	backfilled, _, _ := c.Offer(ref("C1"))
	assert.Empty(t, backfilled.GTINs)
	assert.Equal(t, feed.Backfill{GTIN: code(1), URL: "https://shop.example/C1"}, backfilled.Backfill)
	stats := c.Stats()
	assert.Equal(t, match.SupplierStats{Supplier: "A", Offers: 1, Matched: 1}, stats.Suppliers[0])
	stats.Suppliers = nil
	assert.Equal(t, match.Stats{Rows: 8, Offers: 8, Products: 1, ByTier: [4]int{match.Probable: 1}, Normalized: 1}, stats)
}

func TestSKUsAreNeverNormalized(t *testing.T) {
	c := run(t, match.Options{}, rows("A|||sku=01234", "A|||sku=1234", "A|||sku=100", "B|||sku=100"))
	assert.Equal(t, 4, c.Len())
}

func TestRepeatedSKU(t *testing.T) {
	c := run(t, match.Options{}, rows("A1|Acme|1|cost=5|stock=2", "A1|Acme|1|cost=6|stock=9", "A1|Acme|1|cost=6|stock=3", "A1|Acme|1|cost=6|stock=3"))
	kept, _, _ := c.Offer(ref("A1"))
	assert.Equal(t, 3, kept.Line)
	assert.Equal(t, []feed.Repeat{{Supplier: "A", SKU: "A1", KeptLine: 3, DroppedLine: 2}, {Supplier: "A", SKU: "A1", KeptLine: 3, DroppedLine: 1}}, c.Stats().Repeats)
}

func TestCompare(t *testing.T) {
	for pair, want := range map[[2]string]match.Verdict{
		{"A|Acme|5120|gtin=1", "A|Acme|5120|gtin=1"}: {Tier: match.Exact, Reason: match.Reason("same barcode")},
		{"A|Acme|51-20", "B|Acme|5120"}:              {Tier: match.Probable, Reason: match.Reason("same brand and number but for separators")},
		{"A|Acme|5120|gtin=1", "B|Acme|5120|gtin=2"}: {Reason: match.Reason("conflict: barcodes differ")},
		{"A|Acme|5120", "B|Acme|5120X"}:              {Reason: match.Reason("conflict: conditions differ")},
		{"A|Acme|5120", "B|Nordic|5120"}:             {Reason: match.Reason("same number under a missing or different brand")},
		{"A|Acme|5120", "B|Acme|77"}:                 {Reason: match.Reason("no match")},
	} {
		both := rows(pair[:]...)
		got, err := match.Compare(match.Options{}, both[0], both[1])
		require.NoError(t, err)
		assert.Equal(t, want, got, pair)
	}
}

func TestRunFails(t *testing.T) {
	broken := errors.New("broken")
	_, err := match.Run(t.Context(), match.Options{}, feed.Rows(rows("A1||")...), func(yield func(feed.Row, error) bool) { yield(feed.Row{}, broken) })
	require.ErrorIs(t, err, broken)

	_, err = match.Run(t.Context(), match.Options{}, feed.Rows(feed.Row{Supplier: "A", Line: 7}))
	require.ErrorIs(t, err, feed.ErrRow)
	require.ErrorContains(t, err, "line 7")

	ctx, cancel := context.WithCancel(t.Context())
	_, err = match.Run(ctx, match.Options{}, func(yield func(feed.Row, error) bool) {
		for yield(feed.Row{SKU: "endless"}, nil) {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
}

func TestNoRows(t *testing.T) {
	c, err := match.Run(t.Context(), match.Options{})
	require.NoError(t, err)
	assert.Empty(t, must(search.Find(t.Context(), c, "5120", search.Options{})).Hits)
	assert.Empty(t, outline(c)+queue(t, c))
}

func TestARefusedRowWithNoLineIsNamedByItsNumber(t *testing.T) {
	_, err := match.Run(t.Context(), match.Options{}, feed.Rows(feed.Row{Supplier: "north", MPN: "18-B5032"}))
	require.ErrorIs(t, err, feed.ErrRow)
	require.ErrorContains(t, err, `supplier "north", part number "18-B5032", SKU "": it needs a SKU`)
}
