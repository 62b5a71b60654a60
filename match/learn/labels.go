package learn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/partmatch/partmatch/normalize"
)

const (
	minLabelRows = 3
	// labelShare leaves room for a few rows that were typed by hand.
	labelShare = 0.95
	// minLabelWord is longer than the letters that start a maker's series, as in "HU 719".
	minLabelWord = 4
	// minLabelBrands is how many makers would not all start their numbers alike.
	minLabelBrands = 4
)

// findLabel returns the text, such as "MODEL #", that starts all a seller's numbers and is no part
// of any. Where all have one brand and the text looks like a code, it is left to be learned as one.
func (s *seller) findLabel() string {
	var numbers []string
	brands := len(s.brandsInTitles)
	for _, shelf := range s.shelves {
		if shelf.lead != "" || shelf.settled {
			continue
		}
		if shelf.brand != "" {
			brands++
		}
		for i := 0; i < len(shelf.rows); i += len(shelf.rows)/sampleRows + 1 {
			numbers = append(numbers, shelf.rows[i].number)
		}
	}
	if len(numbers) < minLabelRows {
		return ""
	}
	start := commonStart(numbers, labelShare)
	label := start[:strings.LastIndexAny(start, "#:. -_/")+1]
	if brands >= minLabelBrands && label == "" {
		label = strings.TrimRight(start, "0123456789")
	}
	letters := len(plain(label))
	switch {
	case letters == 0:
		return ""
	case brands >= minLabelBrands:
		return label
	}
	if end := strings.LastIndexAny(label, "#:"); end > 0 {
		return label[:end+1]
	}
	word, _, spaced := strings.Cut(label, " ")
	if spaced && !strings.ContainsAny(word, "0123456789") && len(word) >= minLabelWord {
		return word + " "
	}
	return ""
}

// findTail returns the letters that end all a seller's numbers. One maker's numbers may all end alike,
// so the seller must have several brands or state none.
func (s *seller) findTail() string {
	counts := map[string]int{}
	rows, brands := 0, 0
	for _, shelf := range s.shelves {
		if shelf.brand != "" {
			brands++
		}
		for i := 0; i < len(shelf.rows); i += len(shelf.rows)/sampleRows + 1 {
			number := shelf.rows[i].number
			word := number[len(strings.TrimRightFunc(number, unicode.IsLetter)):]
			for length := minCode; length <= min(len(word), maxLetterCode); length++ {
				counts[strings.ToUpper(word[len(word)-length:])]++
			}
			rows++
		}
	}
	tail := ""
	for ending, count := range counts {
		if float64(count) >= labelShare*float64(rows) && len(ending) > len(tail) && utf8.ValidString(ending) {
			tail = ending
		}
	}
	if rows < minLabelRows || brands == 1 || (normalize.Scope{}).SaysReman(tail) {
		return ""
	}
	return tail
}

func cutTail(number, tail string) string {
	end := len(number) - len(tail)
	if end <= 0 || !strings.EqualFold(number[end:], tail) {
		return number
	}
	return strings.TrimRightFunc(number[:end], func(r rune) bool { return !isLetterOrDigit(r) })
}

// commonStart returns the longest text that starts at least a share of the texts.
func commonStart(texts []string, share float64) string {
	need := share * float64(len(texts))
	start := ""
	for {
		counts, best := map[rune]int{}, rune(0)
		for i, text := range texts {
			rest, ok := strings.CutPrefix(text, start)
			next, _ := utf8.DecodeRuneInString(rest)
			if ok && rest != "" {
				counts[next]++
			}
			if counts[next] > counts[best] {
				best = next
			}
			if left := len(texts) - 1 - i; float64(counts[best]+left) < need { // as is soon plain of most sellers
				return start
			}
		}
		if counts[best] == 0 {
			return start
		}
		start += string(best)
	}
}

func cutLabel(number, label string) string {
	rest, ok := strings.CutPrefix(number, label)
	if !ok {
		return number
	}
	return strings.TrimLeftFunc(rest, func(r rune) bool { return !isLetterOrDigit(r) })
}
