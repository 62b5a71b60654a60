package parallel

import (
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

// Write has every core format stretches of 0 to n-1, and writes the texts in order.
func Write(w io.Writer, n int, appendText func(dst []byte, from, to int) []byte) (err error) {
	const stretch = 1024
	// Workers take stretches in rotation, and pass one token round for the right to write.
	// There are more of them than cores, so that no core is idle while one waits for it.
	turns := make([]chan struct{}, 2*runtime.GOMAXPROCS(0))
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	var failed atomic.Bool
	var workers sync.WaitGroup
	for worker := range turns {
		workers.Go(func() {
			var text []byte
			for from := worker * stretch; from < n; from += len(turns) * stretch {
				if !failed.Load() {
					text = appendText(text[:0], from, min(from+stretch, n))
				}
				<-turns[worker]
				if err == nil {
					_, err = w.Write(text)
					failed.Store(err != nil)
				}
				turns[(worker+1)%len(turns)] <- struct{}{}
			}
		})
	}
	workers.Wait()
	return err
}
