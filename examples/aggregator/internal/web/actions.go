package web

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"time"
)

// An action changes something, for a button or for a program.
type action func(*http.Request, url.Values) (outcome, error)

// An outcome says what an action did.
type outcome struct {
	Text string
	// Step can be undone, unless it is 0.
	Step int64
	// Next is the page to go on to.
	Next string `json:"-"`
	// awaitsMatch says that the next page should show the products as the action leaves them.
	awaitsMatch bool
}

// asCall serves an action to a program.
func (s *Site) asCall(do action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, ok := s.act(w, r, do); ok {
			w.WriteHeader(http.StatusAccepted)
		}
	}
}

// asButton serves an action to a page. A form with "stay" gets the outcome as its answer, which
// pages.js puts beside the button. Any other goes on to a page that shows the outcome.
func (s *Site) asButton(next string, do action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		o, ok := s.act(w, r, do)
		if !ok {
			return
		}
		if o.awaitsMatch {
			s.awaitMatch(r.Context())
		}
		if r.Form.Has("stay") {
			o.Next = cmp.Or(cameFrom(r), next)
			render(s, w, http.StatusOK, frame[outcome]{Name: "done", Data: o, Outcome: &o})
			return
		}
		leaveOutcome(w, o)
		http.Redirect(w, r, cmp.Or(o.Next, next), http.StatusSeeOther)
	}
}

func (s *Site) act(w http.ResponseWriter, r *http.Request, do action) (o outcome, ok bool) {
	values, err := readValues(w, r)
	if err == nil {
		o, err = do(r, values)
	}
	if err != nil {
		s.fail(w, r, err)
	}
	return o, err == nil
}

// awaitMatch gives up on a long match, and the page then says that one is under way.
func (s *Site) awaitMatch(ctx context.Context) {
	const patience, pause = 10 * time.Second, 20 * time.Millisecond
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		if status, err := s.DB.Catalog.MatchStatus(ctx); err != nil || !status.Due {
			return
		}
	}
}

// The outcome travels in a cookie, so that no link can make a page claim that something was done.
const outcomeCookie = "outcome"

func leaveOutcome(w http.ResponseWriter, o outcome) {
	const seconds = 60
	text, _ := json.Marshal(o) // a string and a number cannot fail
	http.SetCookie(w, &http.Cookie{
		Name: outcomeCookie, Value: base64.RawURLEncoding.EncodeToString(text), Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
}

// takeOutcome returns what leaveOutcome left, once.
func takeOutcome(w http.ResponseWriter, r *http.Request) *outcome {
	cookie, err := r.Cookie(outcomeCookie)
	if err != nil {
		return nil
	}
	http.SetCookie(w, &http.Cookie{Name: outcomeCookie, Path: "/", MaxAge: -1})
	o := new(outcome)
	text, err := base64.RawURLEncoding.DecodeString(cookie.Value)
	if err != nil || json.Unmarshal(text, o) != nil {
		return nil
	}
	return o
}
