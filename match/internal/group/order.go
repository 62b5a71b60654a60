package group

// TrueFirst orders true before false.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Arrange puts the item that is at order[i] at i, moving each once. It uses up order, which must have every place.
func Arrange[T any](items []T, order []int) {
	for start := range order {
		if order[start] == start {
			continue
		}
		displaced, at := items[start], start
		for order[at] != start {
			from := order[at]
			items[at], order[at] = items[from], at
			at = from
		}
		items[at], order[at] = displaced, at
	}
}
