// Package feed reads supplier files into typed rows: what the supplier said, not judged.
//
// [NewReader] streams delimited text, fixed-width columns and JSON. It finds the
// delimiter and the header on its own, and makes a plan for the table from its words and its values.
// [Reader.Tables] gives every column's outcome and reason, [Reader.Warnings] says what was left in
// doubt, and a [Config] settles it. Package source opens a file of any format, and product pages, and [FromSource]
// gives the same rows from a source of your own.
//
// A [Row] never says more than its file: stock is only what can be shipped now, a currency that
// nothing states is blank, and a cost that includes tax or has expired has [Caveats].
//
// A bad cell costs that value and a bad row costs that row. Each is a [Problem], counted in
// [Stats] and passed to Config.OnProblem. An error from the iterator is different: the feed is
// incomplete, and rows missing from it must not be taken as delisted.
//
// # Limits
//
// A record may be 1 MiB long and have 4,096 columns. JSON and XML may nest 64 deep, and a
// compressed file may unpack to 8 GiB, at no more than 500 times its size. Past one of these,
// reading stops with [ErrLimit]. A row whose SKU, brand or part number is over 256 bytes is rejected.
package feed
