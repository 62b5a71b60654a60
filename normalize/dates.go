package normalize

import "regexp"

// A spreadsheet makes a date of a number such as 9-2004, and then writes it in one of its own formats.

const (
	datePart  = `(0?[1-9]|[12]\d|3[01])` // a day, or a month
	dateMonth = `(0[1-9]|1[0-2])`
	dateYear  = `(19|20)\d\d`
	dateTime  = `([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z)?)?`
)

var (
	// dateInWords goes by the case of the month, since SEP-04 may be a real number.
	dateInWords = regexp.MustCompile(`^(\d\d?-)?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(-\d\d|-` + dateYear + `)?$`)
	// dateInFigures needs a whole year, since 9/4/26 may be a size.
	dateInFigures = regexp.MustCompile(`^(` + datePart + `/` + datePart + `/` + dateYear +
		`|[0-3]\d\.` + dateMonth + `\.` + dateYear +
		`|` + dateYear + `[-/]` + dateMonth + `[-/][0-3]\d)` + dateTime + `$`)
)

func isSpreadsheetDate(text string) bool {
	return mayBeDateInWords(text) && dateInWords.MatchString(text) || mayBeDateInFigures(text) && dateInFigures.MatchString(text)
}

// The rest only spares nearly every number the regular expressions.

func mayBeDateInWords(text string) bool {
	const shortest, longest = len("4-Sep"), len("04-Sep-2024")
	if len(text) < shortest || len(text) > longest {
		return false
	}
	isSmall := func(c byte) bool { return 'a' <= c && c <= 'z' }
	return isSmall(text[2]) && text[3] == '-' || isSmall(text[4]) && (text[1] == '-' || text[2] == '-')
}

func mayBeDateInFigures(text string) bool {
	if len(text) < len("9/4/2026") {
		return false
	}
	startsWithDay := text[1] == '/' || text[2] == '/' || text[2] == '.' && text[5] == '.'
	startsWithYear := text[4] == text[7] && !isDigit(text[4])
	return startsWithDay || startsWithYear
}
