// Package stock says how much a supplier has when its files disagree, and when a file is too
// suspicious to apply. It is pure: the caller stores the state and tells the time.
//
// In doubt a quantity goes down, never up. It rises only on evidence that is newer than whatever
// lowered it. docs/guard.md gives the rule in full.
//
// Package intake takes these steps for each file that is fetched:
//
//  1. [Rule.Receive] dates it, from the [Supplier]'s history.
//  2. [Limits.Judge] says whether to hold it, from a [Tally] of what it would change.
//  3. [Rule.Next] gives each [Offer] its next state, and [Event.Supplier] gives the supplier's.
//
// At any time, [Rule.OnSale] says what can be sold.
package stock
