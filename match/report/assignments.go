package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/csvcell"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// ErrCut is wrapped by the error for an earlier result that ends too soon. Its missing offers would pass for new ones.
var ErrCut = errors.New("the file was cut short")

// WriteLedger writes [match.Catalog.Ledger] as CSV, which [ReadAssignments] reads.
func WriteLedger(w io.Writer, c *match.Catalog) error {
	table := csvcell.NewWriter(w, "product", "supplier", "sku", "brand", "mpn", "condition", "successor", "gtin", "pack", "title", "trail")
	for a := range c.Ledger() {
		p, pack := a.Part, ""
		if p.Pack > 0 {
			pack = strconv.Itoa(p.Pack)
		}
		trail, _ := a.Trail.MarshalText() // it cannot fail
		table.Write(a.Product, a.Supplier, a.SKU, p.Brand, p.MPN, string(p.Condition), a.Successor, p.Barcode.String(), pack, p.Title, string(trail))
	}
	return table.Flush()
}

// ReadAssignments reads a ledger, or a result in either format, for [match.Catalog.KeepIDs].
func ReadAssignments(r io.Reader) iter.Seq2[match.Assignment, error] {
	in, checkEnd := watchEnd(r)
	if first, _ := in.Peek(1); string(first) == "{" {
		return readJSONAssignments(json.NewDecoder(in))
	}
	return func(yield func(match.Assignment, error) bool) {
		optional := []string{"brand", "mpn", "condition", "successor", "inferred_brand", "inferred_mpn", "gtin", "pack", "title", "trail"}
		line := 0
		for rec, err := range feed.ReadTable(in, []string{"supplier", "sku", "product"}, optional) {
			if err != nil {
				yield(match.Assignment{}, err)
				return
			}
			c := rec.Cells
			line = rec.Line
			a := match.Assignment{Ref: match.Ref{Supplier: c[0], SKU: c[1]}, Product: c[2], Successor: c[6]}
			row := feed.Row{Brand: c[3], MPN: c[4], GTINs: readableBarcodes(c[9]), Title: c[11]}
			row.Pack, _ = strconv.Atoi(c[10]) // it is blank for none
			a.Part, err = partIn(row, match.Inferred{Brand: c[7], MPN: c[8]}, feed.Condition(c[5]))
			if err = cmp.Or(err, a.Trail.UnmarshalText([]byte(c[12]))); err != nil {
				yield(match.Assignment{}, fmt.Errorf("line %d: %w", line, err))
				return
			}
			if !yield(a, nil) {
				return
			}
		}
		if err := checkEnd(); err != nil {
			yield(match.Assignment{}, fmt.Errorf("line %d: %w", line, err))
		}
	}
}

// partIn returns the part of an offer in a result, whose condition is its product's or is not known.
func partIn(row feed.Row, inferred match.Inferred, written feed.Condition) (match.Part, error) {
	condition := rules.TidyCondition(written)
	if condition == "" && written != "" {
		return match.Part{}, fmt.Errorf("%.40q is not a condition: new, reman or used", written)
	}
	row.Condition = feed.New // so that none is looked for
	part := (&match.Offer{Row: row, Inferred: match.Inferred{Brand: inferred.Brand, MPN: inferred.MPN}}).Part()
	part.Condition = condition
	return part, nil
}

// readableBarcodes passes over any that a spreadsheet has spoilt.
func readableBarcodes(cell string) (codes []gtin.GTIN) {
	for digits := range strings.FieldsSeq(cell) {
		if code, err := gtin.Parse(digits); err == nil {
			codes = append(codes, code)
		}
	}
	return codes
}

// watchEnd gives a check, for after the reading, that the last line of CSV is not shorter than the first.
func watchEnd(r io.Reader) (in *bufio.Reader, check func() error) {
	end := &lastLine{Reader: r}
	in = bufio.NewReader(end)
	header, _ := in.Peek(in.Size())
	header, _, _ = bytes.Cut(header, []byte("\n"))
	header, _, _ = bytes.Cut(header, []byte("\r"))
	commas := bytes.Count(header, []byte(","))
	isJSON := bytes.HasPrefix(header, []byte("{"))
	return in, func() error {
		if end.length > 0 && end.commas < commas && !isJSON {
			return fmt.Errorf("%w in the middle of a line; use a whole one", ErrCut)
		}
		return nil
	}
}

// A lastLine measures what has come since the last line break.
type lastLine struct {
	io.Reader
	length, commas int
}

func (r *lastLine) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	text := p[:n]
	if lineBreak := bytes.LastIndexAny(text, "\r\n"); lineBreak >= 0 {
		r.length, r.commas, text = 0, 0, text[lineBreak+1:]
	}
	r.length += len(bytes.TrimSpace(bytes.Trim(text, "\x00\x1a")))
	r.commas += bytes.Count(text, []byte(","))
	return n, err
}

func readJSONAssignments(lines *json.Decoder) iter.Seq2[match.Assignment, error] {
	return func(yield func(match.Assignment, error) bool) {
		for line := 1; lines.More(); line++ {
			var p struct {
				Product   string
				Condition feed.Condition
				Offers    []struct {
					match.Ref
					Brand, MPN, Title string
					GTIN              []gtin.GTIN
					Pack              int
					Inferred          match.Inferred
				}
			}
			err := lines.Decode(&p)
			if errors.Is(err, io.ErrUnexpectedEOF) {
				yield(match.Assignment{}, fmt.Errorf("line %d: %w", line, ErrCut))
				return
			}
			if err != nil || p.Product == "" {
				yield(match.Assignment{}, fmt.Errorf("line %d: not a product of an earlier result", line))
				return
			}
			for _, o := range p.Offers {
				part, err := partIn(feed.Row{Brand: o.Brand, MPN: o.MPN, Title: o.Title, GTINs: o.GTIN, Pack: o.Pack}, o.Inferred, p.Condition)
				if err != nil {
					yield(match.Assignment{}, fmt.Errorf("line %d: %w", line, err))
					return
				}
				if !yield(match.Assignment{Ref: o.Ref, Product: p.Product, Part: part}, nil) {
					return
				}
			}
		}
	}
}
