package guard

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/partmatch/partmatch/examples/aggregator/internal/channel"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A result is what a push means for its items and its channel.
type result struct {
	outcomes []channel.Outcome
	// failure is set if the whole channel is to wait.
	failure *channel.Failure
	// sameVersion is for a refusal that may be the channel's fault: the retry is the same message.
	sameVersion bool
	tried       bool // the items without an outcome were in a request that failed
}

// judge narrows a rejected batch down by halves, so that one bad SKU holds up no other.
func (s *sender) judge(batch []claim, outcomes []channel.Outcome, f *channel.Failure) result {
	if f == nil {
		s.size, s.rejected = min(2*s.size, s.to.MaxBatch()), 0
		return result{outcomes: outcomes}
	}
	persists := slices.ContainsFunc(batch, func(c claim) bool { return c.Attempts >= 3 })
	r := result{outcomes: outcomes, tried: f.Kind != channel.Throttled}
	if f.Kind != channel.Rejected && (f.Kind != channel.Broken || !persists || f.RetryAfter > 0) {
		if r.failure = f; f.Unsure && persists { // it may be too large to finish in time
			s.size = max(len(batch)/2, 1)
		}
		return r
	}
	if s.size = max(len(batch)/2, 1); len(batch) == 1 && len(outcomes) == 0 {
		r.outcomes, r.sameVersion = []channel.Outcome{{SKU: batch[0].SKU, Refusal: f.Error()}}, true
	}
	// Halving takes ten steps. Well past that, it is the channel that takes nothing.
	if s.rejected++; s.rejected > 15 {
		r.failure = f
	}
	return r
}

func (s *sender) record(ctx context.Context, conn *pgx.Conn, batch []claim, r result) error {
	bySKU := make(map[string]channel.Outcome, len(r.outcomes))
	for _, o := range r.outcomes {
		bySKU[o.SKU] = o
	}
	var skus, refusals, warnings []string
	var dealtWith []bool
	var earlier []*time.Time
	for _, c := range batch {
		o, ok := bySKU[c.SKU]
		skus, dealtWith, earlier = append(skus, c.SKU), append(dealtWith, ok), append(earlier, c.EarlierUntil)
		refusals, warnings = append(refusals, store.Text(o.Refusal)), append(warnings, o.Warning)
	}
	s.logNotes(r.outcomes)
	// A shop's own refusal waits for a person, so it is retried less often than a possible outage.
	patience := 5 * time.Minute
	if r.sameVersion {
		patience = maxBackoff
	}
	b := &pgx.Batch{}
	b.Queue(`WITH ended AS (
			UPDATE items i SET
				acked = CASE WHEN o.dealt AND o.refusal = '' THEN sent END,
				sent_until = CASE WHEN $7 AND NOT o.dealt THEN sent_until WHEN o.earlier > now() THEN o.earlier END,
				recheck_at = CASE WHEN o.earlier IS NOT NULL THEN now() + $8 ELSE recheck_at END,
				attempts = CASE WHEN o.refusal <> '' AND i.refusal = '' THEN least(attempts + 1, 3) -- the halving was not its own fault
					WHEN o.refusal <> '' OR $9 AND NOT o.dealt THEN attempts + 1 WHEN o.dealt THEN 0 ELSE attempts END,
				retry_at = CASE WHEN o.refusal <> '' THEN now() + least(interval '1 second' * 2 ^ least(attempts, CASE i.refusal WHEN '' THEN 0 ELSE 10 END), $10) ELSE 'epoch' END,
				version = CASE WHEN o.refusal <> '' AND NOT $11 THEN `+nextVersion+` ELSE version END,
				refusal = CASE WHEN o.dealt THEN o.refusal ELSE i.refusal END,
				warning = CASE WHEN o.dealt THEN o.warning ELSE i.warning END
			FROM unnest($2::text[], $3::boolean[], $4::text[], $5::text[], $6::timestamptz[]) AS o(sku, dealt, refusal, warning, earlier)
			WHERE i.ctid = (SELECT ctid FROM items WHERE channel = $1 AND sku = o.sku) RETURNING acked, extract(epoch FROM now() - changed_at) AS delay)
		UPDATE channels SET pushed = pushed + n, delay_seconds = delay_seconds + total, last_delay = longest, failing = 0, error = '', throttled = false
		FROM (SELECT count(*) AS n, sum(delay) AS total, max(delay) AS longest FROM ended WHERE acked IS NOT NULL) d WHERE name = $1 AND n > 0`,
		s.name, skus, dealtWith, refusals, warnings, earlier, r.failure != nil && r.failure.Unsure, 4*s.timeout, r.tried, patience, r.sameVersion)
	switch f := r.failure; {
	case f == nil && r.tried:
		b.Queue(`UPDATE channels SET failures = failures + 1 WHERE name = $1`, s.name)
	case f == nil:
	case f.Kind == channel.Throttled && f.RetryAfter > 0:
		b.Queue(`UPDATE channels SET retry_at = now() + $2, throttled = true WHERE name = $1`, s.name, f.RetryAfter)
	default:
		s.log.Warn("push failed", "items", len(batch), "error", f)
		b.Queue(`UPDATE channels SET failing = failing + 1, failures = failures + 1, error = $2, stopped = $3,
			retry_at = now() + greatest($4, least(interval '250 milliseconds' * 2 ^ least(failing, 10), $5)) WHERE name = $1`,
			s.name, store.Text(f.Error()), f.Kind == channel.Gone, f.RetryAfter, maxBackoff)
	}
	if r.sameVersion && r.failure == nil && !batch[0].WasRefused {
		// The fault may be the SKU's or the channel's. The channel counts as failing until it takes
		// something, so one quantity that it has taken before is sent again.
		b.Queue(`WITH doubted AS (UPDATE channels SET error = $2 WHERE name = $1 AND error = '' RETURNING name)
			UPDATE items i SET acked = NULL, changed_at = now(), version = `+nextVersion+`
			WHERE ctid = (SELECT ctid FROM items WHERE channel = (SELECT name FROM doubted) AND acked = wanted LIMIT 1)`, s.name, refusals[0])
	}
	return conn.SendBatch(ctx, b).Close()
}

const maxBackoff = 15 * time.Second

// logNotes gives one line for a batch's refusals and one for its warnings.
func (s *sender) logNotes(outcomes []channel.Outcome) {
	if i := slices.IndexFunc(outcomes, func(o channel.Outcome) bool { return o.Refusal != "" }); i >= 0 {
		s.log.Warn("a SKU was refused; status lists them all", "sku", outcomes[i].SKU, "reason", outcomes[i].Refusal)
	}
	if i := slices.IndexFunc(outcomes, func(o channel.Outcome) bool { return o.Warning != "" }); i >= 0 {
		s.log.Warn("a shop setting defeats the guard; status lists them all", "sku", outcomes[i].SKU, "warning", outcomes[i].Warning)
	}
}
