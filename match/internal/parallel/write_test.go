package parallel

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A shortDisk takes so many writes.
type shortDisk struct {
	strings.Builder
	writesLeft int
}

func (d *shortDisk) Write(text []byte) (int, error) {
	if d.writesLeft--; d.writesLeft < 0 {
		return 0, io.ErrShortWrite
	}
	runtime.Gosched()
	return d.Builder.Write(text)
}

func TestWriteKeepsTheOrderAndStopsAtAnError(t *testing.T) {
	const n = 200_000
	appendText := func(dst []byte, from, to int) []byte {
		if from%3 == 0 {
			runtime.Gosched()
		}
		for i := from; i < to; i += 100 {
			dst = fmt.Appendln(dst, i)
		}
		return dst
	}
	var want []byte
	for from := 0; from < n; from += 1024 {
		want = appendText(want, from, min(from+1024, n))
	}
	whole := shortDisk{writesLeft: n}
	require.NoError(t, Write(&whole, n, appendText))
	require.Equal(t, string(want), whole.String())

	short := shortDisk{writesLeft: 5}
	require.ErrorIs(t, Write(&short, n, appendText), io.ErrShortWrite)
	require.Equal(t, -1, short.writesLeft, "nothing is written after the error")
	require.True(t, strings.HasPrefix(string(want), short.String()))
}
