package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/partmatch/partmatch/feed"
)

// showProgress counts rows on a terminal until stop is called. Elsewhere it costs nothing.
func (in *inputs) showProgress() (stop func()) {
	log, ok := in.flags.Console.Log.(*os.File)
	if !ok || !isTerminal(log) {
		return func() {}
	}
	var rows atomic.Int64
	for _, each := range in.list {
		each.watch(func(*feed.Row) { rows.Add(1) })
	}
	done := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		const clearLine = "\r\x1b[K"
		start, tick, shown := time.Now(), time.Tick(250*time.Millisecond), false
		for {
			select {
			case <-tick:
				fmt.Fprintf(log, "%s%d rows read, %.0f s", clearLine, rows.Load(), time.Since(start).Seconds())
				shown = true
			case <-done:
				if shown {
					fmt.Fprint(log, clearLine)
				}
				return
			}
		}
	})
	return func() { close(done); wg.Wait() }
}

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}
