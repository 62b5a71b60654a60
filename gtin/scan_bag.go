package gtin

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// An ISO/IEC 15434 message is "[)>" and some records. Each has a format's number and its fields.
// The electronics trade's use of format 06 is in ECIA's guideline EIGP 114.

// messageHeader allows for old labels that have a stray > before the header, and no separator after it.
var messageHeader = regexp.MustCompile(`^>?\[\)>\x1e?`)

const (
	formatOfGS1         = "05"
	formatOfIdentifiers = "06"
)

// parseMessage reads the first record that names a part.
func parseMessage(message string) (Scan, error) {
	if !strings.Contains(message, groupSeparator) {
		return Scan{}, errNoSeparators
	}
	body := strings.TrimSuffix(messageHeader.ReplaceAllString(message, ""), endOfTransmission)
	for record := range strings.SplitSeq(body, recordSeparator) {
		format, fields, _ := strings.Cut(record, groupSeparator)
		switch format {
		case formatOfGS1:
			return parseElementString(fields)
		case formatOfIdentifiers:
			if scan, err := scanOfIdentifiers(fields).orNoPart(); err == nil {
				return scan, nil
			}
		}
	}
	return Scan{}, errNoPart
}

// The data identifiers of ANSI MH10.8.2 that speak of the part.
const (
	diMakersNumber    = "1P"
	diCustomersNumber = "P"
	diFurtherNumber   = "30P" // where distributors put their SKU
	diShortBarcode    = "3P"  // a UPC or EAN, though some put their SKU there
	diGTIN            = "8P"
	diMaker           = "1V"
	diQuantity        = "Q"
)

var identifiedField = regexp.MustCompile(`^(\d{0,3}[A-Z])(.*)$`)

func scanOfIdentifiers(fields string) (s Scan) {
	values := map[string]string{}
	for field := range strings.SplitSeq(fields, groupSeparator) {
		if found := identifiedField.FindStringSubmatch(field); found != nil {
			values[found[1]] = strings.TrimSpace(found[2])
		}
	}
	s.MPN, s.SKU, s.Count = values[diMakersNumber], values[diFurtherNumber], countIn(values[diQuantity])
	if code, err := Parse(cmp.Or(values[diGTIN], values[diShortBarcode])); err == nil {
		s.GTIN = code
	} else {
		s.SKU = cmp.Or(s.SKU, values[diShortBarcode])
	}
	// The customer's own number may be anything. It is worth trying only where the maker's can bear it out.
	if s.MPN != "" {
		s.SKU = cmp.Or(s.SKU, values[diCustomersNumber])
	}
	if maker := values[diMaker]; strings.ContainsFunc(maker, unicode.IsLetter) { // else it is a code, and no name
		s.Brand = maker
	}
	return s
}
