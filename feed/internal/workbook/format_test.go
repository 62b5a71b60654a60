package workbook

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var shown = []struct {
	code string
	n    float64
	want string
}{
	{"General", 2302.8000000000002, "2302.8"}, {"0.00E+00", 4009026037935, "4009026037935"}, {"000000", 123, "000123"},
	{"000-000", 1234567, "1234-567"}, {`#,##0.00\ [$€-407]`, 1355.904, "1,355.90 €"}, {"0%", 0.1, "10%"}, {"#.##", 0.5, ".5"},
	{`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_)`, 0, "$-"}, {`"-"`, 8008106, "-"}, {"0.0;[Red]0.0", -2, "-2.0"},
	{"d-mmm-yy", 46402, "2027-01-15"}, {"@", 12.1, "12.1"},
}

func TestShow(t *testing.T) {
	for _, c := range shown {
		got, _ := parseFormat(c.code, false).Show(c.n)
		assert.Equal(t, c.want, got, c.code)
	}
}

// FuzzFormat wants a cell to store its number whatever its format, and a mask of zeros and dashes to keep every digit.
func FuzzFormat(f *testing.F) {
	for _, c := range shown {
		f.Add(c.code, uint32(c.n))
	}
	f.Fuzz(func(t *testing.T, code string, n uint32) {
		format, row := parseFormat(code, true), Row{Room: 1 << 20}
		require.NoError(t, row.SetNumber(0, float64(n), format))
		text, isDate := format.Show(float64(n))
		if !isDate {
			require.Equal(t, fmt.Sprint(n), row.Numbers[0])
		}
		if strings.Contains(code, "0") && strings.Trim(code, "0-") == "" {
			require.Equal(t, strings.TrimLeft(fmt.Sprint(n), "0"), strings.TrimLeft(strings.ReplaceAll(text, "-", ""), "0"))
		}
	})
}
