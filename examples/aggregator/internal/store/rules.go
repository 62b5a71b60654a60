package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/normalize"
)

// storedRules returns the config's rules together with the learned ones that people have answered.
func storedRules(ctx context.Context, q Querier) (learn.Options, error) {
	rows, _ := q.Query(ctx, `SELECT kind, text, brand, supplier, status FROM rules UNION ALL SELECT kind, text, brand, supplier, status FROM learned_rules`)
	entries, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (e normalize.Entry, err error) {
		err = row.Scan(&e.Kind, &e.Text, &e.Brand, &e.Supplier, &e.Status)
		return e, err
	})
	if err != nil {
		return learn.Options{}, err
	}
	opts := learn.OptionsOf(entries)
	err = q.QueryRow(ctx, `SELECT no_default_rules FROM matching`).Scan(&opts.Table.NoDefaults)
	return opts, err
}

func compileRules(ctx context.Context, q Querier) (*normalize.Normalizer, error) {
	rules, err := storedRules(ctx, q)
	if err != nil {
		return nil, err
	}
	return normalize.New(rules.Table)
}

type compiledRules struct {
	digest  string
	version int64
	match.Options
}

// matchOptions returns the stored rules, which are compiled again only when they have changed.
func (s *Store) matchOptions(ctx context.Context, q Querier) (match.Options, error) {
	var now compiledRules
	err := q.QueryRow(ctx, `SELECT config_digest, rules_version, brandless, titles, preferred FROM matching`).
		Scan(&now.digest, &now.version, &now.Brandless, &now.Titles, &now.Prefer)
	if err != nil {
		return now.Options, err
	}
	if last := s.rules.Load(); last != nil && last.digest == now.digest && last.version == now.version {
		return last.Options, nil
	}
	if now.Normalizer, err = compileRules(ctx, q); err != nil {
		return now.Options, fmt.Errorf("the stored rules: %w", err)
	}
	s.rules.Store(&now)
	return now.Options, nil
}

// An Answer is the step in which some suggestions were accepted or rejected.
type Answer struct {
	Step          int64
	Rules, Merges int
}

var errOtherSuggestions = fmt.Errorf("%w, because these rules were answered, or learned anew, after the page showed them", ErrChanged)

// AnswerSuggestion gives all the rules of a suggestion the status accepted or rejected.
func (s *Store) AnswerSuggestion(ctx context.Context, id string, status normalize.Status) (Answer, error) {
	return s.answer(ctx, status, `id = $1`, Text(id))
}

// AcceptSure accepts every sure suggestion, if they are still those of a Suggested.SureSeen.
func (s *Store) AcceptSure(ctx context.Context, seen string) (Answer, error) {
	return s.answer(ctx, normalize.Accepted, `NOT doubtful AND $1 = (SELECT `+sureDigest+` FROM suggestions)`, Text(seen))
}

func (s *Store) answer(ctx context.Context, status normalize.Status, which, arg string) (a Answer, err error) {
	err = s.changeRules(ctx, func(tx pgx.Tx) (needsMatch bool, err error) {
		answered, err := Column[Suggestion](ctx, tx, `DELETE FROM suggestions WHERE `+which+` RETURNING content`, arg)
		if err != nil {
			return false, err
		} else if len(answered) == 0 {
			return false, errOtherSuggestions
		}
		if err := tx.QueryRow(ctx, `SELECT nextval('steps')`).Scan(&a.Step); err != nil {
			return false, err
		}
		b := &pgx.Batch{}
		for _, suggestion := range answered {
			a.Rules += len(suggestion.Proposals)
			a.Merges += suggestion.Merges
			for _, p := range suggestion.Proposals {
				b.Queue(`INSERT INTO learned_rules (step, status, kind, text, brand, supplier, support, examples, evidence)
					VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`, a.Step, status, p.Kind, p.Text, p.Brand, p.Supplier, p.Support, p.Examples, p.Evidence)
			}
		}
		return status == normalize.Accepted, tx.SendBatch(ctx, b).Close()
	})
	return a, err
}

// Withdraw forgets the answer on one rule, which may then be suggested again.
func (s *Store) Withdraw(ctx context.Context, id int64) error { return s.withdraw(ctx, `id = $1`, id) }

func (s *Store) withdraw(ctx context.Context, which string, arg int64) error {
	return s.changeRules(ctx, func(tx pgx.Tx) (needsMatch bool, err error) {
		statuses, err := Column[normalize.Status](ctx, tx, `DELETE FROM learned_rules WHERE `+which+` RETURNING status`, arg)
		if err == nil && len(statuses) == 0 {
			err = fmt.Errorf("%w, because that rule was withdrawn already", ErrChanged)
		}
		return slices.Contains(statuses, normalize.Accepted), err
	})
}

// changeRules makes a change to learned_rules, unless the rules would then contradict each other.
func (s *Store) changeRules(ctx context.Context, change func(pgx.Tx) (needsMatch bool, err error)) error {
	return s.InMatchLock(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE matching SET rules_version = rules_version + 1`); err != nil {
			return err
		}
		needsMatch, err := change(tx)
		if err != nil {
			return err
		}
		if _, err := compileRules(ctx, tx); err != nil {
			return err
		}
		if needsMatch {
			return s.requestFullMatch(ctx, tx)
		}
		return request(ctx, tx, learnTask)
	})
}

// A LearnedRule is a proposed rule that a person has accepted or rejected.
type LearnedRule struct {
	ID int64
	At time.Time
	normalize.Entry
}

// LearnedRules returns those that have some text in a cell, the last answered first.
func (s *Store) LearnedRules(ctx context.Context, text string) ([]LearnedRule, error) {
	rows, _ := s.Pool.Query(ctx, `SELECT id, decided_at, kind, text, brand, supplier, status, support, examples, evidence FROM learned_rules
		WHERE strpos(lower(concat_ws(' ', text, brand, supplier, status)), lower($1)) > 0 ORDER BY step DESC, lower(brand), id`, Text(text))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (r LearnedRule, err error) {
		err = row.Scan(&r.ID, &r.At, &r.Kind, &r.Text, &r.Brand, &r.Supplier, &r.Status, &r.Support, &r.Examples, &r.Evidence)
		return r, err
	})
}
