// Package manual holds the library guide's code as examples, and the tests that keep the manual
// true: they run its commands, match its example tables, and follow its links.
package manual
