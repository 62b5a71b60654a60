package match_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// code returns the nth of some good barcodes.
func code(n int) gtin.GTIN {
	body := fmt.Sprintf("400%09d", 902600000+n)
	check, _ := gtin.CheckDigit(body)
	return gtin.MustParse(fmt.Sprint(body, check))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rows reads lines such as "A1|Acme|8863B|gtin=1|cost=5". A SKU's first letter is its supplier,
// and a short barcode n stands for code(n).
func rows(lines ...string) (all []feed.Row) {
	barcode := func(s string) gtin.GTIN {
		if len(s) < 8 {
			return code(must(strconv.Atoi(s)))
		}
		return gtin.MustParse(s)
	}
	for i, line := range lines {
		cells := strings.Split(line, "|")
		r := feed.Row{Supplier: cells[0][:1], SKU: cells[0], Brand: cells[1], MPN: cells[2], Line: i + 1}
		for _, cell := range cells[3:] {
			switch key, value, _ := strings.Cut(cell, "="); key {
			case "gtin":
				r.GTINs = append(r.GTINs, barcode(value))
			case "repaired":
				r.Repaired = append(r.Repaired, barcode(value))
			case "backfill":
				r.Backfill = feed.Backfill{GTIN: barcode(value), URL: "https://shop.example/" + r.SKU}
			case "cost":
				r.Cost = must(feed.ParseMoney(value, '.', "USD"))
			case "list":
				r.List = must(feed.ParseMoney(value, '.', "USD"))
			case "stock":
				r.Stock = must(feed.ParseStock(value))
			case "pack":
				r.Pack = must(strconv.Atoi(value))
			case "title":
				r.Title = value
			case "second":
				r.SecondMPN = value
			case "min":
				r.MinOrder = must(strconv.Atoi(value))
			case "currency":
				r.Cost.Currency = value
			case "sku":
				r.SKU = value
			case "former":
				r.FormerSKU = value
			case "is":
				r.Condition = feed.Condition(value)
			default:
				panic(cell)
			}
		}
		all = append(all, r)
	}
	return all
}

func run(t testing.TB, opts match.Options, all []feed.Row) *match.Catalog {
	t.Helper()
	c, err := match.Run(t.Context(), opts, feed.Rows(all...))
	require.NoError(t, err)
	return c
}

func withRules(csv string) *normalize.Normalizer {
	return must(normalize.New(normalize.Options{Rules: must(normalize.ReadRules(strings.NewReader("kind,text,brand,supplier\n" + csv)))}))
}

func skus(p match.Product) (all []string) {
	for _, o := range p.Offers {
		all = append(all, o.SKU)
	}
	return all
}

// outline gives "A1+B1 probable; C1 reman": each product, with its tier and condition if notable.
func outline(c *match.Catalog) string {
	var products []string
	for p := range c.Products() {
		text := strings.Join(slices.Sorted(slices.Values(skus(p))), "+")
		if p.Tier != match.None {
			text += " " + p.Tier.String()
		}
		if p.Condition != feed.New {
			text += " " + string(p.Condition)
		}
		products = append(products, text)
	}
	return strings.Join(products, "; ")
}

func queue(t testing.TB, c *match.Catalog) string {
	t.Helper()
	candidates, err := c.Review(t.Context())
	require.NoError(t, err)
	var pairs []string
	for _, p := range candidates {
		pairs = append(pairs, p.A.SKU+"~"+p.B.SKU)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func ref(sku string) match.Ref { return match.Ref{Supplier: sku[:1], SKU: sku} }
