package keys

import (
	"bytes"

	"github.com/partmatch/partmatch/match/internal/ids"
)

// A key's code is the number under which a store files it. It has 63 bits, of which the first two give its class.
// A number's code starts with its first characters, so that the numbers with one start lie side by side.
const (
	classShift = 61
	rareClass  = 1 << classShift
	// CommonClass is the first code of the keys that very many products share.
	CommonClass = 2 << classShift

	hashShift     = 64 - classShift
	characterBits = 6
)

// CodeOfHash returns the code of a rare key that is a hash already.
func CodeOfHash(hash uint64) uint64 { return rareClass | hash>>hashShift }

// CodeOfSupplier is that of all the products with an offer from one supplier.
func CodeOfSupplier(name string) uint64 { return CommonClass | ids.Supplier(name)>>hashShift }

// Codes returns the range of codes under which a key is found. That is a single one, but for the start of a number.
func Codes(key []byte) (low, high uint64) {
	const seed = 5
	if start, isStart := bytes.CutPrefix(key, []byte(startKind)); isStart {
		return numbersFrom(start)
	}
	hash := ids.Hash(key, seed)
	switch {
	case IsNumber(key):
		first, _ := numbersFrom(key)
		const hashBits = classShift - longestStart*characterBits
		low = first | hash>>(64-hashBits)
	case bytes.HasPrefix(key, []byte(wordKind)), bytes.HasPrefix(key, []byte(BrandKind)):
		low = CommonClass | hash>>hashShift
	default:
		low = CodeOfHash(hash)
	}
	return low, low
}

func numbersFrom(start []byte) (low, high uint64) {
	shift := classShift
	for _, c := range start[:min(len(start), longestStart)] {
		shift -= characterBits
		low |= rankOf(c) << shift
	}
	return low, low | (1<<shift - 1)
}

// rankOf tells digits and capitals apart. Other bytes share what is left.
func rankOf(c byte) uint64 {
	const firstDigit, firstLetter, firstOther = 1, 11, 37
	switch {
	case '0' <= c && c <= '9':
		return firstDigit + uint64(c-'0')
	case 'A' <= c && c <= 'Z':
		return firstLetter + uint64(c-'A')
	}
	return firstOther + uint64(c)%(1<<characterBits-firstOther)
}
