package feed

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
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

// Stock is what a supplier says it can ship, in packs. The zero value is "unknown".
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
	return new(decimalMarks).stock(strings.TrimSpace(s), nil)
}

// monthAndYear would otherwise pass for a range or a fraction: 2027-01, 01.2027.
var monthAndYear = regexp.MustCompile(`^(20[2-9]\d[-.](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-.]20[2-9]\d)$`)

// isCompactDate is true of a count such as 20270115.
func isCompactDate(count int) bool {
	const first, last = 2000_01_01, 2099_12_31
	if count < first || count > last {
		return false
	}
	_, err := time.Parse("20060102", strconv.Itoa(count))
	return err == nil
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
	s.Count = min(s.Count+other.Count, maxCount)
	return s
}

// stock reads a cell with the supplier's own words, which are folded.
func (d *decimalMarks) stock(s string, words map[string]Stock) (Stock, error) {
	if s == "" {
		return Stock{}, nil
	}
	if stock, ok := words[foldWord(s, words)]; ok {
		return stock, nil
	}
	if n, ok := plainCount(s); ok {
		return Stock{StockExact, n}, nil
	}
	s = narrow(s)
	number, around, ok := cutNumber(s)
	if !ok {
		return stockWord(s)
	}
	if monthAndYear.MatchString(number) {
		return Stock{}, ErrStock
	}
	if from, _, isRange := strings.Cut(number, "-"); isRange && around == "" && strings.Count(number, "-") == 1 {
		number, around = strings.TrimSpace(from), "+"
	}
	n, err := d.count(number)
	if err == ErrAmbiguousNumber { //nolint:errorlint // never wrapped
		return Stock{}, err
	} else if err != nil {
		return Stock{}, ErrStock
	}
	switch {
	case around == "" || around == "+" && s[0] == '+':
		return StockOf(n), nil
	case around == "-" || around == "−" || around == "()":
		return StockOf(0), nil
	case n == 0 && (around == "+" || around == ">=" || around == "≥"):
		return Stock{}, nil
	case around == "+" || around == ">=" || around == "≥":
		return Stock{StockAtLeast, n}, nil
	case around == ">":
		return Stock{StockAtLeast, n + 1}, nil
	case around == "<" && n <= 1:
		return StockOf(0), nil
	case around == "<" || around == "<=" || around == "≤":
		return Stock{Level: StockLow}, nil
	}
	// "120 Auf Lager": the word says whether the number is stock on hand.
	word, ok := words[foldWord(around, words)]
	if !ok {
		if word, err = stockWord(around); err != nil || word.Level == StockUnknown {
			return Stock{}, ErrStock
		}
	}
	if word.InStock() {
		return StockOf(n), nil
	}
	return word, nil
}

// foldWord folds case and spacing, unless there are no words to look it up in.
func foldWord(s string, words map[string]Stock) string {
	if words == nil {
		return ""
	}
	return strings.ToLower(strings.Join(strings.Fields(s), " "))
}

func stockWord(s string) (Stock, error) {
	switch foldName(s) {
	case "yes", "y", "true", "instock", "available", "high", "onlineonly", "pcs", "ea", "units",
		"ja", "verfügbar", "lieferbar", "stk", "oui", "enstock", "disponible", "si", "sí", "sì", "disponibile", "opvoorraad",
		"tak", "jest", "dostępny", "szt", "да", "есть", "вналичии", "много", "шт", "так", "є", "внаявності", "євнаявності":
		return Stock{Level: StockYes}, nil
	case "low", "lowstock", "limited", "limitedavailability", "few", "wenig", "faible", "bajo", "scarso", "mało", "мало":
		return Stock{Level: StockLow}, nil
	case "no", "n", "false", "out", "outofstock", "oos", "none", "soldout", "unavailable", "notavailable", "nostock",
		"discontinued", "backorder", "backordered", "preorder", "presale", "madetoorder", "reserved", "instoreonly",
		"nein", "nichtverfügbar", "nichtlieferbar", "ausverkauft", "non", "rupture", "épuisé", "indisponible", "agotado", "esaurito",
		"nee", "uitverkocht", "nie", "brak", "niedostępny", "нет", "нетвналичии", "подзаказ", "ні", "немає", "немаєвнаявності":
		return StockOf(0), nil
	case "call", "na", "unknown", "tbd", "null":
		return Stock{}, nil
	}
	switch s {
	case "-", "?":
		return Stock{}, nil
	case "+", "++", "+++":
		return Stock{Level: StockYes}, nil
	}
	return Stock{}, ErrStock
}
