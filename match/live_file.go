package match

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match/internal/memory"
	"github.com/partmatch/partmatch/normalize"
)

// A saved catalog starts with this text and a byte for its format. Package memory has the rest.
const (
	savedStart  = "partmatch live catalog\n"
	savedFormat = 1
)

// ErrNotSaved is wrapped by the error for a file that is no saved catalog, or one from a later release.
var ErrNotSaved = errors.New("not a live catalog that this program can read")

// savedHeader is all of a Live catalog but its records. It is stored with gob, so its fields keep their names.
type savedHeader struct {
	Fingerprint       string
	Rules             []normalize.Rule
	NoDefaults        bool
	Stages            []string
	Brandless, Titles bool
	Prefer            string
	Decisions         []Decision
	Overruled         []Decision
	Products          int
	Suppliers         map[string]savedSupplier
}

type savedSupplier struct {
	Intake []byte // an intake.Supplier, as JSON
	Rule   stock.Rule
	Since  time.Time
	Stock  map[string]stock.Offer
}

// Save writes the catalog's whole state: offers, options, rules, decisions, ids, and what it knows of
// suppliers' files. Readers go on meanwhile, and updates wait. To replace an earlier file safely,
// write a new one beside it, and rename that.
func (l *Live) Save(w io.Writer) error {
	l.updating.Lock()
	defer l.updating.Unlock()
	linker := l.engine.linker
	table := linker.opts.Normalizer.Options()
	header := savedHeader{
		Fingerprint: linker.Fingerprint(), Rules: table.Rules, NoDefaults: table.NoDefaults,
		Brandless: linker.opts.Brandless, Titles: linker.opts.Titles, Prefer: linker.opts.Prefer,
		Decisions: linker.decisions.all(), Products: l.products, Suppliers: map[string]savedSupplier{},
	}
	for _, pair := range slices.SortedFunc(maps.Keys(l.overruled), comparePairs) {
		header.Overruled = append(header.Overruled, l.overruled[pair]...)
	}
	for _, stage := range table.Stages {
		header.Stages = append(header.Stages, stage.Name)
	}
	for name, s := range l.suppliers {
		state, err := json.Marshal(s.Supplier)
		if err != nil {
			return err
		}
		header.Suppliers[name] = savedSupplier{state, s.Rule, s.Since, s.Stock}
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(header); err != nil {
		return err
	}
	if _, err := w.Write(append([]byte(savedStart), savedFormat)); err != nil {
		return err
	}
	return l.store.Save(w, encoded.Bytes())
}

// RestoreLive reads what [Live.Save] wrote. A file that is cut short or damaged is refused with [ErrDamaged].
//
// A file cannot hold functions, so give again any stages that the rule table had. If those, or the
// rules of this release, are not the ones that it was saved under, all offers are matched again and keep their ids.
func RestoreLive(ctx context.Context, r io.Reader, stages ...normalize.Stage) (*Live, error) {
	if err := readStart(r); err != nil {
		return nil, err
	}
	store, encoded, err := memory.Read(r)
	if err != nil {
		return nil, fmt.Errorf("restoring a live catalog: %w", err)
	}
	var header savedHeader
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&header); err != nil {
		return nil, fmt.Errorf("restoring a live catalog: %w: %w", ErrDamaged, err)
	}
	l, err := header.live(stages)
	if err != nil {
		return nil, err
	}
	l.store.Store = store
	if header.Fingerprint != l.engine.linker.Fingerprint() {
		if _, err := l.update(ctx, Edit{All: true}, nil); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func readStart(r io.Reader) error {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(savedStart)+1)))
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix([]byte(savedStart), start):
		return fmt.Errorf("restoring a live catalog: %w", ErrDamaged)
	case !bytes.HasPrefix(start, []byte(savedStart)):
		return ErrNotSaved
	case start[len(savedStart)] != savedFormat:
		return fmt.Errorf("%w: it has format %d, and this program knows %d", ErrNotSaved, start[len(savedStart)], savedFormat)
	}
	return nil
}

func (h *savedHeader) live(stages []normalize.Stage) (*Live, error) {
	if len(h.Stages) > 0 && len(stages) == 0 {
		return nil, fmt.Errorf("%w: the catalog was saved with the stages %q; give them to RestoreLive", normalize.ErrRule, h.Stages)
	}
	n, err := normalize.New(normalize.Options{Rules: h.Rules, NoDefaults: h.NoDefaults, Stages: stages})
	if err != nil {
		return nil, err
	}
	l := NewLive(Options{Normalizer: n, Brandless: h.Brandless, Titles: h.Titles, Prefer: h.Prefer, Decisions: h.Decisions})
	l.products = h.Products
	l.overrule(h.Overruled)
	for name, saved := range h.Suppliers {
		s := &liveSupplier{Rule: saved.Rule, Since: saved.Since, Stock: saved.Stock}
		if err := json.Unmarshal(saved.Intake, &s.Supplier); err != nil {
			return nil, fmt.Errorf("restoring a live catalog: %w: %w", ErrDamaged, err)
		}
		l.suppliers[name] = s
	}
	return l, nil
}
