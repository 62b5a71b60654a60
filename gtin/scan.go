package gtin

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// ErrNotScan is for text that is no scanner's message. Any other error is for one that cannot be read.
var ErrNotScan = errors.New("not a scanner's message")

var (
	errNoPart       = errors.New("the scan names no part")
	errNoSeparators = errors.New("the scan has lost its separators; set the scanner to send the GS character, or {GS}")
)

// A Scan is what a label says of the goods that it is on. What it does not say is zero.
type Scan struct {
	GTIN GTIN
	// Brand and MPN are the maker's, and SKU is the distributor's.
	Brand, MPN, SKU string
	// Count is how many the bag or carton holds.
	Count int
	// Text is the content of a plain symbol, such as a number in Code 128.
	Text string
}

// The control characters of ISO/IEC 15434. GS1 uses the first too.
const (
	groupSeparator    = "\x1d"
	recordSeparator   = "\x1e"
	endOfTransmission = "\x04"
)

// standIns are what scanners that act as keyboards type for those characters.
var standIns = strings.NewReplacer(
	"{GS}", groupSeparator, "<GS>", groupSeparator, "␝", groupSeparator,
	"{RS}", recordSeparator, "<RS>", recordSeparator, "␞", recordSeparator,
	"{EOT}", endOfTransmission, "<EOT>", endOfTransmission, "␄", endOfTransmission,
)

// symbologyID is that of ISO/IEC 15424: a bracket, a letter for the kind of symbol, and a modifier.
var symbologyID = regexp.MustCompile(`^\][A-Za-z][0-9A-Za-z]`)

// ParseScan reads what a scanner sends, with or without a symbology identifier such as ]C1:
//
//   - a GS1 element string, as in (01)09521234543213(10)A1, or the same with no brackets;
//   - a GS1 Digital Link, as in https://example.com/01/09521234543213;
//   - an ISO/IEC 15434 message in format 05 or 06, as on a distributor's bag.
//
// Any other text, a bare barcode included, fails with [ErrNotScan].
func ParseScan(text string) (Scan, error) {
	text = strings.TrimSpace(text)
	if strings.ContainsAny(text, "{<␝␞␄") {
		text = standIns.Replace(text)
	}
	id := symbologyID.FindString(text)
	data := text[len(id):]
	switch id {
	case "]C1", "]e0", "]d2", "]Q3", "]J1": // GS1-128, DataBar, DataMatrix, QR Code and DotCode
		return parseElementString(data)
	case "]E0", "]E4": // EAN and UPC
		return scanOfBarcode(data)
	case "]E3": // the same with an add-on, which is no part of the barcode
		const lengthOfEAN = 13
		return scanOfBarcode(data[:min(len(data), lengthOfEAN)])
	}
	scan, err := parseByContent(data)
	if errors.Is(err, ErrNotScan) && id != "" && data != "" {
		return Scan{Text: data}, nil
	}
	return scan, err
}

func scanOfBarcode(digits string) (Scan, error) {
	code, err := Parse(digits)
	return Scan{GTIN: code}, err
}

func parseByContent(data string) (Scan, error) {
	switch {
	case messageHeader.MatchString(data):
		return parseMessage(data)
	case webAddress.MatchString(data):
		return parseDigitalLink(data)
	case bracketedID.MatchString(data), strings.Contains(data, groupSeparator):
		return parseElementString(data)
	}
	// Nothing marks it as an element string, so it is one only if it has a sound barcode.
	if scan, err := parseElementString(data); err == nil && !scan.GTIN.IsZero() {
		return scan, nil
	}
	return Scan{}, ErrNotScan
}

// orNoPart refuses a scan that has only such things as a lot or a shipment's number.
func (s Scan) orNoPart() (Scan, error) {
	if s.GTIN.IsZero() && s.MPN == "" && s.SKU == "" {
		return Scan{}, errNoPart
	}
	return s, nil
}

// countIn gives 0 for anything but a whole number.
func countIn(value string) int {
	count, err := strconv.Atoi(value)
	if err != nil {
		return 0
	}
	return max(count, 0)
}
