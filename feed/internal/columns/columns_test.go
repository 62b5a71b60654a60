package columns

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryLineOfTheTableHasAMeaning(t *testing.T) {
	for line := range strings.Lines(wordTable) {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}
		label, entries, _ := strings.Cut(line, ":")
		_, err := parseMeaning(label)
		require.NoError(t, err, line)
		for entry := range strings.SplitSeq(entries, ",") {
			require.NotEmpty(t, split(entry), line)
		}
	}
	assert.Equal(t, filler, meaning(1)<<(len(meaningNames)-1), "a name for each constant")
}

func TestSplit(t *testing.T) {
	for header, want := range map[string]string{
		"TotalQOH": "total qoh", "vendor_cost": "vendor cost", "FlyerData[Item]": "flyer data item", "Part #": "part no",
		"EANs": "eans", "MPNNumber": "mpn number", "Qté dispo.": "qte dispo", "Ilość": "ilosc", "Net7": "net 7",
	} {
		assert.Equal(t, want, strings.Join(split(header), " "))
	}
}

func TestTheLikeliestRoleOfAHeader(t *testing.T) {
	for text, want := range map[string]Role{
		"Nettoeinkaufspreis": Cost, "DLR $": Cost, "SRP, US": List, "Mindestbestellmenge": MinOrder, "Free Stock": Stock,
		"manu_nr": MPN, "Supplier Part No": SKU, "Altteilpfand": Core, "Код производителя": MPN,
		"Shipping Cost": "", "Qty on order": "", "OEM Number": "", "Weight per unit": "", "VAT": "",
	} {
		role, _ := standard().read(text, nil).likeliest()
		assert.Equal(t, want, role, text)
	}
}

func TestValuesOutweighWords(t *testing.T) {
	column := func(header string, kind Kind, texts ...string) Column {
		c := Column{Header: header}
		for _, text := range texts {
			c.Cells = append(c.Cells, Cell{Text: text, Kind: kind, Number: 1})
		}
		return c
	}
	r := standard().Recognise([]Column{
		column("Item No", 0, "A1", "A2"), column("Dealer", 0, "Smith", "Jones"), column("Net Price", 0, "", ""), column("Tarif", IsMoney|IsPriced, "1.00", "1.00"),
	}, Reading{})
	assert.Equal(t, []int{3}, r.Roles[Cost], "not the one with names, nor the empty one")
}

func FuzzHeaders(f *testing.F) {
	f.Add("Preis je 100|Qty 2|Price 2|Lager Nord|param x")
	f.Fuzz(func(t *testing.T, headers string) {
		var file []Column
		for text := range strings.SplitSeq(headers, "|") {
			file = append(file, Column{Header: text, Cells: []Cell{{Text: "1", Kind: IsMoney | IsCount | IsStock, Number: 1}}})
		}
		for role, found := range standard().Recognise(file, Reading{}).Roles {
			require.True(t, len(found) <= 1 || role == GTIN || role == Brand)
		}
	})
}
