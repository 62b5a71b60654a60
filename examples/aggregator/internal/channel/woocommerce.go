package channel

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// wooCommerce sets stock through the REST API's batch routes.
type wooCommerce struct {
	*client
	auth     http.Header
	products directory[wooProduct]
	limit    int // which a site can lower
}

type wooProduct struct {
	ID            int64           `json:"id"`
	ParentID      int64           `json:"parent_id"`
	Type          string          `json:"type"`
	SKU           string          `json:"sku"`
	ManageStock   json.RawMessage `json:"manage_stock"` // true, false or "parent"
	StockQuantity *float64        `json:"stock_quantity"`
	Backorders    string          `json:"backorders"`
	Error         *struct{ Code, Message string }
}

func newWooCommerce(h *client, c Config) (Channel, error) {
	if c.KeyEnv == "" || c.SecretEnv == "" {
		return nil, errors.New("give key_env and secret_env, for the consumer key and secret")
	}
	login := h.secrets.Get(c.KeyEnv) + ":" + h.secrets.Get(c.SecretEnv)
	h.secrets.Add(login)
	return &wooCommerce{h, http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(login))}}, directory[wooProduct]{}, 100}, nil
}

func (w *wooCommerce) MaxBatch() int { return w.limit }

func (w *wooCommerce) route(path ...string) *url.URL {
	return w.base.JoinPath("wp-json/wc/v3/products").JoinPath(path...)
}

func (w *wooCommerce) lookUp(ctx context.Context, skus []string) (map[string][]wooProduct, error) {
	address := w.route()
	address.RawQuery = url.Values{"sku": {strings.Join(skus, ",")}, "per_page": {"100"}, "_fields": {"id,parent_id,type,sku"}}.Encode()
	products, err := doJSON[[]wooProduct](ctx, w.client, request{url: address, header: w.auth})
	// A site with SKUs turned off answers with any products, so only their own SKUs count.
	found := map[string][]wooProduct{}
	for _, p := range products {
		if p.Type != "variation" {
			p.ParentID = 0
		}
		found[p.SKU] = append(found[p.SKU], p)
	}
	return found, err
}

// Push makes one write, to the products or to one product's variations, whichever the first item is in.
func (w *wooCommerce) Push(ctx context.Context, items []Item) (outcomes []Outcome, err error) {
	items = slices.DeleteFunc(slices.Clone(items), func(item Item) bool {
		unfindable := item.SKU == "0" || strings.Contains(item.SKU, ",")
		if unfindable {
			outcomes = append(outcomes, Outcome{SKU: item.SKU, Refusal: "WooCommerce cannot look up a SKU that has a comma or is 0"})
		}
		return unfindable
	})
	if err := w.products.fill(items, 50, func(skus []string) (map[string][]wooProduct, error) { return w.lookUp(ctx, skus) }); err != nil {
		return outcomes, err
	}
	var batch []Item
	var parent int64
	for _, item := range items {
		switch found := w.products[item.SKU].found; {
		case len(found) == 0:
			outcomes = append(outcomes, w.products.refuse(item.SKU, noSuchSKU))
		case len(found) > 1:
			outcomes = append(outcomes, w.products.refuse(item.SKU, "several of the shop's products have this SKU"))
		case found[0].Type == "variable":
			outcomes = append(outcomes, w.products.refuse(item.SKU, "it is a variable product, whose variations would sell on after a zero: list their SKUs instead"))
		case len(batch) == 0 || found[0].ParentID == parent:
			batch, parent = append(batch, item), found[0].ParentID
		}
	}
	if len(batch) == 0 {
		return outcomes, nil
	}
	saved, err := w.update(ctx, parent, batch)
	if err != nil {
		return outcomes, err
	}
	for _, item := range batch {
		outcomes = append(outcomes, w.outcome(item, saved))
	}
	return outcomes, nil
}

func (w *wooCommerce) update(ctx context.Context, parent int64, batch []Item) ([]wooProduct, error) {
	type update struct {
		ID            int64  `json:"id"`
		ManageStock   bool   `json:"manage_stock"`
		StockQuantity int    `json:"stock_quantity"`
		StockStatus   string `json:"stock_status"` // all that counts where the store manages no stock
	}
	updates := make([]update, len(batch))
	for i, item := range batch {
		if updates[i] = (update{w.products[item.SKU].found[0].ID, true, item.Quantity, "instock"}); item.Quantity == 0 {
			updates[i].StockStatus = "outofstock"
		}
	}
	body, err := json.Marshal(map[string][]update{"update": updates})
	if err != nil {
		return nil, err
	}
	address := w.route("batch")
	if parent != 0 {
		address = w.route(strconv.FormatInt(parent, 10), "variations", "batch")
	}
	reply, err := doJSON[struct{ Update []wooProduct }](ctx, w.client, request{address, w.auth, body, true})
	if status := (statusError{}); errors.As(err, &status) && status.code == http.StatusRequestEntityTooLarge {
		w.limit = max(len(batch)/2, 1)
	}
	return reply.Update, err
}

// outcome reads the saved product, since the reply is 200 whatever became of it.
func (w *wooCommerce) outcome(item Item, saved []wooProduct) Outcome {
	id := w.products[item.SKU].found[0].ID
	i := slices.IndexFunc(saved, func(p wooProduct) bool { return p.ID == id })
	if i < 0 {
		return w.products.refuse(item.SKU, "the shop's reply leaves it out")
	}
	o := Outcome{SKU: item.SKU}
	switch p := saved[i]; {
	case p.Error != nil:
		return w.products.refuse(item.SKU, p.Error.Code+": "+p.Error.Message)
	case string(p.ManageStock) != "true":
		o.Warning = `the quantity is ignored, and only in or out of stock counts: turn on "Manage stock" for the store`
	case p.StockQuantity == nil || *p.StockQuantity != float64(item.Quantity):
		return w.products.refuse(item.SKU, "the shop saved another quantity")
	case p.Backorders != "no":
		o.Warning = `a zero will not stop sales: set "Allow backorders" to "Do not allow"`
	}
	return o
}
