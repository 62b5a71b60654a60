package learn

import (
	"fmt"
	"strings"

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
	brands := 0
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
	letters := len(appendPlain(nil, label))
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

// commonStart returns the longest text that starts at least a share of the texts.
func commonStart(texts []string, share float64) string {
	need := share * float64(len(texts))
	start := ""
	for {
		counts, best := map[rune]int{}, rune(0)
		for _, text := range texts {
			rest, ok := strings.CutPrefix(text, start)
			for _, next := range rest {
				if ok {
					counts[next]++
				}
				if counts[next] > counts[best] {
					best = next
				}
				break
			}
		}
		if float64(counts[best]) < need || counts[best] == 0 {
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

func (m *market) proposeLabels(book *ruleBook) {
	for _, s := range m.sellers {
		if s.label == "" {
			continue
		}
		p := Proposal{Rule: normalize.Rule{Kind: normalize.Prefix, Text: strings.TrimSpace(s.label), Supplier: s.name}}
		for _, shelf := range s.shelves {
			for _, r := range shelf.rows {
				if strings.HasPrefix(r.mpn, s.label) {
					p.support(r.mpn)
				}
			}
		}
		p.Evidence = fmt.Sprintf("%d of the %d numbers at %s start with %q", p.Support, s.rows, s.name, p.Text)
		book.add(p)
	}
}

func (p *Proposal) support(example string) {
	p.Support++
	if len(p.Examples) < maxExamples {
		p.Examples = append(p.Examples, example)
	}
}
