package normalize

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"unique"
)

// algorithm is part of every fingerprint. Raise it with any change that alters a key.
const algorithm = 1

// Options choose a Normalizer's rules.
type Options struct {
	// Rules add to the default ones, which the package's comment lists. Their order does not matter.
	Rules []Rule
	// NoDefaults makes Rules the whole table.
	NoDefaults bool
	// Stages are the caller's own. They run in this order.
	Stages []Stage
}

// A Normalizer applies one rule table. A nil or zero Normalizer applies the default table.
type Normalizer struct {
	options     Options
	fingerprint string
	aliases     aliases
	stages      *scopedStages
	unscoped    *stages
	lineCodes   map[string]*lineCodes
	sellers     map[string]*sellerRules
	// named has the suppliers that some rule or stage names.
	named map[string]*supplierRules
	// plainBrand is for a brand of one word, with no aliases and no stages of its own.
	plainBrand unique.Handle[brandRules]
}

// scopeName is a supplier and a folded brand; either may be blank for "any".
type scopeName struct{ supplier, brand string }

var (
	standard, _   = New(Options{}) // the default rules are valid
	standardTable = standard.unscoped
)

// New checks and compiles a rule table. Its errors wrap [ErrRule].
func New(opts Options) (*Normalizer, error) {
	rules := opts.Rules
	if !opts.NoDefaults {
		rules = append(defaultRules(), rules...)
	}
	for _, r := range rules {
		if err := r.check(); err != nil {
			return nil, err
		}
	}
	aliases, err := compileAliases(rules)
	if err != nil {
		return nil, err
	}
	n := &Normalizer{aliases: aliases, stages: newScopedStages(), lineCodes: map[string]*lineCodes{}, sellers: map[string]*sellerRules{}}
	n.options, n.named = opts.clone(), map[string]*supplierRules{}
	var canonical, spellings []Rule
	for _, r := range rules {
		c := n.canonical(r)
		n.noteSupplier(r.Supplier)
		if r.Kind == kindSpelling { // which changes no key and no match
			spellings = append(spellings, c)
			continue
		}
		canonical = append(canonical, c)
		switch {
		case r.Kind == Alias:
		case r.isSellers():
			if err := n.addSellers(c, r); err != nil {
				return nil, err
			}
		case r.isLineCode():
			n.addLineCode(c, r)
		default:
			n.stages.add(c)
		}
	}
	for _, own := range opts.Stages {
		if err := own.check(); err != nil {
			return nil, err
		}
		own.Brand = aliases.resolve(own.Supplier, foldBrand(own.Brand))
		n.stages.addOwn(own)
		n.noteSupplier(own.Supplier)
	}
	n.addSpellings(spellings)
	n.noteSharedCodes()
	for name := range n.named {
		n.named[name] = newSupplierRules(n.lineCodes[name], n.sellers[name])
	}
	n.fingerprint = fingerprint(canonical, n.stages.own)
	n.unscoped = n.stages.get("", "")
	n.plainBrand = unique.Make(brandRules{table: n.unscoped})
	return n, nil
}

func (n *Normalizer) noteSupplier(name string) {
	if name != "" {
		n.named[name] = nil // until all its rules are known
	}
}

// Options returns what the Normalizer was made from, to store or to add to.
func (n *Normalizer) Options() Options {
	if n == nil {
		return Options{}
	}
	return n.options.clone()
}

func (o Options) clone() Options {
	o.Rules, o.Stages = slices.Clone(o.Rules), slices.Clone(o.Stages)
	return o
}

// canonical folds a rule's text and brand as the numbers and brands it will meet are folded.
func (n *Normalizer) canonical(r Rule) Rule {
	r.Brand = n.aliases.resolve(r.Supplier, foldBrand(r.Brand))
	switch {
	case r.Kind == Alias:
		r.Text = foldBrand(r.Text)
	case r.Kind == kindSpelling:
	case r.isHabit():
		r.Text = r.habitText()
	case r.isLineCode() || r.isSellers() || r.Kind == Reman:
		r.Text = string(appendFormat(nil, r.Text))
	default:
		r.Text = string(dropZeros(appendFormat(nil, r.Text)))
	}
	return r
}

func fingerprint(rules []Rule, own []Stage) string {
	lines := make([]string, len(rules))
	for i, r := range rules {
		lines[i] = fmt.Sprintf("%s %q %q %q", r.Kind, r.Text, r.Brand, r.Supplier)
	}
	for place, s := range own {
		lines = append(lines, fmt.Sprintf("stage %d %q %q %q", place, s.Name, s.Brand, s.Supplier))
	}
	slices.Sort(lines)
	sum := sha256.Sum256(fmt.Append(nil, slices.Compact(lines)))
	return fmt.Sprintf("%d-%x", algorithm, sum[:8])
}

func (n *Normalizer) orStandard() *Normalizer {
	if n == nil || n.stages == nil {
		return standard
	}
	return n
}

// Fingerprint identifies the table and the algorithm: equal fingerprints give equal keys.
// The order and repetition of rules, and the way that they are written, do not change it. Nor do spelling rules.
func (n *Normalizer) Fingerprint() string { return n.orStandard().fingerprint }

// Number returns a number's key under the rules that name no supplier or brand.
func (n *Normalizer) Number(number string) Key { return n.orStandard().unscoped.key(number) }

// Brand returns a brand's key after folding and aliases, or "" if the name is no brand.
func (n *Normalizer) Brand(name string) string {
	return n.orStandard().aliases.resolve("", foldBrand(name))
}

// RuledBrands returns the keys of the brands that have prefixes, markers or stages of their own, sorted.
// Only under these can a number's key differ from its key under no brand.
func (n *Normalizer) RuledBrands() []string {
	return slices.Sorted(maps.Keys(n.orStandard().stages.brands))
}

// For returns the rules for one supplier's rows of one brand; either may be blank.
// Keep the Scope if you use it for many numbers. A supplier's scopes are == those of a
// blank one only if no rule or stage names it.
func (n *Normalizer) For(supplier, brand string) Scope {
	n = n.orStandard()
	key := n.aliases.resolve(supplier, foldBrand(brand))
	s := Scope{brand: key, ofSupplier: n.named[supplier], ofBrand: n.plainBrand}
	own := brandRules{table: n.stagesFor(supplier, key)}
	if key != "" {
		own.firstWord, own.aliases = firstWordOf(brand), n.aliases.of[key]
	}
	if own != n.plainBrand.Value() {
		s.ofBrand = unique.Make(own)
	}
	return s
}

// stagesFor spares most scopes the lock that guards the others.
func (n *Normalizer) stagesFor(supplier, brand string) *stages {
	if name := n.stages.nameOf(supplier, brand); name != (scopeName{}) {
		return n.stages.get(supplier, brand)
	}
	return n.unscoped
}

// Number returns a part number's key under the default rules.
func Number(number string) Key { return standardTable.key(number) }

// Brand returns a brand's key: without case, accents, punctuation and legal suffixes such as
// Inc and GmbH. It returns "" for blank, "Generic", "Unbranded" and the like.
func Brand(name string) string { return foldBrand(name) }

// A Step is how much of a number's spelling a comparison ignores. Each includes those before it.
type Step int

// The steps, gentlest first.
const (
	IgnoreCase       Step = iota // case, width, look-alikes and spaces
	IgnoreSeparators             // hyphens, dots and other punctuation
	IgnoreZeros                  // leading zeros
	IgnorePrefix                 // a prefix in the table; this gives Key.Core
	IgnoreMarks                  // / + # and , between characters
)
