package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"
	"github.com/partmatch/partmatch/match/postgres"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

var (
	// errRequest is a request that cannot be right.
	errRequest     = errors.New("bad request")
	errNoPage      = fmt.Errorf("this page was %w", postgres.ErrNotFound)
	errCrossSite   = errors.New("nothing was done, because the request came from another site")
	errPlanChanged = errors.New("nothing was downloaded, because prices or stock have changed since the page showed them. Check the new plan, and download it again")
	errTooLarge    = errors.New("an order may be " + maxUploadText + " at most")
)

const somethingWrong = "something went wrong; the server's log says what"

func statusOf(err error) int {
	switch {
	case errors.Is(err, postgres.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, postgres.ErrBusy), errors.Is(err, review.ErrChanged), errors.Is(err, normalize.ErrRule),
		errors.Is(err, match.ErrNotObeyed), errors.Is(err, guard.ErrServed), errors.Is(err, errPlanChanged):
		return http.StatusConflict
	case errors.Is(err, errRequest), errors.Is(err, match.ErrUnknownOffer), errors.Is(err, match.ErrConditions):
		return http.StatusBadRequest
	case errors.Is(err, errCrossSite):
		return http.StatusForbidden
	case errors.Is(err, errTooLarge):
		return http.StatusRequestEntityTooLarge
	}
	return http.StatusInternalServerError
}

// A failure is the error page's data.
type failure struct {
	Status        int
	Message, Back string
}

// fail answers with JSON under /api, and with a page elsewhere.
func (s *Site) fail(w http.ResponseWriter, r *http.Request, err error) {
	status, message := statusOf(err), err.Error()
	if status == http.StatusInternalServerError {
		s.Log.Error("request failed", "path", r.URL.Path, "error", err)
		message = somethingWrong
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		writeJSON(w, status, map[string]string{"error": message})
		return
	}
	render(s, w, status, frame[failure]{Name: "error", Data: failure{status, sentence(message), cameFrom(r)}})
}
