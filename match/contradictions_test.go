package match_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/match"
)

func TestContradictedRowsStayApart(t *testing.T) {
	const pads, toner = "A1|Acme|D1210|title=Brake pad set|cost=40", "A1|HP|CF283A|title=HP 83A black toner|cost=60"
	for name, lines := range map[string]string{
		"a filter and its kit":   "A1|Acme|F220|gtin=1|title=Oil filter|cost=4 / B1|Acme|KIT9071|gtin=1|title=Service kit|cost=90",
		"the same, unpriced":     "A1|Acme|F220|gtin=1|title=Oil filter / B1|Acme|KIT9071|gtin=1|title=Service kit",
		"two makers' parts":      "A1|Acme|F220|gtin=1|title=Oil filter|cost=20 / B1|Nordic|77001|gtin=1|title=Brake disc|cost=24",
		"a clip":                 pads + " / B1|Acme|D1210|title=Hardware clip only|cost=1.10",
		"a clip with a barcode":  pads + "|gtin=1 / B1|Acme|D1210|title=Hardware clip only|cost=1.10|gtin=1",
		"two prefixes":           "A1|Acme|AC1234|title=Compressor / B1|Acme|BRK1234|title=Brake pad",
		"two prefixes, untitled": "A1|Acme|AC1234 / B1|Acme|BRK1234",
		"a copy":                 toner + " / B1|HP|CF283A|title=HP CF283A compatible toner|cost=50",
		"a copy of the barcode":  toner + "|gtin=1 / B1|HP|CF283A|title=Compatible toner|cost=50|gtin=1",
		"a used one":             pads + " / B1|Acme|D1210|title=Brake pad set, used|cost=30",
	} {
		catalog := run(t, match.Options{}, rows(strings.Split(lines, " / ")...))
		assert.Equal(t, "A1; B1", outline(catalog), name)
		assert.Equal(t, "A1~B1", queue(t, catalog), name)
	}
}

func TestOneDifferenceIsNoContradiction(t *testing.T) {
	for name, lines := range map[string]string{
		"blanks":                "A1|Acme|F220|gtin=1|title=Oil filter|cost=4 / B1|||gtin=1|cost=90",
		"another language":      "A1|Acme|F220|gtin=1|title=Brake disc|cost=4 / B1|Acme|F220|gtin=1|title=Диск тормозной|cost=90",
		"one in Latin letters":  "A1|Acme|F220|title=Brake disc|cost=40 / B1|Acme|F220|title=Tarcza hamulcowa|cost=44",
		"a seller's own number": "A1|Acme|F220|gtin=1|title=Oil filter|cost=4 / B1|Acme|700123|gtin=1|title=Oil filter|cost=4",
		"a gap in price":        "A1|Acme|D1210|title=Brake pad set|cost=40 / B1|Acme|D1210|title=Brake pads|cost=1.10",
		"a reel":                "A1|Acme|RC0603|title=Resistor|cost=0.10 / B1|Acme|RC0603|title=Thick film|cost=0.001|min=5000",
		"another currency":      "A1|Acme|D1210|title=Brake pads|cost=40 / B1|Acme|D1210|title=Fekbetet|cost=14000|currency=HUF",
		"what it fits":          "A1|Fox|98502|title=Shock / B1|Fox|98502|title=Fox shock, compatible with Jeep JK",
		"a long number":         "A1|Acme|WK18B5032 / B1|Acme|ACD18B5032",
	} {
		assert.Equal(t, 1, run(t, match.Options{}, rows(strings.Split(lines, " / ")...)).Len(), name)
	}
}

func TestARowBetweenTwoThingsJoinsTheOneThatItsPriceFits(t *testing.T) {
	catalog := run(t, match.Options{}, rows("A1|Acme|D1210|title=Brake pad set|cost=40", "B1|Acme|D1210|title=Hardware clip only|cost=1.10",
		"C1|Acme|D1210|cost=42", "D1|Acme|D1210"))
	assert.Equal(t, "A1+C1 probable; B1; D1", outline(catalog))
}

func TestADecisionOutweighsAContradiction(t *testing.T) {
	opts := match.Options{Decisions: []match.Decision{{A: ref("A1"), B: ref("B1"), Same: true}}}
	catalog := run(t, opts, rows("A1|Acme|D1210|title=Brake pad set|cost=40", "B1|Acme|D1210|title=Hardware clip only|cost=1.10"))
	assert.Equal(t, 1, catalog.Len())
}

func TestGoodsThatOnlyNameThePartAreNotIt(t *testing.T) {
	for title, products := range map[string]int{
		"HP CF283A compatible toner": 2, "HP CF283A refill kit": 2, "HP CF283A used empty": 2, "HP toner for CF283A": 2,
		"HP CF283A toner": 1, "Genuine HP toner for LaserJet CF283A": 1,
	} {
		catalog := run(t, match.Options{Titles: true}, rows("A1|HP|CF283A|title=HP 83A black toner", "B1|||title="+title))
		assert.Equal(t, products, catalog.Len(), title)
	}
}

func TestAPackInATitleCountsWhereAPriceBearsItOut(t *testing.T) {
	for title, each := range map[string]string{"Oil filter (Pack of 3)|cost=27": "9.00", "Oil filter, set of 3|cost=12": "12.00"} {
		p := productOf(run(t, match.Options{}, rows("A1|Acme|F220|stock=1|title="+title, "B1|Acme|F220|stock=1|title=Oil filter|cost=11")), "A1")
		for _, o := range p.Offers {
			assert.Equal(t, map[string]string{"A1": each, "B1": "11.00"}[o.SKU], o.UnitCost.Amount(), title)
		}
	}
}

func TestOneNumberInSeveralSpellings(t *testing.T) {
	const resistor = "|title=RES 10K 0603"
	for lines, products := range map[string]int{
		"A1|Panasonic|ERJ-3EKF1002V" + resistor + " / A2|Panasonic|ERJ3EKF1002V" + resistor + " / B1|Panasonic|ERJ-3EKF1002V / C1|Panasonic|ERJ3EKF1002V": 1,

		"A1|Nexperia|BC847B,215 / B1|Nexperia|BC847B.215":                                        1,
		"A1|AMPHENOL ICC|10118194-0001LF / B1|AMPHENOL COMMUNICATIONS SOLUTIONS|10118194-0001LF": 1,
		"A1|onsemi(安森美)|MMBT3904LT1G / B1|onsemi|MMBT3904LT1G":                                   1,
		"A1|Amphenol ICC|4711 / B1|Amphenol RF|4711":                                             2,
		"A1|Diodes|MMBT3904LT1G / B1|onsemi|MMBT3904LT1G":                                        2,
		"A1|Acme|9/4/2026 / B1|Acme|9/4/2026":                                                    2,
		"A1|Acme|2026-09-04 00:00:00 / B1|Acme|2026-09-04 00:00:00":                              2,
	} {
		assert.Equal(t, products, run(t, match.Options{}, rows(strings.Split(lines, " / ")...)).Len(), lines)
	}
}
