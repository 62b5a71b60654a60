package parallel

import (
	"io"
	"runtime"
	"sync"
)

// Write has every core format stretches of 0 to n-1, and writes the texts in order.
func Write(w io.Writer, n int, appendText func(dst []byte, from, to int) []byte) error {
	const stretch, aheadPerCore = 1024, 4
	out := orderedWriter{w: w, ready: make([][]byte, aheadPerCore*runtime.GOMAXPROCS(0))}
	out.hasRoom.L = &out.mu
	Each((n+stretch-1)/stretch, func(i int) {
		if text, ok := out.awaitRoom(i); ok {
			out.put(i, appendText(text, i*stretch, min((i+1)*stretch, n)))
		}
	})
	return out.err
}

// An orderedWriter takes numbered texts in any order. Whoever brings the next one writes it, and any that are
// ready after it. So no core waits for its turn, unless it is far ahead.
type orderedWriter struct {
	w io.Writer

	mu      sync.Mutex
	hasRoom sync.Cond
	next    int
	ready   [][]byte // by number, modulo its length; nil for one that is not
	spare   [][]byte
	err     error
}

// awaitRoom returns memory for a text. It is false after an error.
func (o *orderedWriter) awaitRoom(number int) (text []byte, ok bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.err == nil && number >= o.next+len(o.ready) {
		o.hasRoom.Wait()
	}
	text = []byte{}
	if last := len(o.spare) - 1; last >= 0 {
		text, o.spare = o.spare[last][:0], o.spare[:last]
	}
	return text, o.err == nil
}

func (o *orderedWriter) put(number int, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if number != o.next {
		o.ready[number%len(o.ready)] = text
		return
	}
	for text != nil && o.err == nil {
		o.mu.Unlock()
		_, err := o.w.Write(text)
		o.mu.Lock()
		o.err, o.spare = err, append(o.spare, text)
		o.next++
		o.hasRoom.Broadcast()
		slot := &o.ready[o.next%len(o.ready)]
		text, *slot = *slot, nil
	}
}
