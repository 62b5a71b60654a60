package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/foundby"
	"github.com/partmatch/partmatch/match/internal/keys"
)

// These readings find products that a query does not name, but that a person may be looking for.

func (a *asker) looseReadings() []reading {
	words := reading{reason: foundby.Words, keys: keys.AppendWords(nil, a.line.Query), all: true}
	return slices.Concat(a.layoutReadings(), a.relationReadings(), a.startReadings(), []reading{words})
}

func (a *asker) layoutReadings() (readings []reading) {
	latin := &asker{a.n, feed.OrderLine{Query: onLatinLayout(a.line.Query)}}
	if latin.line.Query == a.line.Query {
		return nil
	}
	for _, r := range slices.Concat(latin.fields()...) {
		judge := r.judge
		r.judge = func(p *match.Product, e match.Entry) verdict {
			if judge(p, e).reason.IsExact() {
				return verdict{reason: foundby.OtherLayout}
			}
			return verdict{}
		}
		readings = append(readings, r)
	}
	return readings
}

// onLatinLayout returns what the same keys give on a US keyboard.
func onLatinLayout(text string) string {
	cyrillic, latin := []rune("йцукенгшщзхъфывапролджэячсмитьбюіїє"), []rune(`qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'`)
	return strings.Map(func(r rune) rune {
		if at := slices.Index(cyrillic, unicode.ToLower(r)); at >= 0 {
			return latin[at]
		}
		return r
	}, text)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func (a *asker) relationReadings() (readings []reading) {
	splits := a.splits()
	for _, relation := range []struct {
		kind   feed.Field
		reason Reason
	}{{feed.FieldReplaces, foundby.ReplacesIt}, {feed.FieldReplacedBy, foundby.ReplacedByIt}, {feed.FieldOE, foundby.OENumber}, {feed.FieldEquivalent, foundby.Equivalent}} {
		r := reading{reason: relation.reason}
		for _, s := range splits {
			if hasDigit(s.Number) && !hasDigit(s.Brand) {
				r.keys = append(r.keys, keys.Relation(a.n, relation.kind, s.Number))
			}
		}
		readings = append(readings, r)
	}
	return readings
}

// startReadings look for a start as it is written too, since a key has no zeros to match those of RMCF0.
func (a *asker) startReadings() (readings []reading) {
	for _, s := range a.splits() {
		for _, start := range slices.Compact([]string{keys.Written(s.Number), keys.Form(a.n, s.Number)}) {
			key, ok := keys.Start(start)
			if !ok {
				continue
			}
			readings = append(readings, reading{reason: foundby.Start, keys: []string{key}, accepts: func(e match.Entry) bool {
				return mayHaveBrand(a.n, s, e) && slices.ContainsFunc(e.Keys, func(key string) bool { return strings.HasPrefix(key, start) })
			}})
		}
	}
	return readings
}

func (a *asker) slipReadings() (readings []reading) {
	const shortest, longest, mostSplits = 4, 30, 5
	for _, s := range a.splits() {
		if form := keys.Form(a.n, s.Number); len(form) >= shortest && len(form) <= longest && hasDigit(form) && len(readings) < mostSplits {
			accepts := func(e match.Entry) bool { return mayHaveBrand(a.n, s, e) }
			readings = append(readings, reading{reason: foundby.Near, keys: oneSlipFrom(form), accepts: accepts})
		}
	}
	return readings
}

// oneSlipFrom returns the numbers with one character more, less or different, or two swapped.
func oneSlipFrom(number string) (near []string) {
	chars := []rune(number)
	for i := range len(chars) + 1 {
		head, tail := string(chars[:i]), chars[i:]
		for _, c := range "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
			near = append(near, head+string(c)+string(tail))
			if len(tail) > 0 {
				near = append(near, head+string(c)+string(tail[1:]))
			}
		}
		if len(tail) > 0 {
			near = append(near, head+string(tail[1:]))
		}
		if len(tail) > 1 {
			near = append(near, head+string(tail[1])+string(tail[0])+string(tail[2:]))
		}
	}
	return near
}
