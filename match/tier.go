package match

import (
	"fmt"
	"slices"
)

// A Tier is the strength of the evidence that rows are one part. Greater is stronger.
type Tier uint8

// The tiers.
const (
	None     Tier = iota // one supplier, no cross-match
	Probable             // brand and part number agree, or a repaired barcode, or a person said so
	Verified             // barcodes agree, and at least one was backfilled from a product page
	Exact                // the suppliers' own barcodes agree
)

var tierNames = [...]string{"none", "probable", "verified", "exact"}

func (t Tier) String() string {
	if t > Exact {
		return fmt.Sprintf("Tier(%d)", uint8(t))
	}
	return tierNames[t]
}

// MarshalText returns the tier's name.
func (t Tier) MarshalText() ([]byte, error) {
	if t > Exact {
		return nil, fmt.Errorf("%v is no tier", t)
	}
	return []byte(t.String()), nil
}

// UnmarshalText reads a tier's name.
func (t *Tier) UnmarshalText(text []byte) error {
	i := slices.Index(tierNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("tier %q is not none, probable, verified or exact", text)
	}
	*t = Tier(i)
	return nil
}

// A Reason says why an offer is in its product, or why two are apart, such as "same barcode".
// Act on the [Tier], and show the Reason. docs/matching.md in the repository lists them all, and their words do not change.
type Reason string
