package text

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Charset knows the names that browsers do, and IANA's for the rest, such as the DOS code pages.
func Charset(name string) (encoding.Encoding, error) {
	if enc, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1)); err == nil {
		return enc, nil
	}
	if enc, err := ianaindex.IANA.Encoding(name); err == nil && enc != nil {
		return enc, nil
	}
	return nil, fmt.Errorf("unknown encoding %q; try latin1, windows-1251, cp850 or utf-16le", name)
}

// Decoder returns transform.Nop for UTF-8, the default, so that bad bytes stay visible and can be reported.
func Decoder(name string) (transform.Transformer, error) {
	if name == "" {
		return transform.Nop, nil
	}
	enc, err := Charset(name)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrConfig, err)
	}
	if enc == unicode.UTF8 {
		return transform.Nop, nil
	}
	return enc.NewDecoder(), nil
}
