package quote_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/search"
	"github.com/partmatch/partmatch/normalize"
)

const parts = `sku,brand,mpn,cost,ean,title
D1,Littelfuse,SMF33,1
D2,Littelfuse,1.5KE6.8CA,1
A1,ACDelco,AC8110,1
O1,Omix,1652310,1
3,Warn,W9500,1,,Winch
J1,Acme,18-B5032,1,036000291452
T1,onsemi,2N3904,1
T2,Texas Instruments,NE555,1
L1,Vishay General Semiconductor - Diodes Division,LL4148,1
F1,Filtron,AP0103,1
F2,Filtron,AP103,1
M1,MANN,712,1
M2,MANN,C 2716/1,1
P1,Fenno,P34007,1
N1,Nexperia,"BC847B,215",1
N2,Nexperia,BC847B,1
K1,Acme,K-100,1
K2,Nordic,K100,1
X1,303,30520,1
U1,,LM7805,1
C1,Inkco,CRG045,1,,Toner for Canon
R7,,,1,,Rag
`

func TestOnlyTheVeryPartIsBought(t *testing.T) {
	c := catalogOf(t, match.Options{}, parts)
	for order, want := range map[string]string{
		"SMF3.3":            "1 near ?D1",
		"Littelfuse SMF3.3": "1 near ?D1",
		"1.5KE68CA 10":      "10 near ?D2",
		"1.5ke6.8ca":        "1 ok D2×1=1.00",
		"8110":              "1 near ?A1",
		"ACDelco 8110":      "1 ok A1×1=1.00",
		"16523.10":          "1 ok O1×1=1.00",
		"WK018B5032":        "1 ok J1×1=1.00",
		"MANN C 27-161":     "1 near ?M2",
		"MANN C27161":       "1 ok M2×1=1.00",
		"MANN HU 712":       "1 near ?M1",
		"LM7805 CT":         "1 near ?U1",
		"NE556":             "1 unknown ?T2",

		"ON Semiconductor 2N3904": "1 ok T1×1=1.00",
		"TI NE555":                "1 ok T2×1=1.00",
		"Vishay General Semiconductor - Diodes Division LL4148": "1 ok L1×1=1.00",
		"toner CRG045":    "1 ok C1×1=1.00",
		"Canon CRG045":    "1 near ?C1",
		"Brembo P34007":   "1 near ?P1",
		"Filtron AP0103":  "1 ok F1×1=1.00",
		"AP103":           "1 ok F2×1=1.00",
		"Filtron AP00103": "1 ambiguous ?F1 ?F2",
		"K100":            "1 ambiguous ?K2 ?K1",
		"303 30520":       "1 ok X1×1=1.00",
		"BC847B,215":      "1 ok N1×1=1.00",
		"BC847B,200":      "200 ok N2×200=200.00",
		"NE555,0":         "0 skipped",
	} {
		for _, index := range []match.Index{c, c.Index()} {
			assert.Equal(t, want, summary(price(t, index, order, quote.Options{})), order)
		}
	}
}

func TestFieldsAreTriedInTurn(t *testing.T) {
	c := catalogOf(t, match.Options{}, parts)
	for row, want := range map[string]string{
		"3,J1,,,,,":                 "1 no part number",
		",,,3,,,":                   "1 near ?3",
		",,,,,J1,":                  "1 ok J1×1=1.00",
		",,,,,,036000291452":        "1 ok J1×1=1.00",
		",,,K100,,K1,":              "1 ok K1×1=1.00",
		",,,NE555,,3,":              "1 ok T2×1=1.00",
		",,,TPS7A02,,3,":            "1 near ?3",
		",,,LL4148-GS08,,L1,":       "1 ok L1×1=1.00",
		",,Fairchild,2N3904,,T1,":   "1 ok T1×1=1.00",
		",,Fairchild,2N3904,,,":     "1 near ?T1",
		",,Acme,LM7805,,,":          "1 ok U1×1=1.00",
		",,,,Elsewhere,3,":          "1 near ?3",
		",,,TPS7A02,,R7,":           "1 near ?R7",
		",,,,,NE555,":               "1 ok T2×1=1.00",
		",,,TPS7A02,,,036000291452": "1 near ?J1",
	} {
		assert.Equal(t, want, summary(price(t, c, "No.,Designator,Mfr,MPN,Supplier,SKU,UPC,Qty\n"+row+",1", quote.Options{})), row)
	}
	assert.Equal(t, "1 near ?X1", summary(price(t, c, "MPN,Part Number\nTPS7A02,30520", quote.Options{})))
	sameCodes := catalogOf(t, match.Options{}, "sku,brand,mpn,cost\nP34007,Fenno,P34007,1\nSMF33,Littelfuse,SMF33,1\n")
	assert.Equal(t, "1 near ?P34007 | 1 near ?SMF33", summary(price(t, sameCodes, "Brand,Part Number\nBrembo,P34007\n,SMF3.3", quote.Options{})))
}

func TestANumberOfVeryManyMakersNeedsItsBrand(t *testing.T) {
	file := "sku,brand,mpn,cost\n"
	for i := range 60 {
		file += fmt.Sprintf("S%d,Maker%d Co,100,1\n", i, 100+i)
	}
	q := price(t, catalogOf(t, match.Options{}, file), "Brand,MPN\n,100\nMaker159,100", quote.Options{})
	assert.Equal(t, quote.Status("ambiguous"), q.Lines[0].Status)
	assert.Equal(t, "S59", q.Lines[1].Choice.SKU)
}

func TestEachLineSaysHowItWasFound(t *testing.T) {
	q := price(t, catalogOf(t, match.Options{}, parts), "NE555\nTI NE555\nT2\n036000291452\nSMF3.3", quote.Options{})
	var got []search.Reason
	for _, l := range q.Lines {
		got = append(got, l.FoundBy)
	}
	assert.Equal(t, []search.Reason{search.Reason("part number"), search.Reason("brand and part number"), search.Reason("supplier's SKU"), search.Reason("barcode"), ""}, got)
	assert.Equal(t, search.Reason("near spelling, which may be another part"), q.Lines[4].Candidates[0].Reason)
}

func TestAPersonSettlesOnlyAmongTheCandidates(t *testing.T) {
	c, order := catalogOf(t, match.Options{}, parts), "SMF3.3 x2\nK100\nNE555"
	open := price(t, c, order, quote.Options{})
	diode := open.Lines[0].Candidates[0].Product.ID
	q := price(t, c, order, quote.Options{Settled: map[int]string{0: diode, 1: diode, 2: diode}})
	assert.Equal(t, "2 ok D1×2=2.00 ?D1 | 1 ambiguous ?K2 ?K1 | 1 ok T2×1=1.00", summary(q))
	assert.Equal(t, search.Reason("chosen by a person"), q.Lines[0].FoundBy)
}

func TestAProductWithBothSpellingsSellsOnlyTheOneAskedFor(t *testing.T) {
	const header = "sku,brand,mpn,cost,ean\n"
	merged := catalogOf(t, match.Options{}, header+"A,Acme,SMF3.3,2", header+"B,Acme,SMF33,1")
	require.Equal(t, 1, merged.Len())
	assert.Equal(t, "1 ok A×1=2.00 | 1 ok B×1=1.00", summary(price(t, merged, "SMF3.3\nSMF33", quote.Options{})))
	byBarcode := catalogOf(t, match.Options{}, header+"A,Acme,SMF3.3,2,036000291452", header+"B,Acme,SMF33,1,036000291452")
	assert.Equal(t, "1 ok B×1=1.00", summary(price(t, byBarcode, "SMF3.3", quote.Options{})))
}

func TestScansAreLines(t *testing.T) {
	c := catalogOf(t, match.Options{}, parts)
	q := price(t, c, strings.Join([]string{
		"(01)00036000291452(10)A1", "]C1020003600029145237" + "12", "3 x https://example.com/01/00036000291452",
		"[)>\x1e06\x1dPR7\x1d1PBC847B,215\x1dQ25\x1d1VNexperia\x1e\x04", "[)>{RS}06{GS}1PSMF3.3{GS}Q5", "[)>061PNE555Q4",
	}, "\n"), quote.Options{})
	assert.Equal(t, "1 ok J1×1=1.00 | 12 ok J1×12=12.00 | 3 ok J1×3=3.00 | 25 ok N1×25=25.00 | 5 near ?D1 | 1 unknown", summary(q))
	assert.Contains(t, q.Lines[5].Notes[0], "lost its separators")
}

func TestARuleNeverMakesANumberHarderToFind(t *testing.T) {
	n, err := normalize.New(normalize.Options{Rules: []normalize.Rule{{Kind: normalize.Prefix, Text: "MODEL #ACI", Supplier: "a", Brand: "Access"}}})
	require.NoError(t, err)
	for _, opts := range []match.Options{{}, {Normalizer: n}} {
		c := catalogOf(t, opts, "sku,brand,mpn,cost\nA1,Access,MODEL #ACI37029,5\nA2,Access,MODEL #ACI4702911,5\nA3,Access,MODEL #ACI-MAT,5\n", "sku,brand,mpn,cost\nB1,Nordic,4702911,6\n")
		q := price(t, c, "ACI37029\nAccess ACI37029\nMODEL #ACI37029\n4702911\nACI-MAT", quote.Options{})
		assert.Equal(t, "1 ok A1×1=5.00 | 1 ok A1×1=5.00 | 1 ok A1×1=5.00 | 1 ok B1×1=6.00 | 1 ok A3×1=5.00", summary(q))
	}
}

func TestAlternatesComeBeforeReplacements(t *testing.T) {
	c := catalogOf(t, match.Options{}, "sku,brand,mpn,cost,qty,replaced by\n1,Acme,K100,5,0,K101\n2,Acme,K101,6,9\n3,Nordic,N200,7,5\n4,Acme,SMF33,1,9\n")
	q := price(t, c, "MPN,Alternate MPN,Qty\nK100,N200,3\nK100,N200,3\nGONE77,SMF3.3; N200,1\nN200,,2\nK101,N200,1\n", quote.Options{})
	assert.Equal(t, "3 replaced 2×3=18.00 | 3 replaced 2×3=18.00 | 1 alternate 3×1=7.00 | 2 ok 3×2=14.00 | 1 ok 2×1=6.00", summary(q),
		"lines that ask for a part come before those that fall back on it")
	assert.Contains(t, q.Lines[2].Notes, "its alternate SMF3.3 names no one listed part")
	q = price(t, c, "MPN,Alternate MPN,Qty\nK100,N200,3\nK100,N200,3\n", quote.Options{})
	assert.Equal(t, "3 alternate 3×3=21.00 | 3 replaced 2×3=18.00", summary(q))
	assert.Equal(t, []string{"no one supplier has 3 of Acme K100: a has 0", "its alternate N200 is priced"}, q.Lines[0].Notes)
}

// askCounter counts what an index is asked.
type askCounter struct {
	match.Index
	lookups, products int
}

func (x *askCounter) Lookup(ctx context.Context, lookups ...match.Lookup) ([][]match.Entry, error) {
	x.lookups += len(lookups)
	return x.Index.Lookup(ctx, lookups...)
}

func (x *askCounter) ProductsOf(ctx context.Context, entries ...match.Entry) ([]match.Product, error) {
	x.products += len(entries)
	return x.Index.ProductsOf(ctx, entries...)
}

func TestAChainOfReplacementsTakesLinearWork(t *testing.T) {
	const length = 300
	file := "sku,brand,mpn,cost,qty,replaced by\n"
	for i := range length {
		file += fmt.Sprintf("S%d,Acme,K%d,5,0,K%d\n", i, 1000+i, 1001+i)
	}
	file += fmt.Sprintf("END,Acme,K%d,6,99\nC1,Acme,C100,5,0,C101\nC2,Acme,C101,5,0,C102\nC3,Acme,C102,5,0,C101\n", 1000+length)
	index := &askCounter{Index: catalogOf(t, match.Options{}, file)}
	q := price(t, index, "K1000\nK1100\nC100", quote.Options{})
	assert.Equal(t, "1 replaced END×1=6.00 | 1 replaced END×1=6.00 | 1 short", summary(q))
	assert.Contains(t, q.Lines[0].Notes, "300 replacements on, it is Acme K1300")
	assert.Contains(t, q.Lines[2].Notes, "its replacements lead in a circle")
	assert.Less(t, index.lookups+index.products, 10*length)
}
