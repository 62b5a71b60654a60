// Package parallel spreads a loop over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 to n-1, and returns when all calls have.
func Each(n int, do func(i int)) {
	var taken atomic.Int64
	work := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= n {
				return
			}
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}

// Stretches is Each for work too small to hand out one index at a time.
// It returns what do made of each stretch, in order.
func Stretches[T any](n int, do func(from, to int) T) []T {
	const stretch = 4096
	results := make([]T, (n+stretch-1)/stretch)
	Each(len(results), func(i int) {
		results[i] = do(i*stretch, min((i+1)*stretch, n))
	})
	return results
}
