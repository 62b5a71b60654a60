// Package selltest holds a shop's whole way from file to channel to what is true. It plays seeded
// histories of feeds, stock files, decisions, rules, listings and restarts, in which it knows which part
// each offer is. Call [Run] from a test of your own pipeline.
//
// After each step it checks that:
//   - no push exceeds what suppliers have of the listing's own part, unless a standing decision or rule says that two parts are one;
//   - no id names another part than it did;
//   - each listing has its full quantity, and one whose SKU names another part sells none and is reported;
//   - undoing a decision or a rule brings back the products, ids, links and quantities from before it.
//
// The checks use nothing of package match but its types.
package selltest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// A Shop is the system under test. It fails the test by itself if a call goes wrong.
// It sells with no buffer, and lets offers of any tier stand in for each other.
type Shop interface {
	// Load applies a supplier's whole feed, however much that changes. LoadStock does so with its stock file.
	Load(supplier string, rows []feed.Row)
	LoadStock(supplier string, rows []feed.Row)
	// Decide, TakeOut and Join return a function that undoes them, or nil if they are refused.
	Decide(a, b match.Ref, same bool) (undo func())
	TakeOut(offer match.Ref) (undo func())
	Join(a, b match.Ref) (undo func())
	SetRules(rules []normalize.Rule)
	List(sku string, listing match.Listing)
	Restart()
	// Settle waits until nothing is left to do. It is asked for the successors of some ids.
	Settle(ids []string) State
}

// A State is what a Shop shows when all is quiet.
type State struct {
	Offers map[match.Ref]Place
	// Successors has the id that each asked one leads to, if that has a product.
	Successors map[string]string
	// Quantities and Lapsed are by the listings' SKUs.
	Quantities map[string]int
	Lapsed     map[string]bool
	// Peaks has the most that each SKU was told to sell since the last State.
	Peaks map[string]int
}

// A Place is an offer's product, and how it is linked there.
type Place struct{ Product, Tier, Link string }

// Run plays the history with a seed, of so many steps, on a Shop that is empty.
func Run(t testing.TB, seed uint64, steps int, shop Shop) {
	t.Helper()
	h := &history{TB: t, Rand: rand.New(rand.NewPCG(seed, 0)), shop: shop, seed: seed, truth: newTruth()}
	for _, supplier := range suppliers {
		for range 2 + h.IntN(3) {
			h.addOffer(supplier, h.freeSKU(supplier))
		}
		h.send(supplier)
	}
	for range 3 {
		h.list()
	}
	for range steps {
		h.step()
	}
}

// A history is one being played.
type history struct {
	testing.TB
	*rand.Rand
	*truth
	shop  Shop
	seed  uint64
	log   []string
	state State
}

func (h *history) note(format string, args ...any) {
	h.log = append(h.log, fmt.Sprintf(format, args...))
}

func (h *history) fail(format string, args ...any) {
	h.Helper()
	h.Fatalf("history %d: %s\n%s\n%v", h.seed, fmt.Sprintf(format, args...), strings.Join(h.log, "\n"), h.state.Offers)
}

func pick[T any](h *history, choices []T) T { return choices[h.IntN(len(choices))] }
