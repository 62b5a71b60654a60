package normalize_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/normalize"
)

// goldenKeys are pairs of input and stored key. Users keep keys in databases: a change here
// needs a new algorithm number in the fingerprint.
func goldenKeys(t testing.TB) [][2]string {
	data, err := os.ReadFile("../testdata/golden/keys.tsv")
	require.NoError(t, err)
	var pairs [][2]string
	for line := range strings.Lines(string(data)) {
		in, key, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		pairs = append(pairs, [2]string{in, key})
	}
	return pairs
}

func TestGoldenKeys(t *testing.T) {
	for _, c := range goldenKeys(t) {
		assert.Equal(t, c[1], normalize.Number(c[0]).String(), c[0])
		assert.Equal(t, ">"+c[1], string(normalize.Scope{}.AppendKey([]byte(">"), c[0])), c[0])
		assert.Equal(t, c[1], normalize.Explain(c[0]).Key.String(), c[0])
	}
	assert.Equal(t, "1-5297588bc2b0ea78", new(normalize.Normalizer).Fingerprint())
}

func TestMarkerTellsWordFromLetter(t *testing.T) {
	for in, want := range map[string]normalize.Marker{
		"18B5032": {}, "18B5032x": {Letter: 'X'}, "18B5032-Reman": {Word: "REMAN"}, "18B5032R REMFG": {Word: "REMFG", Letter: 'R'},
	} {
		assert.Equal(t, want, normalize.Explain(in).Marker, in)
	}
}

func TestForms(t *testing.T) {
	var got []string
	for step := normalize.IgnoreCase; step <= normalize.IgnoreMarks; step++ {
		form, _ := normalize.Scope{}.AppendForm(nil, "wk 042–1/4+ x-reman", step)
		got = append(got, string(form))
	}
	assert.Equal(t, []string{"WK042-1/4+X", "WK0421/4+X", "WK421/4+X", "421/4+X", "4214X"}, got)
}

const ruleFile = `kind,text,brand,supplier,support
prefix,ZZ,Acme,
prefix,B05,Fox Racing,keystone,12
prefix,KEN,Kentrol,keystone
prefix,KEN,Fishbone,keystone
prefix,MAN,Mann & Hummel,keystone
alias,Mann & Hummel,MANN-FILTER,
alias,M+H,Mann & Hummel,dealer
reman,RM,Motorcraft,
keep,X,MANN-FILTER,
keep,WK,MANN-FILTER,
`

func load(t *testing.T, text string) *normalize.Normalizer {
	rules, err := normalize.ReadRules(strings.NewReader(text))
	require.NoError(t, err)
	n, err := normalize.New(normalize.Options{Rules: rules})
	require.NoError(t, err)
	return n
}

func TestScopedRules(t *testing.T) {
	n := load(t, ruleFile)
	for _, c := range [][4]string{
		{"", "ACME Inc.", "ZZ-100", "100"},
		{"", "Nordic", "ZZ-100", "ZZ100"},
		{"keystone", "", "b05_0AB-12", "0AB12"},
		{"keystone", "", "B5123", "B5123"},
		{"keystone", "", "B05", "B5"},
		{"keystone", "Dorman", "B05123", "B5123"},
		{"meyer", "", "B05123", "B5123"},
		{"keystone", "", "MANHU719/7X", "HU719/7X"},
		{"dealer", "M+H", "WK 940/6 x", "WK940/6X"},
		{"other", "M+H", "WK 940/6 x", "940/6:REMAN"},
		{"", "Motorcraft", "GLV8718-RM", "GLV8718:REMAN"},
		{"", "Motorcraft", "8718-ARM", "8718ARM"},
		{"", "Acme", "GLV8718-RM", "GLV8718RM"},
	} {
		assert.Equal(t, c[3], n.For(c[0], c[1]).Number(c[2]).String(), c)
	}
	rest, brands := n.For("keystone", "").CutCode(normalize.Prefix, "KEN-030.5")
	assert.Equal(t, "030.5", rest)
	assert.Equal(t, []string{"Fishbone", "Kentrol"}, brands)

	bare, err := normalize.New(normalize.Options{NoDefaults: true})
	require.NoError(t, err)
	assert.Equal(t, "WK18X", bare.Number("WK18X").String())
}

func TestBrand(t *testing.T) {
	for in, want := range map[string]string{
		"Mann & Hummel GmbH & Co. KG": "MANNHUMMEL", "MANN+HUMMEL": "MANNHUMMEL", "Mann and Hummel": "MANNHUMMEL",
		"Lemförder": "LEMFORDER", "Brembo S.p.A.": "BREMBO", "Acme™, Inc.": "ACME", "Tru-Co": "TRUCO", "AB": "AB",
		"КУВ": "KYB", " ": "", "generic": "", "Unbranded": "", "n/a": "",
	} {
		assert.Equal(t, want, normalize.Brand(in), in)
	}
}

func TestFingerprintFollowsMeaningOnly(t *testing.T) {
	want := load(t, ruleFile).Fingerprint()
	lines := strings.Split(ruleFile, "\n")
	slices.Reverse(lines[1:])
	for _, same := range []string{
		strings.Join(lines, "\r"),
		"\ufeffsep=;\r\n" + strings.ReplaceAll(ruleFile, ",", ";") + ";;;\n",
		"Our rules\n\n" + strings.ReplaceAll(ruleFile, "ZZ,Acme", "z-z , ACME Inc") + "# again\nprefix,WK\n",
	} {
		assert.Equal(t, want, load(t, same).Fingerprint())
	}
	assert.NotEqual(t, want, load(t, ruleFile+"prefix,QQ\n").Fingerprint())
}

func TestBadRules(t *testing.T) {
	for in, want := range map[string]string{
		"prefix,WK\n":                             "no header",
		"kind,text\n\ninfix,A\n":                  `line 3: bad rule: kind "infix"`,
		"kind,text\nprefix,--\n":                  "no letter or digit",
		"kind,text\nalias,A\n":                    "an alias needs",
		"kind,text\nalias,\xe9\n":                 "line 2: bad rule: not UTF-8",
		"kind,text,brand\nkeep,X,Generic\n":       "no brand",
		"kind,text,brand\nalias,A,B\nalias,B,A\n": "circle",
		"kind,text,brand\nalias,A,B\nalias,A,C\n": "another brand",
	} {
		rules, err := normalize.ReadRules(strings.NewReader(in))
		if err == nil {
			_, err = normalize.New(normalize.Options{Rules: rules})
		}
		require.ErrorIs(t, err, normalize.ErrRule, in)
		assert.ErrorContains(t, err, want)
	}
}

func TestKeySurvivesStorage(t *testing.T) {
	for _, c := range goldenKeys(t) {
		key := normalize.Number(c[0])
		text, err := json.Marshal(key)
		require.NoError(t, err)
		var fromJSON, fromSQL normalize.Key
		require.NoError(t, json.Unmarshal(text, &fromJSON))
		value, err := key.Value()
		require.NoError(t, err)
		require.NoError(t, fromSQL.Scan(value))
		assert.Equal(t, key, fromJSON)
		assert.Equal(t, key, fromSQL)
	}
	assert.Error(t, new(normalize.Key).UnmarshalText([]byte("18-b5032")))
}

func TestSaysReman(t *testing.T) {
	for in, want := range map[string]bool{
		"REMFG HD BRAKE SHOE": true, "Alternator (reman.)": true, "starter, remanufactured": true, "reman": true,
		"Foreman ATV filter": false, "New, not reman": false, "non-remanufactured": false, "remanence": false, "": false,
	} {
		for pad := range 9 {
			assert.Equal(t, want, normalize.Scope{}.SaysReman(strings.Repeat(" ", pad)+in), in)
		}
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 64)
	scope := load(t, ruleFile).For("keystone", "")
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		normalize.Scope{}.AppendKey(buf, "WK-018b5032-reman")
		scope.AppendKey(buf, "B05-983-02-070")
		normalize.Number("18B5032")
		normalize.Number("WK-018B5032")
		normalize.Number("18B5032X")
		normalize.Scope{}.SaysReman("Brake pad set, premium")
	}))
}
