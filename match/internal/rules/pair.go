package rules

// ShareOnlyANumber reports whether two rows have one number under a missing or different brand.
func ShareOnlyANumber(a, b *Row) bool {
	sameNumber := a.isNumbered() && b.isNumbered() && familyOf(a.core) == familyOf(b.core)
	return sameNumber && (a.BrandKey() != b.BrandKey() || a.BrandKey() == "")
}
