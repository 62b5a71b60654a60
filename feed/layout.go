package feed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/columns"
)

// A layout says which columns fill each field.
type layout struct {
	columns.Reading
	words    *columns.Vocabulary
	names    []string
	samples  [][]string
	settled  [fieldCount]bool  // by the settings
	columns  [fieldCount][]int // best first; brand and barcode use more than one
	first    [fieldCount]int   // or -1
	patterns map[int]*regexp.Regexp
	twins    []twin
	extra    []int
	shopify  *shopify
	former   *formerKey

	// currency is that of a price which names none, and isAssumed says that nothing tells it.
	currency  [fieldCount]string
	isAssumed [fieldCount]bool
}

// A twin is a second column with the header of a field's first.
type twin struct{ field, first, second int }

// newLayout returns a layout even with an error, for people to look at.
func newLayout(s sample, offers []*Record, j headerJudge) (*layout, error) {
	cfg := j.cfg
	l := &layout{words: j.words, names: s.header, shopify: newShopify(foldHeaders(s.header))}
	file := describe(s.header, offers, cfg)
	l.keepSamples(file)
	m := newMapping(s.header, cfg)
	if m.err != nil || !s.isNamed {
		return l, cmp.Or(m.err, l.noKey())
	}
	usual := usualColumns(s.header, m)
	markColumns(file, &usual)
	l.settled = m.settled
	l.Reading = j.words.Recognise(file, l.settle(m, &usual, file, s.headerRecord.Names != nil))
	l.UnitsPriced = cmp.Or(cfg.PricePer, l.UnitsPriced)
	// A brand's name comes before its id, even where the first rows have only the id.
	if brands := l.Roles[columns.Brand]; slices.Equal(slices.Sorted(slices.Values(brands)), slices.Sorted(slices.Values(usual[iBrand]))) {
		l.Roles[columns.Brand] = usual[iBrand]
	}
	for f, field := range fields {
		l.setColumns(f, l.Roles[columns.Role(field)], cfg)
	}
	if len(l.Breaks) > 0 && l.first[iCost] < 0 {
		l.setCurrency(iCost, l.names[l.Breaks[0].Column], cfg)
	}
	for f := range l.isAssumed { // the cost's header speaks for the other prices
		l.isAssumed[f] = l.isAssumed[f] && (l.isAssumed[iCost] || l.currency[f] != l.currency[iCost])
	}
	l.former = newFormerKey(&usual, &l.columns)
	l.findTwins(cfg)
	for c, name := range l.names {
		if cfg.KeepExtra && name != "" && l.isExtra(c) {
			l.extra = append(l.extra, c)
		}
	}
	for field, pattern := range cfg.Patterns {
		if l.patterns == nil {
			l.patterns = map[int]*regexp.Regexp{}
		}
		l.patterns[slices.Index(fields[:], field)] = regexp.MustCompile(pattern) // Validate has compiled it
	}
	isFixedWidth := len(l.names) == 1 && strings.Contains(l.names[0], "  ")
	if l.first[iSKU] < 0 && l.first[iMPN] < 0 && l.first[iGTIN] < 0 || isFixedWidth {
		return l, l.noKey()
	}
	return l, nil
}

func (l *layout) noKey() error {
	advice := "name one in the columns setting"
	switch {
	case len(l.names) == 1 && strings.Contains(l.names[0], "  "):
		advice = "if its columns have fixed widths, give them in the widths setting"
	case slices.ContainsFunc(l.names, func(name string) bool { return name != "" && isDigit(name[0]) }):
		advice = "if the file has no header, set no_header and give positions in the columns setting"
	}
	return fmt.Errorf("%w: no column is a SKU, part number or barcode among %.300q; %s (inspect proposes settings)",
		ErrHeader, strings.Join(l.names, ", "), advice)
}

// markColumns notes the usual names, and lets the first of twins stand for both.
func markColumns(file []columns.Column, usual *[fieldCount][]int) {
	for f, found := range usual {
		for _, c := range found {
			file[c].Usual = cmp.Or(file[c].Usual, columns.Role(fields[f]))
		}
	}
	firstNamed := map[string]int{}
	for c := range file {
		name := strings.ToLower(file[c].Header)
		first, repeated := firstNamed[name]
		if !repeated || name == "" || slices.Contains(usual[iGTIN], c) {
			firstNamed[name] = c
			continue
		}
		file[c].Twin = true
		for i, cell := range file[first].Cells {
			if cell.Text == "" {
				file[first].Cells[i] = file[c].Cells[i]
			}
		}
	}
}

// settle returns the roles that need no recognising: those in the settings, and those of known formats.
func (l *layout) settle(m *mapping, usual *[fieldCount][]int, file []columns.Column, namedBySource bool) columns.Reading {
	settled := columns.Reading{Roles: map[columns.Role][]int{}, Warehouses: m.warehouses, Breaks: m.breaks}
	isField := func(name string) bool { return slices.Contains(fields[:], Field(name)) }
	allFields := namedBySource && !slices.ContainsFunc(l.names, func(name string) bool { return !isField(name) })
	for f, field := range fields {
		role := columns.Role(field)
		own := slices.Index(l.names, string(field))
		switch {
		case m.settled[f]:
			settled.Roles[role] = m.columns[f]
		case allFields && own >= 0:
			settled.Roles[role] = []int{own}
		case l.shopify != nil && (f == iSKU || f == iBrand || f == iTitle || f == iCost) && len(usual[f]) > 0:
			// A shop's "Cost per item" is what the shop paid.
			settled.Roles[role] = usual[f]
		}
	}
	for c := range file { // a column that the settings name is nobody's twin
		file[c].Twin = file[c].Twin && !slices.ContainsFunc(m.columns[:], func(given []int) bool { return slices.Contains(given, c) })
	}
	return settled
}

func (l *layout) setColumns(f int, found []int, cfg *Config) {
	l.columns[f], l.first[f] = found, -1
	header := ""
	if len(found) > 0 {
		l.first[f], header = found[0], l.names[found[0]]
	}
	if f == iCost || f == iList || f == iCore || f == iSale {
		l.setCurrency(f, header, cfg)
	}
}

func (l *layout) setCurrency(f int, header string, cfg *Config) {
	l.currency[f], l.isAssumed[f] = cmp.Or(cfg.Currency, defaultCurrency), cfg.Currency == ""
	if sign := signIn(header); sign != "" {
		l.currency[f], _ = currencyOf(sign, cfg.Currency)
		l.isAssumed[f] = isCrowns(sign) && l.currency[f] != cfg.Currency
	}
}

func (l *layout) findTwins(cfg *Config) {
	for f, c := range l.first {
		if c < 0 || f == iGTIN || l.names[c] == "" || position(cfg.Columns[fields[f]]) > 0 {
			continue
		}
		for other := c + 1; other < len(l.names); other++ {
			if strings.EqualFold(l.names[other], l.names[c]) && (f == iBrand || len(l.fieldsOf(other)) == 0) {
				l.twins = append(l.twins, twin{f, c, other})
			}
		}
	}
}

// fieldsOf returns what a column is read for.
func (l *layout) fieldsOf(column int) (found []Field) {
	for f, field := range fields {
		if slices.Contains(l.columns[f], column) {
			found = append(found, field)
		}
	}
	if slices.Contains(l.Warehouses, column) {
		found = append(found, FieldWarehouse)
	}
	if slices.ContainsFunc(l.Breaks, func(b columns.PriceBreak) bool { return b.Column == column || b.From == 0 && b.FromColumn == column }) {
		found = append(found, FieldBreak)
	}
	return found
}

func (l *layout) isRead(column int) bool {
	return len(l.fieldsOf(column)) > 0 || slices.ContainsFunc(l.twins, func(t twin) bool { return t.second == column })
}

// isExtra is true for the column of a relation or a second number too, which programs that pass columns through rely on.
func (l *layout) isExtra(column int) bool {
	return !l.isRead(column) || slices.ContainsFunc(l.columns[iReplacedBy:], func(found []int) bool { return slices.Contains(found, column) })
}

// grow takes in the keys that JSON or XML brings only after the first records. They go by their
// names alone, and cannot change what names the rows.
func (l *layout) grow(names []string, cfg *Config) {
	for _, name := range names[len(l.names):] {
		c := len(l.names)
		l.names = append(l.names, headerText(name))
		l.samples = append(l.samples, nil)
		reading := l.words.Recognise([]columns.Column{{Header: name}}, columns.Reading{})
		for f, field := range fields {
			isOpen := l.first[f] < 0 && !l.settled[f] && f != iSKU && f != iBreak && f != iWarehouse
			named := findColumn([]string{name}, cfg.Names[field]) == 0
			if isOpen && (named || len(reading.Roles[columns.Role(field)]) > 0) {
				l.setColumns(f, []int{c}, cfg)
			}
		}
		if cfg.KeepExtra && l.isExtra(c) {
			l.extra = append(l.extra, c)
		}
	}
}

// label names a column for people and for the settings.
func (l *layout) label(column int) string {
	if name := l.names[column]; name != "" && slices.Index(l.names, name) == column {
		return name
	}
	return fmt.Sprint("#", column+1)
}

func (l *layout) labels(found []int) (labels []string) {
	for _, c := range found {
		labels = append(labels, l.label(c))
	}
	return labels
}
