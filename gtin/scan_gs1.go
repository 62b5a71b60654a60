package gtin

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// The application identifiers that speak of the part, from section 3 of the GS1 General Specifications.
const (
	aiGTIN          = "01"
	aiContent       = "02" // the GTIN of what a shipping unit holds
	aiMakersNumber  = "240"
	aiVariableCount = "30"
	aiContentCount  = "37"
)

var knownIDs = []string{aiGTIN, aiContent, aiMakersNumber, aiVariableCount, aiContentCount}

// elements has the value of each application identifier.
type elements map[string]string

func (e elements) scan() (s Scan, err error) {
	const lengthOfGTIN = 14
	digits, hasBarcode := e[aiGTIN]
	s.Count = countIn(e[aiVariableCount])
	if !hasBarcode {
		digits, hasBarcode = e[aiContent]
		s.Count = countIn(e[aiContentCount])
	}
	if hasBarcode && len(digits) != lengthOfGTIN {
		return Scan{}, ErrLength
	}
	if hasBarcode {
		if s.GTIN, err = Parse(digits); err != nil {
			return Scan{}, err
		}
	}
	s.MPN = e[aiMakersNumber]
	return s.orNoPart()
}

var (
	// bracketedID is how an element string starts for people to read. Other identifiers first are more likely a count.
	bracketedID  = regexp.MustCompile(`^\((0[012]|240)\)|^\(\d{2,4}\)\S+ ?\(0[12]\)`)
	anyBracketed = regexp.MustCompile(`\((\d{2,4})\)`)
)

func parseElementString(data string) (Scan, error) {
	if strings.HasPrefix(data, "(") {
		return bracketedElements(data).scan()
	}
	found, err := rawElements(data)
	if err != nil {
		return Scan{}, err
	}
	return found.scan()
}

func bracketedElements(data string) elements {
	found := elements{}
	values := anyBracketed.Split(data, -1)[1:]
	for i, id := range anyBracketed.FindAllStringSubmatch(data, -1) {
		value := strings.Trim(values[i], " "+groupSeparator)
		if id[1] != aiMakersNumber { // digits are printed in groups
			value = strings.ReplaceAll(value, " ", "")
		}
		found[id[1]] = value
	}
	return found
}

// rawElements needs no list of all identifiers: an element has a predefined length, or else runs to the next separator.
func rawElements(data string) (elements, error) {
	const shortestElement = 3
	found := elements{}
	for group := range strings.SplitSeq(data, groupSeparator) {
		for group != "" {
			if len(group) < shortestElement || strings.Trim(group[:2], "0123456789") != "" {
				return nil, ErrNotDigits
			}
			length, isPredefined := predefinedLength(group[:2])
			if !isPredefined {
				length = len(group)
			} else if len(group) < length {
				return nil, ErrLength
			}
			for _, id := range knownIDs {
				if value, isIt := strings.CutPrefix(group[:length], id); isIt {
					found[id] = value
				}
			}
			group = group[length:]
		}
	}
	return found, nil
}

// predefinedLength is that of an element with its identifier, by its first two digits.
// GS1 has fixed this table, and adds nothing to it.
func predefinedLength(start string) (length int, isPredefined bool) {
	switch {
	case start == "00":
		return 20, true
	case start <= "03", start == "41":
		return 16, true
	case start == "04":
		return 18, true
	case "11" <= start && start <= "19":
		return 8, true
	case start == "20":
		return 4, true
	case "31" <= start && start <= "36":
		return 10, true
	}
	return 0, false
}

var webAddress = regexp.MustCompile(`(?i)^https?://`)

// parseDigitalLink reads the path from its end, in pairs of identifier and value, since any path may stand before them.
// It takes the shorter barcodes and the word gtin of the first versions too, as labels with those are still about.
func parseDigitalLink(address string) (Scan, error) {
	link, err := url.Parse(address)
	if err != nil {
		return Scan{}, ErrNotScan
	}
	path := strings.Split(strings.Trim(link.EscapedPath(), "/"), "/")
	for at := len(path) - 2; at >= 0; at -= 2 {
		if !slices.Contains([]string{aiGTIN, "gtin"}, path[at]) {
			continue
		}
		code, err := Parse(path[at+1])
		if err != nil {
			return Scan{}, err
		}
		query := link.Query()
		return Scan{GTIN: code, MPN: query.Get(aiMakersNumber), Count: countIn(query.Get(aiVariableCount))}, nil
	}
	return Scan{}, ErrNotScan
}
