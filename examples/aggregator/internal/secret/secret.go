// Package secret takes values from the environment, and keeps what a server said of them from being shown or stored.
//
// It never edits a text. One that holds a secret, in any common escaping or case, is withheld whole.
package secret

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var reference = regexp.MustCompile(`\$\{\w+\}`)

// Values remembers the secrets that it gave out, and the first that was missing.
type Values struct {
	// Getenv is the environment. It is needed only to get a variable.
	Getenv func(name string) string
	// private are kept out of messages. Those that are credentials are kept out of offers too.
	private, credentials []needle
	Err                  error
}

// Get returns an environment variable that holds a credential, and must be set. No name gives "".
func (v *Values) Get(name string) string {
	value := v.lookUp(name)
	v.Add(value)
	return value
}

func (v *Values) lookUp(name string) string {
	if name == "" {
		return ""
	}
	value := v.Getenv(name)
	if value == "" && v.Err == nil {
		v.Err = fmt.Errorf("the environment variable %s is not set", name)
	}
	return value
}

// Add makes a value a credential, unless it is so plain that offers would have it by chance.
func (v *Values) Add(value string) {
	const longWord = 12
	isWord := len(value) < longWord && strings.TrimFunc(value, isLetter) == ""
	v.add(value, len(value) >= telling && !isWord)
}

func (v *Values) add(value string, isCredential bool) {
	isKnown := func(n needle) bool { return n.value == value }
	if value != "" && !slices.ContainsFunc(v.private, isKnown) {
		v.private = append(v.private, newNeedle(value))
	}
	if isCredential && !slices.ContainsFunc(v.credentials, isKnown) {
		v.credentials = append(v.credentials, newNeedle(value))
	}
}

// A variable that says who is asking, or for what, may well be in SKUs. One that is also named as a secret is one.
var (
	namesAnIdentity = regexp.MustCompile(`(?i)ACCOUNT|ACCT|USER|LOGIN|CUSTOMER|CLIENT|DEALER|SUPPLIER|VENDOR|SHOP|STORE|HOST|BRAND|NAME|REGION|(\b|_)ID\b`)
	namesASecret    = regexp.MustCompile(`(?i)KEY|TOKEN|SECRET|PASS|PWD|AUTH|SIG|SESSION`)
)

// Expand replaces each ${NAME}.
func (v *Values) Expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(ref string) string {
		name := strings.Trim(ref, "${}")
		if namesASecret.MatchString(name) || !namesAnIdentity.MatchString(name) {
			return v.Get(name)
		}
		value := v.lookUp(name)
		v.add(value, false)
		return value
	})
}

// Mask replaces each ${NAME} with a digit, so that the text can be parsed without the environment.
func Mask(text string) string { return reference.ReplaceAllString(text, "0") }

var keyLike = regexp.MustCompile(`[\w~+=%-]{8,}`)

// AddKeysIn keeps out of messages whatever could be a key in a URL after its host. A parameter that is named as a secret is a credential.
func (v *Values) AddKeysIn(address string) {
	u, err := url.Parse(address)
	if err != nil {
		return
	}
	v.addKeyLike(u.Path)
	for name, values := range u.Query() {
		for _, value := range values {
			v.AddNamed(name, value)
		}
	}
}

// AddNamed is AddKeysIn for one parameter or header.
func (v *Values) AddNamed(name, value string) {
	v.addKeyLike(value)
	if words := strings.Fields(value); namesASecret.MatchString(name) && len(words) > 0 {
		v.Add(words[len(words)-1]) // which leaves out a scheme such as Bearer
	}
}

func (v *Values) addKeyLike(text string) {
	const longWord = 16
	for _, word := range keyLike.FindAllString(text, -1) {
		if len(word) >= longWord || strings.ContainsAny(word, "0123456789") {
			v.add(word, false)
		}
	}
}

// Withheld stands for a text that holds a secret.
const Withheld = "[secret] is in this text, so it is not shown"

// Screen returns a text that a server may have had a hand in, or Withheld.
func (v *Values) Screen(text string) string {
	if v.isInMessage(text) {
		return Withheld
	}
	return text
}

// ScreenError returns an error whose text has no secret, and no URL from package net/http. It keeps the
// text of the outermost cause that is safe.
func (v *Values) ScreenError(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if withURL, hasURL := errors.AsType[*url.Error](err); hasURL {
		text = strings.Replace(text, withURL.Error(), withURL.Err.Error(), 1)
	}
	if !v.isInMessage(text) {
		return screened{text, err}
	}
	for cause := errors.Unwrap(err); cause != nil; cause = errors.Unwrap(cause) {
		if _, hasURL := errors.AsType[*url.Error](cause); !hasURL && !v.isInMessage(cause.Error()) {
			return screened{cause.Error() + "; " + Withheld, err}
		}
	}
	return screened{Withheld, err}
}

type screened struct {
	text  string
	cause error
}

func (s screened) Error() string { return s.text }
func (s screened) Unwrap() error { return s.cause }
