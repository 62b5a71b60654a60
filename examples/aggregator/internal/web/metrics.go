package web

import (
	"context"
	"net/http"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/status"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

func metrics(db *store.Store) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{db})
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// A collector reads the database at each scrape, so every instance reports the same.
type collector struct{ db *store.Store }

func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	now, err := status.Read(ctx, c.db)
	if err != nil {
		out <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		return
	}
	var labels prometheus.Labels
	desc := func(name, help string) *prometheus.Desc {
		return prometheus.NewDesc("aggregator_"+name, help, nil, labels)
	}
	gauge := func(name, help string, value float64) {
		out <- prometheus.MustNewConstMetric(desc(name, help), prometheus.GaugeValue, value)
	}
	one := map[bool]float64{true: 1}
	for _, s := range now.Suppliers {
		labels = prometheus.Labels{"supplier": s.Name}
		gauge("offers", "Offers that the supplier lists.", float64(s.Offers))
		gauge("stock_stale", "1 if the supplier's stock is too old to count.", one[s.Stale])
		if s.StockAge != nil {
			gauge("stock_age_seconds", "Age of the supplier's newest stock.", *s.StockAge)
		}
	}
	for _, r := range now.Runs {
		labels = prometheus.Labels{"supplier": r.Supplier, "kind": string(r.Kind)}
		gauge("last_run_failed", "1 if the last load failed.", one[r.Status == runs.Failed])
	}
	for _, h := range now.Holds {
		labels = prometheus.Labels{"supplier": h.Supplier, "kind": string(h.Kind)}
		gauge("feed_held", "1 while a feed is held.", 1)
		gauge("held_offers_on_sale", "Offers still on sale that a held feed says are gone.", float64(h.Gone-h.OffSale))
	}
	for _, ch := range now.Channels {
		labels = prometheus.Labels{"channel": ch.Name}
		gauge("channel_up", "1 if the channel is served, and neither failing nor throttled.", one[ch.IsUp()])
		gauge("channel_backlog", "Changes and quantities that wait.", float64(ch.Backlog))
		gauge("channel_backlog_age_seconds", "The longest wait among them.", ch.Oldest)
		gauge("channel_refused", "SKUs that the channel refuses.", float64(ch.Refused))
		gauge("channel_warnings", "SKUs with a shop setting that defeats the guard.", float64(ch.Warnings))
		gauge("channel_last_push_delay_seconds", "From change to acknowledgement, for the last push.", ch.LastDelay)
		out <- prometheus.MustNewConstMetric(desc("channel_failures_total", "Pushes that failed."), prometheus.CounterValue, float64(ch.Failures))
		out <- prometheus.MustNewConstSummary(desc("channel_push_delay_seconds", "From change to acknowledgement."), uint64(ch.Pushed), ch.DelaySum, nil)
	}
}
