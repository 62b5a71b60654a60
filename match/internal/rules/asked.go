package rules

import (
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/normalize"
)

// A number that a person asks for names a listed one if it is written so, or if the two would merge as
// two suppliers' rows. It has no price, title or barcode to object with, so it is held to one rule more:
// a decimal point must be on both sides. SMF3.3 is a diode for 3.3 V, and SMF33 one for 33 V.

// A Spelling says how like an asked number a listed one is. The greater, the more.
type Spelling uint8

// The spellings.
const (
	OtherNumber    Spelling = iota
	NearSpelling            // alike only if more is ignored than matching would
	Respelled               // the same but for zeros, a prefix or marks
	ButSellersCode          // the same once a rule has taken off the seller's own code
	ButSeparators           // the same but for hyphens and their like
	AsWritten               // the same but for case and spaces
)

// A Listing is a number as a supplier has it.
type Listing struct {
	Supplier, Brand string
	// Cell is what the supplier wrote, and Number what matching read out of it or found elsewhere, if anything.
	Cell, Number string
	// InferredBrand is the one that matching worked out, if any.
	InferredBrand string
	// Maker is the brand of its product, and IsReman says that the product is remanufactured.
	Maker   string
	IsReman bool
}

// ListingOf takes an offer, the brand and number that were worked out for it, and its product's brand and condition.
func ListingOf(offer *feed.Row, inferredBrand, inferredNumber, maker string, condition feed.Condition) Listing {
	return Listing{
		Supplier: offer.Supplier, Brand: offer.Brand, InferredBrand: inferredBrand,
		Cell: offer.MPN, Number: inferredNumber, Maker: maker, IsReman: condition == feed.Reman,
	}
}

// CompareAsked says how like a listing an asked number is.
func CompareAsked(n *normalize.Normalizer, asked string, l Listing) Spelling {
	if strings.EqualFold(asked, l.Cell) {
		return AsWritten
	}
	return newAsking(n, asked, l).likerThan(OtherNumber, l)
}

// An asking compares one number with the listings of one product.
type asking struct {
	rules         Rules
	number        string
	asked, listed Row
	pair          component
}

// newAsking takes any of the product's listings.
func newAsking(n *normalize.Normalizer, asked string, l Listing) *asking {
	a := &asking{rules: Rules{Scope: n.For}, number: asked}
	a.rules.readAlone(&a.asked, "", l.Maker, asked, l.IsReman)
	a.pair = component{Rules: &a.rules, rows: []*Row{&a.asked, &a.listed}}
	return a
}

// likerThan returns how like the listing the number is, or best if it is no more so than that.
func (a *asking) likerThan(best Spelling, l Listing) Spelling {
	// These are the texts that a person may copy from a listing.
	texts := [...]string{l.Cell, l.Number, CellByDefault(l.Brand, l.Cell), CellLessLabel(l.Cell)}
	for i, text := range texts {
		if text == "" || slices.Contains(texts[:i], text) {
			continue
		}
		a.rules.readAlone(&a.listed, l.Supplier, l.Brand, text, l.IsReman)
		spelling := a.spelling()
		if spelling > best && (DecimalsOf(a.number) != DecimalsOf(text) || !a.wouldLink()) {
			spelling = NearSpelling
		}
		best = max(best, spelling)
	}
	return best
}

// CellByDefault returns the number in a cell as it is read with no rules of the user's.
func CellByDefault(brand, cell string) string { return defaults(brand).ReadCell(cell).Number }

// CellLessLabel takes off only a label such as "MODEL #", even before a number that has no digit.
func CellLessLabel(cell string) string {
	if strings.IndexByte(cell, '#') < 0 && strings.IndexByte(cell, ':') < 0 && strings.IndexByte(cell, ' ') < 0 { // as most have none
		return cell
	}
	const anyDigit = "0"
	return strings.TrimSuffix(CellByDefault("", cell+anyDigit), anyDigit)
}

// spelling goes by the gentlest step at which the two numbers agree.
func (a *asking) spelling() Spelling {
	agreeAt := func(way reading, step normalize.Step) bool {
		x, _ := a.asked.number(asWritten, step)
		y, _ := a.listed.number(way, step)
		return x != "" && x == y
	}
	switch {
	case !agreeAt(asWritten, normalize.IgnoreMarks) && !agreeAt(bare, normalize.IgnoreMarks):
		return OtherNumber
	case agreeAt(asWritten, normalize.IgnoreCase):
		return AsWritten
	case agreeAt(asWritten, normalize.IgnoreSeparators):
		return ButSeparators
	case agreeAt(bare, normalize.IgnoreSeparators):
		return ButSellersCode
	}
	return Respelled
}

// readAlone makes a row of a number. Its final letter is a marker only if the product is known to be remanufactured.
func (rules *Rules) readAlone(row *Row, supplier, brand, number string, isReman bool) {
	rules.Read(row, &feed.Row{Supplier: supplier, Brand: brand, MPN: number, Condition: feed.New}, rules.Scope(supplier, brand))
	row.LetterCounts = isReman && row.lettered
}

// wouldLink reports whether the rules for numbers would join the two as two sellers' rows, were they of one brand.
func (a *asking) wouldLink() bool {
	a.listed.Seller, a.listed.Place = 1, 1
	a.asked.Link, a.asked.next = NoLink, nil
	startProducts(a.pair.rows)
	a.pair.linkByNumber(a.pair.rows, ByNumber)
	return a.asked.product() == a.listed.product()
}

// CompareAskedSKU is CompareAsked for two SKUs with the same letters and digits.
func CompareAskedSKU(asked, listed string) Spelling {
	marksOf := func(sku string) uint64 { return (&Row{cell: sku}).punctuation(bare).marks }
	switch {
	case strings.EqualFold(asked, listed):
		return AsWritten
	case DecimalsOf(asked) != DecimalsOf(listed), marksOf(asked) != marksOf(listed):
		return NearSpelling
	}
	return ButSeparators
}

// Decimals says where a number has decimal points, with a bit for each by the digits after it.
type Decimals uint64

// DecimalsOf takes a dot for a decimal point where it is the only one among some digits, and few
// stand before it. Those of 16523.10 and 0.986.452 only part the digits.
func DecimalsOf(number string) (places Decimals) {
	const mostWholeDigits = 3
	if !strings.Contains(number, ".") {
		return 0
	}
	figures := strings.FieldsFunc(number, func(r rune) bool { return r != '.' && (r < '0' || r > '9') })
	digitsAfter := 0
	for _, figure := range slices.Backward(figures) {
		whole, fraction, _ := strings.Cut(strings.Trim(figure, "."), ".")
		if fraction != "" && len(whole) <= mostWholeDigits && !strings.Contains(fraction, ".") {
			places |= 1 << (digitsAfter + len(fraction))
		}
		digitsAfter += len(figure) - strings.Count(figure, ".")
	}
	return places
}

// A BrandFit says how well a product has the brand that was asked for. The greater, the better.
type BrandFit uint8

// The fits.
const (
	OtherBrand   BrandFit = iota
	NoneAsked             // no brand was asked for
	NoneStated            // the product has none
	AkinBrand             // see NamesAkin
	AlikeBrand            // see NamesAlike
	TheVeryBrand          // the same name, or an alias of it
)

// CompareAskedBrand compares a brand with one that a supplier states.
func CompareAskedBrand(n *normalize.Normalizer, asked, supplier, stated string) BrandFit {
	key, statedKey := n.Brand(asked), n.For(supplier, stated).Brand()
	switch {
	case strings.EqualFold(asked, stated), key != "" && (key == statedKey || key == n.Brand(stated)):
		return TheVeryBrand
	case statedKey == "":
		return NoneStated
	case NamesAlike(asked, stated):
		return AlikeBrand
	case NamesAkin(asked, stated):
		return AkinBrand
	}
	return OtherBrand
}

// NamesThePart reports whether a number and a brand are enough to buy by. The less a brand vouches
// for the number, the longer that must be, as in matching.
func NamesThePart(n *normalize.Normalizer, asked string, spelling Spelling, fit BrandFit) bool {
	core := numberIn(n.For("", ""), asked)
	switch {
	case spelling < Respelled || fit == OtherBrand:
		return false
	case fit == NoneAsked:
		return spelling > Respelled || Distinctiveness(core) >= distinctiveAlone
	case fit == NoneStated:
		return Distinctiveness(core) >= distinctiveAlone
	case fit == AkinBrand:
		return isLong(core)
	}
	return true
}

// IsShortCode is true of a SKU that many suppliers are likely to have, each for another part.
func IsShortCode(sku string) bool { return len(sku) < distinctiveInBrand }
