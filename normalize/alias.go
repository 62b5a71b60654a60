package normalize

import "fmt"

// aliases lead from one spelling of a brand, folded, to the one that stands for all.
type aliases struct {
	next      map[scopeName]string
	ends      map[scopeName]string  // where a chain ends, so that none is walked twice
	suppliers map[string]bool       // those with aliases of their own
	of        map[string]*spellings // by the brand that they stand for
}

type spellings struct{ names map[string]bool }

func compileAliases(rules []Rule) (aliases, error) {
	a := aliases{next: map[scopeName]string{}, ends: map[scopeName]string{}, suppliers: map[string]bool{}, of: map[string]*spellings{}}
	var given []Rule
	for _, r := range rules {
		from, to := foldBrand(r.Text), foldBrand(r.Brand)
		if r.Kind != Alias || from == to {
			continue
		}
		name := scopeName{r.Supplier, from}
		if old, ok := a.next[name]; !ok || to < old {
			a.next[name] = to
		}
		a.suppliers[r.Supplier] = true
		given = append(given, r)
	}
	for _, r := range given {
		if !a.rememberEnd(r.Supplier, foldBrand(r.Text)) || !a.rememberEnd(r.Supplier, foldBrand(r.Brand)) {
			return a, fmt.Errorf("%w: the alias of %q leads in a circle", ErrRule, r.Text)
		}
		if a.resolve(r.Supplier, foldBrand(r.Text)) != a.resolve(r.Supplier, foldBrand(r.Brand)) {
			return a, fmt.Errorf("%w: %q is an alias of %q and of another brand", ErrRule, r.Text, r.Brand)
		}
		a.noteSpelling(r)
	}
	return a, nil
}

// noteSpelling leaves out one supplier's alias, which at another may be a brand of its own.
func (a aliases) noteSpelling(r Rule) {
	if r.Supplier != "" {
		return
	}
	brand := a.resolve("", foldBrand(r.Text))
	if a.of[brand] == nil {
		a.of[brand] = &spellings{names: map[string]bool{}}
	}
	a.of[brand].names[foldBrand(r.Text)] = true
}

// step follows one alias. A supplier's own comes before one for all.
func (a aliases) step(supplier, brand string) (string, bool) {
	if end, ok := a.ends[scopeName{supplier, brand}]; ok {
		return end, true
	}
	if to, ok := a.next[scopeName{supplier, brand}]; ok {
		return to, true
	}
	to, ok := a.next[scopeName{"", brand}]
	return to, ok
}

// rememberEnd walks a chain, and notes its end for every name on it. It is false for a circle.
func (a aliases) rememberEnd(supplier, brand string) bool {
	var passed []string
	for to, ok := a.step(supplier, brand); ok; to, ok = a.step(supplier, brand) {
		if len(passed) > len(a.next) {
			return false
		}
		passed = append(passed, brand)
		brand = to
	}
	for _, name := range passed {
		a.ends[scopeName{supplier, name}] = brand
	}
	return true
}

// resolve returns the end of a brand's chain.
func (a aliases) resolve(supplier, brand string) string {
	if len(a.next) == 0 {
		return brand
	}
	if !a.suppliers[supplier] {
		supplier = ""
	}
	for to, ok := a.step(supplier, brand); ok; to, ok = a.step(supplier, brand) {
		brand = to
	}
	return brand
}
