// Package group sorts the items of a slice into groups. Most slices here have two or three items,
// so those take a path without a map.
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

func split[T any, K comparable](items []T, key func(T) K) [][]T {
	const few = 8
	groups := make([][]T, 0, min(len(items), few))
	var places map[K]int
	if len(items) > few {
		places = map[K]int{}
	}
	for i, item := range items {
		k := key(item)
		place, known := places[k]
		if places == nil {
			place = slices.IndexFunc(groups, func(g []T) bool { return key(g[0]) == k })
			known = place >= 0
		}
		if known {
			groups[place] = append(groups[place], item)
			continue
		}
		if places != nil {
			places[k] = len(groups)
		}
		groups = append(groups, items[i:i+1:i+1]) // append will copy it
	}
	return groups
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
	fails := func(item T) bool { return !test(item) }
	if !slices.ContainsFunc(items, fails) {
		return items
	}
	var passed []T
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}
