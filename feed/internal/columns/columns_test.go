package columns

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed/internal/text"
)

func TestEveryLineOfTheTableHasAMeaning(t *testing.T) {
	for line := range strings.Lines(wordTable) {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}
		label, entries, _ := strings.Cut(line, ":")
		_, err := parseMeaning(label)
		require.NoError(t, err, line)
		for entry := range strings.FieldsFuncSeq(strings.Trim(entries, "| "), func(r rune) bool { return r == ',' || r == '|' }) {
			require.NotEmpty(t, split(entry), line)
		}
	}
	assert.Equal(t, alternate, meaning(1)<<(len(meaningNames)-1), "a name for each constant")
	_, err := NewOrderVocabulary(nil)
	assert.NoError(t, err)
}

func TestSplit(t *testing.T) {
	for header, want := range map[string]string{
		"TotalQOH": "total qoh", "vendor_cost": "vendor cost", "FlyerData[Item]": "flyer data item", "Part #": "part no",
		"EANs": "eans", "MPNNumber": "mpn number", "Qté dispo.": "qte dispo", "Ilość": "ilosc", "Net7": "net 7",
	} {
		assert.Equal(t, want, strings.Join(split(header), " "))
	}
}

func TestTheLikeliestFieldOfAHeader(t *testing.T) {
	for text, want := range map[string]Field{
		"Nettoeinkaufspreis": Cost, "DLR $": Cost, "SRP, US": List, "Mindestbestellmenge": MinOrder, "Free Stock": Stock,
		"manu_nr": MPN, "Supplier Part No": SKU, "Altteilpfand": Core, "Код производителя": MPN,
	} {
		f, _ := standard().read(text, nil).likeliest()
		assert.Equal(t, want, f, text)
	}
	for _, text := range []string{"Shipping Cost", "Qty on order", "OEM Number", "Weight per unit", "VAT", "Low stock amount", "Nicht lieferbar"} {
		_, points := standard().read(text, nil).likeliest()
		assert.Zero(t, points, text)
	}
}

func planOf(lines ...string) (*Plan, error) {
	var records []text.Record
	for i, line := range lines {
		records = append(records, text.Record{Line: i + 1, Cells: strings.Split(line, "|")})
	}
	s := &Settings{Words: standard()}
	return s.Plan(s.Split(records))
}

func TestValuesOutweighWords(t *testing.T) {
	p, err := planOf("Item No|Dealer|Net Price|Tarif", "A1|Smith||1.00", "A2|Jones||1.00")
	require.NoError(t, err)
	assert.Equal(t, []int{3}, p.Fields[Cost], "not the one with names, nor the empty one")
}

func TestAFewOddCellsDoNot(t *testing.T) {
	p, err := planOf("Item No|Dealer|Tarif", "A1|#N/A|1.00", "A2|#N/A|1.00", "A3|see text|1.00", "A4|0.80|1.00", "A5|0.70|1.00")
	require.NoError(t, err)
	assert.Equal(t, []int{1}, p.Fields[Cost])
}

func TestColumnsExplainEachOther(t *testing.T) {
	p, err := planOf("SKU|Gold|MSRP|Factor", "A1|80|100|1.03", "A2|150|200|1.03", "A3|41|50|1.03")
	require.NoError(t, err)
	assert.Equal(t, []int{1}, p.Fields[Cost], "it keeps below the list price")
	assert.Equal(t, []Doubt{{Guessed, Cost, []int{1}}}, p.Doubts)
}

// FuzzPlan wants every column accounted for, and the same fields when the cells are padded.
func FuzzPlan(f *testing.F) {
	f.Add("SKU|Preis je 100|Qty 2|Price 2|Lager Nord|param x|Out of stock|Out of stock", "A1|1,50|1|2|3|x|yes|no")
	f.Fuzz(func(t *testing.T, header, row string) {
		p, _ := planOf(header, row)
		for i, c := range p.Columns {
			require.NotEmpty(t, c.Reason)
			require.Equal(t, c.Outcome != Unread, len(c.Fields) > 0)
			for f := range FieldCount {
				require.True(t, !slices.Contains(p.Fields[f], i) || c.Outcome == Read && slices.Contains(c.Fields, f))
			}
		}
		padded, _ := planOf(strings.ReplaceAll(header, "|", "  |  "), strings.ReplaceAll(row, "|", " | "))
		require.Equal(t, p.Fields, padded.Fields)
	})
}
