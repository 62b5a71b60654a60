package gtin

// Identifies reports whether g names one trade item everywhere: it is present, and is not a
// placeholder, a restricted-circulation code or a coupon. A case code does identify its case.
func (g GTIN) Identifies() bool {
	return !g.IsZero() && !g.IsRestricted() && !g.IsCoupon() && !g.IsPlaceholder()
}

// IsCase reports whether g has an indicator digit of 1 to 8: it is on a case or pallet, which
// is another trade item than the unit inside. The digit says nothing about the count.
func (g GTIN) IsCase() bool {
	n := g.Uint64()
	return n >= 1e13 && n < 9e13
}

// IsRestricted reports whether g means something only inside one company or region.
func (g GTIN) IsRestricted() bool {
	if g.IsZero() {
		return false
	}
	n := g.Uint64() % 1e13
	if n < 1e8 { // a padded GTIN-8
		first := n / 1e7
		return first == 0 || first == 2
	}
	prefix := n / 1e11
	return prefix == 2 || prefix == 4 || prefix/10 == 2
}

// IsCoupon reports whether g has a prefix kept for coupons and refund receipts.
func (g GTIN) IsCoupon() bool {
	prefix := g.Uint64() % 1e13 / 1e11
	return prefix == 5 || prefix >= 98
}

// IsPlaceholder reports whether g is the kind of code people type to fill a required field:
// before the check digit, one repeated digit or a run that counts up or down.
func (g GTIN) IsPlaceholder() bool {
	if g.IsZero() {
		return false
	}
	body := g.Uint64() / 10
	if body < 1e5 {
		return body == 0
	}
	step := (body%10 + 10 - body/10%10) % 10
	if step > 1 && step < 9 {
		return false
	}
	for ; body >= 10; body /= 10 {
		if (body/10%10+step)%10 != body%10 {
			return false
		}
	}
	return true
}
