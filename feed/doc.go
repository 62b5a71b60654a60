// Package feed reads supplier files into typed rows: what the supplier said, not judged.
//
// [Open] and [NewReader] stream delimited text, fixed-width columns and JSON Lines in constant
// memory. They find the delimiter, the header and the usual column names on their own, and a
// [Config] settles whatever a file leaves ambiguous. Packages xlsx, pies and scrape yield the
// same rows from other sources, and [FromRecords] does so for a source of your own.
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
