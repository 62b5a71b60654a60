package rules

import (
	"math"
	"strings"

	"github.com/partmatch/partmatch/normalize"
)

// This file only saves time. The commonest component is a few suppliers' plain rows of one part, on which
// the rules have nothing to say but how soon their barcodes or numbers agree. Such a one is settled
// without a Row being read. At anything else this file gives up, and the rules decide.
// TestPlainComponentsFollowTheRules holds it to them.

// MostPlainRows bounds the work of comparing each row with each.
const MostPlainRows = 6

// A PlainComponent has rows in the order of their sellers. It can be used for one component after another.
type PlainComponent struct {
	Rows []PlainRow
	// These are set by Settle.
	Tier        Tier
	IsRespelled bool
}

// Settle reports whether the rows are plainly one product.
func (c *PlainComponent) Settle() bool {
	if !c.hasOneBrandAndBarcode() || c.titlesOrPricesMaySpeak() {
		return false
	}
	areReadAlike := c.compareSpellings()
	if unlinked := c.linkByBarcode(); unlinked == 0 {
		c.Tier = Exact
		return areReadAlike && !c.IsRespelled || c.readForms(normalize.IgnoreMarks)
	}
	c.Tier = Probable
	// Under one scope, numbers that agree at some step agree at the coarsest too.
	return c.linkByNumber(areReadAlike && !c.IsRespelled) && (areReadAlike || c.readForms(normalize.IgnoreMarks))
}

// hasOneBrandAndBarcode is false too if a supplier has several of the rows.
func (c *PlainComponent) hasOneBrandAndBarcode() bool {
	first := &c.Rows[0]
	code := first.Barcode
	for i := 1; i < len(c.Rows); i++ {
		row := &c.Rows[i]
		if code.IsZero() {
			code = row.Barcode
		}
		hasOtherBarcode := !row.Barcode.IsZero() && row.Barcode != code
		if hasOtherBarcode || row.Seller == c.Rows[i-1].Seller || row.Scope.Brand() != first.Scope.Brand() {
			return false
		}
	}
	return true
}

// titlesOrPricesMaySpeak is false where they can show neither a contradiction nor a pack.
func (c *PlainComponent) titlesOrPricesMaySpeak() bool {
	cheapest, dearest := int64(math.MaxInt64), int64(0)
	for i := range c.Rows {
		row := &c.Rows[i]
		if mayTellOfOtherGoods(row.Title) {
			return true
		}
		if row.Cost > 0 {
			cheapest, dearest = min(cheapest, row.Cost), max(dearest, row.Cost)
		}
	}
	if cheapest >= dearest {
		return false
	}
	steps := priceStep(dearest) - priceStep(cheapest)
	for i := 0; i < len(c.Rows) && steps > 0; i++ {
		if PackInTitle(c.Rows[i].Title) > 0 {
			return true
		}
	}
	return steps > farSteps
}

// compareSpellings sets IsRespelled, and reports whether the rows have one scope.
func (c *PlainComponent) compareSpellings() (areReadAlike bool) {
	first := &c.Rows[0]
	areReadAlike = true
	c.IsRespelled = false
	for i := range c.Rows {
		c.IsRespelled = c.IsRespelled || c.Rows[i].MPN != first.MPN
		areReadAlike = areReadAlike && c.Rows[i].Scope == first.Scope
	}
	return areReadAlike
}

// readForms reports whether they all agree.
func (c *PlainComponent) readForms(step normalize.Step) (areEqual bool) {
	first := &c.Rows[0]
	first.form, _ = first.Scope.AppendForm(first.form[:0], first.MPN, step)
	areEqual = true
	for i := 1; i < len(c.Rows); i++ {
		row := &c.Rows[i]
		row.form, _ = row.Scope.AppendForm(row.form[:0], row.MPN, step)
		areEqual = areEqual && string(row.form) == string(first.form)
	}
	return areEqual
}

func (c *PlainComponent) linkByBarcode() (unlinked int) {
	for i := range c.Rows {
		if c.Rows[i].Barcode.IsZero() {
			unlinked++
		}
	}
	isShared := len(c.Rows)-unlinked > 1
	for i := range c.Rows {
		c.Rows[i].Link = NoLink
		if isShared && !c.Rows[i].Barcode.IsZero() {
			c.Rows[i].Link = ByOwnBarcode
		}
	}
	return unlinked
}

// linkByNumber gives each row that has no link that of the first step at which it agrees with another.
func (c *PlainComponent) linkByNumber(areSame bool) bool {
	if !areSame && c.count(func(r *PlainRow) bool { return strings.Contains(r.MPN, ".") }) > 1 { // they may disagree
		return false
	}
	for step := normalize.IgnoreCase; step <= normalize.IgnorePrefix; step++ {
		if step == normalize.IgnorePrefix && c.prefixesMayDisagree() {
			return false
		}
		areEqual := areSame || c.readForms(step)
		for i := range c.Rows {
			row := &c.Rows[i]
			agrees := func(other *PlainRow) bool { return string(other.form) == string(row.form) }
			if row.Link == NoLink && (areEqual || c.count(agrees) > 1) {
				row.Link = numberLinks[step]
			}
		}
		if areEqual {
			return true
		}
	}
	return false
}

// prefixesMayDisagree is for rows that have their forms of the step before.
func (c *PlainComponent) prefixesMayDisagree() bool {
	var room [usualNumber]byte
	first := &c.Rows[0]
	number, _ := first.Scope.AppendForm(room[:0], first.MPN, normalize.IgnorePrefix)
	hasPrefix := func(r *PlainRow) bool { return len(r.form) > len(number) }
	return Distinctiveness(number) < distinctiveAlone && c.count(hasPrefix) > 1
}

func (c *PlainComponent) count(test func(*PlainRow) bool) (n int) {
	for i := range c.Rows {
		if test(&c.Rows[i]) {
			n++
		}
	}
	return n
}
