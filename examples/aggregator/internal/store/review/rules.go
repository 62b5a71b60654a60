package review

import (
	"context"
	"fmt"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/normalize"
)

// An Answer is the step in which some suggestions were accepted or rejected.
type Answer struct {
	Step          int64
	Rules, Merges int
}

var errOtherSuggestions = fmt.Errorf("%w, because these rules were answered, or learned anew, after the page showed them", ErrChanged)

// AnswerSuggestion gives all the rules of a suggestion the status accepted or rejected.
func (d Desk) AnswerSuggestion(ctx context.Context, id string, status normalize.Status) (Answer, error) {
	return d.answer(ctx, status, `id = $1`, store.Text(id))
}

// AcceptSure accepts every sure suggestion, if they are still those of a Suggested.SureSeen.
func (d Desk) AcceptSure(ctx context.Context, seen string) (Answer, error) {
	return d.answer(ctx, "accepted", `NOT doubtful AND $1 = (SELECT `+sureDigest+` FROM suggestions WHERE NOT is_answered)`, store.Text(seen))
}

func (d Desk) answer(ctx context.Context, status normalize.Status, which, arg string) (a Answer, err error) {
	err = d.changeRules(ctx, func(tx pgx.Tx) error {
		answered, err := store.Column[Suggestion](ctx, tx, `UPDATE suggestions SET is_answered = true WHERE NOT is_answered AND `+which+` RETURNING content`, arg)
		if err != nil {
			return err
		} else if len(answered) == 0 {
			return errOtherSuggestions
		}
		if err := tx.QueryRow(ctx, `SELECT nextval('steps')`).Scan(&a.Step); err != nil {
			return err
		}
		b := &pgx.Batch{}
		for _, suggestion := range answered {
			a.Rules += len(suggestion.Proposals)
			a.Merges += suggestion.Merges
			for _, p := range suggestion.Proposals {
				b.Queue(`INSERT INTO learned_rules (step, status, kind, text, brand, supplier, support, examples, evidence, card)
					VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, a.Step, status, p.Kind, p.Text, p.Brand, p.Supplier, p.Support, p.Examples, p.Evidence, suggestion.ID)
			}
		}
		return tx.SendBatch(ctx, b).Close()
	})
	return a, err
}

// Withdraw forgets the answer on one rule, which may then be suggested again.
func (d Desk) Withdraw(ctx context.Context, id int64) error { return d.withdraw(ctx, `id = $1`, id) }

// WithdrawCard does so with all the rules that were suggested together.
func (d Desk) WithdrawCard(ctx context.Context, card string) error {
	return d.withdraw(ctx, `card = $1`, store.Text(card))
}

// withdraw opens a card again at once when all its rules are gone, without waiting for it to be learned anew.
func (d Desk) withdraw(ctx context.Context, which string, args ...any) error {
	return d.changeRules(ctx, func(tx pgx.Tx) error {
		cards, err := store.Column[string](ctx, tx, `DELETE FROM learned_rules WHERE `+which+` RETURNING card`, args...)
		if err != nil {
			return err
		} else if len(cards) == 0 {
			return fmt.Errorf("%w, because that rule was withdrawn already", ErrChanged)
		}
		_, err = tx.Exec(ctx, `UPDATE suggestions SET is_answered = false WHERE id = ANY($1) AND id NOT IN (SELECT card FROM learned_rules)`, cards)
		return err
	})
}

// changeRules makes a change to learned_rules, unless the rules would then contradict each other.
// The first statement has such changes take turns.
func (d Desk) changeRules(ctx context.Context, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE settings SET rules_version = rules_version + 1`); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		return d.ApplyRules(ctx, tx)
	})
}

// A LearnedRule is a proposed rule that a person has accepted or rejected.
type LearnedRule struct {
	ID int64
	At time.Time
	normalize.Entry
	// Card names the suggestion that it was part of, which has so many rules.
	Card     string
	CardSize int
}

// LearnedRules returns those that have some text in a cell, the last answered first.
func (d Desk) LearnedRules(ctx context.Context, text string) ([]LearnedRule, error) {
	rows, _ := d.Pool.Query(ctx, `SELECT id, decided_at, kind, text, brand, supplier, status, support, examples, evidence, card, size
		FROM (SELECT *, count(*) OVER (PARTITION BY card) AS size, min(lower(brand)) OVER (PARTITION BY card) AS maker FROM learned_rules) r
		WHERE strpos(lower(concat_ws(' ', text, brand, supplier, status)), lower($1)) > 0 ORDER BY step DESC, maker, card, id`, store.Text(text))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (r LearnedRule, err error) {
		err = row.Scan(&r.ID, &r.At, &r.Kind, &r.Text, &r.Brand, &r.Supplier, &r.Status, &r.Support, &r.Examples, &r.Evidence, &r.Card, &r.CardSize)
		return r, err
	})
}
