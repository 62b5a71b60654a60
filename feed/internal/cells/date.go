package cells

import (
	"regexp"
	"strings"
	"time"
)

// A Period is the days on which a price holds, as ISO 8601 dates. Either end may be blank, or only a year or a month.
type Period struct{ From, Until string }

// A Standing says how a Period stands on some day. The lower is the better.
type Standing int

// The standings.
const (
	Current Standing = iota
	Expired
	Future
)

// On compares by the day. An end such as "2026" holds all year.
func (p Period) On(date time.Time) Standing {
	today := date.Format(time.DateOnly)
	switch {
	case p.From > today:
		return Future
	case p.Until != "" && p.Until < today[:min(len(p.Until), len(today))]:
		return Expired
	}
	return Current
}

var (
	isoDate    = regexp.MustCompile(`^(?:19|[2-9]\d)\d\d(?:-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?)?`)
	clockAfter = regexp.MustCompile(`[ T]\d{1,2}:\d\d.*$`)
)

// Date returns a date in ISO 8601, without its time. monthFirst settles 3/4/2027. A blank or a zero is no date, and no fault.
func Date(s string, monthFirst bool) (date string, ok bool) {
	s = clockAfter.ReplaceAllString(strings.TrimSpace(s), "")
	if strings.Trim(s, "0-./") == "" || IsPlaceholder(s) {
		return "", true
	}
	if day, ok := serialDay(s); ok {
		return day, true
	}
	iso := isoDate.FindString(s)
	if hasZone := len(iso) == len(time.DateOnly); iso == s || hasZone {
		return iso, true
	}
	layouts := []string{"2/1/2006", "2/1/06", "1/2/2006", "1/2/06"}
	if monthFirst {
		layouts = []string{"1/2/2006", "1/2/06", "2/1/2006", "2/1/06"}
	}
	layouts = append(layouts, "20060102", "2.1.2006", "2.1.06", "2-1-2006", "2006/1/2", "2006.1.2", "2-Jan-2006", "2-Jan-06",
		"2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006")
	for _, layout := range layouts {
		if day, err := time.Parse(layout, s); err == nil {
			return day.Format(time.DateOnly), true
		}
	}
	return "", false
}

// serialDay reads the number that a spreadsheet leaves of a date which has lost its format.
func serialDay(s string) (date string, ok bool) {
	const first, last = 36526, 73050 // the years 2000 to 2099
	days, isCount := PlainCount(s)
	if !isCount || days < first || days > last {
		return "", false
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	return epoch.AddDate(0, 0, days).Format(time.DateOnly), true
}
