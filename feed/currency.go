package feed

import (
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// currencyOf reads a sign or code. A sign that several currencies share means the expected one.
func currencyOf(sign, expected string) (string, bool) {
	sign = strings.ToUpper(strings.TrimSuffix(sign, "."))
	codes := sign
	switch sign {
	case "$":
		codes = "USD CAD AUD NZD MXN SGD HKD TWD CLP COP ARS"
	case "US$":
		codes = "USD"
	case "C$", "CA$":
		codes = "CAD"
	case "A$", "AU$":
		codes = "AUD"
	case "R$":
		codes = "BRL"
	case "€", "EURO", "ЕВРО", "ЄВРО":
		codes = "EUR"
	case "£":
		codes = "GBP"
	case "¥", "￥":
		codes = "JPY CNY"
	case "₽", "РУБ", "Р", "RUR":
		codes = "RUB"
	case "₴", "ГРН":
		codes = "UAH"
	case "₹":
		codes = "INR"
	case "₸", "ТГ", "ТЕНГЕ":
		codes = "KZT"
	case "ZŁ", "ZL":
		codes = "PLN"
	case "KČ":
		codes = "CZK"
	case "FR":
		codes = "CHF"
	case "KR":
		codes = "SEK NOK DKK ISK"
	default:
		sign = strings.Trim(sign, "$€£ ")
		unit, err := currency.ParseISO(sign)
		return unit.String(), err == nil
	}
	if expected != "" && strings.Contains(codes, expected) {
		return expected, true
	}
	return codes[:3], true
}

// isCrowns is true of the sign that leaves open which of four currencies is meant.
func isCrowns(sign string) bool { return strings.EqualFold(strings.TrimSuffix(sign, "."), "kr") }

// signIn finds the currency in a header such as "Price (CZK)", "EUR net" or "Цена, руб. с НДС".
// Only as the last word does any code count, since many are words too: ALL, TOP, PEN.
func signIn(header string) string {
	words := strings.FieldsFunc(header, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()[]_,./:", r) })
	for i, word := range words {
		code, ok := currencyOf(word, "")
		isSign := !strings.EqualFold(word, code) && len(word) > 1 && word != "р" && !strings.EqualFold(word, "fr") || word == "$"
		if ok && (isSign || i == len(words)-1 && i > 0 || strings.Contains(commonCurrencies, code)) {
			return word
		}
	}
	for _, sign := range []string{"€", "£", "$", "USD", "EUR", "GBP", "CAD", "CHF", "PLN", "UAH", "RUB"} {
		if strings.HasSuffix(header, sign) {
			return sign
		}
	}
	return ""
}

const commonCurrencies = "USD EUR GBP CAD AUD CHF PLN CZK SEK NOK DKK RUB UAH KZT MXN CNY JPY"
