// Package source opens whatever a supplier sends: any format that this module reads, plain or
// packed, chosen by its first bytes. It also has a supplier's settings and their TOML form,
// proposes settings for a new file, and fetches missing barcodes from product pages.
//
// [Open] reads one file. [Supplier.Open] reads all that one supplier sends, with its stock file
// applied. [Inspect] says how a file is understood. Package match/config reads the
// settings from a file, and docs/config.md lists their keys.
package source
