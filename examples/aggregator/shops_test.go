package main

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
)

// sellOn lists supplier a's parts, five of each from number 1 on, under the given SKUs on a stand-in shop.
func (s *shop) sellOn(h http.Handler, settings string, skus []string) *process {
	server := httptest.NewTLSServer(h)
	s.Cleanup(server.Close)
	s.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	s.env = append(s.env, "KEY=the-key", "SECRET="+hush)
	s.configure("[channels.shop]\nurl = '%s'\nca_file = 'ca.pem'\nkey_env = 'KEY'\nsecret_env = 'SECRET'\n%s", server.URL, settings)
	s.load("a", header+parts(1, len(skus), "10", 5))
	listings := "sku,supplier,supplier_sku\n"
	for i, sku := range skus {
		listings += fmt.Sprintf("\"%s\",a,S%04d\n", strings.ReplaceAll(sku, `"`, `""`), i+1)
	}
	s.run("listings", "-channel", "shop", s.write("listings.csv", listings))
	return s.serve()
}

// awaitShop waits until a condition holds, under a stand-in's lock.
func (s *shop) awaitShop(lock sync.Locker, what string, holds func() bool) {
	s.Helper()
	s.eventually(what, func() bool {
		lock.Lock()
		defer lock.Unlock()
		return holds()
	})
}

func (s *shop) awaitAcknowledged(n int) {
	s.Helper()
	s.eventually("the acknowledgements", func() bool { return value[int](s, `SELECT count(*) FROM items WHERE acked = wanted`) == n })
}

func (s *shop) awaitStatus(texts ...string) {
	s.Helper()
	for _, text := range texts {
		s.eventually("status says "+text, func() bool { return strings.Contains(s.run("status"), text) })
	}
	require.NotContains(s, s.run("status"), hush)
}

func TestShopify(t *testing.T) {
	t.Parallel()
	for _, vague := range []bool{false, true} {
		t.Run(fmt.Sprint("vague errors ", vague), func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			shop := &standin.Shopify{ClientSecret: hush, Bucket: 1000, RestoreRate: 1000, VagueErrors: vague, Fault: "THROTTLED", Items: []standin.ShopifyItem{
				{SKU: `5/8" OR sku:P`}, {SKU: "oversells", Continue: true}, {SKU: "untracked", Untracked: true}, {SKU: "fixed", Immutable: true}, {SKU: "elsewhere", NotStocked: true},
			}}
			for i := range 300 {
				shop.Items = append(shop.Items, standin.ShopifyItem{SKU: fmt.Sprint("P", i)})
			}
			skus := []string{"missing"}
			for _, item := range shop.Items {
				skus = append(skus, item.SKU)
			}
			shop.Items = append(shop.Items, standin.ShopifyItem{SKU: "p1", Quantity: 77}, standin.ShopifyItem{SKU: "P2"})
			p := s.sellOn(shop, "type = 'shopify'\nlocation = '2'", skus)
			s.awaitAcknowledged(304)
			s.awaitStatus("the shop has no such SKU", "NON_MUTABLE_INVENTORY_ITEM", "does not stock this item", "Continue selling", "Track quantity", "2 of the shop's items")

			shop.Lock()
			for _, item := range shop.Items {
				want, special := map[string]int{"fixed": 0, "p1": 77}[item.SKU]
				if !special {
					want = 5
				}
				require.Equal(t, want, item.Quantity, item.SKU)
			}
			require.Zero(t, shop.Throttled, "it waits for the bucket")
			shop.Token, shop.Fault, shop.Items[3].Immutable = "revoked", "INTERNAL_SERVER_ERROR", false
			shop.Unlock()

			for _, stock := range []int{0, 5, 0} { // the same input again needs a new idempotency key
				s.stock("a", fmt.Sprintf("S0002,%d\n", stock), "-changes-only")
				s.awaitShop(shop, "the change", func() bool { return shop.Items[0].Quantity == stock })
			}
			s.awaitShop(shop, "the mended item", func() bool { return shop.Items[3].Quantity == 5 })
			require.NotContains(t, p.log.String(), hush)
		})
	}
}

func TestWooCommerce(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	shop := &standin.WooCommerce{Key: "the-key", Secret: "another", Limit: 40, Products: []standin.WooProduct{
		{SKU: "parent", Quantity: 77}, {SKU: "left", Parent: 1}, {SKU: "right&", Parent: 1}, {SKU: "oversells", Backorders: true}, {SKU: "locked", Locked: true},
	}}
	skus := []string{"left", "right&", "oversells", "locked", "0", "parent,left", "missing", "parent"}
	for i := range 150 {
		shop.Products, skus = append(shop.Products, standin.WooProduct{SKU: fmt.Sprint("P", i)}), append(skus, fmt.Sprint("P", i))
	}
	p := s.sellOn(shop, "type = 'woocommerce'", skus)
	s.awaitStatus("failing: 401")
	s.awaitShop(shop, "the right secret", func() bool { shop.Secret = hush; return true })
	s.awaitAcknowledged(153)
	s.awaitStatus("Allow backorders", "woocommerce_rest_invalid_product_id", "has a comma", "variable product", "the shop has no such SKU")

	shop.Lock()
	for _, product := range shop.Products {
		want, special := map[string]int{"parent": 77, "locked": 0}[product.SKU]
		if !special {
			want = 5
		}
		require.Equal(t, want, product.Quantity, product.SKU)
	}
	shop.Unmanaged, shop.NoSKUs = true, true
	shop.Unlock()

	s.stock("a", "S0001,0\nS0007,0\n", "-changes-only")
	s.awaitShop(shop, "the zero", func() bool { return shop.Products[1].Status == "outofstock" })
	s.awaitStatus("Manage stock")
	s.awaitShop(shop, "no other product is touched", func() bool { return shop.Products[0].Status == "" })
	require.NotContains(t, p.log.String(), hush)
	require.NotContains(t, p.log.String(), "leaves it out", "a batch that is too large is split, and none of it refused")
}

func TestChannelSettingsAreChecked(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.env = append(s.env, "WEBHOOK_SECRET=", "PLAIN=not base64!")
	for settings, want := range map[string]string{
		"type = 'webhook'\nurl = 'http://127.0.0.1:1'":                       "WEBHOOK_SECRET is not set",
		"type = 'webhook'\nurl = 'http://127.0.0.1:1'\nsecret_env = 'PLAIN'": "whsec_",
		"type = 'woocommerce'\nurl = 'http://127.0.0.1:1'":                   "https://",
		"type = 'shopify'\nurl = 'https://127.0.0.1:1'":                      "location",
		"type = 'bazaar'\nurl = 'https://127.0.0.1:1'":                       "not webhook, shopify or woocommerce",
	} {
		require.Contains(t, s.fail(1, "serve", "-listen", "127.0.0.1:0", "-config", s.write("c.toml", "[channels.shop]\n"+settings)), want)
	}
}
