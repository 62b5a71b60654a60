package relate_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/relate"
)

// first returns a catalog, and the product of its first row.
func first(rows string) (*match.Catalog, match.Product) {
	file := strings.NewReader("sku,brand,mpn,replaced by,replaces,oe,interchange\n" + rows)
	c, err := match.Run(context.Background(), match.Options{}, feed.NewReader(file, feed.Config{Supplier: "north", ShortRows: true}).Rows())
	if err != nil {
		log.Fatal(err)
	}
	var p match.Product
	c.Load(0, &p)
	return c, p
}

func ExampleFollow() {
	catalog, old := first("1,Acme,K100,K-101\n2,Acme,K101\n3,Acme,K102,K103,K101\n")
	chain, _ := relate.Follow(context.Background(), catalog, old)
	fmt.Println(chain)
	// Output: replacements: K-101, then K102, then K103
}

func ExampleOf() {
	catalog, p := first("1,Acme,K100,,,4773415 (Nordic Motors)\n2,Torqline,TQ55,,,4773415 (Nordic Motors),K100 (Acme)\n")
	relations, _ := relate.Of(context.Background(), catalog, p)
	for _, link := range relations.Links {
		fmt.Println(link.Kind, link.Relation, "says", link.ClaimedBy)
	}
	// Output:
	// oe 4773415 (Nordic Motors) says {north 1}
	// equivalent TQ55 (Torqline) says {north 2}
}

func TestChains(t *testing.T) {
	for rows, want := range map[string]string{
		"1,Acme,K100,K101\n2,Acme,K101,K100\n":               "replacements: K101; the replacements lead in a circle",
		"1,Acme,K100,K101\n2,Acme,K101\n3,Acme,K102,,K100\n": "the replacements fork: K101 or K102",
		"1,Acme,K100,K101\n2,Acme,K101,,K100\n":              "replacements: K101",
		"1,Acme,K100,K101\n2,Nordic,K101,K102\n":             "replacements: K101",
		"1,Acme,K100,S22\nS22,Acme,K101,K102\n":              "replacements: S22, then K102",
		"1,Acme,K100,K-100\n2,Nordic,K101,,K100\n":           "",
	} {
		c, p := first(rows)
		chain, err := relate.Follow(t.Context(), c, p)
		require.NoError(t, err)
		assert.Equal(t, want, chain.String(), rows)
		assert.Equal(t, strings.Count(rows, "\n"), c.Len(), "a relation merges nothing")
	}
}

func TestCrossReferencesAreNotChained(t *testing.T) {
	c, p := first("1,Acme,K100,,,,TQ55 (Torqline)\n2,Torqline,TQ55,,,,N77 (Nordic)\n3,Nordic,N77\n")
	relations, err := relate.Of(t.Context(), c, p)
	require.NoError(t, err)
	require.Len(t, relations.Links, 1)
	assert.Equal(t, "TQ55", relations.Links[0].Products[0].MPN)
}

func TestAListWithNoBrandIsAboutAMakerWhoHasBothNumbers(t *testing.T) {
	for other, want := range map[string]string{"Acme": "replacements: BP-200", "Nordic": ""} {
		read := func(supplier, file string) *feed.Reader {
			return feed.NewReader(strings.NewReader(file), feed.Config{Supplier: supplier})
		}
		offers := read("north", "sku,brand,mpn\n1,Acme,BP-100\n2,"+other+",BP-200\n")
		c, err := match.Run(t.Context(), match.Options{}, offers.Rows(), read("list", "Old Part Number,New Part Number\nBP-100,BP-200\n").Rows())
		require.NoError(t, err)
		for p := range c.Products() {
			if p.MPN == "BP-100" {
				chain, err := relate.Follow(t.Context(), c, p)
				require.NoError(t, err)
				assert.Equal(t, want, chain.String())
			}
		}
	}
}
