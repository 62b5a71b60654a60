// Package sums adds up money that is in several currencies, and shares it out among units.
package sums

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

// Add adds an amount to sums that are kept in the order of their currencies.
func Add(sums []feed.Money, m feed.Money) []feed.Money {
	at, found := slices.BinarySearchFunc(sums, m, func(a, b feed.Money) int { return strings.Compare(a.Currency, b.Currency) })
	if found {
		sums[at].Micros += m.Micros
	} else if !m.IsZero() {
		sums = slices.Insert(sums, at, m)
	}
	return sums
}

// PerUnit is the price of one unit of a pack, to the nearest millionth.
func PerUnit(m feed.Money, pack int) feed.Money {
	if pack > 1 {
		m.Micros = (m.Micros + int64(pack)/2) / int64(pack)
	}
	return m
}
