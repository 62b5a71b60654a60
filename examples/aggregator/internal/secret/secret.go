// Package secret takes values from the environment, and keeps them out of errors.
package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
)

var reference = regexp.MustCompile(`\$\{\w+\}`)

// Values remembers the secrets that it gave out, and the first that was missing.
type Values struct {
	given []string
	keys  []string // parts of URLs and headers that may be keys
	Err   error
}

// Get returns an environment variable, which must be set. No name gives "".
func (v *Values) Get(name string) string {
	value := os.Getenv(name)
	if value == "" && name != "" && v.Err == nil {
		v.Err = fmt.Errorf("the environment variable %s is not set", name)
	}
	v.Add(value)
	return value
}

// Add makes a value secret.
func (v *Values) Add(value string) {
	for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value))} {
		if form != "" && !slices.Contains(v.given, form) {
			v.given = append(v.given, form)
		}
	}
}

// Expand replaces each ${NAME}.
func (v *Values) Expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(ref string) string { return v.Get(ref[2 : len(ref)-1]) })
}

// Mask replaces each ${NAME} with a digit, so that the text can be parsed without the environment.
func Mask(text string) string { return reference.ReplaceAllString(text, "0") }

var keyLike = regexp.MustCompile(`[\w~+=%-]{8,}`)

// AddKeysIn keeps out of messages whatever could be a key in a header's value, or in a URL after its host.
func (v *Values) AddKeysIn(text string) {
	const longWord = 16
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		text = strings.NewReplacer("=", " ").Replace(u.Path + " " + u.RawQuery)
	}
	for _, word := range keyLike.FindAllString(text, -1) {
		if len(word) >= longWord || strings.ContainsAny(word, "0123456789") {
			v.keys = append(v.keys, word)
		}
	}
}

const (
	mask = "[secret]"
	// telling is how much of a secret is worth hiding.
	telling = 8
)

// Hide removes the secrets from a message, even where it cuts one short.
func (v *Values) Hide(text string) string {
	for _, value := range slices.Concat(v.given, v.keys) {
		start := value[:min(len(value), telling)]
		var out strings.Builder
		for at := strings.Index(text, start); at >= 0; at = strings.Index(text, start) {
			length := len(start)
			for length < len(value) && at+length < len(text) && text[at+length] == value[length] {
				length++
			}
			out.WriteString(text[:at] + mask)
			text = text[at+length:]
		}
		text = out.String() + text
	}
	return text
}

// HideInRows removes whole secrets from the rows' text. Short ones are left, since they occur by chance.
func (v *Values) HideInRows(rows iter.Seq2[feed.Row, error]) iter.Seq2[feed.Row, error] {
	if len(v.given) == 0 {
		return rows
	}
	return func(yield func(feed.Row, error) bool) {
		for row, err := range rows {
			if v.hideInRow(&row); !yield(row, err) {
				return
			}
		}
	}
}

func (v *Values) hideInRow(r *feed.Row) {
	for _, value := range v.given {
		if len(value) < telling {
			continue
		}
		for _, text := range [...]*string{&r.SKU, &r.FormerSKU, &r.OlderSKU, &r.Brand, &r.MPN, &r.Title, &r.URL} {
			*text = strings.ReplaceAll(*text, value, mask)
		}
		for name, text := range r.Extra {
			if r.Extra[name] = strings.ReplaceAll(text, value, mask); strings.Contains(name, value) {
				delete(r.Extra, name)
			}
		}
	}
}

// HideIn returns an error whose text has no secret, and no URL from package net/http.
func (v *Values) HideIn(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if withURL := new(url.Error); errors.As(err, &withURL) {
		text = strings.Replace(text, withURL.Error(), withURL.Err.Error(), 1)
	}
	return hidden{v.Hide(text), err}
}

type hidden struct {
	text  string
	cause error
}

func (h hidden) Error() string { return h.text }
func (h hidden) Unwrap() error { return h.cause }
