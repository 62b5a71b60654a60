package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match/config"
	"github.com/partmatch/partmatch/match/report"
)

func runNormalize(_ context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "normalize [flags] NUMBER...", "It prints each number's key, and what was done to it. With no NUMBER it reads standard input,\n"+
		"one to a line. Equal keys are candidates: only match, which sees brand and catalog, decides.")
	var m config.Matching
	f.rules(&m)
	format := f.format()
	brand := f.String("brand", "", "apply the rules of the brand with this `NAME`")
	supplier := f.String("supplier", "", "apply the rules of the supplier with this `NAME`")
	numbers, err := f.Arguments(args)
	if err != nil {
		return err
	}
	rules, err := m.ReadRules()
	if err != nil {
		return err
	}
	scope := rules.Normalizer.For(*supplier, *brand)
	return eachValue(c, *format, numbers, []string{"input", "key", "marker", "steps"}, func(number string) []string {
		e := scope.Explain(number)
		var steps []string
		for _, change := range e.Changes {
			steps = append(steps, change.Note+" -> "+change.Result)
		}
		return []string{number, e.Key.String(), e.Marker.String(), strings.Join(steps, "; ")}
	})
}

func runGTIN(_ context.Context, c cli.Console, args []string) error {
	f := newFlags(c, "gtin [flags] CODE...", "It prints each barcode as 14 digits, or why it is bad, and fails if any is. With no CODE it\nreads standard input, one to a line.")
	format := f.format()
	repair := f.Bool("repair", false, "put back lost leading zeros")
	codes, err := f.Arguments(args)
	if err != nil {
		return err
	}
	bad := 0
	err = eachValue(c, *format, codes, []string{"input", "gtin", "note"}, func(text string) []string {
		code, repaired, err := gtin.Repair(text)
		if repaired && !*repair {
			_, err = gtin.Parse(text)
			err = fmt.Errorf("%w; -repair puts back lost zeros", err)
		}
		if err != nil {
			bad++
			return []string{text, "", err.Error()}
		}
		var notes []string
		for i, is := range []bool{repaired, code.IsPlaceholder(), code.IsRestricted(), code.IsCoupon(), code.IsCase()} {
			if is {
				notes = append(notes, []string{"repaired", "placeholder", "restricted", "coupon", "case"}[i])
			}
		}
		return []string{text, code.String(), cmp.Or(strings.Join(notes, ", "), "ok")}
	})
	if err == nil && bad > 0 {
		err = fmt.Errorf("%d of the codes are not barcodes", bad)
	}
	return err
}

// eachValue prints one record for each value or, with none, for each line of standard input.
func eachValue(c cli.Console, format string, values, header []string, describe func(string) []string) error {
	t := newTable(c.Out)
	write, flush := t.line, t.flush
	switch format {
	case "csv":
		csv := report.NewRecordWriter(c.Out, header...)
		write = func(cells ...string) { _ = csv.Write(&cells) } // flush reports it
		flush = csv.Flush
	case "jsonl":
		write = func(cells ...string) {
			object := map[string]string{}
			for i, name := range header {
				object[name] = cells[i]
			}
			_ = jsonLines(t.out).Encode(object) // flush reports it
		}
	}
	err := eachArgumentOrLine(c, values, func(value string) { write(describe(value)...) })
	return cmp.Or(flush(), err)
}

func eachArgumentOrLine(c cli.Console, arguments []string, visit func(string)) error {
	for _, argument := range arguments {
		visit(argument)
	}
	if len(arguments) > 0 {
		return nil
	}
	lines := bufio.NewScanner(transform.NewReader(c.In, unicode.BOMOverride(transform.Nop)))
	lines.Split(scanAnyLines)
	line := 1
	for ; lines.Scan(); line++ {
		visit(lines.Text())
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("standard input, line %d: %w", line, err)
	}
	return nil
}

// scanAnyLines is bufio.ScanLines, but a carriage return alone ends a line too, as spreadsheets for the Mac may write it.
func scanAnyLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func jsonLines(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc
}
