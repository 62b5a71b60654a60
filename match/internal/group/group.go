// Package group sorts the items of a slice into groups. Most slices here are short, so
// those take a path without a map.
package group

import (
	"iter"
	"slices"
)

// By yields the items that share each key, in the order in which the keys first appear.
// A group may share the memory of items, so it must not be changed.
func By[T any, K comparable](items []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		if len(items) == 0 {
			return
		}
		if AllSame(items, key) {
			yield(items)
			return
		}
		for _, group := range split(items, key) {
			if !yield(group) {
				return
			}
		}
	}
}

// AllSame reports whether the items have one key.
func AllSame[T any, K comparable](items []T, key func(T) K) bool {
	for i := 1; i < len(items); i++ {
		if key(items[i]) != key(items[0]) {
			return false
		}
	}
	return true
}

// split lays the groups out in one array, so that it allocates the same for any number of them.
func split[T any, K comparable](items []T, key func(T) K) [][]T {
	var room [2 * usual]int32
	groupOf, sizes := number(items, key, room[:0:usual], room[usual:usual])
	groups, laidOut := make([][]T, len(sizes)), make([]T, len(items))
	for g, size := range sizes {
		groups[g], laidOut = laidOut[:0:size], laidOut[size:]
	}
	for i, item := range items {
		groups[groupOf[i]] = append(groups[groupOf[i]], item)
	}
	return groups
}

// usual is room for the items of nearly every call.
const usual = 64

// number appends each item's group, and each group's size.
func number[T any, K comparable](items []T, key func(T) K, groupOf, sizes []int32) ([]int32, []int32) {
	const fewKeys = 8
	var room [usual]K
	keys := room[:0]
	var groups map[K]int // only for many keys, where a look at each would take too long
	groupOf = slices.Grow(groupOf, len(items))
	for _, item := range items {
		k := key(item)
		g, isKnown := groups[k]
		if groups == nil {
			g = slices.Index(keys, k)
			isKnown = g >= 0
		}
		if !isKnown && groups == nil && len(keys) == fewKeys && len(items) > usual {
			groups = map[K]int{}
			for at, known := range keys {
				groups[known] = at
			}
		}
		if !isKnown {
			g, sizes = len(sizes), append(sizes, 0)
			if groups == nil {
				keys = append(keys, k)
			} else {
				groups[k] = g
			}
		}
		sizes[g]++
		groupOf = append(groupOf, int32(g))
	}
	return groupOf, sizes
}

// Runs yields the stretches of items that are alike.
func Runs[T any](items []T, alike func(a, b *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start := 0; start < len(items); {
			end := start + 1
			for end < len(items) && alike(&items[start], &items[end]) {
				end++
			}
			if !yield(items[start:end]) {
				return
			}
			start = end
		}
	}
}

// Where returns the items that pass a test. That is items itself if all do.
func Where[T any](items []T, test func(T) bool) []T {
	const growth = 8
	fails := func(item T) bool { return !test(item) }
	if !slices.ContainsFunc(items, fails) {
		return items
	}
	var passed []T
	for i, item := range items {
		if test(item) {
			if len(passed) == cap(passed) { // append would copy a long list many times over
				passed = slices.Grow(passed, min(len(items)-i, max(usual/2, growth*len(passed))))
			}
			passed = append(passed, item)
		}
	}
	return passed
}
