package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/partmatch/partmatch/feed"
)

func TestRounded(t *testing.T) {
	for micros, want := range map[int64]string{
		1_666_667: "1.67", -1_666_667: "-1.67", 59_950_000: "59.95", 999_999: "1.00", 333_333: "0.333", 4_167: "0.00417", 1: "0.000001", 0: "0.00",
	} {
		assert.Equal(t, want, feed.Money{Micros: micros, Currency: "USD"}.Rounded().Amount())
	}
	assert.True(t, feed.Money{}.Rounded().IsZero())
}
