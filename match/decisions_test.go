package match_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match"
)

func decide(verdicts string) (all []match.Decision) {
	for v := range strings.FieldsSeq(verdicts) {
		all = append(all, match.Decision{A: ref(v[:2]), B: ref(v[3:]), Same: v[2] == '='})
	}
	return all
}

func TestDecisions(t *testing.T) {
	for _, c := range []struct {
		name, rows, decisions, products, review string
		problem                                 error
	}{
		{"same overrides barcodes", "A1|X|5120|gtin=1 B1|X|5120|gtin=2", "A1=B1", "A1+B1 probable", "", nil},
		{"different overrides a barcode", "A1|X|5120|gtin=1 B1|X|5120|gtin=1", "A1!B1", "A1; B1", "", nil},
		{"different holds through a chain", "A1|X|5120 B1|X|5120 C1|X|5120", "A1!C1", "A1; B1; C1", "A1~B1 B1~C1", nil},
		{"same settles the row between", "A1|X|5120 B1|X|5120 C1|X|5120", "A1!C1 A1=B1", "A1+B1 probable; C1", "", nil},
		{"same weakens no strong link", "A1|X|1|gtin=1 B1|Y|77|gtin=1", "A1=B1", "A1+B1 exact", "", nil},
		{"same between strong pairs", "A1|X|1|gtin=1 B1|X|1|gtin=1 C1|X|1|gtin=2 D1|X|1|gtin=2", "B1=C1", "A1+B1+C1+D1 probable", "", nil},
		{"never new with reman", "A1|X|5120 B1|X|5120X", "A1=B1", "A1; B1 reman", "", match.ErrConditions},
		{"a contradiction", "A1|X|1 B1|Y|22 C1|Z|333", "A1=B1 B1=C1 A1!C1", "A1+B1 probable; C1", "", match.ErrContradiction},
		{"an unknown offer", "A1|X|1", "A1=B9", "A1", "", match.ErrUnknownOffer},
	} {
		t.Run(c.name, func(t *testing.T) {
			catalog := run(t, match.Options{Decisions: decide(c.decisions)}, rows(strings.Fields(c.rows)...))
			assert.Equal(t, c.products, outline(catalog))
			assert.Equal(t, c.review, queue(t, catalog))
			if problems := catalog.DecisionProblems(); c.problem == nil {
				assert.Empty(t, problems)
			} else if assert.Len(t, problems, 1) {
				assert.ErrorIs(t, problems[0], c.problem)
			}
		})
	}
}

func TestPairIDSurvivesASpreadsheet(t *testing.T) {
	id := (match.Decision{A: match.Ref{Supplier: "A", SKU: "01234"}, B: ref("B1")}).PairID()
	assert.Equal(t, "R8hfevye71qpmkc2gq1xa69cy8t", id, "people keep these ids in files")
	decisions, err := match.ReadDecisions(strings.NewReader("\ufeffsupplier_a;sku_a;supplier_b;sku_b;pair;Decision\r\n" +
		"A;1234;B;B1;" + id + "; Same \r\nA;1;B;2;" + id + ";\r\nA;1234;B;B1;Rnothing;different\r\n"))
	require.NoError(t, err)
	c := run(t, match.Options{Decisions: decisions}, rows("A|X|1|sku=01234", "A|X|22|sku=1234", "B1|Y|333"))
	assert.Equal(t, "01234+B1 probable; 1234", outline(c))
	require.Len(t, c.DecisionProblems(), 1)
	require.ErrorContains(t, c.DecisionProblems()[0], "line 4: pair Rnothing")

	_, err = match.ReadDecisions(strings.NewReader("pair,decision\n" + id + ",maybe\n"))
	require.ErrorContains(t, err, `line 2: the decision "maybe"`)
}

func idsOf(c *match.Catalog) map[string]string {
	ids := map[string]string{}
	for p := range c.Products() {
		for _, o := range p.Offers {
			ids[o.SKU] = p.ID
		}
	}
	return ids
}

func keepIDs(t *testing.T, before map[string]string, lines string) (map[string]string, []match.Change) {
	t.Helper()
	c := run(t, match.Options{}, rows(strings.Fields(lines)...))
	changes, err := c.KeepIDs(t.Context(), func(yield func(match.Assignment, error) bool) {
		for sku, id := range before {
			yield(match.Assignment{Ref: ref(sku), Product: id}, nil)
		}
	})
	require.NoError(t, err)
	return idsOf(c), changes
}

func TestKeepIDs(t *testing.T) {
	first, _ := keepIDs(t, nil, "B1|X|5120 C1|X|5120 D1|X|9977")
	assert.Equal(t, "P8hfevye71qpmk", first["B1"], "people store these ids")

	added, changes := keepIDs(t, first, "A1|X|5120 C1|X|5120 D1|X|9977")
	assert.Equal(t, map[string]string{"A1": first["B1"], "C1": first["B1"], "D1": first["D1"]}, added)
	assert.Empty(t, changes)

	merged, changes := keepIDs(t, added, "A1|X|5120 C1|X|5120 D1|X|5120")
	assert.Equal(t, first["B1"], merged["D1"])
	assert.Equal(t, []match.Change{{ID: first["B1"], Others: []string{first["D1"]}}}, changes)

	split, changes := keepIDs(t, merged, "A1|X|3 C1|X|5120 D1|X|5120")
	assert.Equal(t, first["B1"], split["C1"])
	assert.Equal(t, []match.Change{{Split: true, ID: first["B1"], Others: []string{split["A1"]}}}, changes)

	back, _ := keepIDs(t, split, "B1|X|8 C1|X|5120")
	assert.NotEqual(t, back["C1"], back["B1"], "the offer that an id came from returns as another part")

	own, _ := keepIDs(t, map[string]string{"C1": "shop-42"}, "A1|X|5120 C1|X|5120")
	assert.Equal(t, "shop-42", own["A1"])
}
