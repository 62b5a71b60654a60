package workbook

import (
	"strconv"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"

	"github.com/partmatch/partmatch/feed/internal/cells"
)

// locales are the Windows ids of the places that share a currency's sign with others.
var locales = map[uint16]string{
	0x0409: "en-US", 0x540a: "es-US", 0x1009: "en-CA", 0x0c0c: "fr-CA", 0x0c09: "en-AU", 0x1409: "en-NZ", 0x4809: "en-SG",
	0x1004: "zh-SG", 0x0c04: "zh-HK", 0x0404: "zh-TW", 0x080a: "es-MX", 0x2c0a: "es-AR", 0x340a: "es-CL", 0x240a: "es-CO",
	0x0411: "ja-JP", 0x0804: "zh-CN", 0x041d: "sv-SE", 0x0414: "nb-NO", 0x0814: "nn-NO", 0x0406: "da-DK", 0x040f: "is-IS",
}

// currencyIn reads the inside of [$$-1009] or [$¥-zh-CN]. It gives a code where the sign alone would leave the currency open.
func currencyIn(text string) string {
	sign, locale, _ := strings.Cut(text, "-")
	if len(cells.Currencies(sign)) < 2 {
		return sign
	}
	if id, err := strconv.ParseUint(locale, 16, 32); err == nil {
		locale = locales[uint16(id)]
	}
	region, confidence := language.Make(locale).Region()
	unit, ok := currency.FromRegion(region)
	if !ok || confidence != language.Exact {
		return sign
	}
	return " " + unit.String() + " "
}
