package feed_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

// checkShortCuts reads rows with and without the short cut for usual rows, which KeepExtra turns off.
func checkShortCuts(t *testing.T, rows string) {
	text := "sku,brand,mpn,upc,title,cost,list,qty,pack,bin\n" + rows
	quick, plain := read(t, text, feed.Config{}), read(t, text, feed.Config{KeepExtra: true})
	for i := range plain.rows {
		plain.rows[i].Extra = nil
	}
	require.Equal(t, plain, quick)
}

func TestPaddedNumbersAgreeWithPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	characters := strings.Split("0123456789012345678901234567890123456789 /:é", "")
	var rows strings.Builder
	for range 3000 {
		number := strings.Repeat(" ", r.IntN(9))
		for range r.IntN(10) {
			number += characters[r.IntN(len(characters))]
		}
		fmt.Fprintf(&rows, "1,a,b,,,%s.50,,1,1,\n1,a,b,,,1.50,,%[1]s,1,\n", number)
	}
	checkShortCuts(t, rows.String())
}

func FuzzShortCuts(f *testing.F) {
	f.Add("1 ,Acme ,K1,036000291452 ,Pad,  12.50,   ,  7,1,x\n2 ,Acme ,K2,036000291453 ,Pad,  12.50,1.50,  7,1,x\n3,,K3,,,1.299,,yes,0,")
	f.Add("=\"1\",Acme,mpn,,,.50,1 .00, 1 2,2,\nsku,brand,mpn,upc,title,cost,list,qty,pack,bin\n1,a,b,,,1234567890.00,,1234567890,1,")
	f.Fuzz(checkShortCuts)
}

func TestAmountsAgreeWithBigRat(t *testing.T) {
	for whole := range int64(1200) {
		for _, fraction := range []int64{0, 1, 500, 90000, 990000, 999999} {
			micros := whole*1e6 + fraction
			want := big.NewRat(micros, 1e6).FloatString(6)
			want = want[:len(want)-4] + strings.TrimRight(want[len(want)-4:], "0")
			require.Equal(t, want, feed.Money{Micros: micros, Currency: "USD"}.Amount())
		}
		require.Equal(t, fmt.Sprint(whole), feed.StockOf(int(whole)).String())
	}
}
