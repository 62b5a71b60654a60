package cells_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

func TestUnits(t *testing.T) {
	pieces := func(n int) cells.Unit { return cells.Unit{Count: n} }
	pack := func(n int) cells.Unit { return cells.Unit{Count: n, IsPack: true} }
	for text, want := range map[string]cells.Unit{
		"EA": pieces(1), "C62": pieces(1), "шт.": pieces(1), "Set": pieces(1), "C": pieces(100), "1.000 Stk": pieces(1000), "per 100": pieces(100),
		"PR": pack(2), "2 doz": pack(24), "BX/10": pack(10), "10/CS": pack(10), "PK25": pack(25), "Box of 1,000": pack(1000), "6x1L": pack(6),
		"BX": {Measure: cells.Package, Count: 1, IsPack: true}, "m": {Measure: "m", Count: 1}, "M": {Measure: "m", Count: 1},
		"100 ft": {Measure: "ft", Count: 100}, "m²": {Measure: "m2", Count: 1}, "кг": {Measure: "kg", Count: 1},
		"500 ml": pieces(1), "25 kg": pieces(1), "Roll 100 m": pieces(1), "2,5 l": pieces(1),
	} {
		got, ok := cells.Units{}.Sold(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "heap", "0", "-5", "2.5", "box of many"} {
		_, ok := cells.Units{}.Sold(text)
		assert.False(t, ok, text)
	}
	thousand, _ := cells.Units{MIsThousand: true}.Sold("M")
	assert.Equal(t, pieces(1000), thousand)
	quoted, _ := cells.Units{}.Per("100 g")
	assert.Equal(t, cells.Unit{Measure: "g", Count: 100}, quoted)
}

func TestPrices(t *testing.T) {
	for text, want := range map[string]string{
		"$12.50": "12500000 $ ", "1.355,90 €": "1355900000 € ", "5.25*": "5250000  ", "18,50 €/100 Stk": "18500000 € 100 Stk",
		"9.00 per C": "9000000  C", "5.890E+01": "58900000  ", "Preis auf Anfrage": "0  ", "по запиту": "0  ",
	} {
		got, err := new(cells.Marks).Price(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, fmt.Sprintf("%d %s %s", got.Micros, got.Sign, got.Per), text)
	}
	for _, text := range []string{"10/12", "5.00/heap", "#REF!"} {
		_, err := new(cells.Marks).Price(text)
		assert.ErrorIs(t, err, cells.ErrPrice, text)
	}
}

func TestTheCurrencyInAHeader(t *testing.T) {
	for header, want := range map[string]string{
		"Price (CZK)": "CZK", "EUR net": "EUR", "Цена, руб. с НДС": "руб", "DLR $": "$", "Price $ CAD": "CAD", "priceEUR": "EUR",
		"Price all": "", "Top price": "", "Prix FR net": "", "AMATEUR PRICE": "",
	} {
		assert.Equal(t, want, cells.SignIn(header), header)
	}
}

func TestPeriods(t *testing.T) {
	today := time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC)
	for end, want := range map[string]cells.Standing{
		"2026": cells.Current, "2026-03": cells.Current, "2026-03-10T00:00:00Z": cells.Current, "00000000": cells.Current, "4/3/2026": cells.Expired,
		"2025": cells.Expired, "20260309": cells.Expired, "9.3.2026 23:59": cells.Expired, "3/31/2026": cells.Current,
	} {
		day, ok := cells.Date(end, false)
		require.True(t, ok, end)
		assert.Equal(t, want, cells.Period{Until: day}.On(today), end)
	}
}

// FuzzPrice writes an amount in each usual way, and reads it back.
func FuzzPrice(f *testing.F) {
	f.Add(uint32(135590), byte(0))
	f.Add(uint32(4_000_000_001), byte(7))
	f.Fuzz(func(t *testing.T, cents uint32, style byte) {
		marks := [][2]string{{"", "."}, {"", ","}, {",", "."}, {".", ","}, {" ", ","}, {"'", "."}}[style%6]
		digits := fmt.Sprint(cents / 100)
		for at := len(digits) - 3; at > 0; at -= 3 {
			digits = digits[:at] + marks[0] + digits[at:]
		}
		text := fmt.Sprintf([]string{"%s", "$%s", "%s €", "CHF %s"}[style/6%4], fmt.Sprintf("%s%s%02d", digits, marks[1], cents%100))
		got, err := new(cells.Marks).Price(text)
		require.NoError(t, err, text)
		require.Equal(t, int64(cents)*cells.Million/100, got.Micros, text)
	})
}

// FuzzUnit writes down any unit that it can read, and reads that back.
func FuzzUnit(f *testing.F) {
	f.Add("Karton à 20")
	f.Add("100 m")
	f.Fuzz(func(t *testing.T, text string) {
		unit, ok := cells.Units{}.Per(text)
		if !ok {
			return
		}
		written := fmt.Sprint(unit.Count, " ", strings.NewReplacer("in", "inch", "ft2", "sqft").Replace(unit.Measure))
		switch {
		case unit.Measure == cells.Package:
			written = "box"
		case unit.IsPack:
			written = "box of " + written
		}
		again, _ := cells.Units{}.Per(written)
		require.Equal(t, unit, again, "%q as %q", text, written)
	})
}
