// Package parallel spreads a loop over the cores.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 to n-1, and returns when all calls have.
func Each(n int, do func(i int)) {
	Workers(n, func() func(int) { return do })
}

// Workers is Each for work that needs memory of its own. Each goroutine gets its function from newWorker.
func Workers(n int, newWorker func() (do func(i int))) {
	var taken atomic.Int64
	work := func() {
		do := newWorker()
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

const stretch = 4096

// Ranges is Each for work too small to hand out one index at a time.
func Ranges(n int, do func(from, to int)) {
	Each((n+stretch-1)/stretch, func(i int) { do(i*stretch, min((i+1)*stretch, n)) })
}

// Stretches is Ranges that returns what do made of each, in order.
func Stretches[T any](n int, do func(from, to int) T) []T {
	results := make([]T, (n+stretch-1)/stretch)
	Ranges(n, func(from, to int) { results[from/stretch] = do(from, to) })
	return results
}

// Stream is Stretches for results too large to keep: it yields each in order, while the next few are made.
func Stream[T any](n int, do func(from, to int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		var ahead []chan T
		defer func() {
			for _, result := range ahead {
				<-result
			}
		}()
		for from := 0; from < n || len(ahead) > 0; {
			for ; from < n && len(ahead) <= runtime.GOMAXPROCS(0); from += stretch {
				result, start := make(chan T, 1), from
				ahead = append(ahead, result)
				go func() { result <- do(start, min(start+stretch, n)) }()
			}
			next := <-ahead[0]
			if ahead = ahead[1:]; !yield(next) {
				return
			}
		}
	}
}
