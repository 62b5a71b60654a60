package rules

import "strings"

// coloursDiffer reports whether each title names a colour that the other lacks.
func coloursDiffer(a, b string) bool {
	x, y := coloursIn(a), coloursIn(b)
	return x&^y != 0 && y&^x != 0
}

func coloursIn(title string) (set uint32) {
	for word := range strings.FieldsFuncSeq(strings.ToUpper(title), func(r rune) bool { return r < 'A' || r > 'Z' }) {
		if colour, ok := Colour(word); ok {
			set |= 1 << colour
		}
	}
	return set
}

var colours = map[string]int{
	"BLACK": 0, "WHITE": 1, "RED": 2, "GREEN": 3, "BLUE": 4, "YELLOW": 5, "ORANGE": 6, "PURPLE": 7, "VIOLET": 8, "PINK": 9, "BROWN": 10,
	"GRAY": 11, "GREY": 11, "SILVER": 12, "GOLD": 13, "NAVY": 14, "CYAN": 15, "MAGENTA": 16, "BEIGE": 17, "TAN": 18, "CHROME": 19,
}

// Colour numbers the colour that a word in capitals names.
func Colour(word string) (number int, ok bool) {
	number, ok = colours[word]
	return number, ok
}
