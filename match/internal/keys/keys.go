// Package keys spells the keys of a match.Index. A number's key has no small letters, and each
// other kind starts with its name.
package keys

import (
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/normalize"
)

// Version must rise with any change to a key.
const Version = 3

// The starts of the kinds of key.
const (
	BarcodeKind = "gtin:"
	BrandKind   = "brand:"
	skuKind     = "sku:"
	wordKind    = "word:"
	startKind   = "start:"
)

// IsNumber reports whether a key is that of a product's own number.
func IsNumber[T string | []byte](key T) bool { return len(key) > 0 && (key[0] < 'a' || key[0] > 'z') }

// Brand takes a brand's key from package normalize.
func Brand(brand string) string { return BrandKind + brand }

// SKU ignores case and punctuation.
func SKU(sku string) string { return string(AppendSKU(nil, sku)) }

// AppendSKU appends what SKU returns.
func AppendSKU(dst []byte, sku string) []byte {
	return AppendLettersAndDigits(append(dst, skuKind...), sku)
}

// AppendBarcode appends a barcode's key.
func AppendBarcode(dst []byte, code gtin.GTIN) []byte {
	dst, _ = code.AppendText(append(dst, BarcodeKind...))
	return dst
}

// AppendLettersAndDigits appends those of a text, in capitals.
func AppendLettersAndDigits(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z' || '0' <= r && r <= '9':
			dst = append(dst, byte(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			dst = append(dst, string(unicode.ToUpper(r))...)
		}
	}
	return dst
}

// Form is a number as a relation or the start of a number is compared.
func Form(n *normalize.Normalizer, number string) string {
	form, marker := n.For("", "").AppendForm(nil, number, normalize.IgnoreMarks)
	if marker.Letter != 0 {
		form = append(form, marker.Letter)
	}
	return string(form)
}

// Written is the key of a number with all its letters and digits, or "" if it has none.
func Written(number string) string {
	if written := AppendLettersAndDigits(nil, number); IsNumber(written) {
		return string(written)
	}
	return ""
}

// Relation is the key of the products that name a number in one way.
func Relation(n *normalize.Normalizer, kind feed.Field, number string) string {
	return string(kind) + ":" + Form(n, number)
}

// startLengths are those that have keys. A longer start is looked up by the longest, and then checked.
var startLengths = [...]int{3, 5, longestStart}

const longestStart = 7

// AppendStarts appends the keys of a number's starts. It passes over other keys.
func AppendStarts(dst []string, key string) []string {
	number, _, _ := strings.Cut(key, ":")
	for _, length := range startLengths {
		if IsNumber(key) && len(number) > length {
			dst = append(dst, startKey(number[:length]))
		}
	}
	return dst
}

func startKey(start string) string { return startKind + strings.ToValidUTF8(start, "") }

// Start returns the key under which the numbers with a start are found.
func Start(form string) (key string, ok bool) {
	for _, length := range startLengths {
		if len(form) >= length {
			key, ok = startKey(form[:length]), true
		}
	}
	return key, ok
}
