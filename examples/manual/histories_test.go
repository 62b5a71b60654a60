package manual

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// historyTable finds the lines of a table of steps. The second column says what happens, and the others what follows.
var historyTable = regexp.MustCompile(`(?m)^\| Step \| What happens .*\n\|[-:|]+\n((?:^\|.*\n)+)`)

// A story is a live catalog that is told what happens in the manual's words.
type story struct {
	*testing.T
	live    *match.Live
	listing []match.Listing
	decided []match.Decision
	// names has P1, P2 and so on for the ids, in the order in which they came up.
	names []string
}

var (
	lists    = regexp.MustCompile("(\\w+) lists `(.+?)` as (\\w+) `(.+?)`(?:, with (\\d+))?")
	delists  = regexp.MustCompile("(\\w+) delists `(.+?)`")
	renames  = regexp.MustCompile("(\\w+) renames `(.+?)` to `(.+?)`")
	joins    = regexp.MustCompile("you join (\\w+)'s `(.+?)` and (\\w+)'s `(.+?)`")
	takesOut = regexp.MustCompile("you take out (\\w+)'s `(.+?)`")
	sells    = regexp.MustCompile("you import a listing of (\\w+)'s `(.+?)`")
)

func offerIn(words []string) match.Ref { return match.Ref{Supplier: words[0], SKU: words[1]} }

func (s *story) tell(event string) (err error) {
	ctx := s.Context()
	if m := lists.FindStringSubmatch(event); m != nil {
		row := feed.Row{Supplier: m[1], SKU: m[2], Brand: m[3], MPN: m[4]}
		row.Stock, _ = feed.ParseStock(m[5]) // it is digits or blank
		_, err = s.live.Put(ctx, row)
	} else if m := delists.FindStringSubmatch(event); m != nil {
		_, err = s.live.Remove(ctx, offerIn(m[1:]))
	} else if m := renames.FindStringSubmatch(event); m != nil {
		err = s.rename(offerIn(m[1:]), m[3])
	} else if m := joins.FindStringSubmatch(event); m != nil {
		_, s.decided, err = s.live.Join(ctx, offerIn(m[1:]), offerIn(m[3:]))
	} else if m := takesOut.FindStringSubmatch(event); m != nil {
		_, s.decided, err = s.live.TakeOut(ctx, offerIn(m[1:]))
	} else if m := sells.FindStringSubmatch(event); m != nil {
		s.listing = []match.Listing{{Offer: offerIn(m[1:])}}
		err = s.live.Pin(ctx, s.listing)
	} else {
		require.Equal(s, "you undo that", event)
		_, err = s.live.Undo(ctx, s.decided...)
	}
	return err
}

func (s *story) rename(offer match.Ref, sku string) error {
	p, _ := s.live.ProductOf(offer)
	row := p.Offers[slices.Index(p.Refs(), offer)].Row
	row.SKU = sku
	if _, err := s.live.Remove(s.Context(), offer); err != nil {
		return err
	}
	_, err := s.live.Put(s.Context(), row)
	return err
}

// products gives such as "P1: N-1, S-7; P2: W-3".
func (s *story) products() string {
	var all []string
	for p := range s.live.Products() {
		if !slices.Contains(s.names, p.ID) {
			s.names = append(s.names, p.ID)
		}
		var skus []string
		for _, offer := range p.Refs() {
			skus = append(skus, offer.SKU)
		}
		all = append(all, fmt.Sprintf("P%d: %s", slices.Index(s.names, p.ID)+1, strings.Join(skus, ", ")))
	}
	slices.Sort(all)
	return strings.Join(all, "; ")
}

func (s *story) quantity() string {
	found, err := s.live.Follow(s.Context(), s.listing...)
	require.NoError(s, err)
	if len(found) == 0 {
		return ""
	}
	quantity := fmt.Sprint(match.SellPolicy{}.Sell(s.listing[0], found[0]))
	if found[0].Standing == match.Standing("lapsed") {
		return quantity + ", lapsed"
	}
	return quantity
}

func TestTheWorkedHistories(t *testing.T) {
	for page, result := range map[string]func(*story) string{"ids.md": (*story).products, "guard.md": (*story).quantity} {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		s := &story{T: t, live: match.NewLive(match.Options{})}
		for line := range strings.Lines(historyTable.FindStringSubmatch(string(text))[1]) {
			cells := strings.Split(line, "|")[1:]
			for event := range strings.SplitSeq(cells[1], ";") {
				require.NoError(t, s.tell(strings.TrimSpace(event)))
			}
			require.Equal(t, strings.TrimSpace(cells[2]), result(s), "%s, step %s", page, cells[0])
		}
	}
}
