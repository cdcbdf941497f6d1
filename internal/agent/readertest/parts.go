package readertest

import (
	"slices"
	"strings"
)

// WantParts fails the test unless there is one effect for each part, in order, whose line holds that part.
func (r Result) WantParts(parts ...string) {
	r.tb.Helper()
	if lines := r.Lines(); !slices.EqualFunc(lines, parts, strings.Contains) {
		r.tb.Errorf("got:\n%s\nwant lines that hold:\n%s", strings.Join(lines, "\n"), strings.Join(parts, "\n"))
	}
}
