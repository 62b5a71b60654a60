package source

import (
	"io"
	"iter"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
)

// OrderLines reads an order in any format, as [feed.Reader.OrderLines] does. It may unpack to 50 MiB.
// name is for its extension, and for errors.
func (d Dialect) OrderLines(name string, r io.Reader) iter.Seq2[feed.OrderLine, error] {
	return func(yield func(feed.OrderLine, error) bool) {
		f, err := Read("order", name, r, d, nil)
		if err != nil {
			yield(feed.OrderLine{}, err)
			return
		}
		defer f.Close()
		f.text.isOrder = true
		f.OrderLines()(yield)
	}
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
