package workbook

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A Format shows numbers as a spreadsheet would, as far as a feed can care: zeros and dashes in a
// part number, a currency, a percent sign. A date comes out as ISO 8601, and an exponent in full.
// The nil Format is "General".
type Format struct {
	sections []section // for positive numbers, negative ones and zero
	epoch    time.Time
}

type section struct {
	pieces                     []piece
	isDate, isPlain, isGrouped bool
	percents                   int
}

// A piece is literal text, or else one of the placeholders 0 # ? and the decimal point.
type piece struct {
	text        string
	placeholder byte
}

// Formats finds a workbook's formats by number.
type Formats struct {
	Custom   map[int]string
	Uses1904 bool
	parsed   map[int]*Format
}

// Get returns nil for "General".
func (f *Formats) Get(id int) *Format {
	if format, ok := f.parsed[id]; ok {
		return format
	}
	code, ok := f.Custom[id]
	if !ok {
		code = builtIn(id)
	}
	if f.parsed == nil {
		f.parsed = map[int]*Format{}
	}
	f.parsed[id] = parseFormat(code, f.Uses1904)
	return f.parsed[id]
}

// builtIn leaves out the currency of formats 5 to 8, which is that of whoever opens the file.
func builtIn(id int) string {
	switch {
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 45 && id <= 47, id >= 50 && id <= 58:
		return "yyyy-mm-dd"
	}
	return map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}[id]
}

func parseFormat(code string, uses1904 bool) *Format {
	const longest = 255 // as in Excel
	if code == "" || len(code) > longest*utf8.UTFMax {
		return nil
	}
	f := &Format{sections: []section{{}}, epoch: time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)}
	if uses1904 {
		f.epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	for code != "" {
		if code[0] == ';' {
			f.sections, code = append(f.sections, section{}), code[1:]
			continue
		}
		code = f.sections[len(f.sections)-1].take(code)
	}
	return f
}

// take reads one item from the start of a format code, and returns the rest.
func (s *section) take(code string) (rest string) {
	literal := func(text string) { s.pieces = append(s.pieces, piece{text: text}) }
	r, size := utf8.DecodeRuneInString(code)
	rest = code[size:]
	_, nextSize := utf8.DecodeRuneInString(rest)
	switch {
	case r == '"':
		text, after, _ := strings.Cut(rest, `"`)
		literal(text)
		return after
	case r == '[': // a colour, a condition, or a currency as in [$€-407]
		inside, after, _ := strings.Cut(rest, "]")
		if sign, ok := strings.CutPrefix(inside, "$"); ok {
			sign, _, _ = strings.Cut(sign, "-")
			literal(sign)
		}
		s.isPlain = s.isPlain || strings.ContainsAny(inside, "<>=")
		return after
	case r == '\\':
		literal(rest[:nextSize])
		return rest[nextSize:]
	case r == '_' || r == '*': // padding
		return rest[nextSize:]
	case len(code) >= len("general") && strings.EqualFold(code[:len("general")], "general"):
		s.isPlain = true
		return code[len("general"):]
	case strings.ContainsRune("0#?.", r):
		s.pieces = append(s.pieces, piece{placeholder: byte(r)})
	case r == ',':
		s.isGrouped = true
	case strings.ContainsRune("Ee@/", r):
		s.isPlain = true
	case strings.ContainsRune("ymdhsYMDHS", r):
		s.isDate = true
	case r == '%':
		s.percents++
		fallthrough
	default:
		literal(string(r))
	}
	return rest
}

// Show returns the text of a number's cell.
func (f *Format) Show(n float64) (text string, isDate bool) {
	if f == nil {
		return plain(n), false
	}
	s, sign := f.sections[0], ""
	if n == 0 && len(f.sections) > 2 {
		s = f.sections[2]
	} else if n < 0 {
		sign = "-"
	}
	const lastDay, secondsPerDay = 2_958_465, 24 * 60 * 60 // the year 9999 ends
	switch {
	case s.isDate && n >= 0 && n <= lastDay:
		date := f.epoch.AddDate(0, 0, int(n)).Add(time.Duration(math.Round((n-math.Trunc(n))*secondsPerDay)) * time.Second)
		return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00"), true
	case s.isPlain || s.isDate || len(s.pieces) == 0:
		return plain(n), false
	}
	return sign + strings.TrimSpace(s.fill(math.Abs(n)*math.Pow(100, float64(s.percents)))), false
}

func (s section) count(placeholders string) (n int) {
	for _, p := range s.pieces {
		if p.placeholder != 0 && strings.IndexByte(placeholders, p.placeholder) >= 0 {
			n++
		}
	}
	return n
}

func (s section) fill(n float64) string {
	before, after := s, section{}
	if point := slices.IndexFunc(s.pieces, func(p piece) bool { return p.placeholder == '.' }); point >= 0 {
		before.pieces, after.pieces = s.pieces[:point], s.pieces[point:]
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(n, 'f', after.count("0#?"), 64), ".")
	for len(fraction) > after.count("0") && strings.HasSuffix(fraction, "0") {
		fraction = fraction[:len(fraction)-1]
	}
	text := before.fillWhole(strings.TrimLeft(whole, "0"))
	for i, p := range after.pieces {
		switch {
		case p.placeholder == 0:
			text += p.text
		case i == 0 && fraction != "":
			text += "."
		case fraction != "":
			text, fraction = text+fraction[:1], fraction[1:]
		}
	}
	return text
}

// fillWhole works from the right. The leftmost placeholder takes the digits that are left over.
func (s section) fillWhole(digits string) (text string) {
	left := s.count("0#?")
	digits = strings.Repeat("0", max(s.count("0")-len(digits), 0)) + digits
	written := 0
	write := func() {
		if s.isGrouped && written > 0 && written%3 == 0 {
			text = "," + text
		}
		text, digits = digits[len(digits)-1:]+text, digits[:len(digits)-1]
		written++
	}
	for _, p := range slices.Backward(s.pieces) {
		if p.placeholder == 0 {
			text = p.text + text
			continue
		}
		left--
		if digits != "" {
			write()
		}
		for left == 0 && digits != "" {
			write()
		}
	}
	return text
}
