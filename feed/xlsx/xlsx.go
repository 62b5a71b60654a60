// Package xlsx reads an Excel workbook as a feed.
//
// Identifiers and text are read as their cells show them, so a part number keeps the zeros of
// its format. Prices, counts and barcodes are read as stored, so none is rounded by a format.
// Rows are streamed, and only the workbook's table of texts is held in memory.
// A workbook that cannot be read whole is an error.
package xlsx

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/workbook"
)

const maxFile = 512 << 20

// Options say where in a workbook the feed is. By default, every visible sheet that holds offers
// is read, but for one that lists the same SKUs as an earlier one.
type Options struct {
	// Sheets name those to read as one feed. "*" stands for all the visible ones that hold offers.
	Sheets []string
}

// NewReader reads a workbook of up to 512 MiB. A row's Line is its row number.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		file, err := text.Spool(r, maxFile)
		if err != nil {
			return err
		}
		defer file.Close()
		room := limits.Unpacked(file.Size())
		if to.IsForOrder() {
			room = limits.OrderUnpacked
		}
		b, err := open(file, room)
		if errors.Is(err, text.ErrUnpacked) && to.IsForOrder() {
			return limits.ErrOrderUnpacked
		} else if errors.Is(err, feed.ErrLimit) || errors.Is(err, text.ErrFormat) {
			return err
		} else if err != nil {
			return fmt.Errorf("not a readable .xlsx workbook: %w", err)
		}
		return workbook.Read(to, cfg, b.sheets, opts.Sheets)
	}, cfg)
}

func open(file *text.File, room int64) (*book, error) {
	parts, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	b := &book{parts: map[string]*zip.File{}, merges: map[string]*workbook.Merges{}, room: room}
	left := uint64(b.room)
	for _, part := range parts.File {
		if part.UncompressedSize64 > left {
			return nil, text.ErrUnpacked
		}
		left -= part.UncompressedSize64
		b.parts[partName("", part.Name)] = part
	}
	return b, b.readParts()
}
