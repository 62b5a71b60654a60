package quote

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// MaxOrderBytes is the size of the largest order that [ReadOrder] reads.
const MaxOrderBytes = 10 << 20

// The other limits of an order.
const (
	maxLines    = 10_000
	maxQuantity = 1_000_000
	// maxNames bounds a line's SKUs and alternates, and maxNameBytes each thing that it names its part by.
	maxNames     = 10
	maxNameBytes = 1000
	// maxWords bounds the words of all the lines' names, since each run of words is looked up.
	maxWords = 100_000
	// maxOffers bounds the offers that are read to price an order.
	maxOffers = 10_000_000
	// maxLots bounds the offers that a plan buys from.
	maxLots = 40_000
	// maxMicros is a million million of any currency.
	maxMicros = 1e18
)

// A Dialect reads an order's lines. Give a [github.com/partmatch/partmatch/feed/source.Dialect],
// which reads every format. It is an interface so that a program which only prices links no readers.
type Dialect interface {
	OrderLines(name string, r io.Reader) iter.Seq2[Line, error]
}

// ReadOrder reads a table, or lines as people type and scan them: see [feed.Reader.OrderLines].
// name is for its extension. An order has at most 10,000 lines and 10 MiB.
func ReadOrder(r io.Reader, name string, dialect Dialect) (lines []Line, err error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxOrderBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxOrderBytes {
		return nil, pastLimit("it is over %d MiB", MaxOrderBytes>>20)
	}
	for line, err := range dialect.OrderLines(name, bytes.NewReader(content)) {
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrOrder, err)
		}
		if lines = append(lines, line); len(lines) > maxLines {
			break
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%w: it has no lines", ErrOrder)
	}
	if err := checkLimits(lines, Options{}); err != nil {
		return nil, err
	}
	return lines, nil
}

func pastLimit(format string, args ...any) error {
	return fmt.Errorf("%w: %w: %s", ErrOrder, feed.ErrLimit, fmt.Sprintf(format, args...))
}

func checkLimits(order []Line, opts Options) error {
	if len(order) > maxLines {
		return pastLimit("it has over %d lines", maxLines)
	}
	if opts.Times < 0 || opts.Times > maxQuantity {
		return fmt.Errorf("%w: it cannot be ordered %d times", ErrOrder, opts.Times)
	}
	words := 0
	for i := range order {
		line := &order[i]
		if err := checkQuantity(line, line.Quantity, opts); err != nil {
			return err
		}
		if len(line.SKUs) > maxNames || len(line.Alternates) > maxNames {
			return pastLimit("line %d has over %d SKUs or alternates", line.Number, maxNames)
		}
		for _, name := range namesOf(line) {
			if len(name) > maxNameBytes {
				return pastLimit("line %d has a number of over %d bytes; give each part a line of its own", line.Number, maxNameBytes)
			}
			words += len(strings.Fields(name))
		}
	}
	if words > maxWords {
		return pastLimit("its lines name their parts in over %d words; put the numbers in a column of their own", maxWords)
	}
	return nil
}

func checkQuantity(line *Line, quantity int, opts Options) error {
	times := max(opts.Times, 1)
	switch {
	case quantity < 0:
		return fmt.Errorf("%w: line %d: the quantity %d is below zero", ErrOrder, line.Number, quantity)
	case quantity > maxQuantity/times:
		return pastLimit("line %d asks for %d, which is over %d", line.Number, int64(quantity)*int64(times), maxQuantity)
	}
	return nil
}

func namesOf(line *Line) []string {
	names := []string{line.Query, line.Brand, line.MPN, line.Barcode}
	for _, code := range line.SKUs {
		names = append(names, code.SKU)
	}
	for _, other := range line.Alternates {
		names = append(names, other.Brand, other.MPN)
	}
	return names
}
