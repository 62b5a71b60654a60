package intake

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/stock"
)

// savedFile is all of a File but its rows. It is stored with gob, so its fields keep their names.
type savedFile struct {
	About    savedAbout
	Columns  map[feed.Field]string
	Counts   Counts
	IsUpdate bool
	Deleted  []string
	Rows     int
	Digest   uint64
}

// Save writes the file as it was read, so that one which is held can be applied later.
func (f *File) Save(w io.Writer) error {
	head := savedFile{About: f.saved(), Columns: f.Columns, Counts: f.counts, IsUpdate: f.update != nil, Rows: len(f.entries), Digest: f.digest}
	if f.update != nil {
		head.Deleted = f.update.Deleted
	}
	out := gob.NewEncoder(w)
	err := out.Encode(head)
	var data []byte
	for i := 0; i < len(f.entries) && err == nil; i++ {
		data, _ = new(f.row(&f.entries[i])).AppendBinary(data[:0])
		err = out.Encode(data)
	}
	return err
}

// Restore reads what [File.Save] wrote.
func Restore(r io.Reader) (*File, error) {
	in := gob.NewDecoder(r)
	var head savedFile
	err := in.Decode(&head)
	f := &File{About: head.About.about(), Columns: head.Columns, counts: head.Counts}
	if head.IsUpdate {
		f.update = &feed.Update{Deleted: head.Deleted}
	}
	for i := 0; i < head.Rows && err == nil; i++ {
		var data []byte
		var row feed.Row
		if err = errors.Join(in.Decode(&data), row.UnmarshalBinary(data)); err == nil {
			err = f.add(&row)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("restoring a file: %w", err)
	}
	f.digest = head.Digest // which also covers the rows that were dropped as repeats
	return f, nil
}

// savedAbout is About without its Reader.
type savedAbout struct {
	Supplier, Currency                      string
	Source                                  stock.Source
	FetchedAt, Date                         time.Time
	ChangesOnly, Live, Unmeasured, EndsLine bool
}

func (a About) saved() savedAbout {
	return savedAbout{a.Supplier, a.Currency, a.Source, a.FetchedAt, a.Date, a.ChangesOnly, a.Live, a.Unmeasured, a.EndsLine}
}

func (a savedAbout) about() About {
	return About{
		Supplier: a.Supplier, Currency: a.Currency, Source: a.Source, FetchedAt: a.FetchedAt, Date: a.Date,
		ChangesOnly: a.ChangesOnly, Live: a.Live, Unmeasured: a.Unmeasured, EndsLine: a.EndsLine,
	}
}
