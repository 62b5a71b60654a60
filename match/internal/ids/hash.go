package ids

import "strings"

// Hash is a fixed hash. Product ids, pair ids and link keys are made from it, so it must never change.
func Hash[T string | []byte](s T, seed uint64) uint64 {
	h := Mix(seed + uint64(len(s)))
	for ; len(s) >= 8; s = s[8:] {
		h = Mix(h ^ (uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56))
	}
	var tail uint64
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return Mix(h ^ tail)
}

// Mix scatters bits, one to one. It is part of Hash, and must never change either.
func Mix(h uint64) uint64 {
	h = (h ^ h>>32 + 1) * 0x9e3779b97f4a7c15
	h = (h ^ h>>29) * 0xbf58476d1ce4e5b9
	return h ^ h>>32
}

// Offer returns the hash that stands for an offer.
func Offer(supplier, sku string) uint64 { return Hash(sku, Supplier(supplier)) }

// Supplier returns the seed for the hashes of a supplier's SKUs.
func Supplier(name string) uint64 { return Hash(name, 0) }

// An id is written in base 32, after a letter so that no spreadsheet takes it for a number.
const (
	digits    = "0123456789abcdefghjkmnpqrstvwxyz"
	digitBits = 5
	length    = 13

	productLetter = "P"
	pairLetter    = "R"
)

func appendDigits(dst []byte, id uint64) []byte {
	dst = append(dst, make([]byte, length)...)
	text := dst[len(dst)-length:]
	for i := length - 1; i >= 0; i-- {
		text[i] = digits[id%uint64(len(digits))]
		id >>= digitBits
	}
	return dst
}

func parseDigits(text string) (id uint64, ok bool) {
	for i := range len(text) {
		digit := strings.IndexByte(digits, text[i])
		overflows := id>>(64-digitBits) != 0
		if digit < 0 || overflows {
			return 0, false
		}
		id = id<<digitBits | uint64(digit)
	}
	return id, len(text) == length
}

// Product writes a product's id.
func Product(id uint64) string { return string(AppendProduct(make([]byte, 0, 1+length), id)) }

// AppendProduct appends what Product returns.
func AppendProduct(dst []byte, id uint64) []byte {
	return appendDigits(append(dst, productLetter...), id)
}

// ParseProduct reads what Product wrote.
func ParseProduct(text string) (id uint64, ok bool) {
	rest, hasLetter := strings.CutPrefix(text, productLetter)
	id, ok = parseDigits(rest)
	return id, ok && hasLetter
}

// Pair writes the id of two offers, in either order.
func Pair(a, b uint64) string {
	text := appendDigits([]byte(pairLetter), min(a, b))
	return string(appendDigits(text, max(a, b)))
}

// ParsePair reads what Pair wrote, in any case.
func ParsePair(text string) (offers [2]uint64, ok bool) {
	text = strings.ToLower(text)
	if len(text) != 1+2*length {
		return offers, false
	}
	a, okA := parseDigits(text[1 : 1+length])
	b, okB := parseDigits(text[1+length:])
	return [2]uint64{a, b}, okA && okB
}
