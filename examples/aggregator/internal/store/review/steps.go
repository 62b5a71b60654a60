package review

import (
	"context"
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/match/postgres"

	"github.com/jackc/pgx/v5"
)

// A Step is what one click, or one line of the decisions file, decided. Problem says why a match could not obey it.
type Step struct {
	postgres.Step
	Problem string
}

// Steps returns steps, newest first.
func (d Desk) Steps(ctx context.Context, filter postgres.StepFilter) ([]Step, error) {
	found, err := d.Catalog.Steps(ctx, filter)
	steps, problems := make([]Step, len(found)), &pgx.Batch{}
	for i, step := range found {
		steps[i].Step = step
		problems.Queue(`SELECT coalesce(max(problem), '') FROM decision_problems WHERE pair = ANY($1) AND file_line = $2`, step.Pairs, step.FileLine).
			QueryRow(func(row pgx.Row) error { return row.Scan(&steps[i].Problem) })
	}
	return steps, errors.Join(err, d.Pool.SendBatch(ctx, problems).Close())
}

// Undo takes back a step on offers or on rules. What it overruled is in force again.
func (d Desk) Undo(ctx context.Context, step int64) error {
	var isAboutRules bool
	if err := d.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM learned_rules WHERE step = $1)`, step).Scan(&isAboutRules); err != nil {
		return err
	} else if isAboutRules {
		return d.withdraw(ctx, `step = $1`, step)
	}
	err := d.Catalog.Undo(ctx, step)
	if errors.Is(err, postgres.ErrNotFound) {
		return fmt.Errorf("%w, because that was undone already", ErrChanged)
	}
	return err
}
