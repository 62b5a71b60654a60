package xls

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/feed/internal/workbook"
)

// A book is a workbook's records, and what their cells refer to.
type book struct {
	stream  []byte
	room    int64
	sheets  []workbook.Sheet
	texts   []string
	formats workbook.Formats
	styles  []int // each one's number format
}

// eachRecord visits the records of the part that begins at an offset, without those of its charts.
func (b *book) eachRecord(offset uint32, visit func(*record) error) error {
	const biff8 = 0x0600
	if int64(offset) > int64(len(b.stream)) {
		return io.ErrUnexpectedEOF
	}
	rest, depth := b.stream[offset:], 0
	for {
		r, after, err := nextRecord(rest)
		rest = after
		switch {
		case err != nil:
			return err
		case depth == 0 && r.kind != recordBegin:
			return errors.New("a part does not begin where it should")
		case offset == 0 && depth == 0 && r.uint16() != biff8:
			return errTooOld
		case r.kind == recordBegin:
			depth++
		case r.kind == recordEnd && depth == 1:
			return nil
		case r.kind == recordEnd:
			depth--
		case depth == 1:
			if err := cmp.Or(visit(&r), r.err); err != nil {
				return fmt.Errorf("at byte %d: %w", len(b.stream)-len(rest), err)
			}
		}
	}
}

func (b *book) readGlobals() error {
	b.formats.Custom = map[int]string{}
	return b.eachRecord(0, func(r *record) error {
		switch r.kind {
		case recordPassword:
			return errPassword
		case recordDate1904:
			b.formats.Uses1904 = r.uint16() == 1
		case recordFormat:
			id := int(r.uint16())
			b.formats.Custom[id] = r.text(int(r.uint16()))
		case recordStyle:
			r.skip(2) // the font
			b.styles = append(b.styles, int(r.uint16()))
		case recordSheet:
			b.addSheet(r)
		case recordTexts:
			r.skip(4) // how often they are used
			// Some programs count too many. A cell that refers to one that is missing is an error.
			for n := r.uint32(); n > 0 && r.err == nil && !r.isUsedUp(); n-- {
				b.texts = append(b.texts, r.text(int(r.uint16())))
			}
		}
		return nil
	})
}

func (b *book) addSheet(r *record) {
	const worksheet, hiddenBits = 0, 3
	offset, state, kind := r.uint32(), r.uint8(), r.uint8()
	name := r.text(int(r.uint8()))
	if kind == worksheet {
		read := func(add func(*workbook.Row) bool) error { return b.readSheet(offset, add) }
		b.sheets = append(b.sheets, workbook.Sheet{Name: name, Hidden: state&hiddenBits != 0, Read: read})
	}
}
