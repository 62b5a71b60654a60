package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// A File can be read at any place. Closing it leaves the reader that it was made from open.
type File struct {
	*io.SectionReader
	temporary *os.File
}

// Spool makes a stream readable at any place, and refuses one of over limit bytes. A file is
// read where it is, a short stream from memory, and a long one from a temporary file.
func Spool(r io.Reader, limit int64) (*File, error) {
	f, err := spool(r, limit)
	if err == nil && f.Size() > limit {
		f.Close()
		return nil, fmt.Errorf("%w: the file is over %d MiB", limits.Err, limit>>20)
	}
	return f, err
}

type seekable interface {
	io.ReaderAt
	io.Seeker
}

func spool(r io.Reader, limit int64) (*File, error) {
	if file, ok := r.(seekable); ok {
		start, errStart := file.Seek(0, io.SeekCurrent)
		end, errEnd := file.Seek(0, io.SeekEnd)
		if errStart == nil && errEnd == nil { // a pipe is a file that cannot seek
			return &File{SectionReader: io.NewSectionReader(file, start, end-start)}, nil
		}
	}
	const inMemory = 16 << 20
	head, err := io.ReadAll(io.LimitReader(r, inMemory))
	if err != nil {
		return nil, err
	}
	if len(head) < inMemory {
		return &File{SectionReader: io.NewSectionReader(bytes.NewReader(head), 0, int64(len(head)))}, nil
	}
	temporary, err := os.CreateTemp("", "partmatch-")
	if err != nil {
		return nil, err
	}
	// With no name, the file goes however the program ends. Windows refuses, and Close removes it there.
	_ = os.Remove(temporary.Name())
	size, err := io.Copy(temporary, io.LimitReader(io.MultiReader(bytes.NewReader(head), r), limit+1))
	f := &File{io.NewSectionReader(temporary, 0, size), temporary}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close removes the temporary file, if there is one.
func (f *File) Close() error {
	if f.temporary == nil {
		return nil
	}
	err := f.temporary.Close()
	_ = os.Remove(f.temporary.Name())
	return err
}
