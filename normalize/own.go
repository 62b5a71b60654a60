package normalize

import "fmt"

// A Stage is a caller's own step, for a spelling that no Rule can describe. It gets the number as
// written, after any line code has come off and before the built-in stages.
type Stage struct {
	// Name enters the fingerprint in the place of Rewrite, so change it whenever Rewrite changes.
	Name string
	// Supplier and Brand limit the stage, as they do a Rule.
	Supplier, Brand string
	// Rewrite must depend on its argument alone, and be safe for concurrent use.
	// It returns "" for text that is no number.
	Rewrite func(number string) string
}

func (s Stage) check() error {
	if s.Name == "" || s.Rewrite == nil {
		return fmt.Errorf("%w: the stage %q needs a name and a Rewrite function", ErrRule, s.Name)
	}
	return nil
}

func (s Stage) appliesTo(name scopeName) bool {
	return (s.Supplier == "" || s.Supplier == name.supplier) && (s.Brand == "" || s.Brand == name.brand)
}
