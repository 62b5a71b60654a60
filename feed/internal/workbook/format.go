package workbook

import (
	"cmp"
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
	pieces                                []piece
	isDate, isPlain, isGrouped, isForText bool
	percents                              int
	// condition is such as "<=9999999". It chooses the section, in place of the number's sign.
	condition string
	// wasPlain says that earlier releases showed the bare value.
	wasPlain bool
}

// A piece is literal text, or else one of the placeholders 0 # ?, the decimal point, and @ for the whole value.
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
			literal(currencyIn(sign))
		} else if strings.ContainsAny(inside, "<>=") {
			s.condition, s.wasPlain = inside, true
		}
		return after
	case r == '\\':
		literal(rest[:nextSize])
		return rest[nextSize:]
	case r == '_' || r == '*': // padding
		return rest[nextSize:]
	case len(code) >= len("general") && strings.EqualFold(code[:len("general")], "general"):
		rest = code[len("general"):]
		fallthrough
	case r == '@':
		s.pieces, s.wasPlain = append(s.pieces, piece{placeholder: '@'}), true
		s.isForText = r == '@'
	case strings.ContainsRune("0#?.", r):
		s.pieces = append(s.pieces, piece{placeholder: byte(r)})
	case r == ',':
		s.isGrouped = true
	case strings.ContainsRune("Ee/", r):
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

// choose returns the section for a number.
func (f *Format) choose(n float64) section {
	if f.sections[0].condition != "" {
		if at := slices.IndexFunc(f.sections, func(s section) bool { return s.holdsFor(n) }); at >= 0 {
			return f.sections[at]
		}
		return section{}
	}
	if n == 0 && len(f.sections) > 2 {
		return f.sections[2]
	}
	return f.sections[0]
}

func (s section) holdsFor(n float64) bool {
	number := strings.TrimLeft(s.condition, "<>=")
	limit, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
	sign := map[int]string{-1: "<", 0: "=", 1: ">"}[cmp.Compare(n, limit)]
	return s.condition == "" || strings.Contains(strings.TrimSuffix(s.condition, number), sign)
}

// wasPlain reports whether earlier releases showed a number without its mask.
func (f *Format) wasPlain() bool { return f != nil && f.sections[0].wasPlain }

// ShowText returns the text of a cell that holds text, to which a format such as "AB-"@ adds.
func (f *Format) ShowText(text string) string {
	if f == nil {
		return text
	}
	if s := f.sections[len(f.sections)-1]; s.isForText && len(s.pieces) > 1 {
		return s.around(text)
	}
	return text
}

// around puts the section's literal text around a whole value, once.
func (s section) around(value string) (text string) {
	for _, p := range s.pieces {
		if text += p.text; p.placeholder == '@' {
			text, value = text+value, ""
		}
	}
	return text
}

// Show returns the text of a number's cell.
func (f *Format) Show(n float64) (text string, isDate bool) {
	if f == nil {
		return plain(n), false
	}
	s, sign := f.choose(n), ""
	if n < 0 {
		sign = "-"
	}
	const lastDay, secondsPerDay = 2_958_465, 24 * 60 * 60 // the year 9999 ends
	switch {
	case s.isDate && n >= 0 && n <= lastDay:
		date := f.epoch.AddDate(0, 0, int(n)).Add(time.Duration(math.Round((n-math.Trunc(n))*secondsPerDay)) * time.Second)
		return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00"), true
	case s.isPlain || s.isDate || len(s.pieces) == 0:
		return plain(n), false
	case s.count("@") > 0:
		return sign + strings.TrimSpace(s.around(plain(math.Abs(n)))), false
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
