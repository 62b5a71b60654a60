// Package source opens whatever a supplier sends: any format that this module reads, plain or
// packed, chosen by its first bytes. It also has a supplier's settings and their TOML form,
// proposes settings for a new file, and keeps barcodes that were taken from product pages.
//
// [Open] reads one file. [Load] and [Supplier.Open] read what a config file describes, with
// stock files and backfills applied. [Inspect] says how a file is understood.
// docs/command.md lists the keys of the settings.
package source
