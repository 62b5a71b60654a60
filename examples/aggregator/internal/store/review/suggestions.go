package review

import (
	"context"
	"errors"
	"fmt"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/match/learn"
	"github.com/partmatch/partmatch/match/report"
)

// A Suggestion is a learn.Suggestion as it is stored.
type Suggestion struct {
	ID             string
	Maker          string
	Doubtful       bool
	Proposals      []learn.Proposal
	Merges, Splits int
	// Preview has the offers of each of the first products that it would make.
	Preview [][]report.Row
}

func suggestionOf(s learn.Suggestion) Suggestion {
	stored := Suggestion{Maker: s.Maker, Doubtful: s.IsDoubtful, Proposals: s.Proposals, Merges: s.Merges, Splits: s.Splits}
	facts := []string{fmt.Sprint(s.Merges, s.Splits)}
	for _, p := range s.Proposals {
		facts = append(facts, p.CSV())
	}
	stored.ID = store.Digest(facts...)
	for _, p := range s.Preview {
		var offers []report.Row
		for i := range p.Offers {
			offers = append(offers, report.RowOf(&p.Offers[i].Row))
		}
		stored.Preview = append(stored.Preview, offers)
	}
	return stored
}

// learn makes the suggestions again.
func (d Desk) learn(ctx context.Context, tx pgx.Tx) error {
	var before, after int64
	if err := tx.QueryRow(ctx, `SELECT rules_version FROM settings`).Scan(&before); err != nil {
		return err
	}
	opts, err := store.StoredRules(ctx, tx)
	if err != nil {
		return err
	}
	if opts.Match, err = d.Catalog.On(tx).Options(ctx); err != nil {
		return err
	}
	suggestions, err := learn.Suggest(ctx, opts, d.Catalog.On(tx).Rows(ctx))
	if err != nil {
		return err
	}
	// An answer that came meanwhile has asked for another round. This one would bring its question back.
	if err := tx.QueryRow(ctx, `SELECT rules_version FROM settings FOR SHARE`).Scan(&after); err != nil || after != before {
		return err
	}
	b := &pgx.Batch{}
	b.Queue(`DELETE FROM suggestions WHERE id NOT IN (SELECT card FROM learned_rules)`)
	for rank, found := range suggestions {
		stored := suggestionOf(found)
		b.Queue(`INSERT INTO suggestions VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO NOTHING`,
			stored.ID, rank, stored.Doubtful, len(stored.Proposals), stored.Merges, stored)
	}
	return tx.SendBatch(ctx, b).Close()
}

// Suggested is the first suggestions, and the sum of all.
type Suggested struct {
	First []Suggestion
	Count int
	// SureRules and SureMerges add up the sure suggestions, and SureSeen digests them for AcceptSure.
	SureRules, SureMerges int
	SureSeen              string
	// Outdated says that learning has yet to see the latest offers or rules.
	Outdated bool
}

const sureDigest = `coalesce(md5(string_agg(id, ' ' ORDER BY id) FILTER (WHERE NOT doubtful)), '')`

// Suggestions returns up to limit of them, the surest and largest first.
func (d Desk) Suggestions(ctx context.Context, limit int) (all Suggested, err error) {
	errSum := d.Pool.QueryRow(ctx, `SELECT count(*), coalesce(sum(rules) FILTER (WHERE NOT doubtful), 0), coalesce(sum(merges) FILTER (WHERE NOT doubtful), 0),
			`+sureDigest+`, `+isOutdated+` FROM suggestions WHERE NOT is_answered`, learnTask).
		Scan(&all.Count, &all.SureRules, &all.SureMerges, &all.SureSeen, &all.Outdated)
	all.First, err = store.Column[Suggestion](ctx, d.Pool, `SELECT content FROM suggestions WHERE NOT is_answered ORDER BY rank, id LIMIT $1`, limit)
	return all, errors.Join(errSum, err)
}
