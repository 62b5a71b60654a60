package main

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"sync"

	"github.com/partmatch/partmatch/examples/internal/output"
	"github.com/partmatch/partmatch/match"
)

func jsonLines(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc
}

// writeProducts formats products 0 to n-1 on every core, and writes them in order.
func writeProducts(w io.Writer, format string, extra []string, n int, load func(int, *match.Product)) (err error) {
	add := func(dst []byte, p *match.Product) []byte {
		buf := bytes.NewBuffer(dst)
		_ = jsonLines(buf).Encode(output.ProductOf(p)) // a buffer and these types cannot fail
		return buf.Bytes()
	}
	if format == "csv" {
		add = func(dst []byte, p *match.Product) []byte { return output.AppendProduct(dst, p, extra) }
		err = output.NewCSV(w, output.WithExtra(output.ProductColumns, extra)...).Flush()
	}
	const batch = 2048
	turns := make([]chan struct{}, runtime.GOMAXPROCS(0))
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	turns[0] <- struct{}{}
	var wg sync.WaitGroup
	for worker := range turns {
		wg.Go(func() {
			var text []byte
			var p match.Product
			for start := worker * batch; start < n; start += len(turns) * batch {
				text = text[:0]
				for i := start; i < min(start+batch, n); i++ {
					load(i, &p)
					text = add(text, &p)
				}
				if <-turns[worker]; err == nil {
					_, err = w.Write(text)
				}
				turns[(worker+1)%len(turns)] <- struct{}{}
			}
		})
	}
	wg.Wait()
	return err
}
