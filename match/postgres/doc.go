// Package postgres keeps a matched catalog in PostgreSQL. It is the [match.Store] for catalogs that
// must last, or that several processes share.
//
// [Open] makes its tables, in a schema of their own. [Catalog.Take] loads a supplier's file through
// package intake, wholly or not at all. [Catalog.Match] then brings the products up to date, at the
// cost of what changed. [Catalog.Index] serves search and quotes. Options.OnChange runs in the
// transaction of each change, so that your own tables never miss one.
//
// Any number of processes may use one catalog. Different suppliers' files load side by side, and
// matches take turns. Each is one transaction, so a process that dies loses nothing that was committed,
// and the next call to Match does what it left. Readers never wait for more than the end of a bulk match.
//
// In the repository, docs/postgres.md is a guide.
package postgres
