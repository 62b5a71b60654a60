package feed

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/gtin"
)

// errBinary is for bytes that [Row.AppendBinary] did not write.
var errBinary = errors.New("not a row in its binary form")

// AppendBinary appends the row in a compact form that is fit to be stored. Equal rows give equal
// bytes. Update, which belongs to the file, is left out. It never fails.
func (r *Row) AppendBinary(dst []byte) ([]byte, error) {
	c := coder{out: dst, end: len(dst)}
	r.code(&c)
	return c.out[:max(c.end, c.leastEnd)], nil
}

// UnmarshalBinary reads what AppendBinary wrote.
func (r *Row) UnmarshalBinary(data []byte) error {
	*r = Row{}
	c := coder{isReading: true, in: string(data)}
	r.code(&c)
	if c.failed || c.in != "" {
		return errBinary
	}
	return nil
}

// code is the format, for writing and for reading. Zero values at the end are left off, so the
// common fields come first, and a new field must go last.
func (r *Row) code(c *coder) {
	c.text(&r.Supplier)
	c.text(&r.SKU)
	c.text(&r.Brand)
	c.text(&r.MPN)
	c.text(&r.Title)
	c.barcodes(&r.GTINs)
	c.money(&r.Cost)
	c.money(&r.List)
	c.stock(&r.Stock)
	codeNumber(c, &r.Line)
	codeNumber(c, &r.Pack)
	c.text((*string)(&r.Condition))
	c.text(&r.URL)
	c.money(&r.Core)
	c.text((*string)(&r.Unit))
	codeNumber(c, &r.Caveats)
	c.text(&r.SecondMPN)
	c.text(&r.FormerSKU)
	c.text(&r.OlderSKU)
	c.barcodes(&r.Repaired)
	c.barcode(&r.Backfill.GTIN)
	c.text(&r.Backfill.URL)
	codeNumber(c, &r.MinOrder)
	codeNumber(c, &r.Multiple)
	codeNumber(c, &r.QuotedPer)
	c.flag(&r.Discontinued)
	c.flag(&r.StepsFromMinimum)
	c.flag(&r.PricesOnly)
	for i := range codeLength(c, &r.Breaks) {
		codeNumber(c, &r.Breaks[i].From)
		c.money(&r.Breaks[i].Cost)
	}
	for i := range codeLength(c, &r.Warehouses) {
		c.text(&r.Warehouses[i].Name)
		c.stock(&r.Warehouses[i].Stock)
	}
	for i := range codeLength(c, &r.Relations) {
		c.text((*string)(&r.Relations[i].Kind))
		c.text(&r.Relations[i].Number)
		c.text(&r.Relations[i].Brand)
	}
	c.columns(&r.Extra)
}

// A coder writes values, or reads them. It reads zero values past the end of its input.
type coder struct {
	isReading bool
	in        string
	failed    bool

	out []byte
	end int // of the last value in out that is not zero
	// leastEnd keeps a byte for each item of a list, even if the items are zero, since readLength asks for that.
	leastEnd int
}

func codeNumber[T ~int | ~int64 | ~uint8](c *coder, n *T) {
	switch {
	case c.isReading:
		*n = T(c.readNumber())
	case *n == 0:
		c.out = append(c.out, 0)
	default:
		c.out = binary.AppendVarint(c.out, int64(*n))
		c.end = len(c.out)
	}
}

func (c *coder) readNumber() int64 {
	if c.in == "" {
		return 0
	}
	n, size := binary.Varint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		return c.fail()
	}
	c.in = c.in[size:]
	return n
}

func (c *coder) fail() int64 {
	c.in, c.failed = "", true
	return 0
}

// readLength refuses more items than there are bytes left.
func (c *coder) readLength() int {
	n := c.readNumber()
	if n < 0 || n > int64(len(c.in)) {
		n = c.fail()
	}
	return int(n)
}

func (c *coder) text(s *string) {
	if c.isReading {
		length := c.readLength()
		*s, c.in = c.in[:length], c.in[length:]
		return
	}
	length := len(*s)
	if codeNumber(c, &length); length > 0 {
		c.out = append(c.out, *s...)
		c.end = len(c.out)
	}
}

func (c *coder) flag(is *bool) {
	n := 0
	if *is {
		n = 1
	}
	if codeNumber(c, &n); c.isReading {
		*is = n != 0
	}
}

func (c *coder) money(m *Money) {
	codeNumber(c, &m.Micros)
	c.text(&m.Currency)
}

func (c *coder) stock(s *Stock) {
	codeNumber(c, &s.Level)
	codeNumber(c, &s.Count)
}

func (c *coder) barcode(code *gtin.GTIN) {
	if !c.isReading {
		var room [16]byte
		digits, _ := code.AppendText(room[:0])
		length := len(digits)
		if codeNumber(c, &length); length > 0 {
			c.out = append(c.out, digits...)
			c.end = len(c.out)
		}
		return
	}
	var stored string
	if c.text(&stored); stored == "" {
		return
	}
	var err error
	if *code, err = gtin.Parse(stored); err != nil {
		c.fail()
	}
}

func (c *coder) barcodes(codes *[]gtin.GTIN) {
	for i := range codeLength(c, codes) {
		c.barcode(&(*codes)[i])
	}
}

// codeLength deals with the length of a list, and returns it. The caller then codes each item.
func codeLength[T any](c *coder, list *[]T) int {
	length := len(*list)
	if !c.isReading {
		codeNumber(c, &length)
		if length > 0 {
			c.leastEnd = len(c.out) + length
		}
	} else if length = c.readLength(); length > 0 {
		*list = make([]T, length)
	}
	return length
}

func (c *coder) columns(columns *map[string]string) {
	var names []string
	if len(*columns) > 0 {
		names = slices.Sorted(maps.Keys(*columns))
	}
	if codeLength(c, &names) > 0 && c.isReading {
		*columns = make(map[string]string, len(names))
	}
	for _, name := range names {
		value := (*columns)[name]
		c.text(&name)
		if c.text(&value); c.isReading {
			(*columns)[name] = value
		}
	}
}
