package learn

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// chance estimates how often numbers like these would land on a brand by accident: it moves each
// a little way along its series, and sees how many still land. The distances are odd and round,
// up and down, since series step by one or by ten and may start together; the worst one counts.
func chance(numbers []string, lands func(string) bool) float64 {
	const sample = 400
	worst, step := 0.0, len(numbers)/sample+1
	for _, by := range []int{19, -19, 60, -60, 100, -100} {
		landed, tried := 0, 0
		for i := 0; i < len(numbers); i += step {
			if tried++; lands(moved(numbers[i], by)) {
				landed++
			}
		}
		worst = max(worst, float64(landed)/float64(tried))
	}
	return max(worst, 1/float64(6*len(numbers)+2)) // never seen is not impossible
}

// moved adds to the last run of digits in a number.
func moved(number string, by int) string {
	end := strings.LastIndexAny(number, "0123456789") + 1
	start := max(len(strings.TrimRight(number[:end], "0123456789")), end-9)
	n, err := strconv.Atoi(number[start:end])
	if err != nil || n+by < 0 {
		return ""
	}
	return fmt.Sprintf("%s%0*d%s", number[:start], end-start, n+by, number[end:])
}

// beatsChance reports whether so many hits in so many tries would happen by chance less than once
// in a thousand, by the Chernoff bound. Where nearly any number lands, landing shows nothing.
func beatsChance(hits, tries int, chance float64) bool {
	rate := float64(hits) / float64(tries)
	if rate <= chance || chance > 0.95 {
		return false
	}
	divergence := rate * math.Log(rate/chance)
	if rate < 1 {
		divergence += (1 - rate) * math.Log((1-rate)/(1-chance))
	}
	return float64(tries)*divergence > math.Log(1000)
}
