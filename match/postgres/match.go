package postgres

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// A Summary describes the catalog as the last match left it, and what that match did. It is stored as JSON.
type Summary struct {
	Offers   int            `json:"offers"`
	Products int            `json:"products"`
	ByTier   map[string]int `json:"by_tier"`
	Merges   int            `json:"merges"`
	Splits   int            `json:"splits"`
	// Written counts the offers of the products that it wrote.
	Written int `json:"written"`
}

func (s Summary) String() string {
	return fmt.Sprintf("%d offers in %d products: %d exact, %d verified, %d probable, %d with one supplier; %d merges, %d splits",
		s.Offers, s.Products, s.ByTier["exact"], s.ByTier["verified"], s.ByTier["probable"], s.ByTier["none"], s.Merges, s.Splits)
}

// MatchStatus describes the last match.
type MatchStatus struct {
	// At is nil before the first.
	At *time.Time `json:"at"`
	// Fingerprint is that of its rule table.
	Fingerprint string `json:"fingerprint"`
	// Due says that the products have yet to take in some change.
	Due     bool    `json:"due"`
	Summary Summary `json:"summary"`
	// Version rises with each match, so that you can tell whether something that you made from the catalog is out of date.
	Version int64 `json:"-"`

	// isOutdated says that the records were made under other rules, or by another release.
	isOutdated bool
	records    int
}

// MatchStatus reads it.
func (c *Catalog) MatchStatus(ctx context.Context) (s MatchStatus, err error) {
	_, opts, err := c.wantedRules(ctx)
	if err != nil {
		return s, err
	}
	return c.statusUnder(ctx, opts)
}

func (c *Catalog) statusUnder(ctx context.Context, opts match.Options) (s MatchStatus, err error) {
	var linkFingerprint string
	err = c.each(ctx, []any{&s.At, &s.Fingerprint, &linkFingerprint, &s.Summary, &s.Version, &s.records, &s.Due}, func() error { return nil },
		`SELECT matched_at, fingerprint, link_fingerprint, summary, version, records, EXISTS (SELECT FROM catalog.unmatched) FROM catalog.matching`)
	s.isOutdated = s.At != nil && linkFingerprint != match.NewLinker(opts).Fingerprint()
	s.Due = s.Due || s.isOutdated
	return s, err
}

// Match brings the products up to date with all that was committed before it, in one transaction.
// It returns nil if they were. It waits for a match that another process is running.
func (c *Catalog) Match(ctx context.Context) (*Summary, error) {
	if status, err := c.MatchStatus(ctx); err != nil || !status.Due {
		return nil, err
	}
	return c.match(ctx, nil)
}

// KeepIDs matches all offers, and gives the products the ids of a ledger in the place of those that
// they have; see [match.Catalog.KeepIDs]. It is for moving in from the command or from memory.
func (c *Catalog) KeepIDs(ctx context.Context, ledger iter.Seq2[match.Assignment, error]) (*Summary, error) {
	return c.match(ctx, ledger)
}

// WhenMatched runs any match that is due, and then calls read with the catalog as it is at one moment
// at which none is. That suits an export. It is not for a catalog that is on a transaction.
func (c *Catalog) WhenMatched(ctx context.Context, read func(*Catalog) error) (err error) {
	for isDue := true; isDue && err == nil; {
		if _, err := c.Match(ctx); err != nil {
			return err
		}
		err = c.inTx(ctx, func(c *Catalog) error {
			// The lock comes before the snapshot, which a bulk match would not respect.
			if err := c.script(ctx, `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; LOCK catalog.records IN ACCESS SHARE MODE`); err != nil {
				return err
			}
			status, err := c.MatchStatus(ctx)
			if isDue = status.Due; err != nil || isDue { // a file came in meanwhile
				return err
			}
			return read(c)
		})
	}
	return err
}

const matchLock = "match"

// HoldStill is for a catalog that is on a transaction. It waits for any match, and lets none start until the transaction ends.
func (c *Catalog) HoldStill(ctx context.Context) error { return c.lock(ctx, matchLock) }

func (c *Catalog) match(ctx context.Context, ledger iter.Seq2[match.Assignment, error]) (summary *Summary, err error) {
	err = c.withoutJIT(ctx, func(c *Catalog) (err error) {
		if err := c.HoldStill(ctx); err != nil {
			return err
		}
		summary, err = c.matchInTurn(ctx, ledger)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("matching: %w", err)
	}
	return summary, nil
}

// matchInTurn takes what is unmatched before it reads any offer or decision. So whatever is committed
// meanwhile stays unmatched, and is seen to by the next match even if this one reads it too.
func (c *Catalog) matchInTurn(ctx context.Context, ledger iter.Seq2[match.Assignment, error]) (*Summary, error) {
	rules, opts, err := c.wantedRules(ctx)
	if err != nil {
		return nil, err
	}
	status, err := c.statusUnder(ctx, opts)
	if err != nil || !status.Due && ledger == nil {
		return nil, err
	}
	changed, err := c.takeUnmatched(ctx, ledger != nil)
	if err != nil {
		return nil, err
	}
	var lapsed []match.Ref
	put := c.matchedRows(ctx, func(b match.Reference, _ *feed.Row) { lapsed = append(lapsed, b.Ref) }, changedOffers+` WHERE listed`, changed.args()...)
	edit := match.Edit{All: status.isOutdated, Ledger: ledger, Put: put, Undo: changed.decisions}
	if status.records > 0 {
		if edit.Remove, err = changed.delisted(ctx, c); err != nil {
			return nil, err
		}
	}
	s := c.storeForMatch(status)
	if status.isOutdated { // an upgrade's decisions get the parts from before any new file
		if err := c.pinDecisions(ctx, match.NewEngine(s, opts)); err != nil {
			return nil, err
		}
	}
	if opts.Decisions, err = c.Decisions(ctx); err != nil {
		return nil, err
	}
	edit.Decide = changed.amongThePairs(opts.Decisions)

	if err := c.pinBackfills(ctx); err != nil {
		return nil, err
	}
	engine := match.NewEngine(s, opts)
	if s.change.Update, err = engine.Apply(ctx, edit); err != nil {
		return nil, err
	}
	if err := c.pinDecisions(ctx, engine); err != nil {
		return nil, err
	}
	if err := c.noteLapses(ctx, s.change.Problems, lapsed); err != nil {
		return nil, err
	}
	if err := s.finish(ctx, rules, opts); err != nil {
		return nil, err
	}
	return &s.summary, c.announce(ctx, s.change)
}

// finish stores how the records were made.
func (s *store) finish(ctx context.Context, rules string, opts match.Options) (err error) {
	byTier := map[string]int{}
	for tier := range match.Exact + 1 {
		byTier[tier.String()] = s.summary.ByTier[tier.String()]
		s.summary.Products += byTier[tier.String()]
	}
	s.summary.ByTier = byTier
	for _, move := range s.change.Changes {
		if move.Split {
			s.summary.Splits++
		} else {
			s.summary.Merges++
		}
	}
	if s.summary.Offers, err = value[int](ctx, s.Catalog, `SELECT coalesce(sum(offers), 0) FROM catalog.suppliers`); err != nil {
		return err
	}
	opts.Decisions = nil // a Linker would file each one, and its fingerprint leaves them out
	return s.exec(ctx, `UPDATE catalog.matching SET rules = $1::text::json, fingerprint = $2, link_fingerprint = $3, records = $4, summary = $5,
		version = version + 1, matched_at = clock_timestamp()`, rules, opts.Normalizer.Fingerprint(), match.NewLinker(opts).Fingerprint(), s.count, s.summary)
}

// unmatched is what has changed since the last match.
type unmatched struct {
	wholeSuppliers []string
	offers         []match.Ref
	decisions      []match.Decision
}

func (c *Catalog) takeUnmatched(ctx context.Context, allOffers bool) (u unmatched, err error) {
	var supplier *string
	var skus []string
	var decisions []match.Decision
	err = c.each(ctx, []any{&supplier, &skus, &decisions}, func() error {
		if supplier != nil && skus == nil {
			u.wholeSuppliers = append(u.wholeSuppliers, *supplier)
		}
		for _, sku := range skus {
			u.offers = append(u.offers, match.Ref{Supplier: *supplier, SKU: sku})
		}
		u.decisions, decisions = append(u.decisions, decisions...), nil
		return nil
	}, `DELETE FROM catalog.unmatched RETURNING supplier, skus, decisions`)
	if err == nil && allOffers {
		u.wholeSuppliers, err = value[[]string](ctx, c, `SELECT ARRAY (SELECT name FROM catalog.suppliers)`)
	}
	slices.SortFunc(u.offers, match.Ref.Compare)
	u.offers = slices.DeleteFunc(slices.Compact(u.offers), func(ref match.Ref) bool { return slices.Contains(u.wholeSuppliers, ref.Supplier) })
	return u, err
}

// changedOffers is the table o of those that the arguments from unmatched.args name.
const changedOffers = `(SELECT o.* FROM ` + namedOffers + ` UNION ALL SELECT * FROM catalog.offers WHERE supplier = ANY($3)) o`

func (u *unmatched) args() []any {
	suppliers, skus := columnsOf(u.offers)
	return []any{suppliers, skus, u.wholeSuppliers}
}

func (u *unmatched) delisted(ctx context.Context, c *Catalog) ([]match.Ref, error) {
	return structs[match.Ref](ctx, c, `SELECT supplier, sku FROM `+changedOffers+` WHERE NOT listed`, u.args()...)
}

// amongThePairs returns those of the decisions in force that are on a pair which has been decided or undone.
func (u *unmatched) amongThePairs(inForce []match.Decision) (found []match.Decision) {
	pairs := map[string]bool{}
	for _, d := range u.decisions {
		pairs[d.Pair] = true
	}
	for _, d := range inForce {
		if pairs[d.Pair] {
			found = append(found, d)
		}
	}
	return found
}
