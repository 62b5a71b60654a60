package scrape

var ErrOtherPart, ErrGone = errOtherPart, errGone
