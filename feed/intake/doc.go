// Package intake weighs a supplier's new file against what is stored of that supplier. It gives the
// difference, tells a whole catalog from an update, applies the rule of package stock, and holds a
// file that looks wrong. It stores nothing itself.
//
// [Read] takes a file in. A match.Live or a PostgreSQL catalog then takes it with its Take method.
// A store of your own calls [File.Against], and writes the [Outcome]. With nothing stored,
// [File.Overlay] puts a stock file's quantities on a feed's rows.
package intake
