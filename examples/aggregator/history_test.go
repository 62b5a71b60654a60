package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/internal/stocktest"
	"github.com/partmatch/partmatch/feed/stock"
)

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT[^"]+`)

// age lets time pass for the one supplier, by moving back every time that is stored of its stock.
func (s *shop) age(by time.Duration) {
	s.Helper()
	for _, stored := range value[[]string](s, `SELECT ARRAY (SELECT history::text FROM suppliers WHERE history IS NOT NULL)`) {
		aged := timestamp.ReplaceAllStringFunc(stored, func(text string) string {
			at, err := time.Parse(time.RFC3339Nano, text)
			require.NoError(s, err)
			return at.Add(-by).Format(time.RFC3339Nano)
		})
		_, err := s.db.Exec(s.Context(), `WITH moved AS (UPDATE offers SET stock_as_of = stock_as_of - $1::interval, other_as_of = other_as_of - $1::interval),
			swept AS (INSERT INTO sweeps (channel) VALUES ($3)) UPDATE suppliers SET history = $2, stock_as_of = stock_as_of - $1::interval`, by, aged, "webhook")
		require.NoError(s, err)
	}
}

func render(f *stocktest.File) string {
	text := map[stock.Source]string{stock.Feed: "sku,mpn,qty\n", stock.StockFile: "sku,qty\n"}[f.Source]
	for i, n := range f.Says {
		row := fmt.Sprint("S", i)
		if f.Source == stock.Feed {
			row += fmt.Sprint(",K", 100*i+1)
		}
		if n >= 0 {
			text += fmt.Sprintf("%s,%d\n", row, n)
		} else if n == stocktest.Rejected {
			text += row + ",0,x\n"
		}
	}
	return text
}

// The program, Postgres and the webhook must sell, at every step, what the rule alone does.
func TestHistoriesThroughTheProgram(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := stocktest.New(seed, 24)
			g := &guarded{shop: newShop(t)}
			g.hook, g.hookURL = g.receiver()
			g.configure("[suppliers.a]\nhold.min_offers = %d\n", stocktest.MinOffers)
			listings := ""
			for i := range stocktest.Offers {
				listings += fmt.Sprintf("L%d,a,S%[1]d,,\n", i)
			}
			g.list(listings)
			g.server = g.serveHook()
			var player stocktest.Player
			now, then := time.Now().Truncate(time.Second).Add(time.Microsecond), stocktest.Start
			for n, step := range h.Steps {
				g.age(step.At.Sub(then))
				then = step.At
				want, held := player.Play(step)
				if step.File != nil {
					g.loadStep(step, held, now)
				}
				for _, run := range value[[]int](g.shop, `SELECT ARRAY (SELECT run FROM holds WHERE $1)`, step.KeepSelling) {
					post(t, fmt.Sprint(g.server.address, "/api/runs/", run, "/keep-selling"), "", http.StatusAccepted)
				}
				g.settles()
				var got [stocktest.Offers]int
				for i := range got {
					arrival, _ := g.hook.Latest(fmt.Sprint("L", i))
					got[i] = arrival.Quantity
				}
				require.Equal(t, want, got, "step %d of\n%s", n+1, h)
			}
		})
	}
}

// loadStep loads a file whose date is as far from now as it is from the step. One with no date comes through a pipe.
func (g *guarded) loadStep(step stocktest.Step, held bool, now time.Time) {
	f := step.File
	args := []string{
		"load", "-supplier", "a", fmt.Sprint("-stock-only=", f.Source == stock.StockFile), fmt.Sprint("-changes-only=", f.ChangesOnly), fmt.Sprint("-force=", step.Force),
	}
	var p *process
	if f.Date.IsZero() {
		p = g.command(append(args, "/dev/stdin")...)
		p.Stdin = strings.NewReader(render(f))
		require.NoError(g, p.Start())
	} else {
		p = g.call(append(args, g.writeDated("file.csv", render(f), now.Add(f.Date.Sub(step.At))))...)
	}
	require.Equal(g, map[bool]int{true: 3}[held], p.exitCode(), p.log.String())
}
