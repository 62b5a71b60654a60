package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/match/internal/group"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/normalize"
)

// looksTyped tells "Baja Designs" from "baja-designs", which comes from an address.
func looksTyped(name string) bool { return strings.ContainsFunc(name, unicode.IsUpper) }

// bestBrand picks the name that the others become aliases of.
func (ls *lines) bestBrand(brands ...*brand) *brand {
	return slices.MinFunc(brands, func(a, b *brand) int {
		return cmp.Or(
			group.TrueFirst(ls.book.aliasTargets[a.key], ls.book.aliasTargets[b.key]),
			group.TrueFirst(!normalize.IsUnnamedLine(a.key), !normalize.IsUnnamedLine(b.key)),
			group.TrueFirst(looksTyped(a.name), looksTyped(b.name)),
			cmp.Compare(b.rows, a.rows),
			cmp.Compare(a.key, b.key),
		)
	})
}

// nameOf returns a line's brand, or a placeholder made from its first code.
func (ls *lines) nameOf(l *line) string {
	if len(l.brands) > 0 {
		return ls.bestBrand(l.brands...).name
	}
	if ls.unnamed[l] == "" {
		// Two codes, since one can be of two lines.
		a, b := l.ranges[0], l.ranges[1]
		ls.unnamed[l] = normalize.UnnamedLine(fmt.Sprintf("%s at %s = %s at %s", a.ruleText(), a.seller.name, b.ruleText(), b.seller.name))
	}
	return ls.unnamed[l]
}

func (ls *lines) propose(l *link, rule normalize.Rule) {
	p := l.proposal()
	p.Rule = rule
	ls.book.add(p)
}

// codeRule takes off the range's code, wherever that is.
func codeRule(s *span, brand string) normalize.Rule {
	rule := normalize.Rule{Kind: normalize.Prefix, Text: s.ruleText(), Brand: brand, Supplier: s.seller.name}
	switch {
	case s.codeAt == afterNumber:
		rule.Kind = rulekind.Suffix
	case s.codeAt == inSKU, s.isCodedSKU():
		rule.Kind = rulekind.SKUCode
	}
	return rule
}

// proposeBrand gives a brand to a range that states none. A start that no seller is known to leave
// out may be the maker's own series, so it only tells the brand, and stays on the number.
func (ls *lines) proposeBrand(l *link, s *span, brand string) {
	rule := codeRule(s, brand)
	switch {
	case !s.isBare() && (s.shown || !l.agreesAsWritten()):
	case s.isAside && !s.isBare():
		return
	case !s.isBare() && s.seller.skuIsNumber():
		rule.Kind = rulekind.SKUCode
	case s.seller.hasCodes || l.titlesNameBrand || normalize.IsUnnamedLine(normalize.Brand(brand)):
		return
	default:
		rule.Kind, rule.Text = rulekind.BrandIn, rowplace.InNumber.String()
	}
	ls.propose(l, rule)
}

func aliasRule(from, to *brand) normalize.Rule {
	return normalize.Rule{Kind: normalize.Alias, Text: from.name, Brand: to.name}
}

func (ls *lines) proposeSure(links []*link) {
	for _, key := range slices.Sorted(maps.Keys(ls.brands)) {
		b := ls.brands[key]
		if best := ls.bestBrand(b.line.current().brands...); best != b {
			ls.propose(b.joinedBy, aliasRule(b, best))
		}
	}
	for _, s := range ls.order {
		for _, m := range ls.members[s] {
			ls.proposeBrand(m.link, s, ls.nameOf(m.line.current()))
		}
	}
	for _, l := range links {
		if l.doubt == "" && l.prefixed != nil {
			ls.proposeStatedCodes(l)
			for _, s := range l.prefixed {
				ls.prefixed[s] = true
			}
		}
	}
	for _, l := range links {
		if l.doubt == "" {
			ls.proposeStatedCodes(l)
		}
	}
}

// proposeStatedCodes takes codes off the ranges of a link that state their brand.
func (ls *lines) proposeStatedCodes(l *link) {
	if l.prefixed != nil {
		ls.propose(l, codeRule(l.a, ""))
		return
	}
	for _, s := range []*span{l.a, l.b} {
		if s.brand != "" && s.code != "" && !ls.prefixed[s] && (s.shown || !l.agreesAsWritten()) {
			ls.propose(l, codeRule(s, ls.brands[s.brand].name))
		}
	}
}

// proposeDoubtful proposes what it would take, beside the sure rules, to join a link's ranges.
func (ls *lines) proposeDoubtful(l *link) {
	a, b := l.a, l.b
	if len(ls.linesOf(a)) > len(ls.linesOf(b)) || a.brand != "" {
		a, b = b, a
	}
	if a.brand == "" && len(ls.linesOf(a)) > 0 && !ls.areJoined(l) && !isFairShare(len(l.hits), a, b) {
		return // its code is explained, and a few more hits are what chance gives now and then
	}
	ls.proposeStatedCodes(l)
	switch {
	case ls.areJoined(l):
	case a.brand != "":
		x, y := ls.bestBrand(ls.linesOf(a)[0].brands...), ls.bestBrand(ls.linesOf(b)[0].brands...)
		if ls.bestBrand(x, y) == x {
			x, y = y, x
		}
		if !ls.aliased[x] && !ls.book.aliasTargets[x.key] {
			ls.aliased[x] = true
			ls.propose(l, aliasRule(x, y))
		}
	case len(ls.linesOf(b)) > 0:
		ls.proposeBrand(l, a, ls.nameOf(ls.linesOf(b)[0]))
	default:
		name := ls.nameOf(&line{ranges: []*span{a, b}})
		ls.proposeBrand(l, a, name)
		ls.proposeBrand(l, b, name)
	}
}
