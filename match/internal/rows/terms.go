package rows

import (
	"encoding/binary"

	"github.com/partmatch/partmatch/feed"
)

// Terms are the numbers that some feeds have on every row, and others on none: a core charge, a
// minimum order and the like. They take a few bytes of the row's text.

const (
	hasCore = 1 << iota
	isDiscontinued
	stepsFromMinimum
	hasPricesOnly
)

func hasTerms(r *feed.Row) bool {
	hasCounts := r.MinOrder != 0 || r.Multiple != 0 || r.QuotedPer != 0
	return hasCounts || !r.Core.IsZero() || r.Discontinued || r.StepsFromMinimum || r.PricesOnly
}

func appendTerms(text []byte, r *feed.Row) []byte {
	var flags byte
	for bit, isSet := range [...]bool{!r.Core.IsZero(), r.Discontinued, r.StepsFromMinimum, r.PricesOnly} {
		if isSet {
			flags |= 1 << bit
		}
	}
	text = append(text, flags)
	for _, n := range [...]int64{r.Core.Micros, int64(r.MinOrder), int64(r.Multiple), int64(r.QuotedPer)} {
		text = binary.AppendVarint(text, n)
	}
	return text
}

// readTerms takes the currency of the row's other prices. A core charge in another is in its extra too.
func readTerms(text, currency string, out *feed.Row) {
	flags, rest := text[0], []byte(text[1:])
	next := func() int64 {
		n, size := binary.Varint(rest)
		rest = rest[size:]
		return n
	}
	if core := next(); flags&hasCore != 0 {
		out.Core = feed.Money{Micros: core, Currency: currency}
	}
	out.MinOrder = int(next())
	out.Multiple = int(next())
	out.QuotedPer = int(next())
	out.Discontinued = flags&isDiscontinued != 0
	out.StepsFromMinimum = flags&stepsFromMinimum != 0
	out.PricesOnly = flags&hasPricesOnly != 0
}
