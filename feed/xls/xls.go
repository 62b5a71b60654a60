// Package xls reads a workbook of Excel 97 to 2003 (BIFF8) as a feed.
//
// Cells are read as in package xlsx. The format cannot be streamed, since a sheet's cells come in
// any order, so one sheet at a time is held in memory. A workbook that cannot be read whole is an error.
package xls

import (
	"errors"
	"fmt"
	"io"

	"github.com/richardlehane/mscfb"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/limits"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/workbook"
)

const maxFile = 128 << 20

// Options say where in a workbook the feed is. By default, every visible sheet that holds offers
// is read, but for one that lists the same SKUs as an earlier one.
type Options struct {
	// Sheets are the names of the sheets to read. "*" stands for all the visible ones that hold offers.
	Sheets []string
}

var (
	errPassword = fmt.Errorf("%w: the workbook has a password; save it without one", text.ErrFormat)
	errTooOld   = fmt.Errorf("%w: the workbook is from before Excel 97; save it as .xlsx", text.ErrFormat)
)

// NewReader reads a workbook of up to 128 MiB. A row's Line is its row number.
func NewReader(r io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	return feed.FromSource(func(to *feed.Sink) error {
		file, err := text.Spool(r, maxFile)
		if err != nil {
			return err
		}
		defer file.Close()
		b := &book{room: limits.Unpacked(file.Size())}
		if b.stream, err = readStream(file); err == nil {
			err = b.readGlobals()
		}
		if errors.Is(err, feed.ErrLimit) || errors.Is(err, text.ErrFormat) {
			return err
		} else if err != nil {
			return fmt.Errorf("not a readable .xls workbook: %w", err)
		}
		return workbook.Read(to, cfg, b.sheets, opts.Sheets)
	}, cfg)
}

// readStream takes the workbook's records out of their container.
func readStream(file *text.File) (stream []byte, err error) {
	if err := checkContainer(file); err != nil {
		return nil, err
	}
	container, err := mscfb.New(file)
	if err != nil {
		return nil, err
	}
	missing := errors.New("it holds no workbook")
	for _, entry := range container.File {
		switch {
		case len(entry.Path) > 0: // an embedded object
		case entry.Name == "Workbook" || entry.Name == "WORKBOOK":
			if entry.Size < 0 || entry.Size > file.Size() {
				return nil, io.ErrUnexpectedEOF
			}
			stream = make([]byte, entry.Size)
			_, err := io.ReadFull(entry, stream)
			return stream, err
		case entry.Name == "Book":
			missing = errTooOld
		case entry.Name == "EncryptedPackage":
			missing = errPassword
		}
	}
	return nil, missing
}

// checkContainer refuses counts of sectors that the file cannot hold, before memory is set aside for them.
func checkContainer(file *text.File) error {
	const headerSize, smallestSector = 76, 512
	header := make([]byte, headerSize)
	if _, err := file.ReadAt(header, 0); err != nil || string(header[:len(text.CompoundMagic)]) != text.CompoundMagic {
		return errors.New("it does not start as one")
	}
	for _, at := range []int{40, 44, 64, 72} { // directory, table, small table and table-of-tables sectors
		if int64(little.Uint32(header[at:])) > file.Size()/smallestSector {
			return io.ErrUnexpectedEOF
		}
	}
	return nil
}
