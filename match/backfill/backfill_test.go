package backfill_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/backfill"
)

var found = feed.Backfill{GTIN: gtin.MustParse("036000291452"), URL: "https://shop.example/1"}

func apply(t *testing.T, saved backfill.Saved, row feed.Row) (got feed.Backfill, hasLapsed bool) {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, saved.Write(&file))
	saved, err := backfill.Read(&file)
	require.NoError(t, err)
	for row, err := range saved.Apply(feed.Rows(row), func(match.Reference, *feed.Row) { hasLapsed = true }) {
		require.NoError(t, err)
		got = row.Backfill
	}
	return got, hasLapsed
}

func TestABarcodeStaysWithItsPart(t *testing.T) {
	pads := feed.Row{Supplier: "a", SKU: "1", Brand: "Acme", MPN: "D1210", Title: "Brake pads"}
	saved := backfill.Saved{match.RefOf(&pads): backfill.EntryFor(&pads, found)}
	for name, c := range map[string]struct {
		change        func(*feed.Row)
		holds, lapses bool
	}{
		"a new spelling":               {func(r *feed.Row) { r.MPN, r.Title = "D-1210", "Pads, front" }, true, false},
		"a new SKU":                    {func(r *feed.Row) { r.SKU = "0001" }, true, false},
		"a fitting under the number":   {func(r *feed.Row) { r.SKU, r.Title = "2", "Clip" }, false, false},
		"another supplier's same part": {func(r *feed.Row) { r.Supplier = "b" }, false, false},
		"another number":               {func(r *feed.Row) { r.MPN = "F220" }, false, true},
		"another brand":                {func(r *feed.Row) { r.Brand = "Nordic" }, false, true},
		"another condition":            {func(r *feed.Row) { r.Condition = feed.Used }, false, true},
		"another pack":                 {func(r *feed.Row) { r.Pack = 10 }, false, true},
	} {
		row := pads
		c.change(&row)
		got, hasLapsed := apply(t, saved, row)
		assert.Equal(t, c.holds, got == found, name)
		assert.Equal(t, c.lapses, hasLapsed, name)
	}
}

func TestAFileWithNoPartsIsReadBackAndFollowsAFormerSKU(t *testing.T) {
	saved, err := backfill.Read(strings.NewReader("supplier,sku,gtin\na,'=old,36000291452\n"))
	require.NoError(t, err)
	got, _ := apply(t, saved, feed.Row{Supplier: "a", SKU: "new", FormerSKU: "=old", MPN: "K1", Pack: 4})
	assert.Equal(t, found.GTIN, got.GTIN)
}
