package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
)

var prices = map[string]string{
	"1.355,90 €": "1355.90 EUR", "$1,355.90": "1355.90 USD", "1 355,9": "1355.90 USD", "1\u00a0355,9": "1355.90 USD",
	"2302.8000000000002": "2302.80 USD", "4549.299999999999": "4549.30 USD", "15.00 GBP": "15.00 GBP",
	"CHF 1'299.50": "1299.50 CHF", "12,-": "12.00 USD", ".99": "0.99 USD", "0.00123": "0.00123 USD", "0,299": "0.299 USD",
	"1,234,567": "1234567.00 USD", "1,23,456.50": "123456.50 USD", "1234.567": "1234.567 USD", "0": "0.00 USD",
	"Call": "", "POA": "", "": "", " - ": "",
}

func TestParseMoney(t *testing.T) {
	for in, want := range prices {
		m, err := feed.ParseMoney(in, 0, "USD")
		require.NoError(t, err, in)
		assert.Equal(t, want, m.String(), in)
	}
	for _, in := range []string{"cheap", "-5.00", "(5.00)", "1.2.3", "5-10", "12,34.5", "1e5", "5 apples", "9999999999999"} {
		_, err := feed.ParseMoney(in, 0, "USD")
		assert.ErrorIs(t, err, feed.ErrPrice, in)
	}
	for _, in := range []string{"1,299", "1.299"} {
		_, err := feed.ParseMoney(in, 0, "USD")
		require.ErrorIs(t, err, feed.ErrAmbiguousNumber)
		assert.ErrorContains(t, err, "decimal setting")
	}
	for mark, want := range map[rune]string{'.': "1299.00 CAD", ',': "1.299 CAD"} {
		m, err := feed.ParseMoney("$1,299", mark, "CAD")
		require.NoError(t, err)
		assert.Equal(t, want, m.String())
	}
	_, err := feed.ParseMoney("12.50", ',', "EUR")
	assert.ErrorIs(t, err, feed.ErrPrice, "against the declared mark")
}

var stocks = map[string]string{
	"Yes": "yes", "Low": "low", "No": "0", "10+": "10+", ">10": "11+", "-3": "0", "call": "", "": "", "12.0": "12",
	"1,200": "1200", "5-9": "5+", "<5": "low", "in_stock": "yes", "in stock": "yes", "backorder": "0",
	"7 in stock": "7", "7 backordered": "0",
}

func TestParseStock(t *testing.T) {
	for in, want := range stocks {
		s, err := feed.ParseStock(in)
		require.NoError(t, err, in)
		assert.Equal(t, want, s.String(), in)
	}
	for _, in := range []string{"120 im Regal", "soon", "2027-01-15", "3 weeks"} {
		_, err := feed.ParseStock(in)
		assert.ErrorIs(t, err, feed.ErrStock, in)
	}
}

func FuzzMoney(f *testing.F) {
	for in := range prices {
		f.Add(in, byte(0))
	}
	f.Fuzz(func(t *testing.T, in string, mark byte) {
		decimal := []rune{0, '.', ','}[mark%3]
		m, err := feed.ParseMoney(in, decimal, "USD")
		if err != nil || m.IsZero() || m.Micros >= 1e18 {
			return
		}
		require.GreaterOrEqual(t, m.Micros, int64(0))
		// The currency code keeps this reading off the fast path, so the two are compared.
		for _, text := range []string{m.String(), m.Amount()} {
			again, err := feed.ParseMoney(text, '.', m.Currency)
			require.NoError(t, err)
			require.Equal(t, m, again)
		}
	})
}

func FuzzStock(f *testing.F) {
	for in := range stocks {
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		s, err := feed.ParseStock(in)
		if err != nil || s.Count > 1e9 {
			return
		}
		require.GreaterOrEqual(t, s.Count, 0)
		again, err := feed.ParseStock(s.String())
		require.NoError(t, err)
		require.Equal(t, s, again)
	})
}
