package config_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/config"
	"github.com/partmatch/partmatch/normalize"
)

func Example() {
	file, err := config.Load("../../testdata/partmatch.toml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := file.Match(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	offer, _, _ := result.Catalog.Offer(match.Ref{Supplier: "eastline", SKU: "51002"})
	fmt.Println(offer.MPN, offer.Link, offer.Stock) // the stock is from the stock file
	fmt.Println(result.Supplies["eastline"].Feed.Stats().Rejected, "rows rejected")
	// Output:
	// BKR6E11 probable 25
	// 0 rows rejected
}

func matchFiles(t *testing.T, files map[string]string) (config.Result, error) {
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	file, err := config.Load(filepath.Join(dir, "c.toml"))
	if err != nil {
		return config.Result{}, err
	}
	return file.Match(t.Context())
}

func TestRulesAndDecisionsApply(t *testing.T) {
	result, err := matchFiles(t, map[string]string{
		"c.toml":        "\ufeffrules = 'rules.csv'\ndecisions = 'decisions.csv'\n[suppliers]\na.file = 'a.csv'\nb.file = 'b.csv'\n",
		"rules.csv":     "kind,text,brand,supplier\nprefix,Q7,Acme,b\n",
		"decisions.csv": "supplier_a,sku_a,supplier_b,sku_b,decision\na,2,b,2,different\n",
		"a.csv":         "sku,brand,mpn\n1,Acme,K100\n2,Acme,K200\n",
		"b.csv":         "sku,mpn\n1,Q7K100\n2,Q7K200\n",
	})
	require.NoError(t, err)
	assert.Equal(t, 3, result.Catalog.Len())
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]struct {
		is    error
		place string
	}{
		"[suppliers.a]\ncurrency = 'EUR'":              {feed.ErrConfig, "supplier a"},
		"[suppliers.a]\nfile = 'a.csv'\ndecimal = 'x'": {feed.ErrConfig, "supplier a"},
		"[suppliers.a]\nfile = 'gone.csv'":             {fs.ErrNotExist, "gone.csv"},
		"rules = 'rules.csv'\n[suppliers.a]":           {normalize.ErrRule, "rules.csv"},
		"":                                             {feed.ErrConfig, "no supplier"},
	} {
		_, err := matchFiles(t, map[string]string{"c.toml": text, "rules.csv": "kind,text\nsuffix,Q\n"})
		assert.ErrorIs(t, err, want.is, text)
		assert.ErrorContains(t, err, want.place, text)
	}
	_, err := matchFiles(t, map[string]string{"c.toml": "brandles = true"})
	assert.ErrorContains(t, err, "unknown key brandles")
}
