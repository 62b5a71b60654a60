package source

import (
	"io"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
)

// OrderLines is [feed.Reader.OrderLines], for a file that unpacks to at most 50 MiB.
func (f *Feed) OrderLines() iter.Seq2[feed.OrderLine, error] {
	f.text.isOrder = true
	return f.Reader.OrderLines()
}

// A textReader counts the unpacked bytes of a file that is no workbook.
type textReader struct {
	io.Reader
	isOrder bool
	read    int
}

func (t *textReader) Read(p []byte) (int, error) {
	if t.isOrder && t.read > limits.OrderUnpacked {
		return 0, limits.ErrOrderUnpacked
	}
	n, err := t.Reader.Read(p)
	t.read += n
	return n, err
}
