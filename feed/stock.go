package feed

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// A Level says how to read a Stock.
type Level uint8

// The levels.
const (
	StockUnknown Level = iota
	StockExact         // exactly Count; zero is out of stock
	StockAtLeast       // Count or more
	StockLow           // a few
	StockYes           // in stock, with no count
)

// Stock is what a supplier says it can ship now, in packs. The zero value is "unknown".
type Stock struct {
	Level Level
	Count int
}

// StockOf returns an exact count. A negative one, as backorders give, is none.
func StockOf(count int) Stock { return Stock{StockExact, max(count, 0)} }

// IsOut reports whether the supplier says that it has none. Stock that is not stated is neither in nor out.
func (s Stock) IsOut() bool { return s.Level != StockUnknown && !s.InStock() }

// InStock reports whether the supplier says that it can ship at least one.
func (s Stock) InStock() bool { return s.Count > 0 || s.Level == StockLow || s.Level == StockYes }

// Compare orders stock by how much it promises: none, unknown, low, yes, then counts.
func (s Stock) Compare(other Stock) int {
	rank := func(s Stock) int {
		if s.Level == StockUnknown {
			return int(StockAtLeast) + 1
		}
		return 2 * int(s.Level)
	}
	return cmp.Or(cmp.Compare(s.Count, other.Count), cmp.Compare(rank(s), rank(other)))
}

// String returns "8", "10+", "low", "yes", or "" for unknown.
func (s Stock) String() string {
	text, _ := s.AppendText(nil)
	return string(text)
}

// AppendText appends what String returns. It never fails.
func (s Stock) AppendText(dst []byte) ([]byte, error) {
	switch s.Level {
	case StockExact:
		if s.Count >= 0 {
			return appendCount(dst, uint64(s.Count)), nil
		}
		dst = strconv.AppendInt(dst, int64(s.Count), 10)
	case StockAtLeast:
		dst = append(strconv.AppendInt(dst, int64(s.Count), 10), '+')
	case StockLow:
		dst = append(dst, "low"...)
	case StockYes:
		dst = append(dst, "yes"...)
	case StockUnknown:
	}
	return dst, nil
}

// MarshalText returns what String returns.
func (s Stock) MarshalText() ([]byte, error) { return s.AppendText(nil) }

// UnmarshalText reads what ParseStock reads.
func (s *Stock) UnmarshalText(text []byte) (err error) {
	*s, err = ParseStock(string(text))
	return err
}

// ParseStock reads a count ("12", "12.0", "10+", ">10", "5-9") or a usual word ("Yes", "Low",
// "No", "in stock"). Blank and "call" are unknown. Other text fails with [ErrStock].
func ParseStock(s string) (Stock, error) {
	said, err := new(cells.Marks).Stock(strings.TrimSpace(s), nil)
	return Stock{Level(said.Level), said.Count}, err
}

// plus adds the stock of two places. A word beside a count makes the count a lower bound.
func (s Stock) plus(other Stock) Stock {
	if s.Compare(other) < 0 {
		s, other = other, s
	}
	switch {
	case s.Level == StockUnknown:
		return other
	case s.Count > 0 && other.InStock() && other.Level != StockExact:
		s.Level = StockAtLeast
	}
	s.Count = min(s.Count+other.Count, cells.MaxCount)
	return s
}

// lower returns what two columns can both be held to. A word that says "in stock" does not contradict a count.
func (s Stock) lower(other Stock) Stock {
	isCount := func(s Stock) bool { return s.Level == StockExact || s.Level == StockAtLeast }
	switch {
	case other.Level == StockUnknown:
		return s
	case s.Level == StockUnknown:
		return other
	case isCount(s) && !isCount(other):
		return s
	case isCount(other) && !isCount(s), other.Compare(s) < 0:
		return other
	}
	return s
}

// recounted changes a count, and leaves a word as it is. A lower bound of none says nothing.
func (s Stock) recounted(count int) Stock {
	switch {
	case s.Level == StockAtLeast && count <= 0:
		return Stock{}
	case s.Level == StockExact || s.Level == StockAtLeast:
		s.Count = min(max(count, 0), cells.MaxCount)
	}
	return s
}

// Packs returns how many packs can be counted on, where the words yes and low stand for so many.
func (s Stock) Packs(yes, low int) int {
	switch s.Level {
	case StockYes:
		return max(yes, 0)
	case StockLow:
		return max(low, 0)
	}
	return max(s.Count, 0)
}
