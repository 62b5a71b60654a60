// Package normalize turns the many spellings of a part number into one key.
//
// The common case is one call:
//
//	normalize.Number("WK-018B5032") == normalize.Number("18-B5032") // true
//
// Equal keys are candidates, not proof. Numbers collide across brands, a final X is often just
// a letter, and AP0103 and AP103 can be two parts in one price list. Only package match, which
// sees the brand and the whole catalog, decides that two rows are one part.
//
// # Stages
//
//  1. Format. Width and case fold, and so do Cyrillic and Greek look-alikes. Spaces, hyphens,
//     dots and other punctuation go, as do zeros before a digit at the start or after leading
//     letters. The marks / + # and , stay, because they tell real parts apart.
//  2. Prefix. The longest prefix in the table that a digit follows comes off. The default ones
//     are WK, AC, ACD, ACDEL, ACDelco, ACN, BRK and FDX.
//  3. Remanufactured marker. REMAN, REMFG or REMANUFACTURED at either end, and a final X or R
//     after a digit, leave the core number and set a flag. A new key never equals a flagged one.
//
// Text such as N/A, NONE, TBD, 0 and - gives the zero [Key], as does a number that a spreadsheet
// turned into 5.71E+105, Sep-04, 9/4/2026 or #DIV/0!.
// Never normalize a supplier's SKU: orders are placed with it.
//
// A cell may hold more than the number, as "Acme P/N 4711-5Pack" does. [Scope.ReadCell] finds the
// number in it, before the stages.
//
// # Your own rules
//
// [New] builds a [Normalizer] from [Rule] values, written in code or read by [ReadRules].
// [Normalizer.For] applies the rules scoped to one supplier and brand. A prefix scoped to a
// supplier is a line code: it comes off before every stage, and can name the brand.
// Other rules say where a supplier keeps its numbers and brands: see [Habits].
// [ReadEntries] and [WriteEntries] keep each rule's status and evidence too.
// For a spelling that no rule describes, add a [Stage] of your own.
//
// # Asking a source
//
// A supplier's site may find a part only in its own spelling. [Normalizer.Spellings] turns the rules
// around, and says what to send it.
//
// # Storing keys
//
// [Key.String] is a stable format. Store [Normalizer.Fingerprint] beside it, and rebuild the
// keys when the fingerprint changes. For a search engine, file each number under
// [Scope.IndexKeys], and look up [Normalizer.QueryKeys].
//
// Everything here is safe for concurrent use.
package normalize
