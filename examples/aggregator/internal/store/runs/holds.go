package runs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/postgres"
)

// A Hold is a feed that waits for an operator, as the API gives it. See postgres.Hold for its counts.
type Hold struct {
	Supplier string     `json:"supplier"`
	Kind     store.Kind `json:"kind"`
	Run      int64      `json:"run"`
	Reason   string     `json:"reason"`
	Gone     int        `json:"gone"`
	OffSale  int        `json:"off_sale"`
	// Pausing says that all that is gone is off sale.
	Pausing bool `json:"pausing"`
	Earlier int  `json:"earlier,omitzero"`
	Lowered int  `json:"lowered"`
	Expired bool `json:"expired,omitzero"`
	// Applying says that an operator has asked for it to be applied, and Note why that has not happened.
	Applying bool   `json:"applying,omitzero"`
	Note     string `json:"note,omitzero"`

	Stored postgres.Hold `json:"-"`
}

// Holds returns the feeds that are held.
func (l Log) Holds(ctx context.Context) ([]Hold, error) {
	stored, err := l.Catalog.Holds(ctx)
	holds := make([]Hold, len(stored))
	for i, h := range stored {
		holds[i] = Hold{
			Supplier: h.Supplier, Kind: store.KindOf(h.Source), Run: h.Run, Reason: h.Reason, Gone: h.Gone, OffSale: h.OffSale,
			Pausing: h.OffSale == h.Gone, Earlier: h.Earlier, Lowered: h.Lowered, Expired: h.Expired, Applying: h.Apply, Stored: h,
		}
		if h.NotApplied {
			holds[i].Note = "It was not applied as you asked, because the file has changed since. Check it again."
		}
	}
	return holds, err
}

// holdBy goes by the run, since a later one may have held other content, which the operator has not seen.
func (l Log) holdBy(ctx context.Context, run int64) (Hold, error) {
	holds, err := l.Holds(ctx)
	if at := slices.IndexFunc(holds, func(h Hold) bool { return h.Run == run }); at >= 0 {
		return holds[at], nil
	} else if err != nil {
		return Hold{}, err
	}
	return Hold{}, fmt.Errorf("a hold by run %d is %w: it has ended, or a newer file is held in its place", run, postgres.ErrNotFound)
}

// AskToApply records the choice to apply a held file, and queues the job that job returns.
func (l Log) AskToApply(ctx context.Context, run int64, job func(Hold) (river.JobArgs, error)) error {
	h, err := l.holdBy(ctx, run)
	if err != nil {
		return err
	}
	args, err := job(h)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, l.Pool, func(tx pgx.Tx) error {
		if err := l.Catalog.On(tx).AskToApply(ctx, h.Stored); err != nil {
			return err
		}
		return l.Enqueue(ctx, tx, args)
	})
}

// KeepSelling puts the offers that a hold paused back on sale, and returns the hold as it was. The feed stays held.
func (l Log) KeepSelling(ctx context.Context, run int64) (Hold, error) {
	h, err := l.holdBy(ctx, run)
	if err != nil {
		return h, err
	}
	return h, l.Catalog.KeepSelling(ctx, h.Stored)
}

// A HeldOffer is an offer as it is, and as a held file would make it.
type HeldOffer struct {
	SKU, Brand, MPN, Product string
	Before, After            OfferState
	// OtherPart is what the file has under the SKU, if that is another part.
	OtherPart string
	Sale      postgres.Sale
}

// An OfferState is the part of an offer that a hold is about.
type OfferState struct {
	Listed bool
	Stock  string
	Cost   feed.Money
}

// HeldOffers returns some of the offers that a held file would change, the gravest changes first.
func (l Log) HeldOffers(ctx context.Context, h Hold, skip, limit int) (offers []HeldOffer, err error) {
	proposals, err := l.Catalog.Proposals(ctx, h.Stored, skip, limit)
	if err != nil {
		return nil, err
	}
	var refs []match.Ref
	for _, p := range proposals {
		refs = append(refs, match.Ref{Supplier: h.Supplier, SKU: p.SKU})
	}
	located, err := l.Catalog.Locate(ctx, refs...)
	for i, p := range proposals {
		offers = append(offers, HeldOffer{
			SKU: p.SKU, Brand: p.Now.Brand, MPN: p.Now.MPN, Product: located[refs[i]].Product, OtherPart: p.OtherPart, Sale: p.Now.Sale,
			Before: OfferState{p.Now.Listed, p.Now.Stock.String(), p.Now.Cost}, After: OfferState{p.Listed, p.Stock.String(), *p.Cost},
		})
	}
	return offers, err
}

// Effect says what the hold does to sales.
func (h Hold) Effect() string {
	var parts []string
	switch onSale := h.Gone - h.OffSale; {
	case h.Expired:
		return "The supplier's stock has expired meanwhile, so none of its offers is on sale."
	case h.Gone == 0 && h.Lowered == 0:
		return "It takes no offer out of stock, so sales go on as before."
	case h.Gone == 0:
	case h.Earlier > 0:
		parts = append(parts, fmt.Sprintf("%s %s off sale until this is settled: %d that it says %s gone, and %d that an earlier held file did.",
			cli.Count(h.OffSale, "offer"), verb(h.OffSale), h.OffSale-h.Earlier, verb(h.OffSale-h.Earlier), h.Earlier))
		if onSale > 0 {
			parts = append(parts, fmt.Sprintf("%d more %s STILL ON SALE.", onSale, verb(onSale)))
		}
	case onSale == 0:
		parts = append(parts, fmt.Sprintf("The %s that it says %s gone %[2]s off sale until this is settled.", cli.Count(h.Gone, "offer"), verb(h.Gone)))
	case h.OffSale == 0:
		parts = append(parts, fmt.Sprintf("The %s that it says %s gone %[2]s STILL ON SALE.", cli.Count(h.Gone, "offer"), verb(h.Gone)))
	default:
		parts = append(parts, fmt.Sprintf("Of the %d offers that it says are gone, %d %s STILL ON SALE.", h.Gone, onSale, verb(onSale)))
	}
	if h.Lowered > 0 {
		parts = append(parts, fmt.Sprintf("%s %s sold at its lower quantity.", cli.Count(h.Lowered, "offer"), verb(h.Lowered)))
	}
	return strings.Join(parts, " ")
}

func verb(n int) string {
	if n == 1 {
		return "is"
	}
	return "are"
}
