package columns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// learnHabits finds how the table writes its values.
func (p *planner) learnHabits(sample Sample) {
	p.learnDecimalMark(sample)
	p.IsAmerican = p.isAmerican(sample)
	p.learnUnits()
	p.learnTerms()
	p.readTitles(sample)
	p.findLastDay(sample)
}

// PriceColumns returns the columns that are read as money, the cost first.
func (p *Plan) PriceColumns() []int {
	all := slices.Clone(p.Fields[Cost])
	for _, b := range p.Breaks {
		all = append(all, b.Column)
	}
	return slices.Concat(all, p.Fields[List], p.Fields[Core], p.Fields[Sale])
}

func (p *planner) learnDecimalMark(sample Sample) {
	p.Marks = cells.Marks{Declared: p.settings.DecimalMark}
	prices := p.PriceColumns()
	for i := range sample.Data {
		for _, c := range prices {
			if rec := &sample.Data[i]; rec.Err == nil && p.settings.fits(rec, sample.header) && rec.Number(c) == "" {
				_, _ = p.Marks.Price(rec.Cell(c)) // only for the mark that it shows
			}
		}
	}
}

// isAmerican looks for any sign of another country: its numbers, its language, its taxes.
func (p *planner) isAmerican(sample Sample) bool {
	if p.Marks.Decimal() == ',' || sample.headerRecord.Delimiter == ';' {
		return false
	}
	foreign := 0
	for i, h := range p.settings.Words.american.readAll(sample.header) {
		known := p.columns[i].header
		isForeignWord := func(word string) bool { return len(word) > 2 && !slices.Contains(known.unknown, word) }
		hasAccents := strings.ContainsFunc(h.text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
		sign := cells.SignIn(h.text)
		if slices.ContainsFunc(h.words, p.isForeignTax) {
			return false
		}
		switch hasForeignWord := slices.ContainsFunc(h.unknown, isForeignWord); {
		case hasForeignWord && known.has(money|tax), sign != "" && !slices.Contains(cells.Currencies(sign), "USD"):
			return false
		case hasForeignWord || hasAccents:
			foreign++
		}
	}
	return 4*foreign < len(sample.header)
}

func (p *planner) isForeignTax(word string) bool {
	words := p.settings.Words
	return words.lookup(word).has(tax) && !words.american.lookup(word).has(tax)
}

// learnTerms notes what each header says of its values.
func (p *planner) learnTerms() {
	for _, i := range p.PriceColumns() {
		c, t := p.columns[i], &p.Columns[i].Terms
		t.Sign, t.UsualSign = cells.SignIn(c.text), c.usualSign()
		t.InCents, t.Per, t.Tax = c.has(cents), c.per(p.Units), c.tax()
	}
	for i, c := range p.columns {
		t := &p.Columns[i].Terms
		t.InPacks = c.has(pack | carton)
		t.InPieces = c.has(each) && !t.InPacks
		t.IsEnd = c.has(until)
		t.IsOnHand = !c.has(available)
		t.IsFlag = c.has(counts) && c.isFlag()
		t.TellsStock = c.has(soldOut) && !c.has(incoming|offSale)
		t.IsRemark = t.IsRemark || isStatus(c.words) && !c.has(counts) && !p.given[Availability] && i != p.First(Stock)
	}
}

func (h header) tax() Tax {
	switch {
	case h.has(gross) && !h.has(net):
		return Gross
	case h.has(net):
		return Net
	}
	return TaxUnstated
}

// readTitles takes the currency and the tax from a line such as "All prices in EUR, including VAT".
func (p *planner) readTitles(sample Sample) {
	var signs []string
	var taxes []Tax
	for i := range sample.Titles {
		for _, cell := range sample.Titles[i].Cells {
			h := p.settings.Words.readWords(cell[:min(len(cell), maxHeader)], nil)
			isRate := strings.Contains(cell, "=") || slices.ContainsFunc(h.words, func(word string) bool { return word == "rate" || word == "курс" })
			if !isRate && !h.has(minimum|order) && (h.has(price|currency) || cells.IsCurrency(cell)) {
				signs = append(signs, slices.DeleteFunc(strings.FieldsFunc(cell, isNoPartOfSign), isNoCurrency)...)
			}
			if h.has(tax) && h.has(with|without) {
				h.settleTax()
				taxes = append(taxes, h.tax())
			}
		}
	}
	if signs = slices.Compact(signs); len(signs) == 1 {
		p.Sign = signs[0]
	}
	if taxes = slices.Compact(taxes); len(taxes) == 1 {
		for _, i := range p.PriceColumns() {
			p.Columns[i].Tax = cmp.Or(p.Columns[i].Tax, taxes[0])
		}
	}
}

var dateInText = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d\d(\d\d)?|\d\d? \pL+ \d{4}|\pL+ \d\d?, \d{4}`)

// findLastDay reads a title such as "Prices valid from 1.1.2026 to 30.6.2026".
func (p *planner) findLastDay(sample Sample) {
	for i := range sample.Titles {
		line := strings.Join(sample.Titles[i].Cells, " ")
		line = line[:min(len(line), maxHeader)]
		for _, at := range dateInText.FindAllStringIndex(line, -1) {
			before := p.settings.Words.readWords(line[:at[0]], nil)
			if len(before.words) == 0 || before.has(sale|order|other) {
				continue
			}
			lastWord := before.words[len(before.words)-1]
			saysEnd := before.has(valid) && p.settings.Words.lookup(lastWord).has(until) || strings.HasPrefix(lastWord, "expir")
			if day, ok := cells.Date(line[at[0]:at[1]], p.IsAmerican); ok && saysEnd {
				p.LastDay = day
			}
		}
	}
}

func isNoPartOfSign(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) }

func isNoCurrency(word string) bool { return !cells.IsCurrencyWord(word) }
