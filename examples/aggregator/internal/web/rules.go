package web

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/review"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/match/report"
	"github.com/partmatch/partmatch/normalize"
)

func (s *Site) answerSuggestion(r *http.Request, v url.Values) (outcome, error) {
	status := normalize.Status(v.Get("status"))
	if status != "accepted" && status != "rejected" {
		return outcome{}, fmt.Errorf("%w: status is accepted or rejected", errRequest)
	}
	answer, err := s.Desk.AnswerSuggestion(r.Context(), r.PathValue("id"), status)
	if status == "rejected" {
		return outcome{Text: fmt.Sprintf("Rejected %s, which will not be suggested again.", cli.Count(answer.Rules, "rule")), Step: answer.Step}, err
	}
	return accepted(answer), err
}

func (s *Site) acceptSure(r *http.Request, v url.Values) (outcome, error) {
	answer, err := s.Desk.AcceptSure(r.Context(), v.Get("seen"))
	o := accepted(answer)
	o.awaitsMatch = true
	return o, err
}

func accepted(a review.Answer) outcome {
	return outcome{Text: fmt.Sprintf("Accepted %s, for %s.", cli.Count(a.Rules, "rule"), cli.Count(a.Merges, "merged product")), Step: a.Step}
}

func (s *Site) withdraw(r *http.Request, _ url.Values) (outcome, error) {
	id, err := idIn(r, "rule")
	if err != nil {
		return outcome{}, err
	}
	return outcome{Text: "The rule is withdrawn, and may be suggested again."}, s.Desk.Withdraw(r.Context(), id)
}

func (s *Site) withdrawCard(r *http.Request, _ url.Values) (outcome, error) {
	o := outcome{Text: "The card's rules are withdrawn, and may be suggested again.", awaitsMatch: true}
	return o, s.Desk.WithdrawCard(r.Context(), r.PathValue("card"))
}

type rulesPage struct {
	Query string
	Count int
	// Cards have the rules that were suggested together.
	Cards [][]review.LearnedRule
}

func (s *Site) rulesPage(r *http.Request) (page rulesPage, err error) {
	if page.Query, err = queryIn(r); err != nil {
		return page, err
	}
	rules, err := s.Desk.LearnedRules(r.Context(), page.Query)
	for i, rule := range rules {
		if i == 0 || rule.Card != rules[i-1].Card {
			page.Cards = append(page.Cards, nil)
		}
		last := &page.Cards[len(page.Cards)-1]
		*last = append(*last, rule)
	}
	page.Count = len(rules)
	return page, err
}

// rulesFile gives the answered rules as a file that the partmatch command reads.
func (s *Site) rulesFile(w http.ResponseWriter, r *http.Request) {
	rules, err := s.Desk.LearnedRules(r.Context(), "")
	var entries []normalize.Entry
	for _, rule := range rules {
		entries = append(entries, rule.Entry)
	}
	var file bytes.Buffer
	if err == nil {
		err = normalize.WriteEntries(&file, entries)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	attach(w, "rules", report.CSV)
	_, _ = file.WriteTo(w) // only a client that left can fail it
}
