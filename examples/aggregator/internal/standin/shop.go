package standin

import (
	"html/template"
	"net/http"
	"slices"

	"github.com/partmatch/partmatch/feed"
)

var shopPage = template.Must(template.New("").Parse(`<!doctype html><title>Parts</title>
{{range .Rows}}<div itemscope itemtype="https://schema.org/Product">
<a itemprop="url" href="/p/{{.SKU}}"><span itemprop="name">{{.Title}}</span></a>
<span itemprop="brand">{{.Brand}}</span> <span itemprop="mpn">{{.MPN}}</span> <span itemprop="sku">{{.SKU}}</span>
{{if and $.Detailed (not .Backfill.GTIN.IsZero)}}<span itemprop="gtin">{{.Backfill.GTIN}}</span>{{end}}
<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
<span itemprop="price">{{.Cost.Amount}}</span> <span itemprop="priceCurrency">{{.Cost.Currency}}</span>
<link itemprop="availability" href="https://schema.org/{{if .Stock.InStock}}InStock{{else}}OutOfStock{{end}}">
</div></div>{{end}}`))

// Shop is a supplier with pages and no feed. /parts lists the rows, and only /p/SKU has a row's
// barcode, which is its Backfill.
func Shop(rows []feed.Row) http.Handler {
	show := func(w http.ResponseWriter, detailed bool, rows ...feed.Row) {
		_ = shopPage.Execute(w, struct {
			Rows     []feed.Row
			Detailed bool
		}{rows, detailed})
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /parts", func(w http.ResponseWriter, _ *http.Request) { show(w, false, rows...) })
	mux.HandleFunc("GET /p/{sku}", func(w http.ResponseWriter, r *http.Request) {
		if i := slices.IndexFunc(rows, func(row feed.Row) bool { return row.SKU == r.PathValue("sku") }); i >= 0 {
			show(w, true, rows[i])
		} else {
			http.NotFound(w, r)
		}
	})
	return mux
}
