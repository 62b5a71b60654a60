package audit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/audit"
	"github.com/partmatch/partmatch/match/learn"
)

// threeSuppliers has a and b, which match well, and c with each of their numbers as write makes it.
func threeSuppliers(write func(number string, i int) feed.Row) (rows []feed.Row) {
	for i := range 30 {
		number := fmt.Sprint(3000 + i*i*7)
		rows = append(rows, offer("a", "Acme", number, i+1), offer("b", "Acme", number, i+1), write(number, i))
	}
	return rows
}

func TestExplainNamesEachCause(t *testing.T) {
	for cause, c := range map[string]struct {
		write func(number string, i int) feed.Row
		why   string
	}{
		"no numbers":     {func(n string, _ int) feed.Row { return feed.Row{Supplier: "c", SKU: n} }, "no part number"},
		"no brands":      {func(n string, _ int) feed.Row { return offer("c", "", n, 0) }, "3000 with no brand at c and Acme 3000 at a"},
		"other brands":   {func(n string, _ int) feed.Row { return offer("c", "Nordic", n, 0) }, "about 30 of its numbers"},
		"conflicts":      {func(n string, i int) feed.Row { return offer("c", "Acme", n, 100+i) }, "barcodes"},
		"other numbers":  {func(n string, _ int) feed.Row { return offer("c", "Acme", "QZ"+n, 0) }, "Acme QZ3000 at c and Acme 3000 at a"},
		"nothing shared": {func(n string, _ int) feed.Row { return offer("c", "Nordic", "QZ"+n, 0) }, "none of its brands"},
	} {
		catalog, err := match.Run(t.Context(), match.Options{}, feed.Rows(threeSuppliers(c.write)...))
		require.NoError(t, err)
		got, err := audit.Explain(t.Context(), catalog, nil)
		require.NoError(t, err)
		require.Len(t, got, 1)
		assert.Equal(t, match.SupplierStats{Supplier: "c", Offers: 30}, got[0].SupplierStats)
		assert.Contains(t, got[0].Why, c.why, cause)
		assert.NotEmpty(t, got[0].Help)
	}
}

func TestExplainAfterLearning(t *testing.T) {
	explain := func(write func(number string, i int) feed.Row) []audit.Shortfall {
		rows := threeSuppliers(write)
		for i := range rows {
			if rows[i].Supplier != "c" {
				rows[i].Title = "Brake pads"
			}
		}
		learned, err := learn.Match(t.Context(), learn.Options{}, feed.Rows(rows...))
		require.NoError(t, err)
		got, err := audit.Explain(t.Context(), learned.Catalog, &learned)
		require.NoError(t, err)
		return got
	}
	assert.Empty(t, explain(func(n string, _ int) feed.Row { return offer("c", "Acme", "QZ"+n, 0) }))

	got := explain(func(n string, _ int) feed.Row {
		return feed.Row{Supplier: "c", SKU: "1" + n, MPN: "QZ" + n, Title: "Exhaust pipe"}
	})
	require.Len(t, got, 1)
	assert.Contains(t, got[0].Why, "doubtful")
	assert.Contains(t, got[0].Why, "prefix,QZ,Acme,c")
	assert.False(t, got[0].LearningMayHelp)
}

func TestOneSupplierNeedsNoExplaining(t *testing.T) {
	catalog, err := match.Run(t.Context(), match.Options{}, feed.Rows(offer("a", "Acme", "1001", 0)))
	require.NoError(t, err)
	got, err := audit.Explain(t.Context(), catalog, nil)
	require.NoError(t, err)
	assert.Empty(t, got)
}
