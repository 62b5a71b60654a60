package normalize_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

var (
	separators = regexp.MustCompile(`[^A-Z0-9/+#,]`)
	noNumber   = regexp.MustCompile(`^(?:[0/+#,]*|#?N/A|NA|NONE|NULL|NIL|TB[DAC]|UNKNOWN|NOTAPPLICABLE|NOTAVAILABLE|DOESNOTAPPLY|#REF|#VALUE|#NAME|[\d,]+E\+\d{3}|[\d,]+E\+\d\d)$`)
	word       = regexp.MustCompile(`^(.*\d.*)REMANUFACTURED$|^REMANUFACTURED(.*\d.*)$|^(.*\d.*)REMAN$|^REMAN(.*\d.*)$|^(.*\d.*)REMFG$|^REMFG(.*\d.*)$`)
	letter     = regexp.MustCompile(`(\d)[XR]$`)
	zeros      = regexp.MustCompile(`^([A-Z]*)0+(\d)`)
	prefix     = regexp.MustCompile(`^(?:WK|AC|ACD|ACDEL|ACDELCO|ACN|BRK|FDX)(\d)`)
	titleWord  = regexp.MustCompile(`(?:^|[^a-zA-Z])(?i:reman|remfg|remanufactured)(?:$|[^a-zA-Z])`)
)

// plainKey is the readable twin of the default stages for ASCII, and the benchmark's baseline.
func plainKey(number string) string {
	s := separators.ReplaceAllString(strings.ToUpper(number), "")
	if noNumber.MatchString(s) {
		return ""
	}
	core := s
	if strings.Contains(s, "REM") { // or this one slow expression would flatter the benchmark's ratio
		core = word.ReplaceAllString(s, "$1$2$3$4$5$6")
	}
	core = letter.ReplaceAllString(core, "$1")
	reman := core != s
	core = prefix.ReplaceAllString(zeros.ReplaceAllString(core, "$1$2"), "$1")
	if reman {
		return core + ":REMAN"
	}
	return core
}

func checkNumber(t *testing.T, s string) {
	key := normalize.Number(s)
	ascii := utf8.RuneCountInString(s) == len(s) && utf8.ValidString(s)
	if ascii {
		require.Equal(t, plainKey(s), key.String(), "%q", s)
		noisy := " " + strings.Join(strings.Split(strings.ToLower(s), ""), "-.\u00a0") + "\u2013"
		require.Equal(t, key, normalize.Number(noisy), "%q", s)
		if !strings.Contains(strings.ToLower(s), "no") {
			require.Equal(t, titleWord.MatchString(s), normalize.Scope{}.SaysReman(s), "%q", s)
		}
	}
	if !key.Reman() && strings.ContainsAny(key.Core(), "123456789") {
		require.NotEqual(t, key, normalize.Number(s+"-REMAN"), "%q", s)
	}
	require.True(t, utf8.ValidString(key.String()))
	require.Equal(t, key, normalize.Explain(s).Key)
	for step := range normalize.IgnoreMarks + 1 {
		form, _ := normalize.Scope{}.AppendForm(nil, s, step)
		require.Equal(t, key.IsZero(), len(form) == 0, "%q", s)
	}
}

func TestAgreesWithPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pieces := strings.Split("0|0|1|27|A|b|X|r|WK|AC|D|el|co|-| |/|+|E+|REMAN|remfg|UFACTURED|N|Ж", "|")
	for range 10000 {
		var s string
		for range r.IntN(7) {
			s += pieces[r.IntN(len(pieces))]
		}
		checkNumber(t, s)
	}
}

func FuzzNumber(f *testing.F) {
	for _, c := range goldenKeys(f) {
		f.Add(c[0])
	}
	f.Fuzz(checkNumber)
}

func FuzzRules(f *testing.F) {
	f.Add(ruleFile, "B05-123X")
	f.Fuzz(func(t *testing.T, file, number string) {
		rules, err := normalize.ReadRules(strings.NewReader(file))
		if err != nil {
			require.ErrorIs(t, err, normalize.ErrRule)
			return
		}
		n, err := normalize.New(normalize.Options{Rules: rules})
		twice, errTwice := normalize.New(normalize.Options{Rules: append(rules, rules...)})
		require.Equal(t, err == nil, errTwice == nil)
		if err != nil {
			return
		}
		require.Equal(t, n.Fingerprint(), twice.Fingerprint())
		for _, r := range rules {
			scope := n.For(r.Supplier, r.Brand)
			require.Equal(t, scope.Explain(r.Text+number).Key.String(), string(scope.AppendKey(nil, r.Text+number)))
			scope.AppendForm(nil, number+r.Text, normalize.IgnoreCase)
		}
	})
}

func BenchmarkNumber(b *testing.B) {
	r := rand.New(rand.NewPCG(2, 2))
	shapes := []string{"18-B%d", "0%d", "WK%d-7", "bp %d", "ES-%d-C", "%dX", "BRK-0%d", "TS%d"}
	numbers := make([]string, 1024)
	for i := range numbers {
		numbers[i] = fmt.Sprintf(shapes[r.IntN(len(shapes))], 1000+r.IntN(90000))
	}
	buf := make([]byte, 0, 64)
	for _, c := range []struct {
		name string
		run  func(string)
	}{
		{"baseline", func(s string) { plainKey(s) }},
		{"partmatch", func(s string) { normalize.Number(s) }},
		{"append", func(s string) { normalize.Scope{}.AppendKey(buf, s) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.run(numbers[i%1024])
			}
		})
	}
}
