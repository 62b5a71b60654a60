// Package match decides which suppliers' rows are the same part.
//
// [Run] reads feeds and returns a [Catalog] with each part once: a [Product] with its offers
// side by side, and a [Tier] that says how strong the evidence is. [Merge] does the same for the
// few dozen rows that sources gave for one query, and [Compare] judges one pair.
//
// A wrong merge is worse than a missed one, so whatever is in doubt stays apart and goes to
// [Catalog.Review]. People's answers come back as Options.Decisions, and [Catalog.KeepIDs]
// carries product ids from one run to the next.
//
// A service asks [Catalog.Resolve] which product one row is, and keeps a [Live] catalog up to
// date at the cost of what changed. That is an [Engine] over a [Store] in memory. Module
// match/postgres has a Store in PostgreSQL, and you can write one for another database.
//
// The result depends only on the rows' content: never on the order of rows or feeds, or on the
// number of threads. In the repository, docs/library.md is a guide, and docs/matching.md states
// every rule.
package match
