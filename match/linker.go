package match

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/partmatch/partmatch/feed"
	indexkeys "github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// A LinkKey is a hash of something by which one row can bear on another: an offer's name, a
// barcode, or a number at its coarsest. Rows that keys connect, directly or through other rows,
// are a component. A shared key says nothing yet about being one part.
type LinkKey uint64

// LinkKey returns the key that every version of an offer has.
func (r Ref) LinkKey() LinkKey { return LinkKey(r.hash()) }

func appendOfferKeys(keys []LinkKey, row *feed.Row) []LinkKey {
	keys = append(keys, Ref{row.Supplier, row.SKU}.LinkKey())
	for _, sku := range row.FormerSKUs() {
		keys = append(keys, Ref{row.Supplier, sku}.LinkKey())
	}
	return keys
}

// A Linker lets a caller with a database or a cluster share out matching. Store each row under its
// [Linker.Keys], group the rows into components, as a [Plan] does, and give each to [Linker.Match]. After a change,
// only the components that hold the row's old or new keys need matching again.
//
// It is safe for concurrent use.
type Linker struct {
	opts      Options
	rules     *rules.Rules
	decisions decisionIndex
}

// NewLinker returns a Linker that gives the products of [Run] under the same options.
func NewLinker(opts Options) *Linker {
	l := &Linker{opts: opts, rules: opts.rules(), decisions: decisionIndex{}}
	for _, d := range opts.Decisions {
		l.file(d)
	}
	l.opts.Decisions = nil
	return l
}

// Fingerprint changes whenever stored keys or products may be out of date, decisions aside:
// with the rule table, the options, or the rules of this package.
func (l *Linker) Fingerprint() string {
	return fmt.Sprintf("%d.%d/%s/%t/%t/%q", rules.Version, indexkeys.Version, l.opts.Normalizer.Fingerprint(), l.opts.Brandless, l.opts.Titles, l.opts.Prefer)
}

// Keys returns a row's link keys, sorted. They depend only on the row, the Fingerprint, and the
// decisions that name the row or its part.
func (l *Linker) Keys(row feed.Row) []LinkKey { return l.withPartners(l.ownKeys(&row)) }

func (l *Linker) withPartners(own ownKeys) []LinkKey {
	keys := l.decisions.appendPartners(nil, own.links)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// ownKeys are a row's keys without those of decisions.
type ownKeys struct {
	links []LinkKey
	// likeness is shared by the rows with its number under any brand, or zero. It is only for
	// finding candidates, and is never followed.
	likeness LinkKey
}

func (k ownKeys) all() []LinkKey {
	if k.likeness == 0 {
		return k.links
	}
	return append(slices.Clip(k.links), k.likeness)
}

func (l *Linker) ownKeys(offer *feed.Row) (own ownKeys) {
	const usualKeys = 3 // the offer, its number and its barcode
	var room [usualKeys]rules.Key
	row := l.read(offer)
	own.links = appendOfferKeys(make([]LinkKey, 0, usualKeys), offer)
	for _, key := range l.rules.AppendKeys(room[:0], row) {
		if !slices.Contains(own.links, LinkKey(key)) {
			own.links = append(own.links, LinkKey(key))
		}
	}
	if key, hasNumber := row.LikenessKey(); hasNumber {
		own.likeness = LinkKey(key)
	}
	return own
}

func (l *Linker) read(offer *feed.Row) *rules.Row {
	row := new(rules.Row)
	l.rules.Read(row, offer, l.opts.Normalizer.For(offer.Supplier, offer.Brand))
	return row
}

// Alike reports whether two versions of an offer differ in nothing that matching or an Index reads, as
// when only the stock has changed, or the price a little. Such a change needs no new match. Matching reads a cost in
// steps of about a quarter, to tell a part from a fitting that is sold under its number.
func Alike(a, b feed.Row) bool {
	sameNames := RefOf(&a) == RefOf(&b) && a.FormerSKU == b.FormerSKU && a.OlderSKU == b.OlderSKU
	return sameNames && slices.Equal(a.Relations, b.Relations) && rules.ReadAlike(&a, &b)
}

// IsJunk reports whether some of the rows that hold a key show it to link nothing, as a barcode
// does that a supplier puts on different parts. It lets a caller stop at a crowded key: ask with a
// few dozen of its holders that have not changed, and if it is junk, pass it to Match instead of
// following it.
func (l *Linker) IsJunk(key LinkKey, holders []feed.Row) bool {
	read := make([]*rules.Row, len(holders))
	for i := range holders {
		read[i] = l.read(&holders[i])
	}
	return rules.Discredit(rules.Key(key), read)
}

// Match matches the rows of one or more whole components. Their products, default ids, tiers and
// reasons are those that [Run] would give among all rows. The catalog's Review knows only these
// rows, so it misses look-alikes in other components.
func (l *Linker) Match(ctx context.Context, rows []feed.Row, junk ...LinkKey) (*Catalog, error) {
	var keys []LinkKey
	for i := range rows {
		keys = appendOfferKeys(keys, &rows[i])
	}
	return l.match(ctx, feed.Rows(rows...), l.decisions.under(keys), junk)
}

func (l *Linker) match(ctx context.Context, rows iter.Seq2[feed.Row, error], decisions []Decision, junk []LinkKey) (*Catalog, error) {
	opts := l.opts
	opts.Decisions = decisions
	r := *l.rules
	r.Reused = map[rules.Key]bool{}
	for _, key := range junk {
		r.Reused[rules.Key(key)] = true
	}
	return run(ctx, opts, &r, []iter.Seq2[feed.Row, error]{rows})
}
