package rules

// A short number recurs by chance under other brands, and in titles that mean something else.

// What Distinctiveness a number needs to link.
const (
	distinctiveInCell      = 4  // as a whole SKU or second number, where a brand vouches for it
	distinctiveInBrand     = 5  // as a word of a title, likewise
	distinctiveAlone       = 7  // where no brand does
	distinctiveAcrossNames = 10 // under two names that are only akin
)

const lettersCountedTwice = 2

// Distinctiveness is a number's length, with up to two letters counted twice. With no digit it is 0.
func Distinctiveness[T text](number T) int {
	letters := 0
	for i := range len(number) {
		if !isDigit(number[i]) {
			letters++
		}
	}
	if letters == len(number) {
		return 0
	}
	return len(number) + min(letters, lettersCountedTwice)
}
