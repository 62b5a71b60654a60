package standin

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// WooCommerce follows the REST API's documented rules for stock.
// Lock it to read or change its fields while it is being served.
type WooCommerce struct {
	sync.Mutex
	Key, Secret string
	// Products have their index plus one as their id.
	Products []WooProduct
	// Limit is the largest batch. Zero means 100.
	Limit int
	// Unmanaged turns the store's stock management off, and NoSKUs its SKUs.
	Unmanaged, NoSKUs bool
	// Lead comes before each reply, as when a PHP file of the site starts with it. BatchTime is how long a batch takes.
	Lead      string
	BatchTime time.Duration
}

// A WooProduct is a product or, with a Parent, a variation.
type WooProduct struct {
	SKU                string
	Parent, Quantity   int
	Status             string
	Backorders, Locked bool
}

func (c *WooCommerce) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.Lock()
	defer c.Unlock()
	route, ok := strings.CutPrefix(r.URL.Path, "/wp-json/wc/v3/products")
	parent, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(route, "/"), "/variations/batch"))
	switch key, secret, _ := r.BasicAuth(); {
	case r.TLS == nil || key != c.Key || secret != c.Secret:
		http.Error(w, `{"code":"woocommerce_rest_cannot_view","message":"no such key and secret: `+secret+`"}`, http.StatusUnauthorized)
	case ok && route == "" && r.Method == http.MethodGet:
		c.list(w, r)
	case ok && (route == "/batch" || parent > 0) && r.Method == http.MethodPost:
		time.Sleep(c.BatchTime)
		c.batch(w, r, parent)
	default:
		http.NotFound(w, r)
	}
}

func (c *WooCommerce) show(i int) object {
	p := c.Products[i]
	shown := object{
		"id": i + 1, "parent_id": p.Parent, "sku": p.SKU, "type": map[bool]string{true: "variation", false: "simple"}[p.Parent > 0],
		"manage_stock": !c.Unmanaged, "stock_quantity": p.Quantity, "backorders": map[bool]string{true: "yes", false: "no"}[p.Backorders],
	}
	if slices.ContainsFunc(c.Products, func(other WooProduct) bool { return other.Parent == i+1 }) {
		shown["type"] = "variable"
	}
	if c.Unmanaged {
		shown["stock_quantity"] = nil
	}
	return shown
}

func (c *WooCommerce) list(w http.ResponseWriter, r *http.Request) {
	filter := r.FormValue("sku")
	perPage, _ := strconv.Atoi(r.FormValue("per_page"))
	found := []object{}
	for i, p := range c.Products {
		if len(found) < min(cmp.Or(perPage, 10), 100) && (c.NoSKUs || filter == "" || filter == "0" || slices.Contains(strings.Split(filter, ","), p.SKU)) {
			found = append(found, c.show(i))
		}
	}
	_, _ = io.WriteString(w, c.Lead)
	_ = json.NewEncoder(w).Encode(found)
}

func (c *WooCommerce) batch(w http.ResponseWriter, r *http.Request, parent int) {
	var body struct {
		Update []struct {
			ID       int
			Managed  bool   `json:"manage_stock"`
			Quantity int    `json:"stock_quantity"`
			Status   string `json:"stock_status"`
		}
	}
	if json.NewDecoder(r.Body).Decode(&body) != nil || len(body.Update) > cmp.Or(c.Limit, 100) {
		http.Error(w, `{"code":"woocommerce_rest_request_entity_too_large"}`, http.StatusRequestEntityTooLarge)
		return
	}
	var saved []object
	for _, u := range body.Update {
		if u.ID < 1 || u.ID > len(c.Products) || c.Products[u.ID-1].Parent != parent || c.Products[u.ID-1].Locked {
			saved = append(saved, object{"id": u.ID, "error": object{"code": "woocommerce_rest_invalid_product_id", "message": "Invalid ID.", "data": object{"status": 404}}})
			continue
		}
		p := &c.Products[u.ID-1]
		switch {
		case c.Unmanaged || !u.Managed:
			p.Status = cmp.Or(u.Status, p.Status)
		case u.Quantity > 0:
			p.Quantity, p.Status = u.Quantity, "instock"
		default:
			p.Quantity, p.Status = 0, map[bool]string{true: "onbackorder", false: "outofstock"}[p.Backorders]
		}
		saved = append(saved, c.show(u.ID-1))
	}
	_, _ = io.WriteString(w, c.Lead)
	_ = json.NewEncoder(w).Encode(object{"update": saved})
}
