// Package conformance compares ontrust with the real agents. It holds only
// tests, which are skipped unless ONTRUST_CONFORMANCE=1; see docs/conformance.md.
package conformance
