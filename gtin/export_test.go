package gtin

var ErrNoPart, ErrNoSeparators = errNoPart, errNoSeparators
