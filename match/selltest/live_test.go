package selltest_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/selltest"
	"github.com/partmatch/partmatch/normalize"
)

var (
	histories = flag.Int("histories", 300, "how many to play")
	firstSeed = flag.Int("seed", 0, "that of the first history")
)

func play(t *testing.T, seed int) {
	const steps = 16
	selltest.Run(t, uint64(seed), steps, &liveShop{T: t, live: match.NewLive(match.Options{}), clock: time.Now().Add(-time.Hour)})
}

func TestHistoriesInMemory(t *testing.T) {
	lanes := runtime.GOMAXPROCS(0)
	for lane := range lanes {
		t.Run(fmt.Sprint("lane ", lane), func(t *testing.T) {
			t.Parallel()
			for seed := *firstSeed + lane; seed < *firstSeed+*histories; seed += lanes {
				play(t, seed)
			}
		})
	}
}

// In each of these, an id or a delisted offer must be placed that has lost or changed its founder or holder.
// That is too rare for a quick run to meet.
func TestHistoriesOfOrphanedIDs(t *testing.T) {
	for _, seed := range []int{301, 1984, 10602, 24892, 32344, 40592, 43259, 47105, 57132, 62919, 76086, 90179, 92259, 98158, 126427} {
		play(t, seed)
	}
}

// A liveShop pushes after every update.
type liveShop struct {
	*testing.T
	live     *match.Live
	clock    time.Time
	skus     []string
	listings []match.Listing
	state    selltest.State
}

func (s *liveShop) check(_ match.Update, err error) {
	require.NoError(s, err)
	s.push()
}

func (s *liveShop) push() {
	found, err := s.live.Follow(s.Context(), s.listings...)
	require.NoError(s, err)
	if s.state.Peaks == nil {
		s.state = selltest.State{Peaks: map[string]int{}, Quantities: map[string]int{}, Lapsed: map[string]bool{}}
	}
	for i, sku := range s.skus {
		quantity := match.SellPolicy{}.Sell(s.listings[i], found[i])
		s.state.Quantities[sku], s.state.Peaks[sku] = quantity, max(quantity, s.state.Peaks[sku])
		s.state.Lapsed[sku] = found[i].Standing == match.Standing("lapsed")
	}
}

func (s *liveShop) take(supplier string, source stock.Source, rows []feed.Row) {
	s.clock = s.clock.Add(time.Second)
	file, err := intake.Read(intake.About{Supplier: supplier, Source: source, FetchedAt: s.clock, Date: s.clock}, feed.Rows(rows...))
	require.NoError(s, err)
	_, update, err := s.live.Take(s.Context(), file, intake.Options{Force: true})
	s.check(update, err)
}

func (s *liveShop) Load(supplier string, rows []feed.Row) { s.take(supplier, stock.Feed, rows) }
func (s *liveShop) LoadStock(supplier string, rows []feed.Row) {
	s.take(supplier, stock.StockFile, rows)
}

func (s *liveShop) undoable(update match.Update, decisions []match.Decision, err error) (undo func()) {
	if errors.Is(err, match.ErrConditions) || errors.Is(err, match.ErrNotObeyed) {
		return nil
	}
	s.check(update, err)
	return func() { s.check(s.live.Undo(s.Context(), decisions...)) }
}

func (s *liveShop) Decide(a, b match.Ref, same bool) (undo func()) {
	decisions := []match.Decision{{A: a, B: b, Same: same}}
	update, err := s.live.Decide(s.Context(), decisions...)
	return s.undoable(update, decisions, err)
}

func (s *liveShop) TakeOut(offer match.Ref) (undo func()) {
	return s.undoable(s.live.TakeOut(s.Context(), offer))
}

func (s *liveShop) Join(a, b match.Ref) (undo func()) {
	return s.undoable(s.live.Join(s.Context(), a, b))
}

func (s *liveShop) SetRules(rules []normalize.Rule) {
	table, err := normalize.New(normalize.Options{Rules: rules})
	require.NoError(s, err)
	s.check(s.live.SetRules(s.Context(), table))
}

func (s *liveShop) List(sku string, listing match.Listing) {
	s.skus, s.listings = append(s.skus, sku), append(s.listings, listing)
	s.check(match.Update{}, s.live.Pin(s.Context(), s.listings[len(s.listings)-1:]))
}

// Restart also holds the catalog to a fresh run of it, which is what the command would give.
func (s *liveShop) Restart() {
	fresh, err := s.live.Snapshot(s.Context())
	require.NoError(s, err)
	for p := range fresh.Products() {
		kept, _ := s.live.Product(p.ID)
		require.Equal(s, p.Refs(), kept.Refs())
	}
	var saved bytes.Buffer
	require.NoError(s, s.live.Save(&saved))
	s.live, err = match.RestoreLive(s.Context(), &saved)
	s.check(match.Update{}, err)
}

func (s *liveShop) Settle(ids []string) selltest.State {
	if s.state.Peaks == nil {
		s.push()
	}
	state := s.state
	state.Offers, state.Successors, s.state = map[match.Ref]selltest.Place{}, map[string]string{}, selltest.State{}
	isLive := map[string]bool{}
	for p := range s.live.Products() {
		isLive[p.ID] = true
		for _, o := range p.Offers {
			state.Offers[match.RefOf(&o.Row)] = selltest.Place{Product: p.ID, Tier: p.Tier.String(), Link: string(o.Reason)}
		}
	}
	for _, id := range ids {
		if isLive[id] {
			state.Successors[id] = id
		} else if successor := s.live.Successor(id); isLive[successor] {
			state.Successors[id] = successor
		}
	}
	return state
}
