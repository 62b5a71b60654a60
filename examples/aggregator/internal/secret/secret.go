// Package secret takes values from the environment, and keeps them out of errors.
package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
)

var reference = regexp.MustCompile(`\$\{\w+\}`)

// Values remembers the secrets that it gave out, and the first that was missing.
type Values struct {
	given []string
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
	if value != "" {
		v.given = append(v.given, value, url.QueryEscape(value), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value)))
	}
}

// Expand replaces each ${NAME}.
func (v *Values) Expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(ref string) string { return v.Get(ref[2 : len(ref)-1]) })
}

// Mask replaces each ${NAME} with a digit, so that the text can be parsed without the environment.
func Mask(text string) string { return reference.ReplaceAllString(text, "0") }

// Hide removes the secrets from text.
func (v *Values) Hide(text string) string {
	for _, value := range v.given {
		text = strings.ReplaceAll(text, value, "[secret]")
	}
	return text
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
