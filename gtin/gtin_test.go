package gtin_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/gtin"
)

var good = map[string]string{
	"0095205842258":      "00095205842258",
	"095205842258":       "00095205842258",
	"0 95205 84225 8":    "00095205842258",
	"0-95205–84225-8":    "00095205842258",
	"59032823":           "00000059032823",
	"0000059032823":      "00000059032823",
	"623543742680":       "00623543742680",
	"'4009026037935":     "04009026037935",
	`="4009026037935"`:   "04009026037935",
	"#813393018497#":     "00813393018497",
	"'813393018497'":     "00813393018497",
	"[813393018497]":     "00813393018497",
	"4009026037935.0":    "04009026037935",
	"4009026037935,00":   "04009026037935",
	"4.009026037935E+12": "04009026037935",
	"04252614":           "00042100005264",
	"01234531":           "00012300000451",
	"01234543":           "00012340000053",
	"01234565":           "00012345000065",
	"10036000291459":     "10036000291459",
	"000000000000":       "00000000000000",
}

var bad = map[string]error{
	"": gtin.ErrEmpty, "  ": gtin.ErrEmpty, "-": gtin.ErrEmpty, "##": gtin.ErrEmpty, "#N/A": gtin.ErrNotDigits,
	"N/A": gtin.ErrNotDigits, "03600029145X": gtin.ErrNotDigits, "4009026037935.5": gtin.ErrNotDigits,
	"571002E100": gtin.ErrNotDigits, "03600029145\xb2": gtin.ErrNotDigits,
	"95205842258": gtin.ErrLength, "123": gtin.ErrLength, strings.Repeat("7", 40): gtin.ErrLength,
	"036000291453": gtin.ErrCheckDigit, "59032824": gtin.ErrCheckDigit,
	"4.04702E+12": gtin.ErrSpreadsheet, "8,02E+12": gtin.ErrSpreadsheet, "4e+12": gtin.ErrSpreadsheet,
}

func TestParse(t *testing.T) {
	for in, want := range good {
		g, err := gtin.Parse(in)
		require.NoError(t, err, in)
		assert.Equal(t, want, g.String(), in)
		assert.Equal(t, gtin.MustParse(want), g, in)
	}
	for in, want := range bad {
		g, err := gtin.Parse(in)
		require.ErrorIs(t, err, want, in)
		assert.True(t, g.IsZero(), in)
	}
}

func TestRepair(t *testing.T) {
	for in, want := range map[string]string{"95205842258": "00095205842258", "4252614": "00042100005264"} {
		g, repaired, err := gtin.Repair(in)
		require.NoError(t, err)
		assert.True(t, repaired)
		assert.Equal(t, want, g.String())
	}
	_, repaired, err := gtin.Repair("'095205842258")
	require.NoError(t, err)
	assert.False(t, repaired, "no digit was lost")
	for _, in := range []string{"95205842259", "31233", "4.04702E+12"} {
		_, _, err := gtin.Repair(in)
		assert.Error(t, err, in)
	}
}

func complete(body string) gtin.GTIN {
	digit, err := gtin.CheckDigit(body)
	if err != nil {
		panic(err)
	}
	return gtin.MustParse(fmt.Sprint(body, digit))
}

func TestKinds(t *testing.T) {
	for _, body := range []string{"00000000000", "12345678901", "01234567890", "11111111111", "999999999999", "1234567", "98765432109"} {
		assert.True(t, complete(body).IsPlaceholder(), body)
		assert.False(t, complete(body).Identifies(), body)
	}
	for _, body := range []string{"000000003123", "20123450000", "41234500001", "291234500001", "2053087", "1020123450000"} {
		assert.True(t, complete(body).IsRestricted(), body)
		assert.False(t, complete(body).Identifies(), body)
	}
	for _, body := range []string{"51234500001", "981234500001", "991234500001"} {
		assert.True(t, complete(body).IsCoupon(), body)
		assert.False(t, complete(body).Identifies(), body)
	}
	for _, body := range []string{"03600029145", "1003600029145", "400902603793", "5903282", "952123450000", "978030640615"} {
		assert.True(t, complete(body).Identifies(), body)
		assert.Equal(t, len(body) == 13, complete(body).IsCase(), body)
	}
	assert.False(t, gtin.GTIN{}.Identifies())
}

func TestCheckDigitRefusesBadBodies(t *testing.T) {
	for in, want := range map[string]error{"": gtin.ErrEmpty, "12a4567": gtin.ErrNotDigits, "123": gtin.ErrLength} {
		_, err := gtin.CheckDigit(in)
		assert.ErrorIs(t, err, want)
	}
}

func TestJSONAndSQL(t *testing.T) {
	in := []gtin.GTIN{gtin.MustParse("036000291452"), {}}
	text, err := json.Marshal(in)
	require.NoError(t, err)
	assert.JSONEq(t, `["00036000291452",""]`, string(text))
	var out []gtin.GTIN
	require.NoError(t, json.Unmarshal(text, &out))
	assert.Equal(t, in, out)
	require.ErrorIs(t, json.Unmarshal([]byte(`["036000291453"]`), &out), gtin.ErrCheckDigit)

	var scanned gtin.GTIN
	for _, g := range in {
		v, err := g.Value()
		require.NoError(t, err)
		require.NoError(t, scanned.Scan(v))
		assert.Equal(t, g, scanned)
	}
	require.NoError(t, scanned.Scan(int64(36000291452)))
	assert.Equal(t, in[0], scanned)
	assert.Error(t, scanned.Scan(1.5))
}

func TestParseDoesNotAllocate(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for in := range good {
			_, _ = gtin.Parse(in)
		}
		for in := range bad {
			_, _ = gtin.Parse(in)
		}
	}))
}

// plainParse is the readable twin of Parse for bare digits, and the benchmark's baseline.
func plainParse(s string) (string, bool) {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return "", false
		}
	}
	if n := len(s); n != 8 && (n < 12 || n > 14) {
		return "", false
	}
	if len(s) == 8 && s[0] == '0' {
		long := ""
		switch f := s[6]; {
		case f <= '2':
			long = s[:3] + s[6:7] + "0000" + s[3:6]
		case f == '3' && s[3] >= '3':
			long = s[:4] + "00000" + s[4:6]
		case f == '4' && s[4] != '0':
			long = s[:5] + "00000" + s[5:6]
		case f >= '5' && s[5] != '0':
			long = s[:6] + "0000" + s[6:7]
		}
		if padded, ok := plainParse(long + s[7:]); ok {
			return padded, true
		}
	}
	padded := strings.Repeat("0", 14-len(s)) + s
	sum := 0
	for i := range len(padded) {
		sum += int(padded[i]-'0') * (3 - 2*(i%2))
	}
	return padded, sum%10 == 0
}

func checkParse(t *testing.T, s string) {
	g, err := gtin.Parse(s)
	if strings.Trim(s, "0123456789") == "" {
		want, ok := plainParse(s)
		require.Equal(t, ok, err == nil, s)
		if ok {
			require.Equal(t, want, g.String())
		}
	}
	fixed, repaired, repairErr := gtin.Repair(s)
	if err != nil {
		require.True(t, repaired || repairErr != nil, s)
		return
	}
	require.Equal(t, g, fixed, s)
	require.Equal(t, g, gtin.MustParse(g.String()))
}

func TestParseAgreesWithPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		checkParse(t, fmt.Sprintf("%016d", r.Uint64N(1e16))[:7+r.IntN(9)])
	}
}

func FuzzParse(f *testing.F) {
	for s := range good {
		f.Add(s)
	}
	for s := range bad {
		f.Add(s)
	}
	f.Fuzz(checkParse)
}

func BenchmarkParse(b *testing.B) {
	r := rand.New(rand.NewPCG(2, 2))
	codes := make([]string, 1024)
	for i := range codes {
		codes[i] = complete(fmt.Sprintf("%011d", r.Uint64N(1e11))).String()[r.IntN(3):]
	}
	b.Run("baseline", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			plainParse(codes[i%1024])
		}
	})
	b.Run("partmatch", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = gtin.Parse(codes[i%1024])
		}
	})
}
