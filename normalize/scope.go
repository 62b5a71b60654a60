package normalize

import "unique"

// A Scope is a rule table as it applies to one supplier and brand.
// The zero value applies the default table.
type Scope struct {
	// Go keeps a struct of up to four words in registers. A larger one is copied at each call, which takes longer than most calls do.
	brand      string         // its key
	ofSupplier *supplierRules // nil unless some rule names the supplier
	ofBrand    unique.Handle[brandRules]
}

// supplierRules are those that hold for all of a supplier's rows. Either kind may be nil.
type supplierRules struct {
	codes        *lineCodes
	seller       *sellerRules
	withoutCodes *supplierRules
}

func newSupplierRules(codes *lineCodes, seller *sellerRules) *supplierRules {
	withoutCodes := &supplierRules{seller: seller}
	withoutCodes.withoutCodes = withoutCodes
	if codes == nil {
		return withoutCodes
	}
	return &supplierRules{codes, seller, withoutCodes}
}

// brandRules are the stages for a supplier's brand, and other ways to write that brand. The aliases are folded.
type brandRules struct {
	table     *stages
	firstWord string
	aliases   *spellings
}

func (s Scope) brandRules() brandRules {
	if s.ofBrand == (unique.Handle[brandRules]{}) {
		return brandRules{table: standardTable}
	}
	return s.ofBrand.Value()
}

func (s Scope) codes() *lineCodes {
	if s.ofSupplier == nil {
		return nil
	}
	return s.ofSupplier.codes
}

func (s Scope) seller() *sellerRules {
	if s.ofSupplier == nil {
		return nil
	}
	return s.ofSupplier.seller
}

// Brand returns the key of the scope's brand, or "" if it has none.
func (s Scope) Brand() string { return s.brand }

// AsWritten returns the scope without its line codes. A code may also be how the maker itself
// writes, so a matcher compares numbers both ways.
func (s Scope) AsWritten() Scope {
	if s.ofSupplier != nil {
		s.ofSupplier = s.ofSupplier.withoutCodes
	}
	return s
}

// Number returns a part number's key.
func (s Scope) Number(number string) Key {
	table, number := s.resolve(number)
	return table.key(number)
}

// AppendKey appends s.Number(number).String() to dst. For ASCII text it does not allocate
// if dst has room.
func (s Scope) AppendKey(dst []byte, number string) []byte {
	table, number := s.resolve(number)
	return table.appendKey(dst, number)
}

// AppendForm appends the number as it is compared at a step, without its line code and its
// marker, and returns the marker. It appends nothing for text that is no number.
// It is for matchers that prefer the gentlest agreement; to store or look up, use Number.
func (s Scope) AppendForm(dst []byte, number string, step Step) ([]byte, Marker) {
	table, number := s.resolve(number)
	return table.appendForm(dst, number, step, nil)
}

// resolve takes off the line code, and picks the rules of the brand it names.
func (s Scope) resolve(number string) (*stages, string) {
	if s.codes() == nil {
		return s.brandRules().table, number
	}
	code, rest := s.codes().cut(number, s.brand)
	if code != nil && s.brand == "" && len(code.brands) == 1 {
		return code.brandStages(), rest
	}
	return s.brandRules().table, rest
}
