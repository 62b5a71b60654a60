package status

import (
	"context"
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// A Lapse is a listing, a decision or a backfill whose SKU names another part now.
type Lapse struct {
	// Kind is listing, decision or backfill.
	Kind     string     `json:"kind"`
	Supplier string     `json:"supplier"`
	SKU      string     `json:"sku"`
	Was      match.Part `json:"was"`
	Now      match.Part `json:"now"`
	// What says which it is and what that does, and Advice how to mend it.
	What   string `json:"what"`
	Advice string `json:"advice"`
	// Channel and Listing are for a listing, and Step for a decision that can be undone.
	Channel string `json:"channel,omitzero"`
	Listing string `json:"listing,omitzero"`
	Step    int64  `json:"step,omitzero"`
}

// Cause says what has changed.
func (l Lapse) Cause() string {
	if l.SKU == "" {
		return fmt.Sprintf("The SKU of its last offer names %v now.", l.Now)
	}
	return fmt.Sprintf("%s's %s was %v, and is now %v.", l.Supplier, l.SKU, l.Was, l.Now)
}

// mostLapses is how many of each kind are listed.
const mostLapses = 100

// lapses returns the first few of each kind, and counts all.
func (r reader) lapses(ctx context.Context) (lapses []Lapse, count int, err error) {
	lapses = []Lapse{}
	errCount := r.Pool.QueryRow(ctx, `SELECT count(*) FROM listings WHERE lapsed_to IS NOT NULL`).Scan(&count)
	listings, errListings := store.ListingsWhere(ctx, r.Pool, `lapsed_to IS NOT NULL ORDER BY channel, sku LIMIT $1`, mostLapses)
	for _, l := range listings {
		lapses = append(lapses, Lapse{
			Kind: "listing", Supplier: l.Offer.Supplier, SKU: l.Offer.SKU, Was: l.Part, Now: *l.LapsedTo, Channel: l.Channel, Listing: l.SKU,
			What:   fmt.Sprintf("The listing %s at %s has lapsed, and sells none.", l.SKU, l.Channel),
			Advice: "Map it to another offer, or remove it. To sell what its SKU names now, import it with -repin.",
		})
	}
	others, err := r.Catalog.Lapses(ctx)
	listed := map[string]int{}
	for _, l := range others {
		lapse := describeLapse(l)
		if listed[lapse.Kind]++; listed[lapse.Kind] <= mostLapses {
			lapses = append(lapses, lapse)
		}
	}
	return lapses, count + len(others), errors.Join(errCount, errListings, err)
}

func describeLapse(l postgres.Lapse) Lapse {
	lapse := Lapse{Kind: "decision", Supplier: l.Supplier, SKU: l.SKU, Was: l.Part, Now: l.Now}
	d := l.Decision
	if d == nil {
		lapse.Kind, lapse.What, lapse.Advice = "backfill", "A backfilled barcode has lapsed, and is not used.", "The next backfill reads that offer's page again."
		if l.IsFromFile {
			lapse.Advice = "Take it out of the backfills file."
		}
		return lapse
	}
	lapse.What = fmt.Sprintf("The decision on %s's %s and %s's %s has lapsed.", d.A.Supplier, d.A.SKU, d.B.Supplier, d.B.SKU)
	if lapse.Advice = fmt.Sprintf("Take line %d out of the decisions file.", d.Line); d.Line == 0 {
		lapse.Step, lapse.Advice = l.Step, "Undo it on the feeds page, and decide again if you need to."
	}
	return lapse
}
