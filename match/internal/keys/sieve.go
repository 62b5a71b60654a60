package keys

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// A Sieve tells cheaply whether a row may have one of some keys. It may say yes wrongly, but never no.
// The zero value wants none.
type Sieve struct {
	numbers, starts, skus, words, barcodes set
}

type set map[string]bool

func (s *set) add(text string) {
	if *s == nil {
		*s = set{}
	}
	(*s)[text] = true
}

// Want adds keys. Where a product must have them all, it is enough to want the longest.
func (s *Sieve) Want(keys []string, all bool) {
	if all && len(keys) > 0 {
		keys = []string{slices.MaxFunc(keys, func(a, b string) int { return len(a) - len(b) })}
	}
	for _, key := range keys {
		kind, text, _ := strings.Cut(key, ":")
		switch kind + ":" {
		case skuKind:
			s.skus.add(text)
		case wordKind:
			s.words.add(text)
		case startKind:
			s.starts.add(text)
		case BarcodeKind:
			s.barcodes.add(text)
		default:
			if IsNumber(key) {
				text = kind
			}
			s.numbers.add(text)
			s.numbers.add(text[:max(len(text)-1, 0)]) // its last letter may be a marker
		}
	}
}

// HasNumber reports whether a number, or its start, may be wanted.
func (s *Sieve) HasNumber(scope normalize.Scope, number string) bool {
	var room [64]byte
	form, marker := scope.AppendForm(room[:0], number, normalize.IgnoreMarks)
	if len(form) > 0 && s.numbers[string(form)] {
		return true
	}
	if marker.Letter != 0 {
		form = append(form, marker.Letter)
	}
	return s.hasStartOf(form)
}

// HasWritten reports whether the key that [Written] gives, or its start, may be wanted.
func (s *Sieve) HasWritten(number string) bool {
	var room [64]byte
	written := AppendLettersAndDigits(room[:0], number)
	return s.numbers[string(written)] || s.hasStartOf(written)
}

func (s *Sieve) hasStartOf(form []byte) bool {
	for _, length := range startLengths {
		if len(s.starts) > 0 && len(form) > length && s.starts[strings.ToValidUTF8(string(form[:length]), "")] {
			return true
		}
	}
	return false
}

// HasSKU reports whether a SKU is wanted.
func (s *Sieve) HasSKU(sku string) bool {
	var room [64]byte
	return len(s.skus) > 0 && s.skus[string(AppendLettersAndDigits(room[:0], sku))]
}

// HasWord reports whether a text has a wanted word.
func (s *Sieve) HasWord(text string) bool {
	if len(s.words) == 0 {
		return false
	}
	var room [64]byte
	isWanted := false
	EachWordKey(room[:0], text, func(key []byte) { isWanted = isWanted || s.words[string(key[len(wordKind):])] })
	return isWanted
}

// WantsBarcodes reports whether HasBarcode is worth asking.
func (s *Sieve) WantsBarcodes() bool { return len(s.barcodes) > 0 }

// HasBarcode reports whether one of some codes is wanted.
func (s *Sieve) HasBarcode(codes []gtin.GTIN) bool {
	return slices.ContainsFunc(codes, func(code gtin.GTIN) bool {
		var room [16]byte
		text, _ := code.AppendText(room[:0])
		return s.barcodes[string(text)]
	})
}
