// Package warn has the kinds of feed.Warning. Programs compare with these words, so they must not change.
package warn

// The kinds.
const (
	MissingField    = "missing field"
	UnusedColumn    = "unused column"
	ChosenColumn    = "chosen column"
	RepeatedSKUs    = "repeated SKUs"
	UnknownCurrency = "unknown currency"
	UnreadSheet     = "unread sheet"
	UnreadPages     = "unread pages"
	JoinedSheets    = "joined sheets"
	DoubtfulPrices  = "doubtful prices"
	ChangesOnly     = "changes only"
)
