// Package formatname has the values of the format setting.
package formatname

// The formats.
const (
	Delimited = "delimited"
	JSONLines = "jsonl"
	JSON      = "json" // the same as JSONLines
	XML       = "xml"
	PIES      = "pies"
	BMEcat    = "bmecat"
	XLSX      = "xlsx"
	XLS       = "xls"
)
