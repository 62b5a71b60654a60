package match

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/match/internal/ids"
)

// A Trail is how an id, or a delisted offer, is found again. The zero value says nothing. Store it as text.
type Trail struct {
	// founder is the SKU of the offer that an id was made from.
	founder string
	// holder is a listed offer that stands for the part while its own offer does not.
	holder Ref
	tie    tie
	// yieldsTo has the ids that this one gives way to in a merge, between spaces: those that it has given way to before, or was split from.
	yieldsTo string
	// isDelisted marks an offer that is not listed. With isAdrift, its product no longer has its part.
	isDelisted, isAdrift bool
	// isBound is set once the holder's product has lacked the part. The reference then stays with that holder:
	// whatever brings the part there may be undone, and must not carry it off to another product.
	isBound bool
}

// setHolder is for an offer that plainly is the part.
func (t *Trail) setHolder(offer Ref) { t.holder, t.tie, t.isBound = offer, "", false }

// A tie says why a reference is with its holder or its founder, where that is not plainly for having its part.
type tie string

const (
	// byDecision is with an offer that only a "same" shows to be its part, though the two look alike.
	byDecision tie = "decision"
	// byDefault is with offers that merely do not contradict it, and had no other id.
	byDefault tie = "default"
	// handedOn has a new founder, and the holder is the former one, which was taken out.
	handedOn tie = "handed on"
	// takenOut is with a founder that was taken out of a product, and so is not handed on for that.
	takenOut tie = "taken out"
)

func (t *Trail) yields(to uint64) bool {
	return t.yieldsTo != "" && strings.Contains(t.yieldsTo, ids.Product(to))
}

func (t *Trail) yieldsToAny(isRival map[uint64]bool) bool {
	return slices.ContainsFunc(strings.Fields(t.yieldsTo), func(id string) bool { return isRival[ids.Code(id)] })
}

func (t *Trail) setYields(to uint64, yields bool) {
	if yields == t.yields(to) {
		return
	}
	all := slices.DeleteFunc(strings.Fields(t.yieldsTo), func(id string) bool { return id == ids.Product(to) })
	if yields {
		all = append(all, ids.Product(to))
	}
	slices.Sort(all)
	t.yieldsTo = strings.Join(all, " ")
}

// trailJSON is stored, so its names stay.
type trailJSON struct {
	Founder  string `json:"from,omitzero"`
	Supplier string `json:"with,omitzero"`
	SKU      string `json:"sku,omitzero"`
	Tie      tie    `json:"tie,omitzero"`
	YieldsTo string `json:"yields,omitzero"`
	Delisted bool   `json:"delisted,omitzero"`
	Adrift   bool   `json:"adrift,omitzero"`
	Bound    bool   `json:"bound,omitzero"`
}

// MarshalText gives no text for the zero Trail.
func (t Trail) MarshalText() ([]byte, error) {
	if t == (Trail{}) {
		return nil, nil
	}
	return json.Marshal(trailJSON{t.founder, t.holder.Supplier, t.holder.SKU, t.tie, t.yieldsTo, t.isDelisted, t.isAdrift, t.isBound})
}

// UnmarshalText reads what MarshalText wrote.
func (t *Trail) UnmarshalText(text []byte) error {
	var read trailJSON
	if len(text) > 0 {
		if err := json.Unmarshal(text, &read); err != nil {
			return fmt.Errorf("the trail %.40q is not as it was written: %w", text, ErrDamaged)
		}
	}
	*t = Trail{read.Founder, Ref{read.Supplier, read.SKU}, read.Tie, read.YieldsTo, read.Delisted, read.Adrift, read.Bound}
	return nil
}
