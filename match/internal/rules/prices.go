package rules

// Offers of one part seldom differ fourfold in unit cost. Where they do, one may be a fitting sold
// under the part's number, or a case priced as a unit. They stay merged, but a person is asked.

const wildRatio = 4

// PriceGap takes one currency's unit costs, lowest first, and finds the widest gap that is wild.
// cheap counts the costs below it, and is 0 if there is none.
func PriceGap(costs []float64) (cheap int) {
	widest := float64(wildRatio)
	for i := 1; i < len(costs); i++ {
		if ratio := costs[i] / costs[i-1]; ratio >= widest {
			widest, cheap = ratio, i
		}
	}
	return cheap
}
