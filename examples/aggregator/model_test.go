package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/selltest"
	"github.com/partmatch/partmatch/normalize"
)

var (
	histories = flag.Int("histories", 3, "how many to play from file to channel")
	firstSeed = flag.Int("seed", 0, "that of the first of those histories")
)

func TestFromFileToChannel(t *testing.T) {
	t.Parallel()
	const steps = 16
	for seed := *firstSeed; seed < *firstSeed+*histories; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			m := &modelShop{guarded: &guarded{shop: newShop(t).withRealServers()}}
			m.hook, m.hookURL = m.receiver()
			m.configure("rules = 'rules.csv'\n")
			m.SetRules(nil)
			m.list("unused,nobody,X,,\n") // a webhook with no listings is told of every product
			m.server = m.serveHook()
			selltest.Run(t, uint64(seed), steps, m)
		})
	}
}

// A modelShop is the program, PostgreSQL and the webhook, as a selltest.Shop.
type modelShop struct {
	*guarded
	arrived int
}

func (m *modelShop) Load(supplier string, rows []feed.Row) {
	text := "sku,brand,mpn,condition,upc,pack,qty\n"
	for _, r := range rows {
		text += fmt.Sprintf("%s,%s,%s,%s,%s,%d,%v\n", r.SKU, r.Brand, r.MPN, r.Condition, strings.Trim(fmt.Sprint(r.GTINs), "[]"), r.Pack, r.Stock)
	}
	m.load(supplier, text, "-force")
}

func (m *modelShop) LoadStock(supplier string, rows []feed.Row) {
	text := ""
	for _, r := range rows {
		text += fmt.Sprintf("%s,%v\n", r.SKU, r.Stock)
	}
	m.stock(supplier, text, "-force")
}

// act returns nil if the program refuses.
func (m *modelShop) act(path string, values map[string]string) (undo func()) {
	body, err := json.Marshal(values)
	require.NoError(m, err)
	resp, err := http.Post(m.server.address+path, "application/json", strings.NewReader(string(body)))
	require.NoError(m, err)
	require.NoError(m, resp.Body.Close())
	if resp.StatusCode == http.StatusBadRequest || resp.StatusCode == http.StatusConflict {
		return nil
	}
	require.Equal(m, http.StatusAccepted, resp.StatusCode)
	step := m.lastStep()
	return func() { m.undo(step) }
}

func (m *modelShop) Decide(a, b match.Ref, same bool) (undo func()) {
	verdict := map[bool]string{true: "same", false: "different"}[same]
	return m.act("/api/decisions", map[string]string{"supplier_a": a.Supplier, "sku_a": a.SKU, "supplier_b": b.Supplier, "sku_b": b.SKU, "decision": verdict})
}

func (m *modelShop) TakeOut(offer match.Ref) (undo func()) {
	return m.act("/api/products/"+m.idOf(offer.Supplier, offer.SKU)+"/take-out", map[string]string{"supplier": offer.Supplier, "sku": offer.SKU})
}

func (m *modelShop) Join(a, b match.Ref) (undo func()) {
	return m.act("/api/products/"+m.idOf(a.Supplier, a.SKU)+"/join", map[string]string{"other": m.idOf(b.Supplier, b.SKU)})
}

func (m *modelShop) SetRules(rules []normalize.Rule) {
	text := "kind,text,brand,supplier\n"
	for _, r := range rules {
		text += r.CSV() + "\n"
	}
	m.write("rules.csv", text)
	m.run("export")
}

func (m *modelShop) List(sku string, l match.Listing) {
	m.list(fmt.Sprintf("%s,%s,%s,%s,%s\n", sku, l.Offer.Supplier, l.Offer.SKU, l.Product, strings.TrimPrefix(fmt.Sprint(l.Pack), "0")))
}

func (m *modelShop) Restart() {
	m.server.kill()
	m.server = m.serveHook()
}

func (m *modelShop) Settle(ids []string) selltest.State {
	m.settles()
	state := selltest.State{
		Offers: map[match.Ref]selltest.Place{}, Successors: map[string]string{}, Quantities: map[string]int{}, Lapsed: map[string]bool{}, Peaks: map[string]int{},
	}
	for _, o := range m.offers() {
		state.Offers[match.Ref{Supplier: o["supplier"], SKU: o["sku"]}] = selltest.Place{Product: o["product"], Tier: o["tier"], Link: o["reason"]}
	}
	for _, id := range ids {
		if successor := m.leadsTo(id); successor != "" {
			state.Successors[id] = successor
		}
	}
	arrivals := m.hook.Arrivals()
	for i, a := range arrivals {
		if state.Quantities[a.SKU] = a.Quantity; i >= m.arrived {
			state.Peaks[a.SKU] = max(state.Peaks[a.SKU], a.Quantity)
		}
	}
	m.arrived = len(arrivals)
	var now status.Status
	require.NoError(m, json.Unmarshal([]byte(get(m, m.server.address+"/api/status")), &now))
	for _, l := range now.Lapses {
		state.Lapsed[l.Listing] = true
	}
	return state
}
