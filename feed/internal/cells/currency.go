package cells

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// signs has the currencies that a sign may stand for, the commonest first.
var signs = map[string]string{
	"$":   "USD CAD AUD NZD MXN SGD HKD TWD CLP COP ARS UYU DOP",
	"US$": "USD", "U$S": "USD", "C$": "CAD", "CA$": "CAD", "CDN$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "R$": "BRL",
	"S$": "SGD", "HK$": "HKD", "NT$": "TWD", "MX$": "MXN",
	"€": "EUR", "EURO": "EUR", "EUROS": "EUR", "ЕВРО": "EUR", "ЄВРО": "EUR", "£": "GBP",
	"¥": "JPY CNY", "￥": "JPY CNY", "円": "JPY", "元": "CNY TWD", "RMB": "CNY", "₩": "KRW", "₹": "INR", "₫": "VND", "VNĐ": "VND", "฿": "THB",
	"₽": "RUB", "РУБ": "RUB", "Р": "RUB", "RUR": "RUB", "РУБЛЯХ": "RUB", "РУБЛИ": "RUB", "РУБЛЬ": "RUB",
	"₴": "UAH", "ГРН": "UAH", "ГРИВНЯ": "UAH", "ГРИВНЯХ": "UAH", "ГРИВНА": "UAH", "₸": "KZT", "ТГ": "KZT", "ТЕНГЕ": "KZT",
	"ZŁ": "PLN", "ZL": "PLN", "KČ": "CZK", "₺": "TRY", "LEI": "RON", "ЛВ": "BGN", "₪": "ILS", "RP": "IDR", "FR": "CHF",
	"KR": "SEK NOK DKK ISK",
}

// codesBySign spares the usual signs and codes any parsing.
var codesBySign = func() map[string][]string {
	all := map[string][]string{}
	for sign, codes := range signs {
		all[sign] = strings.Fields(codes)
	}
	for _, code := range commonCodes {
		all[code] = []string{code}
	}
	return all
}()

// Currencies returns the ISO 4217 codes that a sign or a code may stand for, the commonest first.
// The result must not be changed.
func Currencies(sign string) []string {
	if codes, ok := codesBySign[sign]; ok || sign == "" {
		return codes
	}
	sign = strings.ToUpper(strings.Trim(sign, ".* "))
	if codes, ok := codesBySign[sign]; ok {
		return codes
	}
	unit, err := currency.ParseISO(strings.Trim(sign, "$€£ "))
	if err != nil {
		return nil
	}
	return []string{unit.String()}
}

// IsCurrency reports whether text is a currency's sign or code.
func IsCurrency(sign string) bool { return Currencies(sign) != nil }

// Currency returns the code for a sign. One that several currencies share means the expected currency if that is
// among them. Else it is unknown, and so blank, but for the dollars of a file that is American in its habits.
func Currency(sign, expected string, isAmerican bool) string {
	switch codes := Currencies(sign); {
	case len(codes) == 1:
		return codes[0]
	case slices.Contains(codes, expected):
		return expected
	case slices.Contains(codes, "USD") && isAmerican:
		return "USD"
	}
	return ""
}

// commonCodes are taken for currencies wherever they stand. Many other codes are words too: ALL, TOP, PEN.
var commonCodes = strings.Fields(`USD EUR GBP CAD AUD NZD CHF PLN CZK HUF RON BGN SEK NOK DKK RUB UAH KZT BYN
	MXN BRL ARS CLP CNY JPY KRW INR IDR VND THB MYR SGD HKD ZAR AED`)

// IsCurrencyWord is true of a word that, among others, can only be a currency.
func IsCurrencyWord(word string) bool {
	word = strings.ToUpper(word)
	mayBeWord := slices.Contains([]string{"Р", "FR", "RP", "LEI"}, word)
	return signs[word] != "" && !mayBeWord || slices.Contains(commonCodes, word)
}

// SignIn finds the currency in a header such as "Price (CZK)", "EUR net" or "Цена, руб. с НДС".
// A code counts before a sign, and a rare one only as the last word, in capitals.
func SignIn(header string) (sign string) {
	all := strings.FieldsFunc(header, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()[]_,./:*", r) })
	for i, word := range all {
		isLastCode := i > 0 && i == len(all)-1 && word == strings.ToUpper(word) && IsCurrency(word)
		if (IsCurrencyWord(word) || isLastCode) && (sign == "" || len(Currencies(sign)) > 1) {
			sign = word
		}
	}
	for _, ending := range append([]string{"€", "£", "$"}, commonCodes...) {
		before, ok := strings.CutSuffix(header, ending)
		isInWord := len(ending) == len("USD") && ending != "€" && before == strings.ToUpper(before) && !slices.Contains(commonCodes[:4], ending)
		if ok && sign == "" && !isInWord {
			sign = ending
		}
	}
	return sign
}
