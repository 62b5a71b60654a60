// Package charsets finds text encodings by name.
package charsets

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// Find knows the names that browsers do, and IANA's for the rest, such as the DOS code pages.
func Find(name string) (encoding.Encoding, error) {
	if enc, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1)); err == nil {
		return enc, nil
	}
	if enc, err := ianaindex.IANA.Encoding(name); err == nil && enc != nil {
		return enc, nil
	}
	return nil, fmt.Errorf("unknown encoding %q; try latin1, windows-1251, cp850 or utf-16le", name)
}
