package normalize

import "strings"

// NamesAnotherPart reports whether a SKU that had one number and now has another has come to name
// another part. Something added to the number, such as a supplier's code, does not make one, and
// nothing is known where either is blank. Give it numbers that are normalized alike, such as two [Key.String].
func NamesAnotherPart(before, now string) bool {
	const shortestStem = 4
	shorter, longer := before, now
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	shareStem := shorter == longer || len(shorter) >= shortestStem && strings.Contains(longer, shorter)
	return shorter != "" && !shareStem
}
