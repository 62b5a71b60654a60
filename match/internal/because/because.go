// Package because has the words of every match.Reason. Results hold them and programs compare with them, so they must not change.
package because

import (
	"slices"

	"github.com/partmatch/partmatch/match/internal/review"
	"github.com/partmatch/partmatch/match/internal/rules"
)

// Why an offer is in its product.
const (
	NoMatch             = "no match"
	SameBarcode         = "same barcode"
	BackfilledBarcode   = "same barcode; one is from a product page"
	SameNumber          = "same brand and number"
	SameButSeparators   = "same brand and number but for separators"
	SameButZeros        = "same brand and number but for leading zeros"
	SameButPrefix       = "same brand and number but for a prefix"
	SameButMarks        = "same brand and number but for punctuation"
	RepairedBarcode     = "same barcode once lost zeros are put back"
	SameNumberBrandless = "same number; no brand given and at most one brand has it"
	SameNumberInCell    = "same brand and number once a brand, label or pack size is taken off"
	SameNumberInTitle   = "same brand and number; one is from a title"
	SameNumberInSKU     = "same brand and number; one is from a SKU"
	SameSecondNumber    = "same brand and number; one is from a second number column"
	SameButSuffix       = "same brand and number once the seller's code after it is taken off"
	SameBrandInSKU      = "same number; one's brand is from a code in its SKU"
	SameBrandInTitle    = "same number; one's brand is from its title"
	SameButBrandName    = "same long number under two forms of a brand's name"
	BarcodeInSKU        = "same barcode; one is a SKU"
	DecidedSame         = "decided to be the same"
	SameAsOwnOffer      = "same as another offer of this supplier"
)

// Why two offers are apart, or are offered for review.
const (
	DecidedDifferent = "decided to be different"
	ConditionsDiffer = "conflict: conditions differ"
	BarcodesDiffer   = "conflict: barcodes differ"
	Contradicted     = "conflict: a barcode or number is shared, but the rest shows two things"
	BarcodeOnly      = "merged by barcode; brand and number differ"
	Ambiguous        = "ambiguous: could be more than one part"
	LettersDiffer    = "ambiguous: remanufactured by different letters"
	BrandsDiffer     = "same number under a missing or different brand"
	NumberInTitle    = "one's number is in the other's title"
	ShortAffix       = "numbers differ by a short affix"
	NearMiss         = "near miss: numbers differ by one character"
	NearSpelling     = "near spelling, which may be another part"
	SimilarTitles    = "titles are very alike"
	PricesApart      = "merged, but the prices are far apart"
	ListedTwice      = "one supplier lists it in two spellings, with one title"
)

var byLink = [...]string{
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

// Linked returns the reason for a link.
func Linked(link rules.Link) string { return byLink[link] }

// IsWeaker compares the evidence behind two reasons for an offer to be in its product.
func IsWeaker[Reason ~string](reason, than Reason) bool {
	rank := func(r Reason) int {
		if place := slices.Index(byLink[:], string(r)); place > int(rules.NoLink) {
			return place
		}
		return len(byLink)
	}
	return rank(reason) > rank(than)
}

var byReview = [...]string{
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

// Queued returns the reason for a pair to be in the review queue.
func Queued(reason review.Reason) string { return byReview[reason] }
