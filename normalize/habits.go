package normalize

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Places are parts of a row in which a supplier may keep the maker's number, or something else.
type Places struct{ Number, SecondMPN, SKU, Title bool }

// These are the places as a rule's text has them.
const (
	inNumber    = "number"
	inSecondMPN = "second_mpn"
	inSKU       = "sku"
	inTitle     = "title"
)

func (p *Places) add(place string) {
	switch place {
	case inNumber:
		p.Number = true
	case inSecondMPN:
		p.SecondMPN = true
	case inSKU:
		p.SKU = true
	case inTitle:
		p.Title = true
	}
}

// Habits are what the rules say of how one supplier fills its rows. They change no key: package match reads them.
type Habits struct {
	// These have the places that its number, also, brand and barcode rules name.
	NumberIn, AlsoIn, BrandIn, BarcodeIn Places
	// CarriedBrands has the keys of the brands that its brand rules name. Do not modify it.
	CarriedBrands []string
	// HasSharedCode says that one of its codes names more than one brand.
	HasSharedCode bool
	// PriceLevel is that of its prices rule, or 0.
	PriceLevel float32
}

// Habits returns those of the scope's supplier.
func (s Scope) Habits() Habits {
	if s.seller() == nil {
		return Habits{}
	}
	return s.seller().Habits
}

// sellerRules are one supplier's rules, beside its line codes, that apply before the stages.
type sellerRules struct {
	Habits
	skuCodes, suffixes lineCodes
	// spellings has the patterns of Spelling rules, by the brand's key.
	spellings map[string][]pattern
}

// placesOf lists the places that each kind of rule may name.
var placesOf = map[Kind][]string{
	kindNumberIn:  {inSKU, inSecondMPN, inTitle},
	kindAlsoIn:    {inSKU, inSecondMPN, inTitle},
	kindBrandIn:   {inTitle, inNumber},
	kindBarcodeIn: {inSKU},
}

func (r Rule) isHabit() bool { return placesOf[r.Kind] != nil || r.Kind == kindPrices }

func (r Rule) isSellers() bool {
	return r.isHabit() || r.Kind == kindSKUCode || r.Kind == kindSuffix || r.Kind == kindSpelling
}

// place is false if the rule's text is no place for its kind.
func (r Rule) place() (string, bool) {
	places := placesOf[r.Kind]
	i := slices.IndexFunc(places, func(p string) bool { return strings.EqualFold(p, strings.TrimSpace(r.Text)) })
	if i < 0 {
		return "", false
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
	if level, _ := r.priceLevel(); r.Kind == kindPrices {
		return fmt.Sprint(level)
	}
	place, _ := r.place()
	return place
}

func (r Rule) checkSellers() error {
	place, hasPlace := r.place()
	mayNameBrand := !r.isHabit() || r.Kind == kindBrandIn && place == inNumber
	_, hasLevel := r.priceLevel()
	switch {
	case r.Supplier == "":
		return fmt.Errorf("%w: a %s rule needs a supplier", ErrRule, r.Kind)
	case !mayNameBrand && strings.TrimSpace(r.Brand) != "":
		return fmt.Errorf("%w: a %s rule holds for all of a supplier's brands; leave its brand blank", ErrRule, r.Kind)
	case r.Kind == kindSpelling:
		_, err := parsePatterns(r.Text)
		return err
	case r.Kind == kindPrices && !hasLevel:
		return fmt.Errorf("%w: the text %q of a prices rule is no number above 0", ErrRule, r.Text)
	case placesOf[r.Kind] != nil && !hasPlace:
		return fmt.Errorf("%w: the text %q of a %s rule is not one of %v", ErrRule, r.Text, r.Kind, placesOf[r.Kind])
	}
	return nil
}

func (n *Normalizer) sellerNamed(supplier string) *sellerRules {
	if n.sellers[supplier] == nil {
		n.sellers[supplier] = new(sellerRules)
	}
	return n.sellers[supplier]
}

// noteSharedCodes comes once all the rules are added.
func (n *Normalizer) noteSharedCodes() {
	for _, seller := range n.sellers {
		seller.HasSharedCode = seller.skuCodes.hasShared() || seller.suffixes.hasShared()
	}
	for supplier, codes := range n.lineCodes {
		if codes.hasShared() {
			n.sellerNamed(supplier).HasSharedCode = true
		}
	}
}

// addSellers takes a canonical rule, and the rule as it was given.
func (n *Normalizer) addSellers(r, given Rule) error {
	seller := n.sellerNamed(r.Supplier)
	place, _ := r.place()
	switch r.Kind {
	case kindNumberIn:
		seller.NumberIn.add(place)
	case kindAlsoIn:
		seller.AlsoIn.add(place)
	case kindBrandIn:
		if r.Brand != "" {
			seller.CarriedBrands = append(seller.CarriedBrands, r.Brand)
		} else {
			seller.BrandIn.add(place)
		}
	case kindBarcodeIn:
		seller.BarcodeIn.add(place)
	case kindSKUCode:
		seller.skuCodes.add(r, given)
	case kindSuffix:
		seller.suffixes.add(r, given)
	case kindPrices:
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
	where := map[string]string{inSecondMPN: "a second number column", inSKU: "the SKU", inTitle: "the title"}[place]
	switch {
	case r.Kind == kindNumberIn:
		return fmt.Sprintf("where %s states no number, the maker's is in %s", r.Supplier, where)
	case r.Kind == kindAlsoIn:
		return fmt.Sprintf("beside the number that %s states, the maker's may be in %s", r.Supplier, where)
	case r.Kind == kindBrandIn && r.Brand != "":
		return fmt.Sprintf("where %s states no brand, a number that only %s has is that brand's", r.Supplier, r.Brand)
	case r.Kind == kindBrandIn && place == inNumber:
		return fmt.Sprintf("where %s states no brand, it is the one brand that has the number", r.Supplier)
	case r.Kind == kindBrandIn:
		return fmt.Sprintf("where %s states no brand, it is in %s", r.Supplier, where)
	case r.Kind == kindBarcodeIn:
		return fmt.Sprintf("a SKU at %s that is a valid barcode is the part's barcode", r.Supplier)
	}
	return fmt.Sprintf("prices at %s are divided by %s to tell whether they are near other suppliers'", r.Supplier, r.Text)
}
