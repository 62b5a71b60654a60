package match

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/partmatch/partmatch/feed"
	indexkeys "github.com/partmatch/partmatch/match/internal/keys"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A LinkKey is a hash of something by which one row can bear on another: an offer's name, a
// barcode, or a number at its coarsest. Rows that keys connect, directly or through other rows,
// are a component. A shared key says nothing yet about being one part.
// It is signed, so that every key fits a column of 64-bit integers.
type LinkKey int64

// linkKey returns the key that every version of an offer has.
func (r Ref) linkKey() LinkKey { return LinkKey(r.hash()) }

func appendOfferKeys(keys []LinkKey, row *feed.Row) []LinkKey {
	keys = append(keys, Ref{row.Supplier, row.SKU}.linkKey())
	for _, sku := range row.FormerSKUs() {
		keys = append(keys, Ref{row.Supplier, sku}.linkKey())
	}
	return keys
}

// A Linker lets a cluster share out matching; for one database, use an [Engine]. Store each row under
// its [Linker.Keys], group the rows into components, as a [Plan] does, and give each to [Linker.Match].
// After a change, only the components that hold the row's old or new keys need matching again.
//
// It is safe for concurrent use.
type Linker struct {
	opts      Options
	rules     *rules.Rules
	decisions decisionIndex
	filers    sync.Pool
}

// NewLinker returns a Linker that gives the products of [Run] under the same options.
func NewLinker(opts Options) *Linker {
	l := &Linker{opts: opts, rules: opts.rules(), decisions: decisionIndex{}}
	for _, d := range inForce(opts.Decisions) {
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
	keys := l.decisions.appendPartners(slices.Clone(own.links), own.links)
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

func (l *Linker) ownKeys(offer *feed.Row) ownKeys {
	reader := keyReader{linker: l}
	return reader.keysOf(offer, l.rules.Scope(offer.Supplier, offer.Brand))
}

// A keyReader makes the keys of one row after another in the same memory.
type keyReader struct {
	linker *Linker
	row    rules.Row
	keys   []rules.Key
	links  []LinkKey
}

// keysOf puts the offer's own name first. scope is that of its supplier and brand.
func (r *keyReader) keysOf(offer *feed.Row, scope normalize.Scope) (own ownKeys) {
	r.linker.rules.Read(&r.row, offer, scope)
	r.keys = r.linker.rules.AppendKeys(r.keys[:0], &r.row)
	r.links = appendOfferKeys(r.links[:0], offer)
	for _, key := range r.keys {
		if !slices.Contains(r.links, LinkKey(key)) {
			r.links = append(r.links, LinkKey(key))
		}
	}
	if key, hasNumber := r.row.LikenessKey(); hasNumber {
		own.likeness = LinkKey(key)
	}
	own.links = r.links
	return own
}

func (l *Linker) read(offer *feed.Row) *rules.Row {
	row := new(rules.Row)
	l.rules.Read(row, offer, l.rules.Scope(offer.Supplier, offer.Brand))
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
