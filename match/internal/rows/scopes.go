package rows

import (
	"sync"

	"github.com/partmatch/partmatch/normalize"
)

// RememberScopes returns n.For with a memory, since it may be asked the same for millions of rows.
// The result is safe for concurrent use.
func RememberScopes(n *normalize.Normalizer) func(supplier, brand string) normalize.Scope {
	type name struct{ supplier, brand string }
	var mu sync.RWMutex
	known := map[name]normalize.Scope{}
	return func(supplier, brand string) normalize.Scope {
		mu.RLock()
		scope, isKnown := known[name{supplier, brand}]
		mu.RUnlock()
		if isKnown {
			return scope
		}
		scope = n.For(supplier, brand)
		mu.Lock()
		defer mu.Unlock()
		known[name{supplier, brand}] = scope
		return scope
	}
}
