// Package status tells an operator how the suppliers, the match and the channels are doing.
package status

import (
	"context"
	"errors"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/match/postgres"
)

// Status is what an operator needs to know.
type Status struct {
	Suppliers []SupplierStatus `json:"suppliers"`
	Holds     []runs.Hold      `json:"holds"`
	// Runs are the last of each supplier and kind.
	Runs     []runs.Run      `json:"runs"`
	Channels []ChannelStatus `json:"channels"`
	// Notes are the first 100 listings that a channel refused or warned of.
	Notes      []Note               `json:"notes"`
	Match      postgres.MatchStatus `json:"match"`
	Activities []Activity           `json:"activities"`
	// Lapses are the first 100 of each kind, and Lapsed counts all.
	Lapses []Lapse `json:"lapses"`
	Lapsed int     `json:"lapsed"`
	// Troubles are all that is wrong beside Holds and Lapses.
	Troubles []Trouble `json:"troubles"`
}

// SupplierStatus describes one supplier. Times are in seconds.
type SupplierStatus struct {
	Name        string   `json:"name"`
	Offers      int      `json:"offers"`
	StockAge    *float64 `json:"stock_age_seconds"` // nil if it never gave stock
	MaxStockAge float64  `json:"max_stock_age_seconds"`
	Stale       bool     `json:"stale"`
}

// ChannelStatus describes one sales channel. Times are in seconds.
type ChannelStatus struct {
	Name string `json:"name"`
	// Served is false if no running instance pushes to it.
	Served  bool `json:"served"`
	Stopped bool `json:"stopped"`
	// Listings is how many of its SKUs are mapped.
	Listings int `json:"listings"`
	// Backlog counts the changes and quantities that wait, and Oldest is the longest wait.
	Backlog   int     `json:"backlog"`
	Oldest    float64 `json:"oldest_seconds"`
	Refused   int     `json:"refused"`
	Warnings  int     `json:"warnings"`
	Failures  int64   `json:"failures"`
	Error     string  `json:"error"`
	Pushed    int64   `json:"pushed"`
	DelaySum  float64 `json:"delay_seconds_sum"`
	LastDelay float64 `json:"last_delay_seconds"`
	// Throttled says that its last answer was to wait, and TakesNone that it has refused every SKU.
	Throttled bool `json:"throttled"`
	TakesNone bool `json:"takes_none"`
}

// IsUp reports whether quantities are getting through.
func (c ChannelStatus) IsUp() bool { return c.Served && c.Error == "" && !c.TakesNone && !c.Throttled }

// State says in a few words how the channel is doing.
func (c ChannelStatus) State() string {
	switch {
	case !c.Served:
		return "not served by any instance"
	case c.Stopped:
		return "stopped until restart: " + c.Error
	case c.Error != "":
		return "failing: " + c.Error
	case c.TakesNone:
		return "failing: it refuses every SKU"
	case c.Throttled:
		return "throttled: it asks us to wait"
	case c.Listings == 0 && c.Pushed == 0 && c.Backlog == 0:
		return "idle: no listings"
	}
	return "ok"
}

// A Note is a channel's complaint about one of its SKUs.
type Note struct {
	Channel string `json:"channel"`
	SKU     string `json:"sku"`
	Refusal string `json:"refusal,omitzero"`
	Warning string `json:"warning,omitzero"`
}

type reader struct {
	*store.Store
	suppliers []postgres.Supplier
}

// Read reads it.
func Read(ctx context.Context, db *store.Store) (_ *Status, err error) {
	var st Status
	r, log := reader{Store: db}, runs.Log{Store: db}
	if st.Match, err = db.Catalog.MatchStatus(ctx); err != nil {
		return nil, err
	}
	var errs [7]error
	r.suppliers, errs[0] = db.Catalog.Suppliers(ctx)
	st.Suppliers = r.supplierStatus()
	st.Holds, errs[1] = log.Holds(ctx)
	st.Runs, errs[2] = log.LastRuns(ctx)
	st.Channels, errs[3] = store.Query[ChannelStatus](ctx, r.Pool, `SELECT name, `+store.ChannelIsServed+`, stopped,
			(SELECT count(*) FROM listings WHERE channel = name), backlog, coalesce(extract(epoch FROM now() - oldest), 0)::float8,
			refused, warnings, failures, error, pushed, delay_seconds, last_delay,
			throttled, refused > 0 AND NOT EXISTS (SELECT FROM items WHERE channel = name AND refusal = '')
		FROM channels, LATERAL (SELECT count(*) AS backlog, min(changed_at) AS oldest FROM (
			SELECT changed_at FROM changes WHERE channel = name UNION ALL
			SELECT changed_at FROM items WHERE channel = name AND acked IS DISTINCT FROM wanted) w) waiting,
		LATERAL (SELECT count(*) FILTER (WHERE refusal <> '') AS refused, count(*) FILTER (WHERE warning <> '') AS warnings
			FROM items WHERE channel = name AND (refusal <> '' OR warning <> '')) noted
		ORDER BY name`)
	st.Notes, errs[4] = store.Query[Note](ctx, r.Pool, `SELECT channel, sku, refusal, warning FROM items
		WHERE refusal <> '' OR warning <> '' ORDER BY channel, sku LIMIT 100`)
	st.Activities, errs[5] = r.activities(ctx)
	st.Lapses, st.Lapsed, errs[6] = r.lapses(ctx)
	st.Troubles = st.troubles()
	return &st, errors.Join(errs[:]...)
}

func (r reader) supplierStatus() []SupplierStatus {
	all := make([]SupplierStatus, len(r.suppliers))
	for i, s := range r.suppliers {
		all[i] = SupplierStatus{Name: s.Name, Offers: s.Offers, MaxStockAge: s.Rule.MaxAge.Seconds(), Stale: s.IsStale}
		if s.StockAge != nil {
			all[i].StockAge = new(s.StockAge.Seconds())
		}
	}
	return all
}

// Age gives seconds in the two largest units that a person wants, such as "3h12m".
func Age(seconds float64) string {
	d := time.Duration(max(seconds, 0) * float64(time.Second))
	switch {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Hour:
		return d.Round(time.Second).String()
	}
	text := d.Round(time.Minute).String()
	return text[:len(text)-len("0s")]
}
