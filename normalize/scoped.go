package normalize

import (
	"slices"
	"sync"
)

// scopedStages compiles the stages of a supplier and brand when they are first asked for.
// Compiling every combination in advance would take suppliers times brands.
type scopedStages struct {
	rules     map[scopeName][]Rule
	own       []Stage
	suppliers map[string]bool // those that some rule names
	brands    map[string]bool // likewise

	mu       sync.Mutex
	compiled map[scopeName]*stages
}

func newScopedStages() *scopedStages {
	return &scopedStages{
		rules: map[scopeName][]Rule{}, compiled: map[scopeName]*stages{},
		suppliers: map[string]bool{}, brands: map[string]bool{},
	}
}

// add takes a canonical rule.
func (s *scopedStages) add(r Rule) {
	name := scopeName{r.Supplier, r.Brand}
	s.rules[name] = append(s.rules[name], r)
	s.note(name)
}

func (s *scopedStages) note(name scopeName) {
	if name.supplier != "" {
		s.suppliers[name.supplier] = true
	}
	if name.brand != "" {
		s.brands[name.brand] = true
	}
}

// addOwn takes a stage with a folded brand.
func (s *scopedStages) addOwn(own Stage) {
	s.own = append(s.own, own)
	s.note(scopeName{own.Supplier, own.Brand})
}

// nameOf leaves blank a supplier or brand that no rule names.
func (s *scopedStages) nameOf(supplier, brand string) (name scopeName) {
	if s.suppliers[supplier] {
		name.supplier = supplier
	}
	if s.brands[brand] {
		name.brand = brand
	}
	return name
}

func (s *scopedStages) get(supplier, brand string) *stages {
	name := s.nameOf(supplier, brand)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.compiled[name] == nil {
		own := slices.DeleteFunc(slices.Clone(s.own), func(own Stage) bool { return !own.appliesTo(name) })
		s.compiled[name] = newStages(s.applicable(name), own)
	}
	return s.compiled[name]
}

func (s *scopedStages) applicable(name scopeName) (rules []Rule) {
	scopes := []scopeName{{}, {name.supplier, ""}, {"", name.brand}, name}
	for i, scope := range scopes {
		if !slices.Contains(scopes[:i], scope) {
			rules = append(rules, s.rules[scope]...)
		}
	}
	return rules
}
