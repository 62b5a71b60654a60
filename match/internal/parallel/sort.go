package parallel

import (
	"runtime"
	"slices"
	"sync"
)

// Sort is slices.SortFunc on every core.
func Sort[T any](items []T, compare func(a, b T) int) { sortOn(runtime.GOMAXPROCS(0), items, compare) }

// sortOn parts the items at the median of a sample, and sorts the two parts side by side.
func sortOn[T any](cores int, items []T, compare func(a, b T) int) {
	const fewest, sampleSize = 4096, 255
	if cores < 2 || len(items) < fewest {
		slices.SortFunc(items, compare)
		return
	}
	sample := make([]T, sampleSize)
	for i := range sample {
		sample[i] = items[i*(len(items)/sampleSize)]
	}
	slices.SortFunc(sample, compare)
	median, lower := sample[sampleSize/2], 0
	for i := range items {
		if compare(items[i], median) < 0 {
			items[lower], items[i] = items[i], items[lower]
			lower++
		}
	}
	var beside sync.WaitGroup
	beside.Go(func() { sortOn(cores/2, items[:lower], compare) })
	sortOn(cores-cores/2, items[lower:], compare)
	beside.Wait()
}
