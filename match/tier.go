package match

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/match/internal/review"
	"github.com/partmatch/partmatch/match/internal/rules"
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

// A Reason says why, in words that a person can read and a program can compare.
type Reason string

// Why an offer is in its product.
const (
	NoMatch             Reason = "no match"
	SameBarcode         Reason = "same barcode"
	BackfilledBarcode   Reason = "same barcode; one is from a product page"
	SameNumber          Reason = "same brand and number"
	SameButSeparators   Reason = "same brand and number but for separators"
	SameButZeros        Reason = "same brand and number but for leading zeros"
	SameButPrefix       Reason = "same brand and number but for a prefix"
	SameButMarks        Reason = "same brand and number but for punctuation"
	RepairedBarcode     Reason = "same barcode once lost zeros are put back"
	SameNumberBrandless Reason = "same number; no brand given and at most one brand has it"
	SameNumberInCell    Reason = "same brand and number once a brand, label or pack size is taken off"
	SameNumberInTitle   Reason = "same brand and number; one is from a title"
	SameNumberInSKU     Reason = "same brand and number; one is from a SKU"
	SameSecondNumber    Reason = "same brand and number; one is from a second number column"
	SameButSuffix       Reason = "same brand and number once the seller's code after it is taken off"
	SameBrandInSKU      Reason = "same number; one's brand is from a code in its SKU"
	SameBrandInTitle    Reason = "same number; one's brand is from its title"
	SameButBrandName    Reason = "same long number under two forms of a brand's name"
	BarcodeInSKU        Reason = "same barcode; one is a SKU"
	DecidedSame         Reason = "decided to be the same"
	SameAsOwnOffer      Reason = "same as another offer of this supplier"
)

// Why two offers are apart, or are offered for review.
const (
	DecidedDifferent Reason = "decided to be different"
	ConditionsDiffer Reason = "conflict: conditions differ"
	BarcodesDiffer   Reason = "conflict: barcodes differ"
	Contradicted     Reason = "conflict: a barcode or number is shared, but the rest shows two things"
	BarcodeOnly      Reason = "merged by barcode; brand and number differ"
	Ambiguous        Reason = "ambiguous: could be more than one part"
	LettersDiffer    Reason = "ambiguous: remanufactured by different letters"
	BrandsDiffer     Reason = "same number under a missing or different brand"
	NumberInTitle    Reason = "one's number is in the other's title"
	ShortAffix       Reason = "numbers differ by a short affix"
	NearMiss         Reason = "near miss: numbers differ by one character"
	NearSpelling     Reason = "near spelling, which may be another part"
	SimilarTitles    Reason = "titles are very alike"
	PricesApart      Reason = "merged, but the prices are far apart"
	ListedTwice      Reason = "one supplier lists it in two spellings, with one title"
)

// IsWeakerThan compares the evidence behind two reasons for an offer to be in its product.
func (r Reason) IsWeakerThan(other Reason) bool {
	rank := func(r Reason) int {
		if place := slices.Index(linkReasons[:], r); place > int(rules.NoLink) {
			return place
		}
		return len(linkReasons)
	}
	return rank(r) > rank(other)
}

var linkReasons = [...]Reason{
	rules.NoLink:                NoMatch,
	rules.ByOwnBarcode:          SameBarcode,
	rules.ByBackfilledBarcode:   BackfilledBarcode,
	rules.ByNumber:              SameNumber,
	rules.ByNumberButSeparators: SameButSeparators,
	rules.ByNumberButZeros:      SameButZeros,
	rules.ByNumberButPrefix:     SameButPrefix,
	rules.ByNumberButMarks:      SameButMarks,
	rules.ByRepairedBarcode:     RepairedBarcode,
	rules.ByBrandlessNumber:     SameNumberBrandless,
	rules.ByNumberInCell:        SameNumberInCell,
	rules.ByNumberInTitle:       SameNumberInTitle,
	rules.ByNumberInSKU:         SameNumberInSKU,
	rules.ByNumberInSecondMPN:   SameSecondNumber,
	rules.ByNumberLessSuffix:    SameButSuffix,
	rules.ByBrandInSKU:          SameBrandInSKU,
	rules.ByBrandInTitle:        SameBrandInTitle,
	rules.ByFormOfBrand:         SameButBrandName,
	rules.ByBarcodeInSKU:        BarcodeInSKU,
	rules.ByDecision:            DecidedSame,
	rules.ByOwnOffer:            SameAsOwnOffer,
}

var reviewReasons = [...]Reason{
	review.Ambiguous:        Ambiguous,
	review.LettersDiffer:    LettersDiffer,
	review.BarcodesDiffer:   BarcodesDiffer,
	review.ConditionsDiffer: ConditionsDiffer,
	review.Contradicted:     Contradicted,
	review.BarcodeOnly:      BarcodeOnly,
	review.NearMiss:         NearMiss,
	review.ShortAffix:       ShortAffix,
	review.NumberInTitle:    NumberInTitle,
	review.BrandsDiffer:     BrandsDiffer,
	review.SimilarTitles:    SimilarTitles,
	review.PricesApart:      PricesApart,
	review.ListedTwice:      ListedTwice,
}
