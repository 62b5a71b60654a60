package normalize

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Place is a part of a row in which a supplier may keep the maker's number, or something else.
type Place uint8

// The places.
const (
	InNumber    Place = iota // the number column
	InSecondMPN              // a second number column
	InSKU
	InTitle
)

var placeNames = [...]string{InNumber: "number", InSecondMPN: "second_mpn", InSKU: "sku", InTitle: "title"}

// String returns the place as a Rule's Text has it.
func (p Place) String() string {
	if p > InTitle {
		return fmt.Sprintf("Place(%d)", uint8(p))
	}
	return placeNames[p]
}

// Places is a set of them.
type Places uint8

// Has reports whether the set has a place.
func (s Places) Has(p Place) bool { return s&(1<<p) != 0 }

// Habits are what the rules say of how one supplier fills its rows. They change no key: package match reads them.
type Habits struct {
	// Each of these has the places that the rules of its kind name.
	NumberIn, AlsoIn, BrandIn, BarcodeIn Places
	// PriceLevel is that of a [Prices] rule, or 0.
	PriceLevel float32
}

// Habits returns those of the scope's supplier.
func (s Scope) Habits() Habits {
	if s.seller == nil {
		return Habits{}
	}
	return s.seller.Habits
}

// CarriedBrands returns the keys of the brands that the supplier's [BrandIn] rules name. Do not modify the slice.
func (s Scope) CarriedBrands() []string {
	if s.seller == nil {
		return nil
	}
	return s.seller.carried
}

// sellerRules are one supplier's rules, beside its line codes, that apply before the stages.
type sellerRules struct {
	Habits
	skuCodes, suffixes lineCodes
	carried            []string // see CarriedBrands
	// spellings has the patterns of Spelling rules, by the brand's key and then by the rule's text.
	spellings map[string]map[string][]pattern
}

// placesOf lists the places that each kind of rule may name.
var placesOf = map[Kind][]Place{
	NumberIn:  {InSKU, InSecondMPN, InTitle},
	AlsoIn:    {InSKU, InSecondMPN, InTitle},
	BrandIn:   {InTitle, InNumber},
	BarcodeIn: {InSKU},
}

func (r Rule) isHabit() bool { return placesOf[r.Kind] != nil || r.Kind == Prices }

func (r Rule) isSellers() bool {
	return r.isHabit() || r.Kind == SKUCode || r.Kind == Suffix || r.Kind == Spelling
}

// place is false if the rule's text is no place for its kind.
func (r Rule) place() (Place, bool) {
	places := placesOf[r.Kind]
	i := slices.IndexFunc(places, func(p Place) bool { return strings.EqualFold(p.String(), strings.TrimSpace(r.Text)) })
	if i < 0 {
		return 0, false
	}
	return places[i], true
}

// priceLevel is false if the rule's text is no number above zero. A spreadsheet may have saved it with a decimal comma.
func (r Rule) priceLevel() (float32, bool) {
	level, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(r.Text), ",", ".", 1), 32)
	return float32(level), err == nil && level > 0 && !math.IsInf(level, 0)
}

// habitText is the one spelling of a habit's text.
func (r Rule) habitText() string {
	if level, _ := r.priceLevel(); r.Kind == Prices {
		return fmt.Sprint(level)
	}
	place, _ := r.place()
	return place.String()
}

func (r Rule) checkSellers() error {
	place, hasPlace := r.place()
	mayNameBrand := !r.isHabit() || r.Kind == BrandIn && place == InNumber
	_, hasLevel := r.priceLevel()
	switch {
	case r.Supplier == "":
		return fmt.Errorf("%w: a %s rule needs a supplier", ErrRule, r.Kind)
	case !mayNameBrand && strings.TrimSpace(r.Brand) != "":
		return fmt.Errorf("%w: a %s rule holds for all of a supplier's brands; leave its brand blank", ErrRule, r.Kind)
	case r.Kind == Spelling:
		_, err := parsePatterns(r.Text)
		return err
	case r.Kind == Prices && !hasLevel:
		return fmt.Errorf("%w: the text %q of a prices rule is no number above 0", ErrRule, r.Text)
	case placesOf[r.Kind] != nil && !hasPlace:
		return fmt.Errorf("%w: the text %q of a %s rule is not one of %v", ErrRule, r.Text, r.Kind, placesOf[r.Kind])
	}
	return nil
}

// addSellers takes a canonical rule, and the rule as it was given.
func (n *Normalizer) addSellers(r, given Rule) error {
	seller := n.sellers[r.Supplier]
	if seller == nil {
		seller = new(sellerRules)
		n.sellers[r.Supplier] = seller
	}
	place, _ := r.place()
	switch r.Kind {
	case NumberIn:
		seller.NumberIn |= 1 << place
	case AlsoIn:
		seller.AlsoIn |= 1 << place
	case BrandIn:
		if r.Brand != "" {
			seller.carried = append(seller.carried, r.Brand)
		} else {
			seller.BrandIn |= 1 << place
		}
	case BarcodeIn:
		seller.BarcodeIn |= 1 << place
	case SKUCode:
		seller.skuCodes.add(r, given)
	case Suffix:
		seller.suffixes.add(r, given)
	case Spelling:
		seller.addSpelling(r)
	case Prices:
		level, _ := r.priceLevel()
		if seller.PriceLevel != 0 && seller.PriceLevel != level {
			return fmt.Errorf("%w: %s has two prices rules", ErrRule, r.Supplier)
		}
		seller.PriceLevel = level
	}
	return nil
}

func (r Rule) describeHabit() string {
	place, _ := r.place()
	where := [...]string{InSecondMPN: "a second number column", InSKU: "the SKU", InTitle: "the title"}[place]
	switch {
	case r.Kind == NumberIn:
		return fmt.Sprintf("where %s states no number, the maker's is in %s", r.Supplier, where)
	case r.Kind == AlsoIn:
		return fmt.Sprintf("beside the number that %s states, the maker's may be in %s", r.Supplier, where)
	case r.Kind == BrandIn && r.Brand != "":
		return fmt.Sprintf("where %s states no brand, a number that only %s has is that brand's", r.Supplier, r.Brand)
	case r.Kind == BrandIn && place == InNumber:
		return fmt.Sprintf("where %s states no brand, it is the one brand that has the number", r.Supplier)
	case r.Kind == BrandIn:
		return fmt.Sprintf("where %s states no brand, it is in %s", r.Supplier, where)
	case r.Kind == BarcodeIn:
		return fmt.Sprintf("a SKU at %s that is a valid barcode is the part's barcode", r.Supplier)
	}
	return fmt.Sprintf("prices at %s are divided by %s to tell whether they are near other suppliers'", r.Supplier, r.Text)
}

// LooksAcrossBrands reports whether the table lets some row find its brand, or a partner, by its number alone.
func (n *Normalizer) LooksAcrossBrands() bool {
	n = n.orStandard()
	for _, codes := range n.lineCodes {
		if codes.hasShared() {
			return true
		}
	}
	for _, seller := range n.sellers {
		if seller.NumberIn|seller.AlsoIn|seller.BrandIn != 0 || seller.carried != nil || seller.skuCodes.hasShared() || seller.suffixes.hasShared() {
			return true
		}
	}
	return false
}
